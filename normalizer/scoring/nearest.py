"""Chooses the readings of a text by what another recognizer heard in the same audio."""

from collections.abc import Mapping
from itertools import accumulate

from rapidfuzz.distance import Levenshtein

from normalizer.scoring.search import ChosenReadings, closest_readings
from normalizer.text.engine import Normalizer
from normalizer.text.readings import Reading, or_else
from normalizer.text.spans import Span
from normalizer.text.spelling import SAME_SYLLABLE

_NEIGHBOURS = 100
"""A tie is judged on this many parts to each side, so that a long recording takes no longer for each."""


def nearest_readings(normalizer: Normalizer, text: str, heard: str) -> list[Span]:
    """The spans of `text`, each with the wording that brings it fewest edits from `heard`. Ties keep the default."""
    spans = normalizer.spans(text)
    parts: list[Reading] = []
    places = []
    position = 0
    for span in spans:
        parts += text[position : span.start].split()
        places.append(len(parts))
        # As a choice of one, the span stays one part.
        parts.append(or_else(span.reading, tuple))
        position = span.end
    parts += text[position:].split()
    same = SAME_SYLLABLE if normalizer.language == "vi" else {}
    heard_words = normalizer(heard).split()
    chosen, _ = closest_readings(parts, heard_words, same)
    wordings = _without_ties(chosen, heard_words, same)
    return [span._replace(reading=wordings[place]) for span, place in zip(spans, places, strict=True)]


def _without_ties(chosen: ChosenReadings, heard: list[str], same: Mapping[str, str]) -> list[str]:
    """The search finds one of the best paths, which may leave a default for nothing. Put those back."""

    def compared(wordings: list[str]) -> list[str]:
        return [same.get(word, word) for wording in wordings for word in wording.split()]

    wordings, heard = chosen.wordings.copy(), compared(heard)
    starts = [0, *accumulate(len(wording.split()) for wording in wordings)]
    opposite = [
        min(run.dest_start + offset, run.dest_end)
        for run in Levenshtein.opcodes(compared(wordings), heard)
        for offset in range(run.src_end - run.src_start)
    ] + [len(heard)]
    for place, (default, wording) in enumerate(zip(*chosen, strict=True)):
        if wording != default:
            first, last = max(place - _NEIGHBOURS, 0), min(place + _NEIGHBOURS, len(wordings))
            nearby = heard[opposite[starts[first]] if first else 0 : opposite[starts[last]]]
            errors = Levenshtein.distance(compared(wordings[first:last]), nearby)
            wordings[place] = default
            if Levenshtein.distance(compared(wordings[first:last]), nearby) > errors:
                wordings[place] = wording
    return wordings
