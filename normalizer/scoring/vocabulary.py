"""Texts as strings with one character for each word, which are quick to build, compare and search."""

import sys
from collections.abc import Callable, Iterable
from typing import Any, TypeAlias

from normalizer.errors import ChuanError
from normalizer.messages import tr
from normalizer.text.readings import Reading

Spelling: TypeAlias = Callable[[str], str]
"""From a word to the spelling that stands for all of its own, or to nothing if it is not counted."""


class Vocabulary(dict[Reading, str]):
    """The codes of a reading's default words. Spellings of one word share a code."""

    def __init__(self, spelling: Spelling) -> None:
        self.spelling = spelling
        self._codes = {"": ""}
        self.layouts: dict[int, Any] = {}
        """Where the search keeps the readings that it has laid out in these codes."""

    def __missing__(self, reading: Reading) -> str:
        codes = self[reading] = "".join([self._code(self.spelling(word)) for word in reading.split()])
        return codes

    def encode(self, readings: Iterable[Reading]) -> str:
        return "".join(map(self.__getitem__, readings))

    def audible(self, reading: Reading) -> str:
        """The default wording, as a plain string without the words that are not counted."""
        return " ".join(filter(self.__getitem__, reading.split()))

    def _code(self, word: str) -> str:
        if word not in self._codes:
            if len(self._codes) > sys.maxunicode:
                raise ChuanError(tr("it has too many different words"))
            self._codes[word] = chr(len(self._codes))
        return self._codes[word]
