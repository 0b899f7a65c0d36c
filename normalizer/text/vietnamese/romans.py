"""Roman numerals up to XXXIX, and when a word that looks like one is one."""

import re
from itertools import pairwise
from re import Match

from normalizer.text.context import Context
from normalizer.text.readings import Reading, chain, either
from normalizer.text.scanner import CERTAIN, GUESS, Rewrite, certain_if
from normalizer.text.spans import Certainty, Rule
from normalizer.text.vietnamese.numerals import Numerals
from normalizer.text.vietnamese.scan import LETTER, TO, YEAR, YEAR_WORD, Form, VietnameseScan

_ONES = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
ROMANS = {"x" * (value // 10) + _ONES[value % 10]: value for value in range(1, 40)}
ALSO_WORDS = frozenset({"i", "v", "x", "vi", "xi"})
"""These stay as they are without a cue, so in lower case they are decided on the output, among the phrases."""
STAGES = frozenset(numeral + letter for numeral in _ONES[1:5] for letter in "abc")
_VALUES = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100, "D": 500, "M": 1000}
_IS_YEAR = re.compile(r"(?=.{5})MM?(?:C[MD]|D?C{0,3})(?:X[CL]|L?X{0,3})(?:I[XV]|V?I{0,3})").fullmatch
_LISTED_NUMERAL = re.compile(r"^\(?[IVX]{2,},$")
_NAME = re.compile(r"^[A-Z][a-z]{3,}$")
_ENGLISH = re.compile(r"[A-Z'/]|(?:am|have|love|want|was|will|can|do)$")


def say_roman(value: int, say: Numerals, is_ordinal: bool) -> Reading:
    if is_ordinal:
        return say.ordinal(value)
    said = say.cardinal(value)
    return either(said, say.ordinal(value), chain(either("thứ", "đệ"), say.ordinal(value)), *["đệ nhị"] * (value == 2))


def read_roman(written: str, word: str, end: int, scan: VietnameseScan) -> Rewrite | None:
    cues, value = scan.cues, ROMANS[word]
    if word in ("xx", "xxx") and not scan.before(cues.numeral):
        # A chromosome pair, or a blank to be filled in.
        is_numeral = written == "XX" and not scan.is_about("genetics")
        readings = [say_roman(value, scan.say, False), " ".join(word)]
        return Rewrite(end, Rule.ROMAN, either(*readings if is_numeral else reversed(readings)), GUESS)
    certainty = _certainty_as_numeral(written, end, scan) if word in ALSO_WORDS else CERTAIN
    if certainty is None:
        return None
    is_ordinal = value in (1, 2, 4) and (scan.before(cues.ordinal) or (value == 4 and scan.before(cues.month)))
    reading = say_roman(value, scan.say, is_ordinal)
    return Rewrite(end, Rule.ROMAN, reading if certainty is CERTAIN else either(reading, word), certainty)


def _certainty_as_numeral(written: str, end: int, scan: VietnameseScan) -> Certainty | None:
    """For a numeral that is also a letter or a word, which it stays if this is None."""
    cues = scan.cues
    if not written.isupper():
        return None
    if scan.text.startswith((".", ")", "/", "-"), end) and not scan.rewrites and scan.asks(Context.starts_line):
        # `V. Tổ chức` is a heading, and `V. Putin` a name.
        if len(written) == 2 or written == "I":
            return CERTAIN
        return GUESS if scan.asks(Context.precedes_name) or not scan.asks(Context.is_in_running_text) else None
    if not scan.asks(Context.is_in_running_text) or scan.asks(Context.is_among_capitals):
        return None
    if scan.before(cues.numeral) or scan.before(cues.sure_numeral):
        return CERTAIN
    if written == "X" and scan.before(cues.named_letter):
        return None
    if scan.before(cues.weak_numeral):
        return CERTAIN if written not in "VX" else GUESS
    if any(each.rule is Rule.ROMAN for each in scan.rewrites[-2:]) or scan.asks(Context.follows, _LISTED_NUMERAL):
        return CERTAIN
    # A ruler's number, as in Selassie I.
    is_after_name = written == "I" and scan.asks(Context.follows, _NAME) and scan.asks(Context.follows_foreign_word)
    return GUESS if len(written) == 2 or (is_after_name and not scan.precedes(_ENGLISH, end)) else None


def read_roman_year(written: str, end: int, scan: VietnameseScan) -> Rewrite | None:
    """MCMXC. Shorter ones, such as MCM and MIX, are more often names."""
    if not _IS_YEAR(written):
        return None
    values = [_VALUES[letter] for letter in written]
    year = sum(-value if value < following else value for value, following in pairwise([*values, 0]))
    return Rewrite(end, Rule.ROMAN, either(scan.say.whole(str(year)), " ".join(written.lower())), GUESS)


def read_stage(written: str, word: str, end: int, scan: VietnameseScan) -> Rewrite | None:
    """IIB and IIIa."""
    numeral, letter = word[:-1], word[-1]
    is_cued = scan.before(scan.cues.stage)
    if not (is_cued and (len(numeral) > 1 or written[0].isupper())) and not (
        len(numeral) > 1 and written[:-1].isupper()
    ):
        return None
    said = chain(scan.say.cardinal(ROMANS[numeral]), letter)
    return Rewrite(end, Rule.ROMAN, said if is_cued else either(said, " ".join(word)), certain_if(is_cued))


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
ROMAN_PAIR = Form(
    rf"{_NUMERAL}(?= ?[-/.] ?(?:{YEAR}(?!\d)|[IVXivx]))(?: ?- ?{_NUMERAL})?(?: ?[-/.] ?({YEAR})(?!\d))?",
    lambda match, scan: _pair(match, scan) if match[2] or match[3] else None,
    "[-/.]",
)
