"""Units: after a number, after the slash of a rate, and standing alone."""

import re
from re import Match
from typing import NamedTuple

from normalizer.text.characters import lower
from normalizer.text.context import Context
from normalizer.text.readings import Reading, chain, either
from normalizer.text.scanner import CERTAIN, GUESS, Rewrite, certain_if
from normalizer.text.spans import Rule
from normalizer.text.vietnamese.letters import say_letters, say_name
from normalizer.text.vietnamese.lexicon import Meanings
from normalizer.text.vietnamese.scan import LETTER, Form, VietnameseScan

CURRENCY_SIGNS = "$€£¥₩₭฿₹₽"
UNIT = (
    rf"(?:[%‰₫¢{CURRENCY_SIGNS}]|(?:[°⁰]|\^[0o])(?:[ ]?[CF](?!{LETTER})|[Kcf](?!{LETTER}))?(?!\d(?<=[0o]\d))"
    rf"|{LETTER}{{1,7}}+(?:[²³]|\^?[23](?![.,]?\d))?+(?!{LETTER}|'\w))"
)
PER = either("trên", "một", "mỗi", "trên một")
_RATE = re.compile(rf" ?/ ?(?=(?P<count>\d)|(?P<unit>{UNIT}))|[.*·](?P<factor>[smhK])(?![^\W_])").match
_RATE_FOLLOWS = re.compile(rf"/ ?(?:{UNIT}|\d)|[.*·]s\b")
_VIDEO_HEIGHTS = ("144", "240", "360", "480", "720", "1080", "1440", "2160")
_GENERATIONS = ("2", "3", "4", "5", "6", "4.5", "5.5")
_MEMORY_SIZES = ("1", "2", "3", "4", "6", "8", "12", "16", "32", "64", "128", "256", "512")
_CARATS = ("10", "14", "18", "24")
_OPERATOR_FOLLOWS = re.compile(r"[-+−^(]")


class Suffix(NamedTuple):
    """Letters or a sign after a number, which may be its unit."""

    number: str
    gap: str
    written: str
    end: int


def read_unit(suffix: Suffix, scan: VietnameseScan) -> Rewrite | None:
    number, _, written, end = suffix
    key, lexicon = written.lower(), scan.lexicon
    if key in lexicon.protected:
        return None
    if len(written) == 1 and written.isalpha():
        if _is_initial_or_variable(suffix, scan) or (key == "p" and number in _VIDEO_HEIGHTS):
            return None
        if key in _SPECIAL_LETTERS and (rewrite := _SPECIAL_LETTERS[key](suffix, scan)):
            return rewrite
    if meanings := lexicon.unsure_units.get(written):
        return _unsure(suffix, meanings, scan)
    reading = lexicon.unit(written)
    if reading is None:
        return None
    if key in lexicon.currencies:
        return Rewrite(end, Rule.MONEY, "" if scan.after(scan.cues.currency_word, end) else reading)
    return Rewrite(end, Rule.MONEY if key == "tr" else Rule.MEASURE, reading)


def _is_initial_or_variable(suffix: Suffix, scan: VietnameseScan) -> bool:
    """The letter in `12A5`, `2 V.League` or `y = 2m + 1` is no unit."""
    rest = scan.text[suffix.end : suffix.end + 3]
    if rest[:1].isdigit() or suffix.gap == "-":
        return True
    if suffix.gap and rest[:1] in (".", "-", "&") and rest[1:2].isalpha() and not _RATE_FOLLOWS.match(rest):
        return rest[0] != "." or suffix.written.isupper()
    return bool(_OPERATOR_FOLLOWS.match(rest)) and not suffix.gap and scan.is_in_equation(suffix.end)


def _unsure(suffix: Suffix, meanings: Meanings, scan: VietnameseScan) -> Rewrite | None:
    """A unit only where a cue or a rate says so. Failing that it is a guess, and may be just letters."""
    _, gap, written, end = suffix
    if reading := scan.meaning_next_to_cue(meanings, end):
        return Rewrite(end, Rule.MEASURE, reading)
    reading, is_settled = scan.meaning_in_sentence(meanings, "any")
    if scan.precedes(_RATE_FOLLOWS, end):
        is_unit = reading in (None, meanings[0].reading) and (len(meanings) == 1 or written.islower())
        return Rewrite(end, Rule.MEASURE, reading or meanings[0].reading, certain_if(is_unit))
    # A capital that touches a small number is more often a name's: 11L, 3M, 12A.
    may_be_name = written.isupper() and not gap and suffix.number.isdigit() and written not in "VW"
    if reading and is_settled and not may_be_name:
        return Rewrite(end, Rule.MEASURE, reading)
    if reading is None and not any(meaning.may_be_meant for meaning in meanings):
        return None
    letters = say_name(written, scan.lexicon)
    said = either(*dict.fromkeys([reading or letters, letters, *(meaning.reading for meaning in meanings)]))
    return Rewrite(end, Rule.MEASURE if reading else Rule.CODE, said, GUESS)


def _gram_hour_or_generation(suffix: Suffix, scan: VietnameseScan) -> Rewrite:
    (number, gap, written, end), cues = suffix, scan.cues
    grams, gigabytes, letter = scan.lexicon.units["g"], scan.lexicon.units["gb"], either("g", "gờ")
    is_generation = number in _GENERATIONS
    is_hour = number.isdigit() and len(number) <= 2 and int(number) <= 24
    if number in _MEMORY_SIZES and (scan.before(cues.memory) or scan.after(cues.memory, end)):
        return Rewrite(end, Rule.MEASURE, either(gigabytes, letter))
    if written == "G" and gap and scan.precedes(_RATE_FOLLOWS, end):
        return Rewrite(end, Rule.MEASURE, either("gi ga", letter, grams), GUESS)
    if is_generation and scan.before(cues.network):
        return Rewrite(end, Rule.CODE, letter)
    if is_hour and (scan.after(cues.time_of_day, end) or scan.before(cues.clock)):
        return Rewrite(end, Rule.TIME, "giờ", certain_if(not (is_generation and scan.near(cues.network))))
    if (
        scan.before(cues.weight)
        or scan.after(cues.weight, end)
        or (written == "g" and scan.precedes(_RATE_FOLLOWS, end))
    ):
        return Rewrite(end, Rule.MEASURE, grams, certain_if(not (is_generation and scan.near(cues.network))))
    if is_generation and (written == "G" or scan.near(cues.network) or (not gap and scan.is_about("devices"))):
        return Rewrite(end, Rule.CODE, either(letter, gigabytes), certain_if(not scan.near(cues.memory)))
    if number in _MEMORY_SIZES and not is_generation and (scan.near(cues.memory) or scan.is_about("devices")):
        return Rewrite(end, Rule.MEASURE, either(gigabytes, letter, grams, "giờ"), GUESS)
    if written == "G" and not gap and scan.asks(Context.has_lower_case) and not scan.near(cues.weight):
        return Rewrite(end, Rule.CODE, either(letter, grams, gigabytes), GUESS)
    if not (is_hour or is_generation):
        return Rewrite(end, Rule.MEASURE, grams, certain_if(written == "g"))
    if is_hour and not scan.near(cues.weight) and scan.near(cues.time_of_day):
        return Rewrite(end, Rule.TIME, either("giờ", grams, letter), GUESS)
    if number in ("3", "4") and not gap and not scan.near(cues.weight):
        return Rewrite(end, Rule.CODE, either(letter, grams, "giờ"), GUESS)
    others = ["giờ"] * is_hour + ["g"] * is_generation
    return Rewrite(end, Rule.MEASURE, either(grams, *others), certain_if(scan.near(cues.weight)))


def _thousand_kelvin_or_letter(suffix: Suffix, scan: VietnameseScan) -> Rewrite:
    (number, gap, written, end), cues = suffix, scan.cues
    thousand = either(scan.say.thousand, "k", "ca")
    if scan.before(cues.price):
        return Rewrite(end, Rule.MONEY, thousand)
    if written == "K" and (gap or not number.isdigit() or scan.is_about("heat")):
        kelvin = either("k", "ken vin", "kelvin", "độ k", scan.say.thousand)
        return Rewrite(end, Rule.MEASURE, kelvin, certain_if(scan.is_about("heat")))
    if gap and scan.after(scan.lexicon.topics["negated"], end):
        return Rewrite(end, Rule.CODE, either("k", "không", scan.say.thousand), GUESS)
    if len(number) > 1 and number not in _CARATS:
        return Rewrite(end, Rule.MONEY, thousand, certain_if(not gap or scan.near(cues.price)))
    letter = either("k", "ca")
    if scan.before(cues.not_money):
        return Rewrite(end, Rule.CODE, letter)
    if scan.counts_something(end):
        return Rewrite(end, Rule.MONEY, thousand)
    if number in ("2", "4", "5", "8") and scan.near(cues.not_money):
        return Rewrite(end, Rule.CODE, either(letter, scan.say.thousand), certain_if(not scan.near(cues.price)))
    if written == "K" and len(number) == 1 and not scan.near(cues.price):
        return Rewrite(end, Rule.CODE, either(letter, scan.say.thousand), GUESS)
    return Rewrite(end, Rule.MONEY, thousand, certain_if(scan.near(cues.price)))


def _decade_or_model(suffix: Suffix, scan: VietnameseScan) -> Rewrite | None:
    """1990s and iPhone 5s."""
    if len(suffix.number) == 4 and suffix.number.endswith("0") and not suffix.gap:
        return Rewrite(
            suffix.end, Rule.DATE, either("", "s", "giây"), certain_if(suffix.number[:2] in ("18", "19", "20"))
        )
    return Rewrite(suffix.end, Rule.CODE, "s") if scan.before(scan.cues.product) else None


def _hour(suffix: Suffix, scan: VietnameseScan) -> Rewrite | None:
    if suffix.written != "h":
        return None
    hours = "" if scan.after(scan.cues.hour_word, suffix.end) else scan.lexicon.units["h"]
    may_be_letter = suffix.gap and len(suffix.number) > 3
    return Rewrite(
        suffix.end, Rule.MEASURE, either(hours, "h") if may_be_letter else hours, certain_if(not may_be_letter)
    )


def _points(suffix: Suffix, scan: VietnameseScan) -> Rewrite | None:
    """Nothing costs 9đ."""
    if len(suffix.number.partition(",")[0]) > 2 or len(suffix.number) > 4 or suffix.number == "0":
        return None
    is_marked = scan.is_about("marks")
    return Rewrite(suffix.end, Rule.MEASURE, either(*(("điểm", "đồng") if is_marked else ("đồng", "điểm"))), GUESS)


def _dong_without_bar(suffix: Suffix, scan: VietnameseScan) -> Rewrite | None:
    is_price = suffix.written == "d" and suffix.number.endswith("00")
    return Rewrite(suffix.end, Rule.MONEY, either("đồng", "d"), GUESS) if is_price else None


_SPECIAL_LETTERS = {
    "d": _dong_without_bar,
    "g": _gram_hour_or_generation,
    "k": _thousand_kelvin_or_letter,
    "s": _decade_or_model,
    "h": _hour,
    "đ": _points,
}


def read_rate(scan: VietnameseScan, position: int, follows_unit: bool) -> Rewrite | None:
    """A slash that means "per", with the unit after it if that is a symbol. Also the second half of `J.s`."""
    match = _RATE(scan.text, position)
    if match is None:
        return None
    lexicon = scan.lexicon
    if match["factor"]:
        is_product = follows_unit and scan.text[position - 1] in "JNWaAV"
        return Rewrite(match.end(), Rule.MEASURE, lexicon.unit(match["factor"]) or "k") if is_product else None
    if match["count"]:
        return Rewrite(match.end(), Rule.MEASURE, either("trên", "", "một", "mỗi")) if follows_unit else None
    written, follows_code = match["unit"], scan.text[match.end("unit") : match.end("unit") + 1].isdigit()
    unit = lexicon.rate_units.get(written) or lexicon.rate_units.get(written.lower()) or lexicon.unit(written)
    if unit and (
        follows_unit
        or (len(written) > 1 and not written.isupper())
        or (written in "lL" and scan.text[position - 1 : position].isdigit() and not follows_code)
    ):
        return Rewrite(match.end("unit"), Rule.MEASURE, chain(PER, unit))
    is_per = follows_unit or scan.after(scan.cues.per, match.end())
    return Rewrite(match.end(), Rule.MEASURE, PER) if is_per else None


def read_unit_alone(written: str, end: int, scan: VietnameseScan) -> Rewrite:
    """`vài km`, `triệu USD`. With no amount before it, `ML` is an acronym and `m2` a variable."""
    key, lexicon = lower(written), scan.lexicon
    unit: Reading = lexicon.free_units[key]
    if key in lexicon.currencies or scan.before(scan.cues.amount) or (len(key) > 2 and not written.isupper()):
        rule = Rule.MONEY if key in lexicon.currencies else Rule.MEASURE
        return Rewrite(end, rule, unit, certain_if(not scan.may_be_spelled_out(written)))
    if key[-1].isdigit():
        name = chain(say_letters(key[:-1]), scan.say.whole(key[-1]))
        is_variable = len(key) == 2 and not scan.is_about("land")
        return Rewrite(end, Rule.MEASURE, either(name, unit) if is_variable else either(unit, name), GUESS)
    if written.isupper() and scan.asks(Context.has_lower_case):
        return Rewrite(end, Rule.LETTERS, either(say_letters(key), unit), CERTAIN if len(key) == 2 else GUESS)
    return Rewrite(end, Rule.MEASURE, either(unit, say_letters(key)), GUESS)


def _power_or_rate(match: Match[str], scan: VietnameseScan) -> Rewrite | None:
    """`m²` and `mg/dL` with no number."""
    lexicon, above, below = scan.lexicon, match["above"], match["below"]
    if not (unit := lexicon.unit(above)):
        return None
    if not below:
        return Rewrite(match.end(), Rule.MEASURE, unit) if above[-1] in "²³" else None
    is_rate = (
        lexicon.unit(below) and not match[0].isupper() and (len(match[0]) > 3 or match[0] in ("m/s", "g/l", "g/L"))
    )
    return Rewrite(match.end("above"), Rule.MEASURE, unit) if is_rate else None


UNITS_ALONE = [Form(rf"(?P<above>{UNIT})(?: ?/ ?(?P<below>{UNIT}))?", _power_or_rate, "[/²³]")]
