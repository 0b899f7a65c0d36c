"""Everything that starts with a digit, a sign or a currency: tries each kind, and joins two of them into a range."""

import re
from dataclasses import replace
from re import Match

from normalizer.text.context import Context
from normalizer.text.readings import chain, either
from normalizer.text.scanner import GUESS, Forms, Rewrite, first_rewrite, least_certain
from normalizer.text.spans import Rule
from normalizer.text.vietnamese.codes import DOCUMENT
from normalizer.text.vietnamese.dates import DATES
from normalizer.text.vietnamese.formulas import MINUS, OPERAND, is_subtraction
from normalizer.text.vietnamese.numbers import DOTTED, NUMBER, read_number
from normalizer.text.vietnamese.pairs import PAIRS
from normalizer.text.vietnamese.phones import PHONE, PLATE
from normalizer.text.vietnamese.quantities import MEASURES, QUANTITY
from normalizer.text.vietnamese.scan import NO_WORD_OR_TO, SLASH, TIMES_WORD, TO, Form, VietnameseScan
from normalizer.text.vietnamese.times import TIMES
from normalizer.text.vietnamese.units import CURRENCY_SIGNS, read_rate

_TERMS = Forms(DOCUMENT, OPERAND, *DATES, *TIMES, PLATE, PHONE, DOTTED, *PAIRS, *MEASURES, QUANTITY)
_MARK_AFTER_DIGITS = re.compile(r"\d{0,32}+ ?(.?)").match
_CURRENCY = f"[{CURRENCY_SIGNS}]"
_LINK = re.compile(rf" ?(?:(?P<dash>-{{1,2}}>{{0,2}}|~|→)|(?P<times>[x×X*])|(?P<over>/)) ?(?={_CURRENCY}?\d)").match
_FIRST_DIGITS = re.compile(r"\D{0,2}(\d{1,3}(?:[.,]\d{3})+(?!\d)|\d{1,24})").match
_MILLIONS = re.compile(rf"{NUMBER} (?P<scale>[mMbB]|bn)(?!\w)", re.VERBOSE).match
_HAVE_RATES = (Rule.NUMBER, Rule.MONEY, Rule.MEASURE)
_LEADS_TO_VALUE = re.compile(r"[(\[;:,=<>≤≥]$")
_ENDS_IN_PAUSE = re.compile(r"[,;:.]$")
_MOST_TERMS = 6


def _term(scan: VietnameseScan, position: int) -> Rewrite:
    """One amount, date or code, with its rate: `62.000đ/cp`."""
    rewrite = _amount(scan, position) if scan.text[position].isdigit() else _priced(scan, position)
    if rewrite.end == len(scan.text):
        return rewrite
    for _ in range(_MOST_TERMS):
        if rewrite.rule not in _HAVE_RATES or not scan.text.startswith(("/", " /", ".", "*", "·"), rewrite.end):
            break
        if not (rate := read_rate(scan, rewrite.end, follows_unit=rewrite.rule is not Rule.NUMBER)):
            break
        rewrite = Rewrite(rate.end, rewrite.rule, chain(rewrite.reading, rate.reading), rewrite.certainty)
    return rewrite


def _amount(scan: VietnameseScan, position: int) -> Rewrite:
    mark = _MARK_AFTER_DIGITS(scan.text, position)[1]  # type: ignore[index]
    rewrite = first_rewrite(_TERMS[mark], scan, position)
    assert rewrite, "any digits are at least a number"
    return rewrite


def _priced(scan: VietnameseScan, position: int) -> Rewrite:
    """$25, $5 triệu and $2.5M: the currency is written first and said last."""
    text = scan.text
    start = position + (2 if text[position + 1] == " " else 1)
    if match := _MILLIONS(text, start):
        number = read_number(match, scan, has_unit=True)
        scale = "triệu" if match["scale"] in "mM" else "tỷ"
        amount = replace(number, end=match.end(), reading=chain(number.reading, scale))
    else:
        amount = _amount(scan, start)
    is_said = amount.rule is Rule.MONEY and text[amount.end - 1] not in "kKrR"
    currency = (
        "" if is_said or scan.after(scan.cues.currency_word, amount.end) else scan.lexicon.currencies[text[position]]
    )
    return Rewrite(amount.end, Rule.MONEY, chain(amount.reading, currency), amount.certainty)


def read_numeric(scan: VietnameseScan, position: int) -> Rewrite:
    rewrite = _term(scan, position)
    if rewrite.end == len(scan.text):
        return rewrite
    for _ in range(_MOST_TERMS):
        link = _LINK(scan.text, rewrite.end)
        if link is None or (link["dash"] and is_subtraction(scan, position, link.end())):
            break
        following = _term(scan, link.end())
        if link["times"]:
            rule, word = Rule.MEASURE, TIMES_WORD
        elif link["over"] and following.rule is Rule.CODE:
            rule, word = Rule.CODE, SLASH
        elif link["over"]:
            rule, word = (
                Rule.FRACTION,
                either("phần", "trên", "") if rewrite.reading == "một" else either("trên", "phần", ""),
            )
        else:
            rule, word = Rule.RANGE, TO if _is_range(scan, position, link, rewrite, following) else NO_WORD_OR_TO
        position = link.end()
        rewrite = Rewrite(
            following.end, rule, chain(rewrite.reading, word, following.reading), least_certain(rewrite, following)
        )
    return rewrite


def _is_range(scan: VietnameseScan, start: int, link: Match[str], first: Rewrite, last: Rewrite) -> bool:
    text, rules = scan.text, {first.rule, last.rule}
    if rules & {Rule.SCORE, Rule.CODE, Rule.DIGITS, Rule.RANGE}:
        return False
    if rules == {Rule.NUMBER} and text[link.end() : last.end].isdigit() and scan.before(scan.cues.document):
        return False
    if text[start - 1 : start] in ("-", "−") and not scan.rewrites:
        return True
    if rules <= {Rule.DATE, Rule.TIME, Rule.MEASURE} and rules != {Rule.DATE, Rule.MEASURE}:
        return True
    low, high = (
        int(found[1].replace(".", "").replace(",", ""))
        for at in (start, link.end())
        if (found := _FIRST_DIGITS(text, at))
    )
    return low <= high or " " not in link[0] or last.rule is Rule.DATE


def _signed(match: Match[str], scan: VietnameseScan) -> Rewrite | None:
    """A dash that touches a number, and nothing before it, is a minus."""
    position = match.start()
    if position and (scan.text[position - 1].isalnum() or scan.text[position - 1] in "-%)"):
        return None
    if match[0] == "-" and scan.before(scan.cues.named_number):
        return None
    number = read_numeric(scan, match.end())
    if number.rule in (Rule.DATE, Rule.TIME, Rule.SCORE, Rule.DIGITS, Rule.CODE) and "/" not in scan.text:
        return None
    if match[0] == "-" and _follows_measure(scan, position) and "(" not in scan.text[position - 1 : position]:
        return replace(number, reading=chain(TO, number.reading), certainty=GUESS)
    if scan.before(scan.cues.minus_word):
        return number
    said = chain(MINUS, number.reading)
    # Before a plain count, it may be a bullet or a loose hyphen.
    may_be_hyphen = match[0] == "-" and scan.text[match.end() : number.end].isdigit()
    if not may_be_hyphen or scan.follows(_LEADS_TO_VALUE, position) or scan.before(scan.cues.value):
        return replace(number, reading=said)
    is_bullet = not position and scan.asks(Context.starts_line) and not scan.after(scan.cues.range_unit, number.end)
    return replace(
        number, reading=either(number.reading, said) if is_bullet else either(said, number.reading), certainty=GUESS
    )


def _follows_measure(scan: VietnameseScan, position: int) -> bool:
    is_measure = scan.before(scan.cues.range_unit) and scan.follows_digits(position, 3)
    return is_measure and not scan.asks(Context.follows, _ENDS_IN_PAUSE)


def _dash_between_measures(match: Match[str], scan: VietnameseScan) -> Rewrite | None:
    """5 triệu - 7 triệu."""
    return Rewrite(match.end(), Rule.RANGE, TO) if _follows_measure(scan, match.start()) else None


SIGNED = [
    Form(rf"[-−](?={_CURRENCY}?\d)", _signed, "[-−]"),
    Form(r"-(?= ?\d)", _dash_between_measures, "-"),
    Form(rf"(?={_CURRENCY} ?\d)", lambda match, scan: read_numeric(scan, match.start()), _CURRENCY),
    PHONE,
]
US_DOLLARS = Form(r"US(?=\$ ?\d)", lambda match, scan: read_numeric(scan, match.end()), r"\$")
