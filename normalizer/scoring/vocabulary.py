"""Texts as strings with one character for each word, which are quick to build, compare and search."""

import sys
from collections.abc import Callable, Iterable
from typing import Any, TypeAlias

from normalizer.errors import ChuanError
from normalizer.messages import tr
from normalizer.text.readings import Reading

Spelling: TypeAlias = Callable[[str], str]
"""From a word to the spelling that stands for all of its own, or to nothing if it is not counted."""
_NOT_ALONE = "\0"
"""The code of no word."""


class Vocabulary(dict[Reading, str]):
    """The codes of a reading's default words. Spellings of one word share a code."""

    def __init__(self, spelling: Spelling) -> None:
        self._spelling = spelling
        self._codes = {"": ""}
        self.layouts: dict[int, Any] = {}
        """Where the search keeps the readings that it has laid out in these codes."""

    def __missing__(self, reading: Reading) -> str:
        if not reading or " " in reading:
            codes = self.encode(reading.split())
        elif len(self._codes) <= sys.maxunicode:
            codes = self._codes.setdefault(self._spelling(reading), chr(len(self._codes)))
        else:
            raise ChuanError(tr("it has too many different words"))
        self[reading] = codes
        return codes

    def encode(self, readings: Iterable[Reading]) -> str:
        return "".join(map(self.__getitem__, readings))


class TokenCodes(dict[str, str]):
    """From written tokens straight to codes, since most texts are nothing but words that stand alone."""

    def __init__(self, vocabulary: Vocabulary, read_alone: Callable[[str], Reading | None]) -> None:
        self._vocabulary, self._read_alone = vocabulary, read_alone

    def __missing__(self, token: str) -> str:
        reading = self._read_alone(token)
        codes = self[token] = _NOT_ALONE if reading is None else self._vocabulary[reading]
        return codes

    def encode(self, tokens: list[str]) -> str | None:
        """Nothing if some token cannot be read alone."""
        codes = "".join(map(self.__getitem__, tokens))
        return None if _NOT_ALONE in codes else codes
