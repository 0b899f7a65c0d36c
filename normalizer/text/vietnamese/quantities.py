"""A number with what it measures: scale words, units, money and rates."""

import re
from dataclasses import replace
from re import Match

from normalizer.text.characters import FROM_SUPERSCRIPT, SUPERSCRIPTS
from normalizer.text.context import Context
from normalizer.text.readings import Reading, chain, either, or_else
from normalizer.text.scanner import GUESS, Rewrite, certain_if, least_certain
from normalizer.text.spans import Rule
from normalizer.text.vietnamese.codes import read_code
from normalizer.text.vietnamese.numbers import NUMBER, read_number
from normalizer.text.vietnamese.numerals import SHORT_ENDINGS
from normalizer.text.vietnamese.scan import LETTER, Form, VietnameseScan

SCALES = ("nghìn", "ngàn", "triệu", "tỷ", "tỉ", "vạn")
SCALE = f"(?:{'|'.join(SCALES)})"
UNIT = rf"(?:[%‰$€£¥₫₩]|[°⁰](?:[CFKcf](?!{LETTER}))?|{LETTER}{{1,7}}+(?:[²³]|[23](?![.,]?\d))?+(?!{LETTER}|'\w))"

_QUANTITY = re.compile(
    rf"{NUMBER} (?P<scale>(?i:\ ?{SCALE}(?!{LETTER})){{1,2}})? (?:(?P<gap>[ -]?)(?P<unit>{UNIT}))?", re.VERBOSE
)
_RATE = re.compile(rf" ?/ ?(?=(?P<count>\d)|(?P<unit>{UNIT}))").match
_TWO_PARTS = re.compile(rf"(\d{{1,3}})((?i:m|kg|km|tr|k|triệu|tỷ|tỉ))(\d{{1,3}})(?![.,]?\d|{LETTER})")
_POWER = re.compile(rf"\^(-?\d{{1,3}})(?!\d)|(⁻?[{SUPERSCRIPTS}]{{1,3}})").match
_VIDEO_HEIGHTS = ("144", "240", "360", "480", "720", "1080", "1440", "2160")
_CARATS = ("10", "14", "18", "24")
PER = either("trên", "một", "mỗi", "trên một")


def _quantity(match: Match[str], scan: VietnameseScan) -> Rewrite:
    written, scale = match["unit"], match["scale"]
    unit = _read_unit(match, scan) if written else None
    end = match.end("scale" if scale else "number")
    touches_letters = written and not (unit or scale or match["gap"] or match["grouped"] or match["decimals"])
    if touches_letters and (code := read_code(scan, match.start())):
        return code
    is_money = unit is not None and unit.rule is Rule.MONEY
    number = read_number(match, scan, has_unit=bool(unit or scale), is_money=is_money and not scale)
    if unit is None and not scale:
        rewrite = _with_power(number, scan)
    else:
        scale_words = " ".join(scale.lower().split()) if scale else ""
        measure = chain(scale_words, unit.reading) if unit else scale_words
        reading = chain(number.reading, measure)
        if match["decimals"]:
            reading = or_else(reading, _with_unit_inside, match, scan, scale_words, unit)
        rewrite = Rewrite(end, Rule.NUMBER, reading, number.certainty)
        if unit:
            rewrite = Rewrite(unit.end, unit.rule, reading, least_certain(number, unit))
    return rewrite


def _with_unit_inside(match: Match[str], scan: VietnameseScan, scale: str, unit: Rewrite | None) -> list[Reading]:
    """1,5 triệu as `một triệu rưỡi`, 1,75m as `một mét bảy lăm`, and 0,5 kg as `nửa cân`."""
    whole, decimals = match["whole"], match["decimals"]
    if not decimals or len(whole) > 6 or len(decimals) > 3 or decimals[0] == "0":
        return []
    inner, outer = (scale, unit.reading if unit else "") if scale else (unit.reading if unit else "", "")
    if whole == "0":
        return [chain("nửa", inner, outer)] if decimals == "5" else []
    ending = SHORT_ENDINGS[decimals] if len(decimals) == 1 else scan.say.cardinal(int(decimals))
    others = [chain(scan.say.amount(whole), inner, ending, outer)]
    if scale == "triệu":
        others.append(chain(scan.say.cardinal(int(whole + decimals.ljust(6, "0"))), outer))
    return others


def _with_power(number: Rewrite, scan: VietnameseScan) -> Rewrite:
    power = _POWER(scan.text, number.end) if number.end < len(scan.text) else None
    if power is None:
        return number
    exponent = (power[1] or power[2]).translate(FROM_SUPERSCRIPT)
    said = chain("âm" if exponent[0] == "-" else "", scan.say.amount(exponent.lstrip("-")))
    return Rewrite(power.end(), Rule.NUMBER, chain(number.reading, "mũ", said), number.certainty)


def _read_unit(match: Match[str], scan: VietnameseScan) -> Rewrite | None:
    written, end, cues = match["unit"], match.end(), scan.cues
    key = written.lower()
    reading = scan.lexicon.unit(written)
    if reading is None or key in scan.lexicon.protected:
        return None
    if len(written) == 1 and written.isalpha() and _is_initial_or_code(match, scan):
        return None
    if key == "g":
        return _gram_hour_or_generation(match, scan, reading)
    if key == "k":
        return _thousand_or_letter(match, scan)
    if key == "s" and len(match["number"]) == 4:
        return Rewrite(end, Rule.DATE, either("", "s", reading))
    if (key == "s" and scan.before(cues.product)) or (key == "p" and match["number"] in _VIDEO_HEIGHTS):
        return None
    if key == "v" and scan.before(cues.dose):
        return Rewrite(end, Rule.MEASURE, "viên")
    if key in scan.lexicon.currencies or key == "tr":
        return Rewrite(end, Rule.MONEY, "" if key != "tr" and scan.after(cues.currency_word, end) else reading)
    return Rewrite(end, Rule.MEASURE, reading)


def _is_initial_or_code(match: Match[str], scan: VietnameseScan) -> bool:
    """The letter in `12A5` or `2 V.League`, and a capital in `3S`, is no unit."""
    written, rest = match["unit"], scan.text[match.end() : match.end() + 2]
    if rest[:1].isdigit() or (match["gap"] and rest[:1] in (".", "-", "&") and rest[1:].isalpha()):
        return True
    if match["gap"] == "-":
        return True
    is_lone_capital = written.isupper() and written not in scan.lexicon.exact_case_units and written not in "GKĐH"
    return is_lone_capital and not match["decimals"] and (written in "SP" or scan.asks(Context.has_lower_case))


def _gram_hour_or_generation(match: Match[str], scan: VietnameseScan, grams: Reading) -> Rewrite:
    end, cues, number = match.end(), scan.cues, match["number"]
    is_generation = number in ("2", "3", "4", "5", "6", "4.5", "5.5")
    is_hour = number.isdigit() and len(number) <= 2 and int(number) <= 24
    if is_generation and scan.before(cues.network):
        return Rewrite(end, Rule.CODE, either("g", "gờ"))
    if is_hour and (scan.after(cues.time_of_day, end) or scan.before(cues.clock)):
        return Rewrite(end, Rule.TIME, "giờ")
    is_weighed = not (is_hour or is_generation) or scan.before(cues.weight) or scan.after(cues.weight, end)
    if is_weighed and match["unit"] == "G" and not match["gap"] and scan.asks(Context.follows_foreign_word):
        return Rewrite(end, Rule.CODE, either("g", "gờ", grams))
    if is_weighed:
        return Rewrite(end, Rule.MEASURE, grams)
    if is_generation and (match["unit"] == "G" or scan.near(cues.network)):
        return Rewrite(end, Rule.CODE, either("g", "gờ"))
    others = ["giờ"] * is_hour + ["g"] * is_generation
    if is_hour and not scan.near(cues.weight) and scan.near(cues.time_of_day):
        return Rewrite(end, Rule.TIME, either("giờ", grams), GUESS)
    return Rewrite(end, Rule.MEASURE, either(grams, *others), certain_if(scan.near(cues.weight)))


def _thousand_or_letter(match: Match[str], scan: VietnameseScan) -> Rewrite:
    end, cues = match.end(), scan.cues
    thousand = Rewrite(end, Rule.MONEY, either(scan.say.thousand, "k", "ca"))
    if (len(match["number"]) > 1 and match["number"] not in _CARATS) or scan.before(cues.price):
        return thousand
    letter = Rewrite(end, Rule.CODE, either("k", "ca"))
    if scan.before(cues.not_money):
        return letter
    if len(match["number"]) == 2 or scan.counts_something(end):
        return thousand
    if match["number"] in "2458" and scan.near(cues.not_money):
        return letter
    if match["unit"] == "K" and not scan.near(cues.price):
        return replace(letter, reading=either("k", "ca", scan.say.thousand), certainty=GUESS)
    return replace(thousand, certainty=certain_if(scan.near(cues.price)))


def read_rate(scan: VietnameseScan, position: int, follows_unit: bool) -> Rewrite | None:
    """A slash that means "per", with the unit after it if that is a symbol."""
    match = _RATE(scan.text, position)
    if match is None:
        return None
    if match["count"]:
        return Rewrite(match.end(), Rule.MEASURE, either("trên", "")) if follows_unit else None
    written, lexicon = match["unit"], scan.lexicon
    if (follows_unit or len(written) > 1) and (
        unit := lexicon.rate_units.get(written.lower()) or lexicon.unit(written)
    ):
        return Rewrite(match.end("unit"), Rule.MEASURE, chain(PER, unit))
    is_per = follows_unit or scan.after(scan.cues.per, match.end())
    return Rewrite(match.end(), Rule.MEASURE, PER) if is_per else None


def _two_parts(match: Match[str], scan: VietnameseScan) -> Rewrite | None:
    """1m75 and 2tr5."""
    whole, written, rest = match.groups()
    key, say = written.lower(), scan.say
    is_height = key == "m" and whole == "1" and rest in ("2", "3") and scan.before(scan.cues.height)
    if key in ("m", "km") and rest in ("2", "3") and not is_height:
        return None
    unit = say.thousand if key == "k" else scan.lexicon.unit(key) or key
    ending = either(say.whole(rest), SHORT_ENDINGS[rest]) if len(rest) == 1 else say.label(rest)
    reading = chain(say.amount(whole), unit, ending)
    if key in ("tr", "triệu"):
        reading = either(reading, say.cardinal(int(whole + rest.ljust(6, "0"))))
    return Rewrite(match.end(), Rule.MEASURE if key in ("m", "kg", "km") else Rule.MONEY, reading)


TWO_PARTS: Form = (_TWO_PARTS.match, _two_parts)
QUANTITY: Form = (_QUANTITY.match, _quantity)
