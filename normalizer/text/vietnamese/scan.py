"""What a Vietnamese rule is given, and the words that several rules share."""

import re
from typing import TypeAlias

from normalizer.text import scanner
from normalizer.text.context import EQUATION_SIGN, GLANCE, Context
from normalizer.text.readings import Reading, either
from normalizer.text.scanner import Scan
from normalizer.text.vietnamese.lexicon import Lexicon, Meanings, Usual
from normalizer.text.vietnamese.numerals import Numerals

LETTER = r"[^\W\d_⁰¹²³⁴-⁹]"
ENDS_NUMBER = r"(?![.,]?\d)"
YEAR = r"(?:1\d|2[01])\d\d"
CAPITAL = re.compile(r"[(\"“]?[A-ZÀ-ÞĂĐĨŨƠƯ" + "".join(map(chr, range(ord("Ạ"), ord("Ỹ") + 1, 2))) + "]")
_SIGN_OF_WRITING = re.compile(r"[^\w\s]|[\dA-ZĐ]")

TO = either("đến", "tới", "")
NO_WORD_OR_TO = either("", "đến", "tới")
SLASH = either("", "trên", "xuyệt", "gạch chéo", "sẹc")
OVER = either("trên", "phần", "chia")
YEAR_WORD = either("năm", "")
TIMES_WORD = either("nhân", "x", "", "nhân với")


class VietnameseScan(Scan):
    __slots__ = ("cues", "lexicon", "say")

    def __init__(self, text: str, context: Context | None, lexicon: Lexicon, say: Numerals) -> None:
        Scan.__init__(self, text, context)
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

    def is_about(self, *topics: str) -> bool:
        """Whether a word from one of those lists in `topics.toml` is near."""
        return self.near(*map(self.lexicon.topics.__getitem__, topics))

    def is_introduced_as_identifier(self) -> bool:
        """As in `mã đơn hàng của tôi là`."""
        return self.asks(Context.shortly_before, self.cues.identifier, self.lexicon.fillers, self.said())

    def is_in_equation(self, position: int) -> bool:
        """Whether an equals sign or a power stands on either side of `position`, with no prose between."""
        if EQUATION_SIGN.search(self.text, max(position - 2 * GLANCE, 0), position + 2 * GLANCE):
            return True
        return self.asks(Context.is_in_equation)

    def meaning_next_to_cue(self, meanings: Meanings, end: int) -> Reading | None:
        """The first meaning whose cue stands right before the form, or right after its `end`."""
        for meaning in meanings:
            for cue in meaning.before:
                if self.before(cue):
                    return meaning.reading
            for cue in meaning.after:
                if self.after(cue, end):
                    return meaning.reading
        return None

    def meaning_in_sentence(self, meanings: Meanings, case: Usual) -> tuple[Reading | None, bool]:
        """The likeliest meaning, if any. It is settled if nearby cues point only to it, and no other is usual."""
        usual = [meaning.reading for meaning in meanings if meaning.usual in (case, "any")]
        nearby = [meaning.reading for meaning in meanings if meaning.near and self.near(*meaning.near)]
        likely = [each for each in usual if each in nearby] or nearby or usual
        return likely[0] if likely else None, len(nearby) == 1 and (nearby == usual or not usual)

    def may_be_spelled_out(self, written: str) -> bool:
        """Among words that are already spoken form, a few lower-case letters may be any name or model."""
        is_short = len(written) < 4 and written.isascii() and written.islower() and written.isalpha()
        return is_short and not self.asks(Context.line_holds, _SIGN_OF_WRITING)


Form: TypeAlias = scanner.Form[VietnameseScan]
