"""What a rule may ask about the line around a written form. Every answer is yes or no."""

import re
from collections.abc import Callable, Container, Iterable
from itertools import compress, takewhile
from operator import not_
from re import Pattern
from typing import Any, TypeAlias

from normalizer.text.characters import clean
from normalizer.text.cues import LONGEST_CUE, Cue, any_among
from normalizer.text.spelling import is_syllable

GLANCE = 32
"""How many characters a rule sees on each side of its form."""
_NEAR = 16
_EDGES = '.,;:!?"“”…()'
_HAS_DIGIT = re.compile(r"\d").search
EQUATION_SIGN = re.compile(r"[=^](?<![-=<>]=)(?<![\^_]\^)(?![=>)^_])")
_IS_TYPED = re.compile(r"[^\W\dA-Zaeiouy]+").fullmatch
_IS_TERM = re.compile(r"(?:[\W\d]|(?:sin|cos|tan|cot|log|[A-Z]{1,4}|[a-zA-Zα-ω]{1,2})(?![^\W\d]))++").fullmatch


class Context:
    """A line, and the tokens `start:end` that are being read.

    `said` holds the readings before `start`, and `words` each token's reading if it needs no context.
    `inner` is what was said, or is written, between the form and the edge of those tokens.
    """

    __slots__ = ("_around", "_line", "_of_line", "end", "said", "start", "tokens", "words")

    def __init__(self, line: str, tokens: list[str], words: list[Any]) -> None:
        self._line = line
        self.tokens = tokens
        self.words = words
        self.said: list[str] = []
        self.start = self.end = 0
        self._around: tuple[int, str, list[str]] | None = None
        self._of_line: dict[object, bool] = {}

    def before(self, cue: Cue, inner: str) -> bool:
        last = (inner or (self.said[-1] if self.said else "")).rpartition(" ")[2]
        return last in cue.by_last_word and (last in cue.spellings or cue.ends(self._said(LONGEST_CUE, inner)))

    def shortly_before(self, cue: Cue, fillers: Container[str], inner: str) -> bool:
        """With nothing but fillers after the cue: `mã đơn` in `mã đơn của tôi là`."""
        said = self._said(_NEAR, inner)[-4 * GLANCE :]
        while not cue.ends(said):
            said, _, last = said.rpartition(" ")
            if last not in fillers:
                return False
        return True

    def follows_word(self, words: Container[str]) -> bool:
        return bool(self.said) and self.said[-1].rpartition(" ")[2] in words

    def near(self, *cues: Cue) -> bool:
        """Whether any of them is within a few words."""
        if self._around is None or self._around[0] != self.start:
            end, tokens = self.end, self.tokens
            ahead = self.words[end : end + _NEAR]
            for index in compress(range(_NEAR), map(not_, ahead)):
                ahead[index] = tokens[end + index][:GLANCE].lower().strip(_EDGES)
            text = f" {' '.join(self.said[-_NEAR:])[-_NEAR * GLANCE :]} | {' '.join(ahead)[: _NEAR * GLANCE]} "
            self._around = self.start, text, text.split()
        _, text, words = self._around
        return any_among(cues, words, text)

    def after(self, cue: Cue, inner: str) -> bool:
        if not inner and (
            self.end == len(self.tokens) or self._ahead(self.end).partition(" ")[0] not in cue.by_first_word
        ):
            return False
        ahead = map(self._ahead, range(self.end, min(self.end + LONGEST_CUE, len(self.tokens))))
        return cue.starts(" ".join([inner, *ahead] if inner else ahead))

    def follows(self, ending: Pattern[str]) -> bool:
        """At the start of the line, the token before is empty."""
        return bool(ending.search(clean(self.tokens[self.start - 1][-GLANCE:]) if self.start else ""))

    def precedes(self, start: Pattern[str]) -> bool:
        return bool(start.match(clean(self.tokens[self.end][:GLANCE]) if self.end < len(self.tokens) else ""))

    def line_holds(self, pattern: Pattern[str]) -> bool:
        if pattern not in self._of_line:
            self._of_line[pattern] = bool(pattern.search(self._line))
        return self._of_line[pattern]

    def has_lower_case(self) -> bool:
        if str.upper not in self._of_line:
            self._of_line[str.upper] = not self._line.isupper()
        return self._of_line[str.upper]

    def is_in_running_text(self) -> bool:
        """Not among capitals or in a title, where even a single capital letter says nothing."""
        return any(token[0].islower() for token in self.tokens[max(self.start - _NEAR, 0) : self.end + _NEAR])

    def is_among_capitals(self) -> bool:
        """Next to a Vietnamese word in capitals, as in a heading inside a line of mixed case."""
        for token in self.tokens[max(self.start - 1, 0) : self.start] + self.tokens[self.end : self.end + 1]:
            if 1 < len(token) < GLANCE and token.isupper() and is_syllable(clean(token).lower()):
                return True
        return False

    def starts_line(self) -> bool:
        """As a bullet or a heading's number does, with more to come."""
        return self.start == 0 and self.end < len(self.tokens)

    def follows_digits(self, distance: int) -> bool:
        return any(_HAS_DIGIT(token[-GLANCE:]) for token in self.tokens[max(self.start - distance, 0) : self.start])

    def follows_foreign_word(self) -> bool:
        token = self.tokens[self.start - 1][-GLANCE:].lstrip('("').replace("-", "") if self.start else ""
        return token.isalpha() and token.isascii() and not is_syllable(token.lower()) and not _IS_TYPED(token)

    def follows_opening_quote(self) -> bool:
        return any(token[0] in "'‘" for token in self.tokens[max(self.start - _NEAR, 0) : self.start])

    def precedes_name(self) -> bool:
        """A Vietnamese syllable with a capital: `TS Lan`, and not `TP Bank`."""
        return self.end < len(self.tokens) and is_name(self.tokens[self.end][:GLANCE])

    def is_in_equation(self) -> bool:
        """An equals sign or a power stands on either side, with no prose or pause between."""
        if not self.line_holds(EQUATION_SIGN):
            return False
        behind = reversed(self.tokens[max(self.start - _NEAR, 0) : self.start])
        return _reaches_equation(takewhile(lambda token: token[-1] not in ",;.", behind)) or self.precedes_equation()

    def precedes_equation(self) -> bool:
        return _reaches_equation(self.tokens[self.end : self.end + _NEAR])

    def _said(self, count: int, inner: str) -> str:
        said = " ".join([each[-2 * GLANCE :] for each in self.said[-count:]])
        return f"{said} {inner}" if inner else said

    def _ahead(self, index: int) -> str:
        word, token = self.words[index], self.tokens[index][:GLANCE]
        # Digits stay digits here: a 5 that follows is not the cue `năm`, "year".
        if word and (word is token or not _HAS_DIGIT(token)):
            return word[:GLANCE]  # type: ignore[no-any-return]
        return token.lower().partition("/")[0].rstrip(_EDGES)


def is_name(written: str) -> bool:
    word = clean(written).rstrip(_EDGES)
    return len(word) > 1 and word.istitle() and is_syllable(word.lower())


def _reaches_equation(tokens: Iterable[str]) -> bool:
    for token in tokens:
        if EQUATION_SIGN.search(token := token[: 2 * GLANCE]):
            return True
        if not _IS_TERM(token) or token[-1] in ",;.":
            break
    return False


Question: TypeAlias = Callable[..., bool]
"""A method of `Context`."""
