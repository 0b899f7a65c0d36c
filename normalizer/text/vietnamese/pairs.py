"""Look-alikes that cues decide: `2/3` as a date, a fraction or a count, and `2-1` as a score, a range or a date."""

import re
from collections.abc import Callable
from dataclasses import replace
from re import Match

from normalizer.text.context import Context
from normalizer.text.readings import Reading, chain, either, linked
from normalizer.text.scanner import GUESS, Rewrite
from normalizer.text.spans import Rule
from normalizer.text.vietnamese.dates import DAY, MONTH, is_date, say_date
from normalizer.text.vietnamese.numbers import read_integer
from normalizer.text.vietnamese.scan import (
    ENDS_NUMBER,
    LETTER,
    NO_WORD_OR_TO,
    SLASH,
    TO,
    YEAR_WORD,
    Form,
    VietnameseScan,
)
from normalizer.text.vietnamese.units import UNIT, Suffix, read_unit

_OF = either("phần", "trên", "chia")
_OUT_OF = either("trên", "phần", "chia", "trong", "")
_HOUSE_SLASH = either("trên", "xuyệt", "sẹc", "")
_NUMBERS = re.compile(r"\d+").findall
_CAPITALS = re.compile(r"^[A-ZĐ]{2,}$")
_UNIT_FOLLOWS = re.compile(rf"( ?)({UNIT})").match

Meaning = Callable[[Match[str], VietnameseScan], tuple[Rule, Reading]]


def _date(match: Match[str], scan: VietnameseScan) -> tuple[Rule, Reading]:
    return Rule.DATE, say_date(scan, match[1], match[2])


def _fraction(match: Match[str], scan: VietnameseScan) -> tuple[Rule, Reading]:
    below = either("tư", "bốn") if match[2] == "4" else scan.say.amount(match[2])
    said = chain(scan.say.amount(match[1]), _OF, below)
    return Rule.FRACTION, either(said, "một nửa", "nửa") if match.groups() == ("1", "2") else said


def _linked(rule: Rule, link: Reading) -> Meaning:
    return lambda match, scan: (rule, chain(scan.say.whole(match[1]), link, scan.say.whole(match[2])))


_count = _linked(Rule.FRACTION, _OUT_OF)
_house = _linked(Rule.ADDRESS, _HOUSE_SLASH)
_side_by_side = _linked(Rule.RANGE, NO_WORD_OR_TO)
_month_and_year = _linked(Rule.DATE, YEAR_WORD)
_difference = _linked(Rule.SYMBOL, "trừ")
_document = _linked(Rule.CODE, SLASH)


def _score(match: Match[str], scan: VietnameseScan) -> tuple[Rule, Reading]:
    first, second = scan.say.whole(match[1]), scan.say.whole(match[2])
    return Rule.SCORE, chain(first, either(second, "đều") if match[1] == match[2] else second)


def _range(match: Match[str], scan: VietnameseScan) -> tuple[Rule, Reading]:
    first, last = (read_integer(digits, scan, match.end()).reading for digits in match.groups())
    return Rule.RANGE, chain(first, TO, last)


def _settled(meaning: Meaning, match: Match[str], scan: VietnameseScan) -> Rewrite:
    return Rewrite(match.end(), *meaning(match, scan))


def _guess(meanings: list[Meaning], match: Match[str], scan: VietnameseScan) -> Rewrite:
    """The first meaning, with the rest as other readings."""
    rule, first = meanings[0](match, scan)
    return Rewrite(match.end(), rule, either(first, *[meaning(match, scan)[1] for meaning in meanings[1:]]), GUESS)


def _unit_after(match: Match[str], scan: VietnameseScan) -> Rewrite | None:
    unit = _UNIT_FOLLOWS(scan.text, match.end())
    return unit and read_unit(Suffix(match[2], unit[1], unit[2], unit.end()), scan)


def _follows_date_word(scan: VietnameseScan) -> bool:
    return scan.before(scan.cues.weak_date) or scan.before(scan.cues.another_date)


def _slashed(match: Match[str], scan: VietnameseScan) -> Rewrite | None:
    above, below, end, cues = int(match[1]), int(match[2]), match.end(), scan.cues
    may_be_date = len(match[1]) <= 2 and len(match[2]) <= 2 and is_date(above, below)
    share = _fraction if above < below and (below <= 10 or above == 1) else _count
    if may_be_date and scan.before(cues.date) and not (above < below <= 4 and scan.after(cues.fraction_of, end)):
        return _settled(_date, match, scan)
    if "⁄" in match[0]:
        return _settled(_fraction, match, scan)
    if scan.before(cues.street):
        return _settled(_house, match, scan)
    if scan.before(cues.document) and not scan.before(cues.fraction):
        return _settled(_month_and_year if len(match[2]) == 4 else _document, match, scan)
    if above <= 12 < below < 100 and scan.before(cues.month):
        return _settled(_month_and_year, match, scan)
    if below == above + 1 and scan.before(cues.season):
        return _settled(_side_by_side, match, scan)
    if unit := _unit_after(match, scan):
        link = _count if scan.near(cues.memory) else share
        return replace(unit, reading=chain(link(match, scan)[1], unit.reading))
    if scan.is_in_equation(end) or (scan.is_about("maths") and not _follows_date_word(scan)):
        return _settled(_fraction if above < below <= 100 else _count, match, scan)
    if not may_be_date:
        return _settled(share, match, scan)
    return _date_or_share(match, scan, share)


def _date_or_share(match: Match[str], scan: VietnameseScan, share: Meaning) -> Rewrite:
    above, below, end, cues = int(match[1]), int(match[2]), match.end(), scan.cues
    if "0" in (match[1][0], match[2][0]):
        return _settled(_date, match, scan)
    if (above, below) == (24, 7) and not scan.before(cues.weak_date):
        return _guess([_count, _date], match, scan)
    if above <= below:
        is_everyday_fraction = above < below <= 4
        if scan.before(cues.tally) or scan.before(cues.ratio):
            return _settled(share if is_everyday_fraction else _count, match, scan)
        if scan.before(cues.fraction) or (is_everyday_fraction and scan.after(cues.fraction_of, end)):
            return _settled(share, match, scan)
        if below <= 10 and scan.before(cues.another_fraction):
            return _guess([share, _date], match, scan)
        if not scan.before(cues.weak_date):
            if scan.after(cues.fraction_of, end):
                return _settled(share, match, scan)
            if scan.counts_something(end):
                return _settled(share if is_everyday_fraction else _count, match, scan)
            if (is_everyday_fraction or above == below) and not scan.before(cues.another_date):
                return _guess([share, _date], match, scan)
        elif is_everyday_fraction and not scan.before(cues.another_date):
            return _guess([_date, share], match, scan)
    if _follows_date_word(scan):
        return _settled(_date, match, scan)
    if below == 10 and scan.is_about("devices", "shop"):
        return _guess([_count, _date], match, scan)
    return _guess([_date, _fraction], match, scan)


def _dashed(match: Match[str], scan: VietnameseScan) -> Rewrite | None:
    first, second, end, cues = int(match[1]), int(match[2]), match.end(), scan.cues
    if _unit_after(match, scan):
        return None
    may_be_date = is_date(first, second)
    if first < second and scan.counts_something(end) and not scan.before(cues.score):
        return _settled(_range, match, scan)
    if may_be_date and (scan.before(cues.date) or scan.before(cues.another_date)):
        return _settled(_date, match, scan)
    if scan.before(cues.score) or scan.before(cues.ratio):
        return _settled(_score, match, scan)
    dates = [_date] * may_be_date
    if first >= second and scan.is_about("maths"):
        return _guess([_difference, _score, *dates], match, scan)
    if may_be_date and (match[2][0] == "0" or (first > 12 and not scan.near(cues.sport))):
        return _settled(_date, match, scan) if scan.before(cues.weak_date) else _guess([_date, _score], match, scan)
    if second > 99 and scan.follows(_CAPITALS, match.start()) and scan.asks(Context.has_lower_case):
        return _settled(_side_by_side, match, scan)
    if first < second and scan.before(cues.range_word):
        return _settled(_range, match, scan)
    if (first >= second or second <= 7) and scan.near(cues.sport):
        return _settled(_score, match, scan)
    if first >= second and may_be_date and scan.before(cues.weak_date):
        return _guess([_date, _score], match, scan)
    if first >= second or (first == 0 and second <= 7):
        return _guess([_score, _range, *dates, _difference], match, scan)
    return _guess([_range, *dates], match, scan) if second <= 12 else _settled(_range, match, scan)


def _dotted_date(match: Match[str], scan: VietnameseScan) -> Rewrite | None:
    is_dated = scan.before(scan.cues.date) and not scan.counts_something(match.end())
    return _settled(_date, match, scan) if is_dated and not _unit_after(match, scan) else None


def _series(match: Match[str], scan: VietnameseScan) -> Rewrite:
    """A formation such as 4-2-3-1, or a house in an alley of an alley."""
    link = _HOUSE_SLASH if "/" in match[0] else NO_WORD_OR_TO
    if "/" in match[0] and not scan.before(scan.cues.street):
        link = SLASH
    said = linked(link, map(scan.say.label, _NUMBERS(match[0])))
    return Rewrite(match.end(), Rule.ADDRESS if link is _HOUSE_SLASH else Rule.SCORE, said)


PAIRS = [
    Form(rf"\d{{1,4}}( ?[-/] ?)\d{{1,4}}(?:\1\d{{1,4}}){{1,8}}{ENDS_NUMBER}", _series, "[-/]"),
    Form(rf"(\d{{1,6}}) ?[/⁄] ?(\d{{1,6}}){ENDS_NUMBER}(?![hH](?!{LETTER}))", _slashed, "[/⁄]"),
    Form(rf"(\d{{1,3}}) ?- ?(\d{{1,3}})(?![.,:/ ]?\d|{LETTER})", _dashed, "-"),
    Form(rf"({DAY})\.({MONTH}){ENDS_NUMBER}", _dotted_date, r"\."),
]
