"""Chooses the readings of a text by what another recognizer heard in the same audio."""

from itertools import accumulate

from rapidfuzz.distance import Levenshtein

from normalizer.scoring.parts import words_and_choices
from normalizer.scoring.search import ChosenReadings, closest_readings
from normalizer.scoring.vocabulary import Vocabulary
from normalizer.text.engine import Normalizer
from normalizer.text.readings import Reading
from normalizer.text.spans import Span
from normalizer.text.spelling import standard_spelling

_NEIGHBOURS = 100
"""A tie is judged on this many readings to each side, so that a long recording takes no longer for each."""


def nearest_readings(normalizer: Normalizer, text: str, heard: str, spans: list[Span] | None = None) -> list[Span]:
    """The spans of `text`, each with the wording that brings it fewest edits from `heard`. Ties keep the default."""
    spans = normalizer.spans(text) if spans is None else spans
    readings: list[Reading] = []
    places = []
    position = 0
    for span in spans:
        readings += text[position : span.start].split()
        start = len(readings)
        readings += words_and_choices([span.reading])
        places.append(slice(start, len(readings)))
        position = span.end
    readings += text[position:].split()
    vocabulary = Vocabulary(standard_spelling(normalizer.language))
    heard_words = normalizer(heard).split()
    chosen = closest_readings(readings, heard_words, vocabulary)
    wordings = _without_ties(chosen[0], vocabulary.encode(heard_words), vocabulary) if chosen else readings
    return [
        span._replace(reading=" ".join(" ".join(wordings[place]).split()))
        for span, place in zip(spans, places, strict=True)
    ]


def _without_ties(chosen: ChosenReadings, heard: str, vocabulary: Vocabulary) -> list[str]:
    """The search finds one of the best paths, which may leave a default for nothing. Put those back."""
    wordings = chosen.wordings.copy()
    starts = [0, *accumulate(len(wording.split()) for wording in wordings)]
    opposite = [
        min(run.dest_start + offset, run.dest_end)
        for run in Levenshtein.opcodes(vocabulary.encode(wordings), heard)
        for offset in range(run.src_end - run.src_start)
    ] + [len(heard)]
    for place, (default, wording) in enumerate(zip(*chosen, strict=True)):
        if wording != default:
            first, last = max(place - _NEIGHBOURS, 0), min(place + _NEIGHBOURS, len(wordings))
            nearby = heard[opposite[starts[first]] if first else 0 : opposite[starts[last]]]
            errors = Levenshtein.distance(vocabulary.encode(wordings[first:last]), nearby)
            wordings[place] = default
            if Levenshtein.distance(vocabulary.encode(wordings[first:last]), nearby) > errors:
                wordings[place] = wording
    return wordings
