"""Cuts an expression (one token, or a few that belong together) into rewrites, each read by one rule."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from re import Match
from typing import Any, NamedTuple, Protocol, TypeVar

from normalizer.text.context import Context, Cue, Question
from normalizer.text.readings import Reading, chain
from normalizer.text.spans import Certainty, Rule

CERTAIN, GUESS, OPTIONAL = Certainty.CERTAIN, Certainty.GUESS, Certainty.OPTIONAL
LONGEST_REMEMBERED = 48
"""No cache keeps a longer token or expression."""
_WORDS = re.compile(r" ?((?:[^\W\d_]+ ?)+)").match


@dataclass(slots=True)
class Rewrite:
    """It starts where the rewrite before it ends."""

    end: int
    rule: Rule
    reading: Reading
    certainty: Certainty = CERTAIN


class Phrase(NamedTuple):
    """A rewrite of `start:end` in text that is already spoken form."""

    start: int
    end: int
    rule: Rule
    reading: Reading
    certainty: Certainty


class NeedsContext(Exception):
    """A rule asked about the line while a token was being read alone."""


class Scan:
    """A rule's view of its expression. It notes each question, so that the answers can key a cache."""

    __slots__ = ("_context", "asked", "may_hold_phrase", "reading", "rewrites", "text", "with_others")

    def __init__(self, text: str, context: Context | None, with_others: bool) -> None:
        self.text = text
        self.with_others = with_others
        """False where only the default is wanted. A rule may then skip a question that cannot change it."""
        self.rewrites: list[Rewrite] = []
        self.asked: tuple[tuple[Question, tuple[Any, ...], bool], ...] = ()
        self._context = context
        self.reading: Reading = ""
        self.may_hold_phrase = False

    def add(self, rewrite: Rewrite) -> None:
        if not self.with_others:
            # Dropping each graph at once spares the garbage collector on a long expression.
            rewrite.reading = str(rewrite.reading)
        self.rewrites.append(rewrite)

    def join(self) -> None:
        rewrites = self.rewrites
        self.reading = rewrites[0].reading if len(rewrites) == 1 else chain(*[rewrite.reading for rewrite in rewrites])

    def forget_line(self) -> None:
        """A reading's other branches hold on to the scan, and a cache must not keep the line alive."""
        self._context = None
        self.asked = ()

    def asks(self, question: Question, *arguments: Any) -> bool:
        if self._context is None:
            raise NeedsContext
        answer = question(self._context, *arguments)
        if len(self.text) <= LONGEST_REMEMBERED:
            self.asked += ((question, arguments, answer),)
        return answer

    def before(self, cue: Cue) -> bool:
        return self.asks(Context.before, cue, self.said() if self.rewrites else "")

    def near(self, cue: Cue) -> bool:
        return self.asks(Context.near, cue, self.said())

    def after(self, cue: Cue, end: int) -> bool:
        words = _WORDS(self.text, end, end + 32)
        if words is None:
            return end == len(self.text) and self.asks(Context.after, cue, "")
        said = words[1].lower().rstrip()
        return self.asks(Context.after, cue, said) if words.end() == len(self.text) else cue.starts(said)

    def said(self) -> str:
        """The last words said in this expression."""
        return " ".join(rewrite.reading[-64:] for rewrite in self.rewrites[-6:] if rewrite.reading)


class Grammar(Protocol):
    """The rules of one language."""

    def scan(self, text: str, context: Context | None) -> Scan:
        """Read a cleaned expression to its end."""

    def read_token(self, token: str, /) -> Reading | None:
        """The token's remembered reading, or None if it depends on the line or on its neighbours."""

    def needs_neighbours(self, token: str) -> bool:
        """A run of joined tokens is one expression only if one of them needs its neighbours."""

    def joins_on_right(self, token: str) -> int:
        """Bits for the kinds of join that the token offers. Neighbours that share a bit are joined."""

    def joins_on_left(self, token: str) -> int: ...

    def phrases(self, spoken: str) -> list[Phrase]:
        """Rewrites that span words. They run on the output, so punctuation never changes what they decide."""


def reading_alone(grammar: Grammar, text: str) -> Reading | None:
    try:
        scan = grammar.scan(text, None)
    except NeedsContext:
        return None
    return None if scan.may_hold_phrase else scan.reading


ScanT = TypeVar("ScanT", bound=Scan)
Matcher = Callable[[str, int], Match[str] | None]


def first_rewrite(
    forms: Iterable[tuple[Matcher, Callable[[Match[str], ScanT], Rewrite | None]]], scan: ScanT, position: int
) -> Rewrite | None:
    """The reading of the first form that matches at `position` and does not decline."""
    text = scan.text
    for matches, read in forms:
        if (match := matches(text, position)) and (rewrite := read(match, scan)):
            return rewrite
    return None


def certain_if(settled: bool) -> Certainty:
    return CERTAIN if settled else GUESS


def least_certain(*rewrites: Rewrite) -> Certainty:
    return certain_if(all(rewrite.certainty is not GUESS for rewrite in rewrites))
