"""What a rule may ask about the line around a written form. Every answer is yes or no."""

import re
from collections.abc import Callable, Iterable, Iterator
from operator import ne
from typing import Any, TypeAlias

from normalizer.text.characters import clean
from normalizer.text.spelling import is_syllable, spellings

_NEAR = 14
_LONGEST_CUE = 4
_HAS_DIGIT = re.compile(r"\d").search


class Cue:
    """Phrases that settle a look-alike, in any spelling of their syllables."""

    def __init__(self, phrases: Iterable[str]) -> None:
        self._phrases = tuple(phrases)
        self._by_last_word: dict[str, tuple[str, ...]] = {}
        self._by_first_word: dict[str, tuple[str, ...]] = {}
        for phrase in self._phrases:
            for spelling in spellings(phrase):
                first, last = spelling.partition(" ")[0], spelling.rpartition(" ")[2]
                self._by_last_word[last] = (*self._by_last_word.get(last, ()), f" {spelling}")
                self._by_first_word[first] = (*self._by_first_word.get(first, ()), f"{spelling} ")

        self.last_words = self._by_last_word.keys()

    def __iter__(self) -> Iterator[str]:
        return iter(self._phrases)

    def ends(self, text: str) -> bool:
        phrases = self._by_last_word.get(text.rpartition(" ")[2])
        return phrases is not None and f" {text}".endswith(phrases)

    def starts(self, text: str) -> bool:
        phrases = self._by_first_word.get(text.partition(" ")[0])
        return phrases is not None and f"{text} ".startswith(phrases)

    def is_in(self, text: str) -> bool:
        padded = f" {text} "
        firsts = self._by_first_word.keys() & text.split()
        return any(f" {phrase}" in padded for first in firsts for phrase in self._by_first_word[first])


class Context:
    """A line, and the tokens `start:end` that are being read.

    `said` holds the readings before `start`, and `words` each token's reading if it needs no context.
    `inner` is what was said, or is written, between the form and the edge of those tokens.
    """

    __slots__ = ("_has_lower_case", "end", "said", "start", "tokens", "words")

    def __init__(self, tokens: list[str], words: list[Any]) -> None:
        self.tokens = tokens
        self.words = words
        self.said: list[str] = []
        self.start = self.end = 0
        self._has_lower_case: bool | None = None

    def before(self, cue: Cue, inner: str) -> bool:
        last = inner or (self.said[-1] if self.said else "")
        return last.rpartition(" ")[2] in cue.last_words and cue.ends(self._said(_LONGEST_CUE, inner))

    def follows_word(self, words: frozenset[str]) -> bool:
        return bool(self.said) and self.said[-1].rpartition(" ")[2] in words

    def near(self, cue: Cue, inner: str) -> bool:
        return cue.is_in(self._said(_NEAR, inner)) or cue.is_in(self._to_come(_NEAR // 2, ""))

    def after(self, cue: Cue, inner: str) -> bool:
        return cue.starts(self._to_come(_LONGEST_CUE, inner))

    def has_lower_case(self) -> bool:
        if self._has_lower_case is None:
            self._has_lower_case = any(map(ne, self.tokens, map(str.upper, self.tokens)))
        return self._has_lower_case

    def is_in_running_text(self) -> bool:
        """Not among capitals or in a title, where even a single capital letter says nothing."""
        return any(token[0].islower() for token in self.tokens[max(self.start - _NEAR, 0) : self.end + _NEAR])

    def is_among_capitals(self) -> bool:
        """Next to a Vietnamese word in capitals, as in a heading inside a line of mixed case."""
        neighbours = self.tokens[max(self.start - 1, 0) : self.start] + self.tokens[self.end : self.end + 1]
        return any(len(token) > 1 and token.isupper() and is_syllable(clean(token).lower()) for token in neighbours)

    def starts_line(self) -> bool:
        """As a bullet or a heading's number does, with more to come."""
        return self.start == 0 and self.end < len(self.tokens)

    def follows_pause(self) -> bool:
        return self.start > 0 and self.tokens[self.start - 1][-1] in ",;:."

    def follows_numeral(self) -> bool:
        """As the V in `nhóm IV, V`."""
        token = self._previous()
        return len(token) > 2 and token.endswith(",") and not token.strip("IVX(,")

    def follows_digits(self, distance: int) -> bool:
        return any(map(str.isdigit, "".join(self.tokens[max(self.start - distance, 0) : self.start])))

    def follows_foreign_word(self) -> bool:
        token = self._previous().lstrip('("').replace("-", "")
        return token.isalpha() and token.isascii() and not is_syllable(token.lower())

    def follows_capitals(self) -> bool:
        token = self._previous()
        return len(token) > 1 and token.isalpha() and token.isupper() and self.has_lower_case()

    def follows_opening_quote(self) -> bool:
        return any(token[0] in "'‘" for token in self.tokens[max(self.start - _NEAR, 0) : self.start])

    def precedes_capital(self) -> bool:
        return self.end < len(self.tokens) and self.tokens[self.end][0].isupper()

    def _previous(self) -> str:
        return self.tokens[self.start - 1] if self.start else ""

    def _said(self, count: int, inner: str) -> str:
        said = " ".join(self.said[-count:])
        return f"{said} {inner}" if inner else said

    def _to_come(self, count: int, inner: str) -> str:
        ahead = slice(self.end, self.end + count)
        # Digits stay digits here: a 5 that follows is not the cue `năm`, "year".
        words = [
            word if word and not _HAS_DIGIT(token) else token.lower().partition("/")[0]
            for word, token in zip(self.words[ahead], self.tokens[ahead], strict=True)
        ]
        return " ".join([inner, *words] if inner else words)


Question: TypeAlias = Callable[..., bool]
"""A method of `Context`."""
