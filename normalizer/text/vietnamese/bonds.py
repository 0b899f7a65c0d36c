"""Which neighbouring tokens are read together: `100 000`, `5 - 7`, `10 km`, `GD & ĐT`."""

import re

from normalizer.text.characters import clean
from normalizer.text.memo import SILENT_EDGES
from normalizer.text.shared_forms import OPENS_TAG
from normalizer.text.vietnamese.lexicon import Lexicon
from normalizer.text.vietnamese.quantities import SCALE, UNIT

_LINKS = "−/:~→×*&-"
_PREFIXES = "+$€£¥<>#="
_STICKY_NUMBER = re.compile(
    rf"""\(?(?:0\d|\+\d|1[89]00) | \d{{3}}(?![\d.,]\d|\d) | \d+[.,]\d{{1,2}}$ | [{_LINKS}] | .*[{_PREFIXES}{_LINKS}]$
       | \d\d-?[A-Z]{{1,2}}\d?$ | (?i:[ap]\.?m|x)\W*$""",
    re.VERBOSE,
).match
_LEADING_UNIT = re.compile(UNIT).match
_IS_SCALE = re.compile(SCALE, re.IGNORECASE).fullmatch
_FOLLOWS_NUMBER = re.compile(rf"[\d{_LINKS}]|(?i:{SCALE}|[ap]\.?m|x)(?![^\W_])").match
_IS_NUMERAL = re.compile(r"[IVX]+|[ivx]+").fullmatch
_HAS_DIGIT = re.compile(r"\d").search


class Bonds:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon

    def is_sticky(self, token: str) -> bool:
        return (
            bool(_STICKY_NUMBER(token) or OPENS_TAG(token))
            or self._starts_with_unit(token)
            or self._takes_number(token)
        )

    def holds(self, left: str, right: str) -> bool:
        left, right = clean(left), clean(right)
        last, first = left[-1:], right[:1]
        if not (last and first):
            return False
        if last.isdigit():
            return bool(_FOLLOWS_NUMBER(right)) or self._starts_with_unit(right)
        if first.isdigit():
            return (
                last in _LINKS + _PREFIXES
                or left in ("x", "X", "h")
                or self._is_prefix(left)
                or self._takes_number(left)
            )
        if first in _LINKS:
            return last not in SILENT_EDGES and self._takes_link(left, first)
        if last in _LINKS:
            return first in "$€£¥" or (last == "/" and first.isalpha()) or (last in "-&" and self._is_capitals(right))
        return bool((_IS_SCALE(left) and self._starts_with_unit(right)) or (OPENS_TAG(left) and "]" in right))

    def _starts_with_unit(self, token: str) -> bool:
        unit = _LEADING_UNIT(token)
        return unit is not None and self._lexicon.unit(unit[0]) is not None

    def _takes_number(self, token: str) -> bool:
        return token.lstrip("(").removesuffix(".").lower() in self._lexicon.before_number

    def _is_prefix(self, left: str) -> bool:
        """An area code or the start of a number plate."""
        return bool(_HAS_DIGIT(left)) and ((left[-1] == ")" and left.startswith(("(0", "(+"))) or left[-1].isupper())

    def _takes_link(self, left: str, link: str) -> bool:
        if _HAS_DIGIT(left) or _IS_NUMERAL(left) or self._starts_with_unit(left):
            return True
        return link in "-&" and self._is_capitals(left)

    @staticmethod
    def _is_capitals(token: str) -> bool:
        return len(token) > 1 and token.isupper()
