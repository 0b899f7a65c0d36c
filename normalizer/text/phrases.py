"""Maps the phrases that a grammar finds in the output back to the readings that they cover."""

from bisect import bisect_right
from itertools import accumulate

from normalizer.text.readings import Reading, chain
from normalizer.text.scanner import Grammar, Phrase


def with_phrases(grammar: Grammar, readings: list[Reading]) -> list[Reading]:
    while merges := merged_phrases(grammar, readings):
        for phrase in merges:
            readings[phrase.start : phrase.end] = [phrase.reading] + [""] * (phrase.end - phrase.start - 1)
        readings = list(filter(None, readings))
    return readings


def merged_phrases(grammar: Grammar, readings: list[Reading]) -> list[Phrase]:
    """Phrases whose `start:end` index `readings`, which are not empty. Call it again after applying them."""
    spoken = " ".join(readings)
    phrases = grammar.phrases(spoken)
    if not phrases:
        return phrases
    starts = list(accumulate((len(reading) + 1 for reading in readings), initial=0))
    merges: list[Phrase] = []
    said_up_to = 0
    for phrase in sorted(phrases, key=lambda phrase: (phrase.start, -phrase.end)):
        if phrase.start < said_up_to:
            continue
        first, last = bisect_right(starts, phrase.start) - 1, bisect_right(starts, phrase.end - 1)
        if merges and first < merges[-1].end:
            continue
        head, tail = spoken[starts[first] : phrase.start], spoken[phrase.end : starts[last] - 1]
        merges.append(phrase._replace(start=first, end=last, reading=chain(head.strip(), phrase.reading, tail.strip())))
        said_up_to = phrase.end
    return merges
