"""Errors counted in characters."""

from rapidfuzz.distance import Levenshtein

from normalizer.scoring.alignment import Run

_LONGEST_PIECE = 2000
_ANCHOR = 8


def character_errors(reference: list[str], hypothesis: list[str], runs: list[Run]) -> int:
    """The time is quadratic, so a long recording is cut about every 2,000 words, inside a run of correct ones."""
    errors = start = other_start = 0
    for edit, left, right in runs if len(reference) > _LONGEST_PIECE else ():
        length, pieces = left.stop - left.start, (left.stop - start) // _LONGEST_PIECE
        # The longer the wait for a long run, the shorter the run that will do.
        if edit == "correct" and length * pieces >= _ANCHOR:
            end, other_end = left.stop - length // 2, right.stop - length // 2
            errors += _distance(reference[start:end], hypothesis[other_start:other_end])
            start, other_start = end, other_end
    return errors + _distance(reference[start:], hypothesis[other_start:])


def _distance(reference: list[str], hypothesis: list[str]) -> int:
    return Levenshtein.distance(" ".join(reference), " ".join(hypothesis), score_hint=len(reference))
