"""Whether the reference's numbers, and the user's keywords, came out right.

Both are found in the normalized reference alone, so every system is asked for the same ones.
"""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import accumulate, compress, islice
from typing import Any, NamedTuple

from normalizer.scoring.aligner import Aligner
from normalizer.scoring.alignment import Run
from normalizer.scoring.alternatives import Segment, parse_alternatives
from normalizer.scoring.search import closest_readings
from normalizer.scoring.utterances import Utterance, aligned_words
from normalizer.scoring.values import Value, find_values
from normalizer.scoring.vocabulary import Vocabulary
from normalizer.text.engine import Normalizer
from normalizer.text.readings import Reading, chain, paths
from normalizer.text.spelling import standard_spelling

_MOST_READINGS = 200
_LONGEST_REREAD = 100
_CODE = re.compile(r"\d{7,}|[^\W\d]+\d+")


class Mention(NamedTuple):
    utterance: int
    name: str
    """The keyword, or the number's words."""
    is_right: bool


class Mentions:
    """`row` gives an utterance as the score aligned it."""

    def __init__(
        self, references: Sequence[str], hypotheses: Sequence[str], aligner: Aligner, row: Callable[[int], Utterance]
    ) -> None:
        if aligner.alternatives:
            references = [_first_options(parse_alternatives(text)) for text in references]
        self._references, self._hypotheses = references, hypotheses
        self._aligner, self._row = aligner, row

    def of_numbers(self) -> Iterator[Mention]:
        aligner = replace(self._aligner, mode="normalized")
        vocabulary = Vocabulary(standard_spelling(aligner.language))
        for index, reference in enumerate(self._references):
            if not (said := find_values(aligner.normalizer, reference)):
                continue
            heard = find_values(aligner.normalizer, self._hypotheses[index])
            words, _, places = self._aligned(index, aligner)
            rereader = _Rereader(self._hypotheses[index], aligner.normalizer, vocabulary)
            codes = _codes(said)
            right_codes = list(compress(codes, places.find(codes, _codes(heard))))
            for value, is_found in zip(said, places.find(said, heard), strict=True):
                in_right_code = bool(_overlapping(right_codes, value.start, value.end))
                is_right = is_found or in_right_code or places.is_intact(value, heard)
                own = words[value.start : value.end]
                yield Mention(index, " ".join(own), is_right or rereader.can_say(own, value, *places.window(value)))

    def of_keywords(self, keywords: Sequence[str]) -> Iterator[Mention]:
        aligner = self._aligner if self._aligner.mode == "lenient" else replace(self._aligner, mode="normalized")
        finder = _KeywordFinder(keywords, aligner)
        for index, reference in enumerate(self._references):
            if not (said := finder.find(aligner.words(reference))):
                continue
            _, words, places = self._aligned(index, aligner)
            heard = finder.find(words)
            for keyword, values in said.items():
                yield from (Mention(index, keyword, found) for found in places.find(values, heard.get(keyword, [])))

    def _aligned(self, index: int, aligner: Aligner) -> tuple[list[str], list[str], "_Places"]:
        """Under the default readings, which no system can sway."""
        if self._aligner.mode == "normalized" and not aligner.alternatives:
            row = self._row(index)
            said, heard, runs = row.reference_words, row.hypothesis_words, row.runs
        else:
            said, heard, runs = aligned_words(self._references[index], self._hypotheses[index], aligner, None)
        return said, heard, _Places(runs, len(said), len(heard))


def mention_figures(mentions: Iterable[Mention]) -> dict[str, Any]:
    outcomes = [mention.is_right for mention in mentions]
    total, correct = len(outcomes), sum(outcomes)
    return {"total": total, "correct": correct, "accuracy": correct / total if total else None}


def keyword_figures(mentions: Sequence[Mention], keywords: Sequence[str]) -> dict[str, Any]:
    by_keyword: dict[str, list[Mention]] = {keyword: [] for keyword in keywords}
    for mention in mentions:
        by_keyword[mention.name].append(mention)
    return mention_figures(mentions) | {"terms": {keyword: mention_figures(own) for keyword, own in by_keyword.items()}}


class _Places:
    """Where the correct words stand on each side. What is heard between two of them answers what was said there."""

    def __init__(self, runs: list[Run], reference_length: int, hypothesis_length: int) -> None:
        self._said, self._heard = [-1], [-1]
        for edit, left, right in runs:
            if edit == "correct":
                self._said += range(left.start, left.stop)
                self._heard += range(right.start, right.stop)
        self._said.append(reference_length)
        self._heard.append(hypothesis_length)

    def window(self, value: Value) -> tuple[int, int]:
        """The start and end of what was heard in its place."""
        before, after = bisect_left(self._said, value.start) - 1, bisect_left(self._said, value.end)
        return self._heard[before] + 1, self._heard[after]

    def find(self, said: list[Value], heard: list[Value]) -> Iterator[bool]:
        """Whether each value was heard in its place. A heard one answers only one, and in order."""
        unused = 0
        for value in said:
            near = _overlapping(heard, *self.window(value))
            meanings = set(value.meanings)
            match = next((at for at in near if at >= unused and not meanings.isdisjoint(heard[at].meanings)), None)
            unused = unused if match is None else match + 1
            yield match is not None

    def is_intact(self, value: Value, heard: list[Value]) -> bool:
        """Whether its very words were heard, and not as part of another value. `năm` alone is no value, but is `5`."""
        if not _all_in(self._said, value):
            return False
        first, length = bisect_left(self._said, value.start), value.end - value.start
        start, end = self._heard[first], self._heard[first + length - 1] + 1
        return end - start == length and all(_all_in(self._heard, heard[at]) for at in _overlapping(heard, start, end))


class _Rereader:
    """A system is not to blame where the default reading of what it wrote is the wrong one, as `chủ nhật` for `CN`."""

    def __init__(self, text: str, normalizer: Normalizer, vocabulary: Vocabulary) -> None:
        self._text, self._normalizer, self._vocabulary = text, normalizer, vocabulary

    def can_say(self, words: list[str], value: Value, start: int, end: int) -> bool:
        """Whether other readings of the words from `start` to `end` give the value."""
        if not 0 < end - start <= _LONGEST_REREAD:
            return False
        readings, ends = self._readings
        near = readings[bisect_right(ends, start) : bisect_left(ends, end) + 1]
        if not (chosen := closest_readings(words, near, self._vocabulary)):
            return False
        heard = find_values(self._normalizer, " ".join(chosen[1].words()))
        return any(set(other.meanings) & set(value.meanings) for other in heard)

    @cached_property
    def _readings(self) -> tuple[list[Reading], list[int]]:
        readings = self._normalizer.readings(self._text)
        return readings, list(accumulate(len(reading.split()) for reading in readings))


def _all_in(places: list[int], value: Value) -> bool:
    return bisect_left(places, value.end) - bisect_left(places, value.start) == value.end - value.start


def _codes(values: list[Value]) -> list[Value]:
    """Phone numbers and the like, which are the same however their digits are grouped."""
    groups: list[list[Value]] = []
    for value in values:
        if not groups or groups[-1][-1].end < value.start:
            groups.append([])
        groups[-1].append(value)
    joined = (Value(group[0].start, group[-1].end, ("".join(each.meanings[0] for each in group),)) for group in groups)
    return [code for code in joined if _CODE.fullmatch(code.meanings[0])]


def _overlapping(values: list[Value], start: int, end: int) -> range:
    first = bisect_right(values, start, key=lambda value: value.end)
    return range(first, bisect_left(values, end, key=lambda value: value.start) if start < end else first)


class _KeywordFinder:
    def __init__(self, keywords: Sequence[str], aligner: Aligner) -> None:
        self._fold = aligner.fold
        self._keywords_of: dict[tuple[str, ...], list[str]] = defaultdict(list)
        self._lengths: dict[str, set[int]] = defaultdict(set)
        for keyword in keywords:
            for reading in islice(paths(chain(*aligner.normalizer.readings(keyword))), _MOST_READINGS):
                if words := tuple(aligner.fold(aligner.words(reading))):
                    self._keywords_of[words].append(keyword)
                    self._lengths[words[0]].add(len(words))

    def find(self, words: list[str]) -> dict[str, list[Value]]:
        """Each keyword's places, in any of its readings. They may overlap another keyword's, but not each other."""
        found: dict[str, list[Value]] = defaultdict(list)
        words = self._fold(words)
        for start, word in enumerate(words):
            for length in sorted(self._lengths[word], reverse=True) if word in self._lengths else ():
                phrase = tuple(words[start : start + length])
                for keyword in self._keywords_of.get(phrase, ()):
                    if not found[keyword] or found[keyword][-1].end <= start:
                        found[keyword].append(Value(start, start + len(phrase), (keyword,)))
        return found


def _first_options(segments: list[Segment]) -> str:
    return " ".join(each if isinstance(each, str) else _first_options(each.options[0]) for each in segments)
