"""Spoken numbers, dates and times back to a written form, and so to every other way of saying them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from normalizer.scoring.number_words import NumberWords
from normalizer.text.engine import Normalizer
from normalizer.text.readings import Chain, Choice, Reading, chain, paths
from normalizer.text.spans import Certainty

LONGEST_RUN = 120
"""A longer run of number words is a recognizer's loop, and is left as it is."""
_NUMBER, _YEAR, _ONE_DIGIT = "#", "####", "%"
_SHAPES = {
    _YEAR: r"(?:1\d|20)\d\d",
    "0###": r"0\d{3}",
    "###": r"\d{3}",
    "##": r"\d\d?",
    _NUMBER: r"\d+",
    _ONE_DIGIT: r"\d",
}
"""A number in an example stands for all that have the shape of its length."""
_HAS_SHAPE = {mark: re.compile(shape).fullmatch for mark, shape in _SHAPES.items()}
_THREE_DECIMALS = re.compile(r",\d{3}\b")
_EXAMPLE = re.compile(r"(?:\((.*)\) )?(.*)")
_RUN = re.compile(b"\1+")


class ReadBack(NamedTuple):
    length: int
    written: str
    reading: Reading


class _Form(NamedTuple):
    pattern: tuple[str, ...]
    """The words that are said, with a mark for each number: `# giờ rưỡi`."""
    cue: str
    template: str
    """How it is written: `{}h30`."""


class NumberReader:
    def __init__(self, normalizer: Normalizer, examples: Iterable[str]) -> None:
        self._normalizer = normalizer
        self._number_words = NumberWords(lambda number: [each.split() for each in paths(self._read("", str(number)))])
        self._forms = list(dict.fromkeys(form for example in examples for form in self._forms_of(example)))
        self._linking = frozenset(word for form in self._forms for word in form.pattern if word not in _SHAPES)
        self.words = self._linking.union(self._number_words.meanings)
        """All that a spoken number can be made of."""
        remembered = lru_cache(maxsize=20_000)
        self._found_in_run = remembered(self._find_in_run)
        self._forms_with = remembered(self._select_forms)
        self._candidates = remembered(self._number_words.candidates)
        self._verified = remembered(self._verify)

    def find(self, words: Sequence[str]) -> Iterator[tuple[int, list[ReadBack]]]:
        """Where each number starts, and what it may be."""
        for run in _RUN.finditer(bytes(map(self.words.__contains__, words))):
            offset, end = run.span()
            if end - offset <= LONGEST_RUN:
                for start, fits in self._found_in_run(tuple(words[offset:end])):
                    yield offset + start, fits

    def _find_in_run(self, run: tuple[str, ...]) -> list[tuple[int, list[ReadBack]]]:
        found = []
        linking = self._linking.intersection(run)
        start = 0
        while start < len(run):
            if fits := self._longest_fits(self._forms_with(run[start], linking), run[start:]):
                found.append((start, fits))
            start += fits[0].length if fits else 1
        return found

    def _select_forms(self, first: str, linking: frozenset[str]) -> list[_Form]:
        """Those that can begin with the word, and need no other linking words than these."""
        openings = {first, *_SHAPES} if first in self._number_words.meanings else {first}
        marks = linking.union(_SHAPES)
        return [form for form in self._forms if form.pattern[0] in openings and marks.issuperset(form.pattern)]

    def _longest_fits(self, forms: list[_Form], words: tuple[str, ...]) -> list[ReadBack]:
        """The longest first. Only a year is also tried at a shorter length, since another number often follows it."""
        matches = [(length, form, numbers) for form in forms for length, numbers in self._matches(form.pattern, words)]
        fits: dict[str, ReadBack] = {}
        longest = longest_year = 0
        for length, form, numbers in sorted(matches, key=itemgetter(0), reverse=True):
            is_year = _YEAR in form.pattern
            # `hai trăm ba trăm` does not begin with 230.
            if length < (longest_year if is_year else longest) or self._number_words.multiplies(words, length):
                continue
            written = form.template.format(*numbers)
            if written not in fits and (reading := self._verified(form.cue, written, " ".join(words[:length]))):
                fits[written] = ReadBack(length, written, reading)
                longest, longest_year = max(longest, length), length if is_year else longest_year
        return list(fits.values())

    def _matches(self, pattern: tuple[str, ...], words: tuple[str, ...]) -> list[tuple[int, tuple[str, ...]]]:
        """How many of the first words the pattern could take, with the digits of its numbers. Longer ones first."""
        matches: list[tuple[int, tuple[str, ...]]] = [(0, ())]
        for mark in pattern:
            if has_shape := _HAS_SHAPE.get(mark):
                matches = [
                    (taken + length, (*numbers, digits))
                    for taken, numbers in matches
                    for length, digits in self._candidates(words[taken:])
                    if has_shape(digits)
                ]
            else:
                matches = [(taken + 1, numbers) for taken, numbers in matches if mark in words[taken : taken + 1]]
            if not matches:
                break
        return matches

    def _verify(self, cue: str, written: str, said: str) -> Reading | None:
        """The written form's reading, if it can be said so."""
        # `không hai` may be 02, but that is also said `hai`, and no lost `không` must pass.
        if re.fullmatch(r"\D*0\d", written):
            return None
        reading = self._read(cue, written)
        is_said = reading == said or "" in _left_after([reading], said + " ")
        if not is_said or written.isdigit() or self._is_certain(cue, written):
            return reading if is_said else None
        # `1,250` also reads as a thousand times as much, but `1,2500` does not.
        padded = _THREE_DECIMALS.sub(r"\g<0>0", written)
        return self._verify(cue, padded, said) if padded != written else None

    def _read(self, cue: str, written: str) -> Reading:
        readings = self._normalizer.readings(f"{cue} {written}")[len(cue.split()) :]
        return readings[0] if len(readings) == 1 else chain(*readings)

    def _is_certain(self, cue: str, written: str) -> bool:
        """The readings of a guess include other meanings."""
        return all(span.certainty is Certainty.CERTAIN for span in self._normalizer.spans(f"{cue} {written}"))

    def _forms_of(self, example: str) -> Iterator[_Form]:
        """Each wording of the example. A number that is not said as such, like 30 in `tám rưỡi`, stays fixed."""
        cue, written = _EXAMPLE.split(example)[1:3]
        for wording in paths(self._read(cue or "", written)):
            template = ""
            for part in re.split(r"(\d+)", written):
                count = 0
                if part.isdigit():
                    said = "|".join(sorted(paths(self._read("", part)), key=len, reverse=True))
                    mark = next(
                        mark for mark, has_shape in _HAS_SHAPE.items() if has_shape(part) and len(mark) == len(part)
                    )
                    wording, count = re.subn(rf"\b(?:{said})\b", mark, wording, count=1)
                template += "{}" if count else part
            pattern = tuple(wording.split())
            if pattern[-1] == _NUMBER and self._number_words.multiplies(pattern, len(pattern) - 2):
                # Only one digit after `triệu`, or 2.000.060 would pass for 2,60 triệu.
                pattern = (*pattern[:-1], _ONE_DIGIT)
            if len(pattern) > 1 or not cue:
                yield _Form(pattern, cue or "", template)


def _left_after(readings: Sequence[Reading], text: str) -> Iterator[str]:
    """What remains of the text after each wording that it begins with. A path is dropped at its first wrong word."""
    for place, reading in enumerate(readings):
        if type(reading) is Chain:
            yield from _left_after([*reading.parts, *readings[place + 1 :]], text)
            return
        if type(reading) is Choice:
            yield from _left_after([reading.first, *readings[place + 1 :]], text)
            for other in reading.others():
                yield from _left_after([other, *readings[place + 1 :]], text)
            return
        if reading:
            if not text.startswith(reading + " "):
                return
            text = text[len(reading) + 1 :]
    yield text
