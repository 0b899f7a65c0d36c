"""Whether the reference's numbers, and the user's keywords, came out right.

Both are found in the normalized reference alone, so every system is asked for the same ones.
"""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import compress, islice
from typing import Any, NamedTuple

from normalizer.scoring.aligner import Aligner
from normalizer.scoring.alignment import align
from normalizer.scoring.alternatives import Segment, parse_alternatives
from normalizer.scoring.values import Value, find_values
from normalizer.text.readings import chain, paths

_MOST_READINGS = 200
_CODE = re.compile(r"\d{7,}|[^\W\d]+\d+")


class Mention(NamedTuple):
    utterance: int
    name: str
    """The keyword, or the number's words."""
    is_right: bool


def number_mentions(references: Sequence[str], hypotheses: Sequence[str], aligner: Aligner) -> Iterator[Mention]:
    aligner = replace(aligner, mode="normalized")
    normalizer = aligner.normalizer
    for index, (reference, hypothesis) in enumerate(zip(_plain(references, aligner), hypotheses, strict=True)):
        if said := find_values(normalizer, reference):
            words, heard = aligner.words(reference), find_values(normalizer, hypothesis)
            places = _Places(aligner.fold(words), aligner.fold(aligner.words(hypothesis)))
            codes = _codes(said)
            right_codes = list(compress(codes, places.find(codes, _codes(heard))))
            for value, is_found in zip(said, places.find(said, heard), strict=True):
                in_right_code = bool(_overlapping(right_codes, value.start, value.end))
                is_right = is_found or in_right_code or places.is_intact(value, heard)
                yield Mention(index, " ".join(words[value.start : value.end]), is_right)


def keyword_mentions(
    references: Sequence[str], hypotheses: Sequence[str], aligner: Aligner, keywords: Sequence[str]
) -> Iterator[Mention]:
    aligner = replace(aligner, mode="normalized") if aligner.mode == "raw" else aligner
    finder = _KeywordFinder(keywords, aligner)
    for index, (reference, hypothesis) in enumerate(zip(_plain(references, aligner), hypotheses, strict=True)):
        words = aligner.fold(aligner.words(reference))
        if said := finder.find(words):
            other_words = aligner.fold(aligner.words(hypothesis))
            heard, places = finder.find(other_words), _Places(words, other_words)
            for keyword, values in said.items():
                yield from (Mention(index, keyword, found) for found in places.find(values, heard.get(keyword, [])))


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

    def __init__(self, reference: list[str], hypothesis: list[str]) -> None:
        self._said, self._heard = [-1], [-1]
        for edit, left, right in align(reference, hypothesis):
            if edit == "correct":
                self._said += range(left.start, left.stop)
                self._heard += range(right.start, right.stop)
        self._said.append(len(reference))
        self._heard.append(len(hypothesis))

    def find(self, said: list[Value], heard: list[Value]) -> Iterator[bool]:
        """Whether each value was heard in its place. A heard one answers only one, and in order."""
        unused = 0
        for value in said:
            before, after = bisect_left(self._said, value.start) - 1, bisect_left(self._said, value.end)
            near = _overlapping(heard, self._heard[before] + 1, self._heard[after])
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
        for start, word in enumerate(words):
            for length in sorted(self._lengths[word], reverse=True) if word in self._lengths else ():
                phrase = tuple(words[start : start + length])
                for keyword in self._keywords_of.get(phrase, ()):
                    if not found[keyword] or found[keyword][-1].end <= start:
                        found[keyword].append(Value(start, start + len(phrase), (keyword,)))
        return found


def _plain(references: Sequence[str], aligner: Aligner) -> Iterable[str]:
    return (_first_options(parse_alternatives(text)) for text in references) if aligner.alternatives else references


def _first_options(segments: list[Segment]) -> str:
    return " ".join(each if isinstance(each, str) else _first_options(each.options[0]) for each in segments)
