"""Errors counted in characters."""

from rapidfuzz.distance import Levenshtein

from normalizer.scoring.alignment import Run

_PIECE = 10_000
_ANCHOR = 8
_LONGEST_PIECE = 20_000
"""Past this, a run of correct words that is shorter than `_ANCHOR` will do."""


def character_errors(reference: list[str], hypothesis: list[str], runs: list[Run]) -> int:
    """The time is quadratic, so a long recording is cut about every 10,000 words, inside a run of correct ones."""
    errors = start = other_start = 0
    for edit, left, right in runs if len(reference) > _PIECE else ():
        length = left.stop - left.start
        if edit == "correct" and left.stop - start > (_PIECE if length >= _ANCHOR else _LONGEST_PIECE):
            end, other_end = left.stop - length // 2, right.stop - length // 2
            errors += _distance(reference[start:end], hypothesis[other_start:other_end])
            start, other_start = end, other_end
    return errors + _distance(reference[start:], hypothesis[other_start:])


def _distance(reference: list[str], hypothesis: list[str]) -> int:
    return Levenshtein.distance(" ".join(reference), " ".join(hypothesis), score_hint=len(reference))
