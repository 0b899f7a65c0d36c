"""Cuts an expression (one token, or a few that belong together) into rewrites, each made by one rule."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from operator import attrgetter
from re import Match, Pattern
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from normalizer.text.context import GLANCE, Context, Question
from normalizer.text.cues import Cue, any_among
from normalizer.text.readings import Reading, chain
from normalizer.text.spans import Certainty, Rule

CERTAIN, GUESS, OPTIONAL = Certainty.CERTAIN, Certainty.GUESS, Certainty.OPTIONAL
LONGEST_REMEMBERED = 48
"""No cache keeps a longer token or expression."""
_WORDS = re.compile(r"[- ]?((?:[^\W\d_]+ ?)+)").match
_READING = attrgetter("reading")


@dataclass(slots=True)
class Rewrite:
    """What one rule makes of a part of an expression. It starts where the rewrite before it ends."""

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
    """A rule's view of its expression. It notes each question about the line, so that the answers can key a cache."""

    __slots__ = ("_context", "asked", "may_hold_phrase", "reading", "rewrites", "text")

    def __init__(self, text: str, context: Context | None) -> None:
        self.text = text
        self.rewrites: list[Rewrite] = []
        self.asked: tuple[tuple[Question, tuple[Any, ...], bool], ...] = ()
        self._context = context
        self.reading: Reading = ""
        self.may_hold_phrase = False

    def join(self) -> None:
        rewrites = self.rewrites
        self.reading = rewrites[0].reading if len(rewrites) == 1 else chain(*map(_READING, rewrites))

    def forget_line(self) -> None:
        """A cache keeps the scan, and must not keep the line alive."""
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
        """Whether the cue is the last thing said."""
        return self.asks(Context.before, cue, self.said() if self.rewrites else "")

    def near(self, *cues: Cue) -> bool:
        if self.rewrites:
            said = f" {self.said()} "
            if any_among(cues, said.split(), said):
                return True
        return self.asks(Context.near, *cues)

    def after(self, cue: Cue, end: int) -> bool:
        """Whether the cue is the next thing written after `end`."""
        if end == len(self.text):
            return self.asks(Context.after, cue, "")
        words = _WORDS(self.text, end, end + GLANCE)
        if words is None:
            return False
        said = words[1].lower().rstrip()
        return self.asks(Context.after, cue, said) if words.end() == len(self.text) else cue.starts(said)

    def follows(self, ending: Pattern[str], position: int) -> bool:
        """Whether what is written before `position`, or else the token before, holds `ending`."""
        written = self.text[max(position - GLANCE, 0) : position].rstrip()
        return bool(ending.search(written)) if written else self.asks(Context.follows, ending)

    def precedes(self, start: Pattern[str], end: int) -> bool:
        """Whether what is written after `end`, or else the next token, begins with `start`."""
        written = self.text[end : end + GLANCE].lstrip()
        return bool(start.match(written)) if written else self.asks(Context.precedes, start)

    def said(self) -> str:
        """The last words said in this expression."""
        return " ".join([each.reading[-64:] for each in self.rewrites[-6:] if each.reading])


class Grammar(Protocol):
    """The rules of one language."""

    def scan(self, text: str, context: Context | None) -> Scan:
        """Read a cleaned expression to its end."""

    def read_token(self, token: str, /) -> Reading | None:
        """The token's remembered reading, or None if it depends on the line or on its neighbours."""

    def needs_neighbours(self, token: str) -> bool:
        """A run of tokens that may join is one expression only if one of them needs its neighbours."""

    def joins_on_right(self, token: str) -> int:
        """Bits for the kinds of join that the token offers. Neighbours that share a bit may join."""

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


class Form(Generic[ScanT]):
    """A written form: its pattern, and a rule that reads a match, or declines it with None.

    `at` is a pattern for the form's first mark, and only spares trying the form elsewhere. See `Forms`.
    """

    __slots__ = ("at", "match", "read")

    def __init__(self, pattern: str | Pattern[str], read: Callable[[Match[str], ScanT], Rewrite | None], at: str = ""):
        self.match = (re.compile(pattern) if isinstance(pattern, str) else pattern).match
        self.read = read
        self.at = re.compile(at).match


class Forms(dict[str, list[Form[ScanT]]]):
    """Forms in the order in which they are tried, filed by their first mark.

    A first mark is the character after the opening digits or letters and at most one space: `/` for `2/9` and `h`
    for `9 h15`. Where there are no such digits or letters, it is the first character. At the end it is empty.
    """

    def __init__(self, *forms: Form[ScanT]) -> None:
        self._forms = forms

    def __missing__(self, mark: str) -> list[Form[ScanT]]:
        forms = [form for form in self._forms if form.at(mark)]
        if mark < "\u3000":
            self[mark] = forms
        return forms


def first_rewrite(forms: Iterable[Form[ScanT]], scan: ScanT, position: int) -> Rewrite | None:
    """The reading of the first form that matches at `position` and does not decline."""
    text = scan.text
    for form in forms:
        if (match := form.match(text, position)) and (rewrite := form.read(match, scan)):
            return rewrite
    return None


def certain_if(settled: object) -> Certainty:
    return CERTAIN if settled else GUESS


def least_certain(first: Rewrite, second: Rewrite) -> Certainty:
    return GUESS if first.certainty is GUESS or second.certainty is GUESS else CERTAIN
