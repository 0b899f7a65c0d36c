"""Which neighbouring tokens are read together: `100 000`, `5 - 7`, `10 km`, `GD & ĐT`."""

import re

from normalizer.text.characters import clean
from normalizer.text.shared_forms import OPENS_TAG
from normalizer.text.vietnamese.lexicon import Lexicon
from normalizer.text.vietnamese.quantities import SCALES
from normalizer.text.vietnamese.romans import ROMANS
from normalizer.text.vietnamese.units import CURRENCY_SIGNS, UNIT

# The kinds of join, named for what stands on the left and on the right.
_NUMBER_THEN_PART = 1
_PREFIX_THEN_NUMBER = 2
_AMOUNT_THEN_LINK = 4
_CAPITALS_THEN_LINK = 8
_LINK_THEN_CAPITALS = 16
_SCALE_THEN_UNIT = 32
_SLASH_THEN_UNIT = 64
_TAG = 128

_LINKS = "−⁄/:~→×*&-"
_PREFIXES = "+<>#=" + CURRENCY_SIGNS
_PAUSES = ',;!?"”…'
_OPERATORS = ("x", "h")
_HALF_DAYS = ("am", "pm")
_NEEDS_NEIGHBOURS = re.compile(
    rf"""\(?(?:0\d|\+\d|1[89]00|84$) | (?!19|20)\d{{4}}$ | \d{{3}}(?![.,]?\d) | \d+[.,]\d{{1,2}}$
       | [{_LINKS}] | .*[{_PREFIXES}{_LINKS}]$
       | \d\d-?[A-Z]{{1,2}}\d?$ | (?i:[ap]\.m) | \d\d?[-/]\d\d?$ | \D+/""",
    re.VERBOSE,
).match
_LEADING_UNIT = re.compile(rf"(?i:[ap]\.m)|{UNIT}").match
_MINUTES = re.compile(r"h\d\d(?!\d)|'(?!\w)").match
_ENDS_IN_TIMES = re.compile(r"[\d.,]+(?:[cm]?m)?x$").match
_HAS_DIGIT = re.compile(r"\d").search


class Neighbours:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._units = {
            *lexicon.units,
            *map(str.lower, [*lexicon.exact_case_units, *lexicon.unsure_units]),
            *_OPERATORS,
            *_HALF_DAYS,
            "a.m",
            "p.m",
        }
        self.words = {*self._units, *lexicon.before_number}
        """Every word that needs its neighbours."""
        self._joining = {*self.words, *SCALES, *lexicon.rate_units, *ROMANS}

    def are_needed_by(self, token: str) -> bool:
        if _NEEDS_NEIGHBOURS(token):
            return True
        if token[:1].isdecimal():
            return token[-1] == "x"
        return (
            bool(OPENS_TAG(token) or _MINUTES(token))
            or self._leading_word(token) in self._units
            or self._takes_number(token)
        )

    def on_left(self, token: str) -> int:
        if token[0].isdigit():
            return _NUMBER_THEN_PART | _PREFIX_THEN_NUMBER
        if self._is_plain(token) or not (token := clean(token)):
            return 0
        first, word = token[0], self._leading_word(token)
        return (
            (_NUMBER_THEN_PART if first in _LINKS or word in self._units or word in SCALES or _MINUTES(token) else 0)
            | (_PREFIX_THEN_NUMBER if first in CURRENCY_SIGNS else 0)
            | (_AMOUNT_THEN_LINK if first in _LINKS or token == "x" else 0)
            | (_CAPITALS_THEN_LINK if first in "-&" else 0)
            | (_LINK_THEN_CAPITALS if _is_capitals(token) else 0)
            | (_SCALE_THEN_UNIT | _SLASH_THEN_UNIT if word in self._units else 0)
            | (_SLASH_THEN_UNIT if word in self._lexicon.rate_units else 0)
            | (_TAG if "]" in token else 0)
        )

    def on_right(self, token: str) -> int:
        if token[-1].isdigit():
            return _NUMBER_THEN_PART | _AMOUNT_THEN_LINK
        if token[-1] in _PAUSES or self._is_plain(token) or not (token := clean(token)):
            return 0
        last, word = token[-1], token.lower()
        has_digit = bool(_HAS_DIGIT(token))
        # An area code, or the start of a number plate.
        is_opening = has_digit and (last.isupper() or (last == ")" and token.startswith(("(0", "(+"))))
        is_prefix = (
            last in _LINKS + _PREFIXES
            or word in _OPERATORS
            or is_opening
            or _ENDS_IN_TIMES(token)
            or self._takes_number(token)
        )
        is_amount = last not in ".:)" and (has_digit or word in ROMANS or self._leading_word(token) in self._units)
        return (
            (_PREFIX_THEN_NUMBER if is_prefix else 0)
            | (_AMOUNT_THEN_LINK if is_amount else 0)
            | (_CAPITALS_THEN_LINK if last.isalpha() and _is_capitals(token) else 0)
            | (_LINK_THEN_CAPITALS if last in "-&" else 0)
            | (_SCALE_THEN_UNIT if word in SCALES else 0)
            | (_SLASH_THEN_UNIT if last == "/" else 0)
            | (_TAG if OPENS_TAG(token) else 0)
        )

    def _is_plain(self, token: str) -> bool:
        """A word in lower or title case that joins nothing."""
        word = clean(token).rstrip(".,:")
        return word.isalpha() and word[1:].islower() and word.lower() not in self._joining

    def _takes_number(self, token: str) -> bool:
        return token.lstrip("(").removesuffix(".").lower() in self._lexicon.before_number

    @staticmethod
    def _leading_word(token: str) -> str:
        match = _LEADING_UNIT(token)
        return match[0].lower().replace("^", "") if match else ""


def _is_capitals(token: str) -> bool:
    return len(token) > 1 and token.isupper()
