"""The numbers, dates and codes of a text, whether it has them in digits or in words."""

import re
from functools import cache
from typing import NamedTuple

from normalizer.scoring.lenient.lists import number_reader, shipped_lists
from normalizer.text.engine import Normalizer

_NO_PART = re.compile(r"^\D+ | (?=\d)")


class Value(NamedTuple):
    """`start` and `end` count the words of the normalized text."""

    start: int
    end: int
    meanings: tuple[str, ...]
    """Written in one way, the likeliest first: `2022`, `3,14`, `9h30`, `2/9/1945`, `cn235`. Two values are the same
    if they share one."""


def find_values(normalizer: Normalizer, text: str) -> list[Value]:
    """In order. A few words that are as likely to mean something else (`một`, `năm`) count only if in digits."""
    words = normalizer(text).split()
    everyday = _everyday(normalizer.language)
    in_digits = _said_for_digits(normalizer, text) if words != text.split() and any(map(str.isdigit, text)) else set()
    values: list[Value] = []
    for start, fits in number_reader(normalizer).find(words):
        end = start + fits[0].length
        said, first = words[start:end], start
        while first > (values[-1].end if values else 0) and _is_letter(words[first - 1]):
            first -= 1
        is_written = not in_digits.isdisjoint(range(start, end))
        if everyday.issuperset(words[first:start]):
            first = start
        if is_written or first < start or not everyday.issuperset(said) or (len(said) > 3 and len(set(said)) > 1):
            letters = "".join(words[first:start])
            # A word that leads in is no part of the value: `năm 2022` is 2022.
            meanings = dict.fromkeys(letters + _NO_PART.sub("", fit.written) for fit in fits)
            values.append(Value(first, end, tuple(meanings)))
    return values


@cache
def _everyday(language: str) -> frozenset[str]:
    return frozenset(shipped_lists(language).numbers.everyday)


def _is_letter(word: str) -> bool:
    return len(word) == 1 and (word.isascii() or word == "đ")


def _said_for_digits(normalizer: Normalizer, text: str) -> set[int]:
    places: set[int] = set()
    count = position = 0
    for span in normalizer.spans(text):
        start = count + len(text[position : span.start].split())
        count, position = start + len(span.reading.split()), span.end
        if any(map(str.isdigit, span.written)):
            places.update(range(start, count))
    return places
