"""What the engine finds in a text: the places that it rewrites."""

from collections.abc import Iterable
from enum import StrEnum
from itertools import islice
from typing import Any, NamedTuple

from normalizer.text.readings import Reading, paths, variants

SHOWN_READINGS = 12
_LONGEST_VARIED = 500
"""Finding variants takes quadratic time."""


class Rule(StrEnum):
    UNICODE = "unicode"
    CASE = "case"
    PUNCTUATION = "punctuation"
    SPACING = "spacing"
    DEBRIS = "debris"
    TONE_STYLE = "tone-style"
    NUMBER = "number"
    ORDINAL = "ordinal"
    FRACTION = "fraction"
    RANGE = "range"
    SCORE = "score"
    ROMAN = "roman"
    DIGITS = "digits"
    DATE = "date"
    TIME = "time"
    MONEY = "money"
    MEASURE = "measure"
    SYMBOL = "symbol"
    CODE = "code"
    ADDRESS = "address"
    ACRONYM = "acronym"
    LETTERS = "letters"
    ABBREVIATION = "abbreviation"
    RESPELLING = "respelling"


class Certainty(StrEnum):
    CERTAIN = "certain"
    """The form has one meaning, or a cue settles it."""
    GUESS = "guess"
    """It must be rewritten, but it is a look-alike with no cue."""
    OPTIONAL = "optional"
    """The task may accept it as written: lower-case `hpg`, or `phây búc`."""


class Span(NamedTuple):
    """`written` is `text[start:end]` of the original; `reading` replaces it and may be empty."""

    start: int
    end: int
    written: str
    rule: Rule
    reading: Reading
    certainty: Certainty

    @property
    def default(self) -> str:
        return str(self.reading)

    def readings(self, limit: int = SHOWN_READINGS) -> list[str]:
        """Up to `limit` distinct readings, the default first. Those with a word of their own go before the shortest."""
        if type(self.reading) is str:
            return [self.reading][:limit]
        varied = islice(variants(self.reading), 4 * limit if len(self.reading) < _LONGEST_VARIED else 0)
        found = list(dict.fromkeys([self.default, *varied]))
        if len(found) <= limit:
            return list(dict.fromkeys([*found, *islice(paths(self.reading), 4 * limit)]))[:limit]
        first_with = {word: reading for reading in reversed(found) for word in reading.split()}
        novel = {self.default, *first_with.values()}
        kept = set(sorted(found, key=lambda reading: 0 if reading in novel else 1 + reading.count(" "))[:limit])
        return [reading for reading in found if reading in kept]

    def to_json(self) -> dict[str, Any]:
        return {
            "start": self.start,
            "end": self.end,
            "written": self.written,
            "rule": self.rule.value,
            "certainty": self.certainty.value,
            "default": self.default,
            "readings": (readings := self.readings()),
            "more_readings": len(readings) == SHOWN_READINGS < len(self.readings(SHOWN_READINGS + 1)),
        }


def rewrite(text: str, spans: Iterable[Span]) -> str:
    """Apply some of a text's spans, in order, and leave one space between words. All of them normalize it."""
    parts = []
    position = 0
    for span in spans:
        parts += [text[position : span.start], span.reading]
        position = span.end
    return " ".join(" ".join([*parts, text[position:]]).split())
