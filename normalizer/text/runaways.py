"""Output that has left the audio behind: a phrase that loops, a stock phrase, or far too many words."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from operator import eq
from typing import NamedTuple

from normalizer.datafiles import RULES, Schema, load
from normalizer.text.rule_values import Phrases
from normalizer.text.spelling import spellings

_LONGEST_PHRASE = 40
_LOOP_WORDS = 12
_LOOP_REPEATS = 4
_LOOP_ECHOES = _LOOP_WORDS - _LOOP_WORDS // _LOOP_REPEATS
"""The least number of words in a loop that repeat an earlier one. Counting them rules out most texts cheaply."""
_STOCK_SHARE = 1 / 3
_SPARE_WORDS = 10


class Runaway(NamedTuple):
    """`text[start:end]` is `phrase`, said `repeats` times."""

    start: int
    end: int
    phrase: str
    repeats: int


class _Lists(Schema):
    stock_phrases: Phrases


def find_loop(text: str) -> Runaway | None:
    """A phrase that comes at least 4 times in a row, and fills at least 12 words."""
    for places, length in loops(text.split()):
        return _locate(text, places, length)
    return None


def find_stock_phrase(text: str) -> Runaway | None:
    """People say these phrases too, so with no reference they count only where they are much of the text."""
    words = text.split()
    found = list(stock_phrases(words))
    if found and sum(map(len, found)) >= _STOCK_SHARE * len(words):
        return _locate(text, found[0], len(found[0]))
    return None


def is_runaway(text: str) -> bool:
    """Whether a transcript, with no reference to go by, loops or is a stock phrase."""
    return bool(find_loop(text) or find_stock_phrase(text))


def is_overlong(reference_length: int, hypothesis_length: int) -> bool:
    return hypothesis_length >= 2 * reference_length + _SPARE_WORDS


def loops(words: list[str]) -> Iterator[tuple[range, int]]:
    """The places of each loop's words, and the length of its phrase. Short phrases come first. Loops may overlap."""
    if len(words) - len(set(words)) < _LOOP_ECHOES:
        return
    if len(words) - len(set(zip(words, words[1:], words[2:], strict=False))) < _LOOP_ECHOES:
        return
    for length in range(1, min(_LONGEST_PHRASE, len(words) // _LOOP_REPEATS) + 1):
        needed = max(_LOOP_WORDS, _LOOP_REPEATS * length) - length
        # So many echoes in a row hold three of any that are a third as far apart.
        if b"\1\1\1" not in _echoes(words, length, needed // 3):
            continue
        echoes, end = _echoes(words, length, 1) + b"\0", 0
        while (start := echoes.find(b"\1" * needed, end)) >= 0:
            end = echoes.index(0, start)
            yield range(start, end + length), length


def _echoes(words: list[str], distance: int, step: int) -> bytes:
    """For every `step`th word, 1 if it comes again `distance` words later."""
    return bytes(map(eq, words[::step], words[distance::step]))


def stock_phrases(words: list[str]) -> Iterator[range]:
    """The places of each stock phrase's words, in order."""
    text = unicodedata.normalize("NFC", " ".join(words).lower())
    position = first = 0
    for match in _stock_pattern().finditer(text):
        first += text.count(" ", position, match.start())
        position = match.start()
        yield range(first, first + match[0].count(" ") + 1)


@cache
def _stock_pattern() -> re.Pattern[str]:
    listed = load(_Lists, RULES / "runaways.toml").stock_phrases
    phrases = (r"\W? ".join(map(re.escape, each.split())) for phrase in listed for each in spellings(phrase))
    return re.compile(rf"(?:{'|'.join(phrases)})\b")


def _locate(text: str, places: range, length: int) -> Runaway:
    repeats = len(places) // length
    tokens = list(re.finditer(r"\S+", text))[places.start : places.start + repeats * length]
    return Runaway(tokens[0].start(), tokens[-1].end(), " ".join(token[0] for token in tokens[:length]), repeats)
