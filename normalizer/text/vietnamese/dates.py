"""Dates whose shape gives them away. `2/3` and `2-1`, which need a cue, are in `pairs`."""

import re
from re import Match

from normalizer.text.readings import Reading, chain, either
from normalizer.text.scanner import Rewrite, certain_if
from normalizer.text.spans import Rule
from normalizer.text.vietnamese.scan import (
    ENDS_NUMBER,
    LETTER,
    NO_WORD_OR_TO,
    OVER,
    TO,
    YEAR,
    YEAR_WORD,
    Form,
    VietnameseScan,
)

DAY = r"(?:3[01]|[12]\d|0?[1-9])"
MONTH = r"(?:1[0-2]|0?[1-9])"
_DAYS_IN_MONTH = (0, 31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)
_ARE_FRACTIONS = re.compile(r"(?:(?:1/[234]|2/3|3/4)[- ]*){2}").fullmatch
_OR_DAY_WORD = either("", "ngày")


def is_date(day: int, month: int) -> bool:
    return 1 <= month <= 12 and 1 <= day <= _DAYS_IN_MONTH[month]


def say_date(scan: VietnameseScan, day: str, month: str, year: str | None = None) -> Reading:
    say = scan.say
    said = (_OR_DAY_WORD, say.day(int(day)), "tháng", say.month(int(month)))
    return chain(*said, YEAR_WORD, say.label(year)) if year else chain(*said)


def _full(match: Match[str], scan: VietnameseScan) -> Rewrite | None:
    day, month, year = match["day"], match["month"], match["year"]
    if len(year) == 2 and match["mark"] != "/" and not scan.before(scan.cues.date):
        return None
    if len(year) == 2 and scan.before(scan.cues.street):
        return None
    if int(month) > 12 >= int(day):
        day, month = month, day
    return Rewrite(match.end(), Rule.DATE, say_date(scan, day, month, year)) if int(month) <= 12 else None


def _day_range(match: Match[str], scan: VietnameseScan) -> Rewrite | None:
    """25-26/12, and 30/4 - 1/5."""
    first, first_month, last, month, year = match.groups()
    if not first_month and (int(first) >= int(last) or scan.after(scan.cues.whole_things, match.end())):
        return None
    if _ARE_FRACTIONS(match[0]) and not scan.before(scan.cues.date):
        return None
    start = say_date(scan, first, first_month) if first_month else scan.say.day(int(first))
    link = either("đến", "tới", "", "và")
    return Rewrite(match.end(), Rule.DATE, chain(start, link, say_date(scan, last, month, year)))


def _month_and_year(match: Match[str], scan: VietnameseScan) -> Rewrite | None:
    first, month, mark, year = match.groups()
    say, cues, end = scan.say, scan.cues, match.end()
    said_year = chain(YEAR_WORD, say.whole(year))
    if scan.before(cues.quarter):
        quarters = [say.whole(first), TO] if first else []
        return Rewrite(
            end, Rule.DATE, chain(*quarters, either("bốn", "tư") if month == "4" else say.whole(month), said_year)
        )
    months = chain(say.month(int(first)), TO, either("", "tháng")) if first else ""
    said = chain(months, say.month(int(month)), said_year)
    if scan.before(cues.month):
        return Rewrite(end, Rule.DATE, said)
    is_recent = year.startswith(("19", "20"))
    if (mark == "." and month[0] != "0") or not (is_recent or (mark == "/" and not year.endswith("00"))):
        return None
    if scan.before(cues.document) or scan.before(cues.ratio):
        return None
    if mark != "/" and (len(mark) > 1 or scan.counts_something(end)):
        return None
    if year.endswith("00") or not is_recent:
        fraction = chain(say.whole(month), OVER, say.whole(year))
        return Rewrite(end, Rule.DATE, either(chain("tháng", said), fraction), certain_if(scan.before(cues.weak_date)))
    return Rewrite(end, Rule.DATE, chain(either("tháng", ""), said))


def _years(match: Match[str], scan: VietnameseScan) -> Rewrite | None:
    """2020-2025, and the season 2020/21."""
    first, mark, last = match.groups()
    later = int(first[: 4 - len(last)] + last) - int(first)
    is_next = later in (1, -99)
    if mark == "/" and not is_next:
        return None
    if (later <= 0 and not is_next) or (len(last) == 2 and " " in match[0] and scan.counts_something(match.end())):
        return None
    is_season = mark == "/" or (is_next and (len(last) == 2 or scan.before(scan.cues.season)))
    end_year = scan.say.label(last)
    if len(last) == 2:
        end_year = either(end_year, scan.say.whole(str(int(first) + later % 100)))
    link = NO_WORD_OR_TO if is_season else chain(TO, either("", "năm"))
    return Rewrite(match.end(), Rule.RANGE, chain(scan.say.whole(first), link, end_year))


_FULL = rf"(?P<day>{DAY}) ?(?P<mark>[-/.]) ?(?P<month>{DAY}) ?(?P=mark) ?(?P<year>{YEAR}|\d\d)(?!\d|/\d)"
_ISO = rf"(?P<year>{YEAR})(?P<mark>[-/.])(?P<month>{MONTH})(?P=mark)(?P<day>{DAY})(?!\d)(?:T(?=\d\d:))?"
_DAY_RANGE = rf"({DAY})(?: ?/ ?({MONTH}))? ?- ?({DAY}) ?/ ?({MONTH})(?: ?/ ?({YEAR}))?(?!\d)"
_MONTH_AND_YEAR = rf"(?:({MONTH}) ?- ?)?({MONTH})(?: ?(?=/)|)(/|\.| ?- ?) ?({YEAR})(?!\d|/{LETTER})"
_YEARS = rf"({YEAR}) ?([-/]) ?({YEAR}|\d\d){ENDS_NUMBER}(?![%/]|{LETTER})"

DATES = [
    Form(_FULL, _full, "[-/.]"),
    Form(_ISO, _full, "[-/.]"),
    Form(_DAY_RANGE, _day_range, "[-/]"),
    Form(_MONTH_AND_YEAR, _month_and_year, "[-/.]"),
    Form(_YEARS, _years, "[-/]"),
]
