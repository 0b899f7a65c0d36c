"""What a Vietnamese rule is given, and the words that several rules share."""

from collections.abc import Callable
from re import Match
from typing import TypeAlias

from normalizer.text.context import Context
from normalizer.text.readings import either
from normalizer.text.scanner import Matcher, Rewrite, Scan
from normalizer.text.vietnamese.lexicon import Lexicon
from normalizer.text.vietnamese.numerals import Numerals

LETTER = r"[^\W\d_⁰¹²³⁴-⁹]"
ENDS_NUMBER = r"(?![.,]?\d)"
YEAR = r"(?:1\d|2[01])\d\d"

TO = either("đến", "tới", "")
NO_WORD_OR_TO = either("", "đến", "tới")
SLASH = either("", "trên", "xuyệt", "gạch chéo", "sẹc")
OVER = either("trên", "phần", "chia")
YEAR_WORD = either("năm", "")


class VietnameseScan(Scan):
    __slots__ = ("cues", "lexicon", "say")

    def __init__(self, text: str, context: Context | None, with_others: bool, lexicon: Lexicon, say: Numerals) -> None:
        Scan.__init__(self, text, context, with_others)
        self.lexicon = lexicon
        self.cues = lexicon.cues
        self.say = say

    def counts_something(self, end: int) -> bool:
        """Whether a unit or a counted noun follows `end`."""
        return self.after(self.lexicon.countable, end)

    def follows_digits(self, position: int, distance: int) -> bool:
        """Whether a digit stands shortly before `position`, in this expression or within `distance` tokens of it."""
        inner = self.text[max(position - 16, 0) : position]
        return any(map(str.isdigit, inner)) or self.asks(Context.follows_digits, distance)


Form: TypeAlias = tuple[Matcher, Callable[[Match[str], VietnameseScan], Rewrite | None]]
