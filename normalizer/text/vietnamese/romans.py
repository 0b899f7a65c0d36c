"""Roman numerals up to XXXIX, and when a word that looks like one is one."""

import re
from re import Match

from normalizer.text.context import Context
from normalizer.text.readings import Reading, chain, either
from normalizer.text.scanner import GUESS, Rewrite
from normalizer.text.spans import Rule
from normalizer.text.vietnamese.numerals import Numerals
from normalizer.text.vietnamese.scan import LETTER, TO, YEAR, YEAR_WORD, Form, VietnameseScan

_ONES = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
ROMANS = {"x" * (value // 10) + _ONES[value % 10]: value for value in range(1, 40)}
ALSO_WORDS = frozenset({"i", "v", "x", "vi", "xi"})
"""These stay as they are without a cue, so in lower case they are decided on the output, among the phrases."""


def say_roman(value: int, say: Numerals, is_ordinal: bool) -> Reading:
    if is_ordinal:
        return say.ordinal(value)
    said = say.cardinal(value)
    return either(said, say.ordinal(value), chain(either("thứ", "đệ"), say.ordinal(value)), *["đệ nhị"] * (value == 2))


def read_roman(written: str, word: str, end: int, scan: VietnameseScan) -> Rewrite | None:
    cues = scan.cues
    is_settled = word not in ALSO_WORDS and word != "xxx"
    if not is_settled:
        if not written.isupper() or not scan.asks(Context.is_in_running_text) or scan.asks(Context.is_among_capitals):
            return None
        is_heading = scan.text.startswith((".", ")", "/", "-"), end) and word == "i" and scan.asks(Context.starts_line)
        is_settled = is_heading or scan.before(cues.numeral) or scan.before(cues.weak_numeral)
        is_settled = is_settled or any(rewrite.rule is Rule.ROMAN for rewrite in scan.rewrites[-2:])
        is_settled = is_settled or scan.asks(Context.follows_numeral)
        if not is_settled and len(word) != 2:
            return None
    reading = say_roman(ROMANS[word], scan.say, ROMANS[word] in (1, 2, 4) and scan.before(cues.ordinal))
    return Rewrite(end, Rule.ROMAN, reading) if is_settled else Rewrite(end, Rule.ROMAN, either(reading, word), GUESS)


def _pair(match: Match[str], scan: VietnameseScan) -> Rewrite | None:
    """I/2021 and XIX-XX."""
    first, last, year = (part and part.lower() for part in match.groups())
    if first not in ROMANS or (last and ROMANS.get(last, 0) <= ROMANS[first]):
        return None
    if not year and {first, last} <= ALSO_WORDS and not scan.before(scan.cues.numeral):
        return None
    said = [say_roman(ROMANS[first], scan.say, False)]
    said += [TO, say_roman(ROMANS[last], scan.say, False)] if last else []
    said += [YEAR_WORD, scan.say.whole(year)] if year else []
    return Rewrite(match.end(), Rule.ROMAN, chain(*said))


_NUMERAL = rf"([IVXivx]{{1,7}})(?!{LETTER})"
ROMAN_PAIR: Form = (
    re.compile(
        rf"{_NUMERAL}(?= ?[-/.] ?(?:{YEAR}(?!\d)|[IVXivx]))(?: ?- ?{_NUMERAL})?(?: ?[-/.] ?({YEAR})(?!\d))?"
    ).match,
    lambda match, scan: _pair(match, scan) if match[2] or match[3] else None,
)
