"""A number with what it measures: scale words, powers of ten, and a unit."""

import re
from re import Match

from normalizer.text.readings import Reading, chain, either, or_else
from normalizer.text.scanner import Rewrite, certain_if, least_certain
from normalizer.text.spans import Rule
from normalizer.text.vietnamese.codes import read_code
from normalizer.text.vietnamese.formulas import POWER, say_power
from normalizer.text.vietnamese.numbers import NUMBER, read_number, say_decimal
from normalizer.text.vietnamese.numerals import SHORT_ENDINGS
from normalizer.text.vietnamese.scan import LETTER, TIMES_WORD, Form, VietnameseScan
from normalizer.text.vietnamese.units import UNIT, Suffix, read_unit

SCALES = ("nghìn", "ngàn", "triệu", "tỷ", "tỉ", "vạn")
_SCALE = f"(?:{'|'.join(SCALES)})"
_SUFFIX = rf"(?:(?P<gap>[ -]?)(?P<unit>{UNIT}))?"
_QUANTITY = rf"(?x){NUMBER} (?P<scale>(?i:\ ?{_SCALE}(?!{LETTER})){{1,2}})? {_SUFFIX}"
_TWO_PARTS = rf"(\d{{1,3}})((?i:m|kg|km|tr|t|k|triệu|tỷ|tỉ))(\d{{1,3}})(?![.,]?\d|{LETTER})"
_MANTISSA = r"(?P<whole>\d{1,9}+)(?:[.,](?P<decimals>\d{1,12}+))?"
_TEN = r"(?P<ten> ?[.*x×·] ?10)?"
# Pasted text loses the raised position of `10−5`, and keeps its true minus sign.
_POWER = rf"(?!\^0)(?P<power>{POWER}|(?(ten)−\d\d?(?!\d)|(?!)))"
_SCIENTIFIC = rf"{_MANTISSA}(?:{_TEN}{_POWER}|[eE](?P<exponent>[-+−]\d{{1,3}})){_SUFFIX}"
_ANGLE = r"(\d{1,3})[°⁰] ?(\d\d?)' ?(?:(\d\d?)(?:[.,](\d{1,4}))?(?:''|\"|”)?)?(?: ?([BĐTNSEW])(?![^\W_]))?"
_DIRECTIONS = {"B": "bắc", "Đ": "đông", "T": "tây", "S": "nam", "E": "đông", "W": "tây", "N": either("bắc", "nam")}


def _quantity(match: Match[str], scan: VietnameseScan) -> Rewrite:
    written, scale = match["unit"], match["scale"]
    if not (written or scale):
        return read_number(match, scan, has_unit=False)
    unit = read_unit(Suffix(match["number"], match["gap"], written, match.end()), scan) if written else None
    if not (unit or scale):
        touches_letters = not (match["gap"] or match["grouped"] or match["decimals"])
        # `2sp` and `6TC` count something, and are no codes.
        is_counted = len(written) > 1 and written.lower() in scan.lexicon.notable
        is_times = written == "x" and scan.text[match.end() + 1 : match.end() + 2].isdigit()
        code = read_code(scan, match.start()) if touches_letters and not (is_counted or is_times) else None
        return code or read_number(match, scan, has_unit=False)
    is_money = unit is not None and unit.rule is Rule.MONEY
    number = read_number(match, scan, has_unit=True, is_money=is_money and not scale and written != "tr")
    scale_words = " ".join(scale.lower().split()) if scale else ""
    reading = chain(number.reading, scale_words, unit.reading if unit else "")
    if match["decimals"]:
        reading = or_else(reading, _with_unit_inside, match, scan, scale_words, unit)
    if unit:
        return Rewrite(unit.end, unit.rule, reading, least_certain(number, unit))
    return Rewrite(match.end("scale"), Rule.NUMBER, reading, number.certainty)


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


def _two_parts(match: Match[str], scan: VietnameseScan) -> Rewrite | None:
    """1m75 and 2tr5."""
    whole, written, rest = match.groups()
    key, say = written.lower(), scan.say
    is_height = key == "m" and whole == "1" and rest in ("2", "3") and scan.before(scan.cues.height)
    if (key in ("m", "km") and rest in ("2", "3") and not is_height) or (written == "T" and len(whole) > 1):
        return None
    unit = say.thousand if key == "k" else either("triệu", "tuổi", "t") if key == "t" else scan.lexicon.unit(key) or key
    ending = either(say.whole(rest), SHORT_ENDINGS[rest]) if len(rest) == 1 else say.label(rest)
    reading = chain(say.amount(whole), unit, ending)
    if key in ("tr", "triệu"):
        reading = either(reading, say.cardinal(int(whole + rest.ljust(6, "0"))))
    rule = Rule.MEASURE if key in ("m", "kg", "km") else Rule.MONEY
    is_settled = (
        key != "t" and written not in "MK" and (key != "m" or len(whole) == 1 or not scan.near(scan.cues.price))
    )
    return Rewrite(match.end(), rule, reading, certain_if(is_settled))


def _mixed(match: Match[str], scan: VietnameseScan) -> Rewrite:
    """6½, which cleaning has turned into 6|1⁄2."""
    whole, above, below = map(scan.say.amount, match.groups())
    fraction = chain(either("và", ""), above, "phần", either("tư", "bốn") if match[3] == "4" else below)
    return Rewrite(match.end(), Rule.FRACTION, chain(whole, either("rưỡi", fraction) if match[3] == "2" else fraction))


def _scientific(match: Match[str], scan: VietnameseScan) -> Rewrite | None:
    """2^10, 5.10^6 and 2.5e-6."""
    whole, decimals, exponent = match["whole"], match["decimals"], match["exponent"]
    has_ten = bool(match["ten"] or exponent)
    if decimals == "10" and not has_ten:
        decimals, has_ten = None, True
    if match["power"] == "⁰":
        return None
    power = say_power(exponent.lstrip("+") if exponent else match["power"], scan)
    said = say_decimal(whole, decimals, scan) if decimals else scan.say.amount(whole)
    said = chain(said, TIMES_WORD, "mười", power) if has_ten else chain(said, power)
    end = match.end("exponent" if exponent else "power")
    # Nothing but a unit follows a power of ten.
    if match["unit"] and (has_ten or whole == "10") and (unit := scan.lexicon.unit(match["unit"])):
        return Rewrite(match.end(), Rule.MEASURE, chain(said, unit))
    return Rewrite(end, Rule.NUMBER, said)


def _angle(match: Match[str], scan: VietnameseScan) -> Rewrite:
    """20°24' and 23°32'36"N, where N is north in English and south in Vietnamese."""
    degrees, minutes, seconds, decimals, direction = match.groups()
    say = scan.say
    said = [say.amount(degrees), "độ", say.whole(minutes), either("phút", "")]
    if seconds:
        said += [say_decimal(seconds, decimals, scan) if decimals else say.whole(seconds), either("giây", "")]
    if direction:
        said.append(either(_DIRECTIONS[direction], direction.lower()))
    return Rewrite(match.end(), Rule.MEASURE, chain(*said), certain_if(direction != "N"))


MEASURES = [
    Form(_SCIENTIFIC, _scientific, r"[.,*x×·^eE⁻⁰¹²³⁴-⁹]"),
    Form(r"(\d{1,9})\|(\d)⁄(\d\d?)", _mixed, r"\|"),
    Form(_ANGLE, _angle, "[°⁰]"),
    Form(_TWO_PARTS, _two_parts, "[mktMKT]"),
]
QUANTITY = Form(re.compile(_QUANTITY), _quantity)
