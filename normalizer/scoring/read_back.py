"""Spoken numbers, dates and times back to a written form, and so to every other way of saying them."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache, partial
from operator import itemgetter
from typing import NamedTuple, TypeAlias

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
_Candidates: TypeAlias = Callable[[int], dict[int, list[str]]]


class ReadBack(NamedTuple):
    end: int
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
        linking = {word for form in self._forms for word in form.pattern} - _SHAPES.keys()
        self.words = frozenset(self._number_words.meanings.keys() | linking)
        """All that a spoken number can be made of."""
        self._verified = lru_cache(maxsize=20_000)(self._verify)
        self.find = lru_cache(maxsize=20_000)(self._find)

    def _find(self, words: tuple[str, ...]) -> dict[int, list[ReadBack]]:
        """By where each starts, what it may be."""
        found = {}
        candidates = cache(partial(self._number_words.candidates, words))
        marks = {*_SHAPES, *words}
        forms = [form for form in self._forms if marks.issuperset(form.pattern)]
        start = 0
        while start < len(words) <= LONGEST_RUN:
            matches = [(form, *match) for form in forms for match in _matches(form.pattern, words, start, candidates)]
            if fits := self._longest_fits(matches, words, start):
                found[start] = fits
            start = max((fit.end for fit in fits), default=start + 1)
        return found

    def _longest_fits(
        self, matches: list[tuple[_Form, int, tuple[str, ...]]], words: tuple[str, ...], start: int
    ) -> list[ReadBack]:
        """Only a year is also tried at a shorter length, since another number often follows it."""
        fits: dict[str, ReadBack] = {}
        longest = longest_year = 0
        for form, end, numbers in sorted(matches, key=itemgetter(1), reverse=True):
            is_year = _YEAR in form.pattern
            # `hai trăm ba trăm` does not begin with 230.
            if end < (longest_year if is_year else longest) or self._number_words.multiplies(words, end):
                continue
            written = form.template.format(*numbers)
            if written not in fits and (reading := self._verified(form.cue, written, " ".join(words[start:end]))):
                fits[written] = ReadBack(end, written, reading)
                longest, longest_year = max(longest, end), end if is_year else longest_year
        return list(fits.values())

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


def _matches(
    pattern: Sequence[str], words: Sequence[str], start: int, candidates: _Candidates
) -> Iterator[tuple[int, tuple[str, ...]]]:
    """Where the pattern could end, with the digits of its numbers. Longer numbers come first."""
    if not pattern:
        yield start, ()
    elif has_shape := _HAS_SHAPE.get(pattern[0]):
        for middle, choices in candidates(start).items():
            for digits in filter(has_shape, choices):
                yield from ((end, (digits, *rest)) for end, rest in _matches(pattern[1:], words, middle, candidates))
    elif start < len(words) and words[start] == pattern[0]:
        yield from _matches(pattern[1:], words, start + 1, candidates)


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
