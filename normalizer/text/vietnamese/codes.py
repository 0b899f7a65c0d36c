"""Letters mixed with digits: U23, Covid-19, Q.1 and document numbers. Letters stay, and digits are spoken."""

import re
from re import Match

from normalizer.text.readings import Reading, chain, either
from normalizer.text.scanner import GUESS, Rewrite, certain_if
from normalizer.text.spans import Rule
from normalizer.text.vietnamese.dates import MONTH
from normalizer.text.vietnamese.letters import say_letters, say_name
from normalizer.text.vietnamese.numbers import dotted
from normalizer.text.vietnamese.scan import LETTER, NO_WORD_OR_TO, SLASH, TO, YEAR, YEAR_WORD, Form, VietnameseScan
from normalizer.text.vietnamese.units import read_unit_alone

_LATIN = "A-Za-zĐđ"
_RUN = rf"(?:[{_LATIN}]{{1,24}}+(?!{LETTER})|\d{{1,24}}+)"
_CODE = re.compile(
    rf"(?![ACGTUX]{{3,}}[35]')(?![35][ACGTUX]{{3}}){_RUN}(?:(?:-(?=\d{{1,4}}(?![.,/]?\d)|[A-Za-z]{{2,3}}-\d)|(?<=\d)\.(?=\d\d?(?!\d)))?{_RUN}){{1,11}}"
)
_PARTS = re.compile(rf"\d+(?:\.\d+)*|{LETTER}+").findall
_IN_KIND = rf"[{_LATIN}Ưư\d&]"
_KIND = rf"[{_LATIN}]{_IN_KIND}{{0,15}}+(?:(?:[-/]|(?<=Đ) - (?=[A-Z]{{2}})){_IN_KIND}{{1,16}}+){{0,4}}"
_DOCUMENT = rf"(\d{{1,6}}+)([a-z]?)(?:/({YEAR}))?[-/]({_KIND})(?!{LETTER})"
_NUMBERED = rf"([{_LATIN}]{{1,5}})(\.? ?)(?=\d)"
_AFTER_ABBREVIATION = re.compile(rf"(\d{{1,6}})(?:/({YEAR}))?(?![-.,]?\d)(?:([A-Da-d])(?!{LETTER}))?").match
_NUMBERED_TOPICS = {"nv": "school", "kv": "school", "ck": "medicine", "bn": "medicine", "km": "roads", "ql": "roads"}
_SERIAL_RANGE = re.compile(rf"([{_LATIN}]{{1,3}})(\d{{3,6}})-(?:\1)?(\d{{3,6}})(?!\d)")


def say_code(code: str, scan: VietnameseScan, *, spell: bool = False) -> Reading:
    said = []
    for part in _PARTS(code):
        if part[0].isdigit():
            said.append(dotted(part.split("."), scan))
        elif spell or (part.lower() in scan.lexicon.spelled_before_digits and not part.istitle()):
            said.append(say_letters(part.lower()))
        else:
            said.append(say_name(part, scan.lexicon))
    return chain(*said)


def read_code(scan: VietnameseScan, position: int) -> Rewrite | None:
    match = _CODE.match(scan.text, position)
    return match and _code(match, scan)


def _code(match: Match[str], scan: VietnameseScan) -> Rewrite | None:
    code = match[0]
    if code in scan.lexicon.free_units:
        return read_unit_alone(code, match.end(), scan)
    if expansion := scan.lexicon.abbreviations.get(code.lower()):
        return Rewrite(match.end(), Rule.ABBREVIATION, expansion)
    parts = _PARTS(code)
    if all(part.isdigit() for part in parts) or (len(parts) > 2 and parts[1] in "xX" and parts[2][0].isdigit()):
        return None
    # `dc60%` and `TCN-1046` are a short form and a number.
    if len(parts) == 2 and parts[0] in scan.lexicon.said_before_digits:
        return None
    return Rewrite(match.end(), Rule.CODE, say_code(code, scan))


def _weekday_or_month(match: Match[str], scan: VietnameseScan) -> Rewrite | None:
    """T2 is Monday, February, a terminal or a hormone."""
    digits, year, last = match.groups()
    cues, say, end, number = scan.cues, scan.say, match.end(), int(match[1])
    month = chain("tháng", say.month(number))
    if year:
        return Rewrite(end, Rule.DATE, chain(month, YEAR_WORD, say.whole(year)))
    letter = chain("t", say.whole(digits), *((NO_WORD_OR_TO, "t", say.whole(last)) if last else ()))
    if scan.is_about("medicine") and not scan.before(cues.time_of_day):
        return Rewrite(end, Rule.CODE, letter)
    meanings = [chain(month, TO, "tháng", say.month(int(last))) if last else month]
    is_weekday = 2 <= number <= 7 and int(last or 7) <= 7
    if is_weekday:
        weekday = chain("thứ", say.ordinal(number), *((TO, "thứ", say.ordinal(int(last))) if last else ()))
        meanings.insert(1 if scan.before(cues.month_short) else 0, weekday)
    if is_weekday and (scan.before(cues.time_of_day) or (scan.near(cues.weekday) and scan.before(cues.weak_date))):
        return Rewrite(end, Rule.DATE, meanings[0])
    is_dated = last or scan.before(cues.weak_date) or scan.before(cues.month_short) or scan.near(cues.weekday)
    return Rewrite(end, Rule.DATE, either(*meanings, letter) if is_dated else either(letter, *meanings), GUESS)


def _serial_range(match: Match[str], scan: VietnameseScan) -> Rewrite | None:
    """BN2936-2937."""
    letters, first, last = match.groups()
    if len(first) != len(last) or first >= last:
        return None
    name = scan.lexicon.before_number.get(letters.lower()) or say_name(letters, scan.lexicon)
    again = name if match[0].count(letters) == 2 else ""
    return Rewrite(match.end(), Rule.CODE, chain(name, scan.say.label(first), TO, again, scan.say.label(last)))


def _numbered(match: Match[str], scan: VietnameseScan) -> Rewrite | None:
    """An abbreviation that a number follows: Q.1, QL1A, BN2899."""
    key, gap = match[1].lower(), match[2]
    reading = scan.lexicon.before_number.get(key)
    if reading is None:
        return None
    number = _AFTER_ABBREVIATION(scan.text, match.end())
    if number is None or (gap and key in scan.lexicon.short_forms and scan.counts_something(number.end())):
        return None
    digits, year, letter = number.groups()
    if gap.endswith(" ") and key in _NUMBERED_TOPICS and not scan.is_about(_NUMBERED_TOPICS[key]):
        return None
    if key == "q" and (year or (digits in ("1", "2", "3", "4") and scan.near(scan.cues.quarter_report))):
        reading = either("quý", "q")
    elif len(key) == 1 and (gap == " " or (not gap and not scan.near(scan.cues.place))):
        return None
    elif key == "p" and len(digits) > 2:
        reading = either("phòng", "p")
    is_settled = len(key) > 1 or year or scan.near(scan.cues.place) or scan.near(scan.cues.quarter_report)
    if topic := _NUMBERED_TOPICS.get(key):
        is_settled = scan.is_about(topic)
    said_year = chain(YEAR_WORD, scan.say.whole(year)) if year else ""
    said = scan.say.label(digits) if len(digits) > 2 else scan.say.whole(digits)
    return Rewrite(
        number.end(), Rule.ABBREVIATION, chain(reading, said, said_year, (letter or "").lower()), certain_if(is_settled)
    )


def _document(match: Match[str], scan: VietnameseScan) -> Rewrite | None:
    """100/2019/NĐ-CP and 48-NQ/TW."""
    number, letter, year, kind = match.groups()
    is_shaped = year or (kind[:2].isupper() and ("-" in kind or "/" in kind))
    if not is_shaped and not (len(kind) > 1 and scan.before(scan.cues.document)):
        return None
    parts = kind.replace(" ", "").replace("/", "-").split("-")
    spelled = chain(*[say_code(part, scan, spell=True) for part in parts])
    names = [
        scan.lexicon.document_parts.get(part.lower()) or scan.lexicon.abbreviations.get(part.lower()) for part in parts
    ]
    said_year = chain(either("năm", SLASH), scan.say.whole(year)) if year else ""
    in_full = [chain(*filter(None, names))] if all(names) else []
    return Rewrite(
        match.end(), Rule.CODE, chain(scan.say.whole(number), letter, said_year, SLASH, either(spelled, *in_full))
    )


def _lineage(match: Match[str], scan: VietnameseScan) -> Rewrite:
    """B.1.617."""
    return Rewrite(
        match.end(),
        Rule.CODE,
        chain(say_letters(match[1].lower()), either("chấm", ""), dotted(match[2].split("."), scan)),
    )


DOCUMENT = Form(_DOCUMENT, _document, "[-/a-z]")
NUMBERED = [
    Form(_SERIAL_RANGE, _serial_range, r"\d"),
    Form(rf"[Tt]({MONTH})(?:[/.-]({YEAR})| ?- ?[Tt]({MONTH}))?(?![.,]?\d|{LETTER})", _weekday_or_month, r"\d"),
    Form(_NUMBERED, _numbered, r"[\d.]"),
    Form(r"([A-Z]{1,2})\.(\d{1,3}(?:\.\d{1,3}){1,4})(?!\d)", _lineage, r"\."),
]
CODE = Form(_CODE, _code, r"[-\d]")
