"""Whole numbers and decimals, in Vietnamese or English grouping."""

import re
from re import Match

from normalizer.text.context import Context
from normalizer.text.readings import Reading, chain, either, linked, or_else
from normalizer.text.scanner import GUESS, Rewrite, certain_if
from normalizer.text.spans import Rule
from normalizer.text.vietnamese.numerals import LONGEST_CARDINAL
from normalizer.text.vietnamese.scan import CAPITAL, NO_WORD_OR_TO, Form, VietnameseScan

NUMBER = r"""(?P<number>
    (?P<grouped>[1-9]\d{0,2}+(?P<mark>[., ])\d{3}(?:(?P=mark)\d{3}){0,6})(?!\d)
        (?:(?!(?P=mark))[.,](?P<grouped_decimals>\d+))?
  | (?P<listed>(?<=\d,))?(?P<whole>\d++)(?(listed)|(?:(?P<point>[.,])(?P<decimals>\d++)(?!(?P=point)\d))?)
)"""
"""For verbose patterns. `1,2,3` is a list, so it matches the first number alone."""

_COMMA = either("phẩy", "chấm", "phảy")
_DOT = either("chấm", "phẩy")
_IS_PHONE = re.compile(r"1[89]00\d{4}(?:\d\d)?|84\d{9,10}").fullmatch
_SEPARATORS = str.maketrans("", "", "., ")


def read_number(match: Match[str], scan: VietnameseScan, *, has_unit: bool, is_money: bool = False) -> Rewrite:
    """The `NUMBER` part of a match."""
    end = match.end("number")
    if match["grouped"]:
        return _grouped(match, scan, has_unit, is_money)
    whole, decimals = match["whole"], match["decimals"]
    if decimals:
        return _with_point(match, scan, has_unit)
    if has_unit:
        return Rewrite(end, Rule.NUMBER, scan.say.whole(whole))
    return read_integer(whole, scan, end)


def _with_point(match: Match[str], scan: VietnameseScan, has_unit: bool) -> Rewrite:
    """A decimal, a version, a section's number, or two numbers in a row: `3,4 hôm`."""
    whole, decimals, end, cues = match["whole"], match["decimals"], match.end("number"), scan.cues
    if not has_unit and len(whole) <= 2 >= len(decimals):
        if match["point"] == "." and _is_section(match, scan):
            return Rewrite(end, Rule.CODE, dotted([whole, decimals], scan))
        if (
            int(decimals) == int(whole) + 1 > 1
            and scan.after(cues.loosely_counted, end)
            and not scan.before(cues.multiple)
        ):
            few = chain(scan.say.whole(whole), NO_WORD_OR_TO, scan.say.whole(decimals))
            readings = [few, say_decimal(whole, decimals, scan)]
            is_decimal = decimals == "5" or scan.near(cues.multiple)
            return Rewrite(end, Rule.RANGE, either(*reversed(readings) if is_decimal else readings), GUESS)
    if len(decimals) in (6, 9) and decimals.endswith("000"):
        # 50.000000 has lost a dot.
        return Rewrite(
            end, Rule.NUMBER, either(scan.say.amount(whole + decimals), say_decimal(whole, decimals, scan)), GUESS
        )
    is_version = match["point"] == "." and not has_unit and _is_version(decimals, scan, end)
    return Rewrite(end, Rule.NUMBER, say_decimal(whole, decimals, scan, _DOT if is_version else _COMMA))


def _is_section(match: Match[str], scan: VietnameseScan) -> bool:
    """`2.2. Mở đầu` and `bảng 4.12`."""
    end = match.end("number")
    if not scan.rewrites and scan.asks(Context.starts_line):
        return scan.text.startswith((".", ")"), end) or scan.precedes(CAPITAL, end)
    return scan.before(scan.cues.section) and not scan.counts_something(end)


def read_integer(digits: str, scan: VietnameseScan, end: int) -> Rewrite:
    """Digits with no unit: a count, a rank, a day, a month or an identifier."""
    say, cues = scan.say, scan.cues
    if len(digits) > 2:
        return _count_or_identifier(digits, scan, end)
    number = int(digits)
    if digits == "00":
        return Rewrite(end, Rule.DIGITS, either("không không", "không"))
    if not 1 <= number <= 12 or not scan.before(scan.lexicon.rank_or_calendar):
        return Rewrite(end, Rule.NUMBER, say.whole(digits))
    if number in (1, 2, 4) and scan.before(cues.ordinal):
        return Rewrite(end, Rule.ORDINAL, say.ordinal(number))
    if number in (1, 4, 12) and scan.before(cues.month) and not scan.before(cues.every):
        return Rewrite(end, Rule.DATE, either(say.month(number), say.whole(digits)))
    if number == 4 and scan.before(cues.quarter):
        return Rewrite(end, Rule.ORDINAL, either("bốn", "tư"))
    if scan.before(cues.date):
        return Rewrite(end, Rule.DATE, either(say.day(number), say.whole(digits)))
    return Rewrite(end, Rule.NUMBER, say.whole(digits))


def _count_or_identifier(digits: str, scan: VietnameseScan, end: int) -> Rewrite:
    say, length = scan.say, len(digits)
    if digits[0] == "0":
        return Rewrite(end, Rule.DIGITS, say.code(digits))
    if length == 3:
        is_cued = digits.startswith(("11", "911")) and scan.before(scan.cues.phone)
    elif length == 4 and (digits.startswith(("19", "20")) or digits.endswith("00")):
        is_cued = False
    else:
        is_cued = scan.before(scan.cues.phone) or scan.is_introduced_as_identifier()
    is_round = length - len(digits.rstrip("0")) >= max(length - 4, 2)
    if is_cued and not scan.counts_something(end):
        return Rewrite(end, Rule.DIGITS, say.code(digits), certain_if(not digits.endswith("0000")))
    if length < 5 or is_round or scan.counts_something(end):
        return Rewrite(end, Rule.NUMBER, say.whole(digits))
    if length > 7 or _IS_PHONE(digits) or scan.near(scan.cues.identifier):
        is_settled = length > LONGEST_CARDINAL or bool(_IS_PHONE(digits))
        said = say.code(digits) if is_settled else either(say.one_by_one(digits), say.whole(digits))
        return Rewrite(end, Rule.DIGITS, said, certain_if(is_settled))
    return Rewrite(end, Rule.NUMBER, either(say.whole(digits), say.one_by_one(digits)), GUESS)


def say_decimal(whole: str, decimals: str, scan: VietnameseScan, point: Reading = _COMMA) -> Reading:
    said = chain(scan.say.amount(whole), point, scan.say.decimals(decimals))
    significant = decimals.rstrip("0")
    if significant == decimals:
        return said
    return either(said, say_decimal(whole, significant, scan, point) if significant else scan.say.amount(whole))


def _is_version(decimals: str, scan: VietnameseScan, end: int) -> bool:
    if len(decimals) > 2:
        return False
    is_named = scan.before(scan.cues.version) or scan.asks(Context.follows_foreign_word)
    return (is_named or (decimals == "0" and not scan.is_about("medicine"))) and not scan.counts_something(end)


def _grouped(match: Match[str], scan: VietnameseScan, has_unit: bool, is_money: bool) -> Rewrite:
    end, grouped, mark = match.end("number"), match["grouped"], match["mark"]
    digits = grouped.translate(_SEPARATORS)
    if match["grouped_decimals"]:
        return Rewrite(end, Rule.NUMBER, say_decimal(digits, match["grouped_decimals"], scan, _COMMA))
    thousands = scan.say.amount(digits)
    if len(digits) > 6 or grouped.endswith("000"):
        return Rewrite(end, Rule.NUMBER, thousands)
    head, tail = digits[:-3], digits[-3:]
    if mark == " ":
        apart = chain(scan.say.whole(head), scan.say.whole(tail))
        if tail[0] != "0" and (scan.before(scan.cues.named_number) or scan.before(scan.cues.date)):
            return Rewrite(end, Rule.NUMBER, either(apart, thousands), GUESS)
        if tail[-1] == head[-1] == "0" and len(head) == 3 and int(head) < int(tail) <= 2 * int(head):
            return Rewrite(
                end,
                Rule.RANGE,
                either(chain(scan.say.whole(head), NO_WORD_OR_TO, scan.say.whole(tail)), thousands),
                GUESS,
            )
        is_settled = has_unit or tail[0] == "0" or scan.counts_something(end)
        return Rewrite(end, Rule.NUMBER, either(thousands, apart), certain_if(is_settled))
    if mark == ".":
        return Rewrite(end, Rule.NUMBER, or_else(thousands, _as_decimal, head, tail, scan))
    decimal = say_decimal(head, tail, scan, _COMMA)
    # 1,250 is a Vietnamese decimal or English thousands. People and đồng do not come in thousandths.
    if is_money or scan.after(scan.cues.whole_things, end):
        return Rewrite(end, Rule.NUMBER, either(thousands, decimal))
    first, second = (thousands, decimal) if tail.endswith("0") else (decimal, thousands)
    return Rewrite(end, Rule.NUMBER, either(first, second), GUESS)


def _as_decimal(whole: str, decimals: str, scan: VietnameseScan) -> list[Reading]:
    return [say_decimal(whole, decimals, scan, _COMMA)]


def _dotted(match: Match[str], scan: VietnameseScan) -> Rewrite | None:
    """A version, a section or an IP address."""
    parts = match[0].split(".")
    if len(parts[0]) <= 3 and all(len(part) == 3 for part in parts[1:]):
        return None
    return Rewrite(match.end(), Rule.CODE, dotted(parts, scan))


def dotted(parts: list[str], scan: VietnameseScan) -> Reading:
    if len(parts) == 1:
        return scan.say.label(parts[0])
    return linked(either("chấm", ""), map(scan.say.label, parts))


DOTTED = Form(r"\d{1,5}(?:\.\d{1,5}){2,7}(?!\d)", _dotted, r"\.")
