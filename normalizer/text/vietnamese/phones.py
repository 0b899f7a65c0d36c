"""Numbers that are read digit by digit: telephones, cards, dial codes and number plates."""

import re
from re import Match

from normalizer.text.readings import chain
from normalizer.text.scanner import Rewrite
from normalizer.text.spans import Rule
from normalizer.text.vietnamese.codes import say_code
from normalizer.text.vietnamese.scan import Form, VietnameseScan

_COUNTRY_CODE = "84"
_HOTLINES = ("1800", "1900")
_GROUPS = re.compile(r"\d+").findall
_IS_AMOUNT = re.compile(r"\+ ?\d{1,3}(?:\.\d{3})+").fullmatch
# With no plus, it takes seven digits.
_PHONE = r"(?=\+|(?:\d[-. )]{0,2}+){7})\+? ?\d{1,14}(?:(?:[-. ]|\) ?)\d{1,10}){0,11}(?!\d)"
_PLATE = r"(\d\d)-?([A-Za-zĐđ]{1,2}\d?)(?: ?- ?| )(\d{3}\.\d\d|\d{4,5})(?![.,]?\d)"


def _phone(match: Match[str], scan: VietnameseScan) -> Rewrite | None:
    groups = _GROUPS(match[0])
    if not _is_read_by_digit(match[0], groups, scan):
        return None
    plus = "cộng" if match[0][0] == "+" else ""
    return Rewrite(match.end(), Rule.DIGITS, chain(plus, *map(scan.say.code, groups)))


def _is_read_by_digit(written: str, groups: list[str], scan: VietnameseScan) -> bool:
    digits, sizes = "".join(groups), list(map(len, groups))
    if written[0] == "+":
        return (digits == _COUNTRY_CODE or len(digits) >= 9) and not _IS_AMOUNT(written)
    if digits[0] == "0":
        return 8 <= len(digits) <= 12 and sizes[0] >= 3
    if digits.startswith(_HOTLINES) and sizes[0] >= 4 and len(digits) in (8, 10):
        is_range = "-" in written and groups[-1] > groups[0]
        return not is_range and not digits.endswith("0000")
    lacks_only_plus = groups[0] == _COUNTRY_CODE and len(digits) in (11, 12) and set(sizes[1:]) != {3}
    is_card = sizes == [4, 4, 4, 4] and not all(group.startswith(("19", "20")) for group in groups)
    if lacks_only_plus or is_card:
        return True
    if len(digits) < 7 or digits.endswith("000"):
        return False
    return scan.before(scan.cues.phone) or scan.is_introduced_as_identifier()


def _plate(match: Match[str], scan: VietnameseScan) -> Rewrite | None:
    province, series, number = match.groups()
    if "." not in number and (scan.lexicon.unit(series) or "-" not in match[0]) and not scan.near(scan.cues.plate):
        return None
    said = map(scan.say.code, number.split("."))
    return Rewrite(
        match.end(), Rule.CODE, chain(scan.say.label(province), say_code(series.upper(), scan, spell=True), *said)
    )


def _dial_code(match: Match[str], scan: VietnameseScan) -> Rewrite:
    said = [each for group in _GROUPS(match[0]) for each in ("sao", scan.say.code(group))]
    return Rewrite(match.end(), Rule.DIGITS, chain(*said, "thăng"))


DIAL_CODE = Form(r"(?:\*\d{1,16}){1,5}#", _dial_code, r"\*")
PHONE = Form(_PHONE, _phone, r"[-+.)\d]")
PLATE = Form(_PLATE, _plate, "[-A-Za-zĐđ]")
