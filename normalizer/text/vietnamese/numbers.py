"""Whole numbers and decimals, in Vietnamese or English grouping."""

import re
from re import Match

from normalizer.text.context import Context
from normalizer.text.readings import Reading, chain, either, linked, or_else
from normalizer.text.scanner import GUESS, Rewrite, certain_if
from normalizer.text.spans import Rule
from normalizer.text.vietnamese.scan import Form, VietnameseScan

NUMBER = r"""(?P<number>
    (?P<grouped>[1-9]\d{0,2}(?P<mark>[., ])\d{3}(?:(?P=mark)\d{3}){0,6})(?!\d)
        (?:(?!(?P=mark))[.,](?P<grouped_decimals>\d+))?
  | (?P<listed>(?<=\d,))?(?P<whole>\d+)(?(listed)|(?:(?P<point>[.,])(?P<decimals>\d++)(?!(?P=point)\d))?)
)"""
"""For verbose patterns. `1,2,3` is a list, so it matches the first number alone."""

_COMMA = either("phẩy", "chấm", "phảy")
_DOT = either("chấm", "phẩy")
_SEPARATORS = str.maketrans("", "", "., ")


def read_number(match: Match[str], scan: VietnameseScan, *, has_unit: bool, is_money: bool = False) -> Rewrite:
    """The `NUMBER` part of a match."""
    end = match.end("number")
    if match["grouped"]:
        return _grouped(match, scan, has_unit, is_money)
    whole, decimals = match["whole"], match["decimals"]
    if decimals:
        is_version = match["point"] == "." and not has_unit and _is_version(decimals, scan, end)
        return Rewrite(end, Rule.NUMBER, _decimal(whole, decimals, scan, _DOT if is_version else _COMMA))
    if has_unit:
        return Rewrite(end, Rule.NUMBER, scan.say.whole(whole))
    return read_integer(whole, scan, end)


def read_integer(digits: str, scan: VietnameseScan, end: int) -> Rewrite:
    """Digits with no unit: a count, a rank, a day, a month or an identifier."""
    say, cues = scan.say, scan.cues
    if len(digits) > 2:
        is_code = digits[0] == "0" or (_is_cued_as_code(digits, scan) and not scan.counts_something(end))
        return Rewrite(end, Rule.DIGITS, say.code(digits)) if is_code else Rewrite(end, Rule.NUMBER, say.whole(digits))
    number = int(digits)
    if digits == "00":
        return Rewrite(end, Rule.DIGITS, either("không không", "không"))
    # Only 1 and 4 have another default as a rank or a month. The rest, standing alone, just gain readings: `mùng`.
    may_differ = number in (1, 4) or (1 <= number <= 12 and (scan.with_others or scan.text != digits))
    if not may_differ or not scan.before(scan.lexicon.rank_or_calendar):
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


def _is_cued_as_code(digits: str, scan: VietnameseScan) -> bool:
    if len(digits) == 3:
        return digits.startswith(("11", "911")) and scan.before(scan.cues.phone)
    is_year_or_round = len(digits) == 4 and (digits.startswith(("19", "20")) or digits.endswith("00"))
    return not is_year_or_round and (scan.before(scan.cues.phone) or scan.before(scan.cues.identifier))


def _decimal(whole: str, decimals: str, scan: VietnameseScan, point: Reading) -> Reading:
    said = chain(scan.say.amount(whole), point, scan.say.decimals(decimals))
    significant = decimals.rstrip("0")
    if significant == decimals:
        return said
    return either(said, _decimal(whole, significant, scan, point) if significant else scan.say.amount(whole))


def _is_version(decimals: str, scan: VietnameseScan, end: int) -> bool:
    if len(decimals) > 2:
        return False
    is_named = scan.before(scan.cues.version) or scan.asks(Context.follows_foreign_word)
    return (is_named or decimals == "0") and not scan.counts_something(end)


def _grouped(match: Match[str], scan: VietnameseScan, has_unit: bool, is_money: bool) -> Rewrite:
    end, grouped, mark = match.end("number"), match["grouped"], match["mark"]
    digits = grouped.translate(_SEPARATORS)
    if match["grouped_decimals"]:
        return Rewrite(end, Rule.NUMBER, _decimal(digits, match["grouped_decimals"], scan, _COMMA))
    thousands = scan.say.amount(digits)
    if len(digits) > 6 or grouped.endswith("000"):
        return Rewrite(end, Rule.NUMBER, thousands)
    head, tail = digits[:-3], digits[-3:]
    if mark == " ":
        apart = chain(scan.say.whole(head), scan.say.whole(tail))
        if tail[0] != "0" and (scan.before(scan.cues.named_number) or scan.before(scan.cues.date)):
            return Rewrite(end, Rule.NUMBER, either(apart, thousands), GUESS)
        is_settled = has_unit or tail[0] == "0" or scan.counts_something(end)
        return Rewrite(end, Rule.NUMBER, either(thousands, apart), certain_if(is_settled))
    if mark == ".":
        return Rewrite(end, Rule.NUMBER, or_else(thousands, _as_decimal, head, tail, scan))
    decimal = _decimal(head, tail, scan, _COMMA)
    # 1,250 is a Vietnamese decimal or English thousands. People and đồng do not come in thousandths.
    if is_money or scan.after(scan.cues.whole_things, end):
        return Rewrite(end, Rule.NUMBER, either(thousands, decimal))
    first, second = (thousands, decimal) if tail.endswith("0") else (decimal, thousands)
    return Rewrite(end, Rule.NUMBER, either(first, second), GUESS)


def _as_decimal(whole: str, decimals: str, scan: VietnameseScan) -> list[Reading]:
    return [_decimal(whole, decimals, scan, _COMMA)]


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


DOTTED: Form = (re.compile(r"\d{1,5}(?:\.\d{1,5}){2,7}(?!\d)").match, _dotted)
