"""English rules, to the style of LibriSpeech and the Crowd Science truth: lower-case a-z, apostrophe and space."""

import re
import unicodedata
from functools import lru_cache
from re import Match

from num2words import num2words

from normalizer.datafiles import RULES, Schema, load
from normalizer.text.characters import clean, lower
from normalizer.text.context import Context
from normalizer.text.memo import TokenMemo
from normalizer.text.readings import Reading, chain, either
from normalizer.text.rule_values import Glossary
from normalizer.text.scanner import Form, Phrase, Rewrite, Scan, certain_if, first_rewrite, reading_alone
from normalizer.text.settings import TextSettings
from normalizer.text.shared_forms import EMOTICON, SUBTITLE_TIMES, TAG, WORD, protected_form
from normalizer.text.spans import Rule

_LONGEST_CARDINAL = 15
_SCALE = "hundred|thousand|million|billion|trillion"
_NUMBER = r"(?P<whole>[1-9]\d{0,2}(?:,\d{3}){1,4}(?!\d)|\d+)(?:\.(?P<decimals>\d+))?"
_ENDS_WORD = r"(?![A-Za-z])"
_ENDS_IN_APOSTROPHE = re.compile(r"'$").match
_NOT_ASCII_WORD = re.compile(r"[^a-z']")
_HALF_DAY = rf" ?(?i:[ap]\.?m){_ENDS_WORD}"
_ABROAD = r"\+\d{1,3}(?:[-. ]?\(?\d{1,4}\)?){3,5}"
_PHONE = rf"(?:{_ABROAD}|(?:1[-. ])?(?:\(\d{{3}}\) ?|\d{{3}}[-. ])\d{{3}}[-. ]\d{{4}}|\d{{3}}-(?!\d\d00)\d{{4}})(?!\d)"
_MAY_FOLLOW_NUMBER = re.compile(rf"(?i:{_SCALE})|{_HALF_DAY}|\(?\d|-->").match
_NEEDS_NEIGHBOURS = re.compile(rf"{_HALF_DAY}|\+\d|\(\d{{3}}\)|\d{{3}}$|-->").match


class _Words(Schema):
    letters: Glossary
    abbreviations: Glossary
    symbols: Glossary
    currencies: Glossary
    currency_units: Glossary


@lru_cache(maxsize=4096)
def _spell(number: int, kind: str = "cardinal") -> Reading:
    british = " ".join(re.findall("[a-z]+", num2words(number, lang="en", to=kind)))
    american = british.replace(" and ", " ")
    return american if american == british else either(american, british)


def _one_by_one(digits: str) -> Reading:
    return chain(*[either("zero", "oh") if digit == "0" else _spell(int(digit)) for digit in digits])


def _amount(match: Match[str]) -> Reading:
    whole, decimals = match["whole"].replace(",", ""), match["decimals"]
    is_code = len(whole) > _LONGEST_CARDINAL or (whole[0] == "0" and len(whole) > 1)
    said = _one_by_one(whole) if is_code else _spell(int(whole))
    return chain(said, "point", _one_by_one(decimals)) if decimals else said


def _number(match: Match[str], scan: Scan) -> Rewrite:
    whole = match["whole"]
    if len(whole) == 4 and not match["decimals"] and 1100 <= int(whole) < 2100:
        return Rewrite(match.end(), Rule.DATE, either(_spell(int(whole), "year"), _amount(match)))
    return Rewrite(match.end(), Rule.NUMBER, _amount(match))


def _ordinal(match: Match[str], scan: Scan) -> Rewrite:
    return Rewrite(match.end(), Rule.ORDINAL, _spell(int(match[1]), "ordinal"))


def _decade(match: Match[str], scan: Scan) -> Rewrite:
    said = _spell(int(match[1]), "year" if len(match[1]) == 4 else "cardinal")
    return Rewrite(match.end(), Rule.DATE, said[:-1] + "ies" if said.endswith("y") else said + "s")


def _clock(match: Match[str], scan: Scan) -> Rewrite:
    hour, minute, half = _spell(int(match[1])), int(match[2] or 0), (match[3] or "").strip()[:1].lower()
    if minute:
        said = chain("oh" if minute < 10 else "", _spell(minute))
    else:
        said = either("", "o'clock") if half else either("o'clock", "")
    return Rewrite(match.end(), Rule.TIME, chain(hour, said, either(f"{half} m", f"{half}m") if half else ""))


def _phone(match: Match[str], scan: Scan) -> Rewrite:
    digits = re.sub(r"\D", "", match[0])
    said = chain("plus" if match[0][0] == "+" else "", _one_by_one(digits))
    # 555-1234 could be a range.
    return Rewrite(match.end(), Rule.DIGITS, said, certain_if(len(digits) > 7))


def _closes_possessive(word: Match[str], scan: Scan) -> bool:
    """The apostrophe of `the lords' seat`, which no quote has opened."""
    if not _ENDS_IN_APOSTROPHE(scan.text, word.end()) or scan.text.startswith(("'", "\"'", "('")):
        return False
    return not scan.asks(Context.follows_opening_quote)


class English:
    def __init__(self, settings: TextSettings) -> None:
        self.read_token = TokenMemo(self._read_alone).__getitem__
        self._tables = tables = load(_Words, RULES / "en" / "words.toml")
        self._letters = str.maketrans({letter: said[0] for letter, said in tables.letters.items()})
        own = {lower(clean(written)).rstrip("."): (said,) for written, said in settings.abbreviations.items()}
        removed = {word.lower() for word in settings.remove_abbreviations}
        self._abbreviations = {
            key: either(*said) for key, said in (tables.abbreviations | own).items() if key not in removed
        }
        currencies = re.escape("".join(tables.currencies))
        self._forms: list[Form[Scan]] = [
            *protected_form(settings.protected),
            Form(WORD, self._word),
            TAG,
            SUBTITLE_TIMES,
            EMOTICON,
            Form(rf"(?P<sign>[{currencies}]){_NUMBER}(?P<scale> (?i:{_SCALE}){_ENDS_WORD})?", self._money),
            Form(_PHONE, _phone),
            Form(rf"(\d{{1,9}})(?i:st|nd|rd|th){_ENDS_WORD}", _ordinal),
            Form(rf"((?:1\d|20)\d0|[1-9]0)'?[sS]{_ENDS_WORD}", _decade),
            Form(rf"(\d\d?)(?::([0-5]\d)(?!\d)|(?={_HALF_DAY}))({_HALF_DAY})?", _clock),
            Form(_NUMBER, _number),
            Form(r"(?<![^ (])[-−](?=\d)", lambda match, _: Rewrite(match.end(), Rule.SYMBOL, "minus")),
            Form(r"(?s)(.)\1*", self._mark),
        ]

    def scan(self, text: str, context: Context | None) -> Scan:
        scan = Scan(text, context)
        position = 0
        while position < len(text):
            rewrite = first_rewrite(self._forms, scan, position)
            assert rewrite, "the last form matches anything"
            scan.rewrites.append(rewrite)
            position = rewrite.end
        scan.join()
        return scan

    def _read_alone(self, token: str) -> Reading | None:
        return None if self.needs_neighbours(token) else reading_alone(self, clean(token))

    def needs_neighbours(self, token: str) -> bool:
        return bool(_NEEDS_NEIGHBOURS(token)) or (token[:1] in self._tables.currencies and token[-1].isdigit())

    def joins_on_right(self, token: str) -> int:
        return token[-1].isdigit() or token == "-->" or (token[-1] == ")" and token[-2:-1].isdigit())

    def joins_on_left(self, token: str) -> int:
        return bool(_MAY_FOLLOW_NUMBER(token))

    def phrases(self, spoken: str) -> list[Phrase]:
        return []

    def _word(self, match: Match[str], scan: Scan) -> Rewrite:
        word = lower(match[0])
        if not word.isascii():
            unaccented = unicodedata.normalize("NFKD", word).lower().translate(self._letters)
            word = "'".join(filter(None, _NOT_ASCII_WORD.sub("", unaccented).split("'")))
        is_marked = match[0] != word or scan.text.startswith(".", match.end())
        if word in self._abbreviations and (is_marked or word not in self._tables.abbreviations):
            return Rewrite(match.end(), Rule.ABBREVIATION, self._abbreviations[word])
        if word.endswith("s") and _closes_possessive(match, scan):
            return Rewrite(match.end() + 1, Rule.CASE, word + "'")
        # BBC may have been said letter by letter.
        may_be_spelled = (
            match[0].isupper() and 1 < len(word) <= 5 and word.isalpha() and scan.asks(Context.has_lower_case)
        )
        return Rewrite(match.end(), Rule.CASE, either(word, " ".join(word)) if may_be_spelled else word)

    def _money(self, match: Match[str], scan: Scan) -> Rewrite:
        many = self._tables.currencies[match["sign"]][0]
        one, cent, cents = self._tables.currency_units[match["sign"]]
        whole, decimals = match["whole"].replace(",", ""), match["decimals"] or "00"
        if match["scale"] or len(decimals) != 2 or len(whole) > _LONGEST_CARDINAL:
            return Rewrite(match.end(), Rule.MONEY, chain(_amount(match), (match["scale"] or "").strip().lower(), many))
        main = chain(_spell(int(whole)), one if whole == "1" else many) if int(whole) or not int(decimals) else ""
        change = chain(_spell(int(decimals)), cent if decimals == "01" else cents) if int(decimals) else ""
        return Rewrite(match.end(), Rule.MONEY, chain(main, either("", "and") if main and change else "", change))

    def _mark(self, match: Match[str], scan: Scan) -> Rewrite:
        mark = match[1]
        if said := self._tables.symbols.get(mark) or self._tables.currencies.get(mark):
            return Rewrite(match.end(), Rule.SYMBOL, either(*said))
        return Rewrite(match.end(), Rule.SPACING if mark == " " else Rule.PUNCTUATION, "")
