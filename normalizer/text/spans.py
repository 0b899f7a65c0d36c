"""What the engine finds in a text: the places that it rewrites."""

from collections.abc import Iterable
from enum import StrEnum
from itertools import islice
from typing import Any, NamedTuple

from normalizer.text.readings import Reading, paths

SHOWN_READINGS = 12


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
        """Up to `limit` distinct readings, the default first."""
        return list(dict.fromkeys(islice(paths(self.reading), 4 * limit)))[:limit]

    def to_json(self) -> dict[str, Any]:
        return {
            "start": self.start,
            "end": self.end,
            "written": self.written,
            "rule": self.rule.value,
            "certainty": self.certainty.value,
            "default": self.default,
            "readings": self.readings(),
        }


def rewrite(text: str, spans: Iterable[Span]) -> str:
    """Apply some of a text's spans, in order, and leave one space between words. All of them normalize it."""
    parts = []
    position = 0
    for span in spans:
        parts += [text[position : span.start], span.reading]
        position = span.end
    return " ".join(" ".join([*parts, text[position:]]).split())
