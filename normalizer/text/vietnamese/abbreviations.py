"""Short forms that are said in full: those with one meaning, and those that a cue must settle."""

import re

from normalizer.text.context import Context, is_name
from normalizer.text.readings import Reading, either
from normalizer.text.scanner import CERTAIN, GUESS, OPTIONAL, Rewrite, certain_if
from normalizer.text.spans import Rule
from normalizer.text.vietnamese.letters import say_letters
from normalizer.text.vietnamese.lexicon import Meaning, Usual
from normalizer.text.vietnamese.scan import CAPITAL, LETTER, VietnameseScan

_SIGN_OF_WRITING = re.compile(r"[^\w\s]|\d")
_DOT_AND_WORD = re.compile(rf"\.({LETTER}{{1,8}})").match
_DEPARTMENT = re.compile(r"\.[A-ZĐ]{2}").match
_NO_MARKS = str.maketrans("", "", "./")


def read_abbreviation(written: str, key: str, end: int, scan: VietnameseScan) -> Rewrite | None:
    """`key` is the written form as the lexicon files it."""
    lexicon = scan.lexicon
    if key in lexicon.before_name and written[0].isupper() and (place := _before_name(key, end, scan)):
        return place
    if reading := lexicon.abbreviations.get(key):
        if key not in lexicon.own_words and _may_be_spelled_out(written, scan):
            return Rewrite(end, Rule.ABBREVIATION, either(reading, say_letters(key.translate(_NO_MARKS))), GUESS)
        return Rewrite(end, Rule.ABBREVIATION, reading)
    if meanings := lexicon.short_forms.get(key):
        return _short_form(written, key, meanings, end, scan)
    meanings = lexicon.short_forms.get(written)
    if meanings and scan.asks(Context.has_lower_case) and not scan.asks(Context.is_among_capitals):
        return _short_form(written, key, meanings, end, scan)
    return None


def _short_form(
    written: str, key: str, meanings: tuple[Meaning, ...], end: int, scan: VietnameseScan
) -> Rewrite | None:
    if reading := scan.meaning_next_to_cue(meanings, end):
        return Rewrite(end, Rule.ABBREVIATION, reading)
    for meaning in meanings:
        if meaning.before_name and not written.islower() and _precedes_name(end, scan):
            return Rewrite(end, Rule.ABBREVIATION, meaning.reading)
    case: Usual = "capitals" if written.isupper() else "lower"
    usual = [meaning.reading for meaning in meanings if meaning.usual in (case, "any")]
    nearby = scan.meanings_near_cue(meanings)
    if len(nearby) == 1 and (nearby == usual or not usual) and not _may_be_spelled_out(written, scan):
        return Rewrite(end, Rule.ABBREVIATION, nearby[0])
    likely = [each for each in usual if each in nearby] + nearby + usual
    if not likely and (key not in scan.lexicon.short_forms or key in scan.lexicon.read_otherwise):
        return None
    if not likely and (key in scan.lexicon.typed or not any(meaning.may_be_meant for meaning in meanings)):
        certainty = OPTIONAL if written.islower() else CERTAIN
        return Rewrite(end, Rule.LETTERS, say_letters(key.translate(_NO_MARKS)), certainty)
    readings: list[Reading] = [*likely[:1], say_letters(key.translate(_NO_MARKS)), *(each.reading for each in meanings)]
    return Rewrite(end, Rule.ABBREVIATION if likely else Rule.LETTERS, either(*dict.fromkeys(readings)), GUESS)


def _may_be_spelled_out(written: str, scan: VietnameseScan) -> bool:
    """Among words that are already spoken form, a few lower-case letters may be any name or model."""
    is_short = len(written) < 4 and written.isascii() and written.islower() and written.isalpha()
    return is_short and not scan.asks(Context.line_holds, _SIGN_OF_WRITING)


def _precedes_name(end: int, scan: VietnameseScan) -> bool:
    if scan.text[end : end + 2] in ("", "."):
        return scan.asks(Context.precedes_name)
    word = _DOT_AND_WORD(scan.text, end)
    return word is not None and is_name(word[1])


def _before_name(letter: str, end: int, scan: VietnameseScan) -> Rewrite | None:
    """`Q. Tân Bình`. The letter needs its dot and an address around it, or it is somebody's initial."""
    cues = scan.cues
    if (
        not scan.text.startswith(".", end)
        or scan.before(cues.person)
        or any(each.reading for each in scan.rewrites[-2:])
    ):
        return None
    if letter == "p" and _DEPARTMENT(scan.text, end) and scan.is_about("school"):
        return Rewrite(end, Rule.ABBREVIATION, either("phòng", "p"), GUESS)
    if not _precedes_name(end, scan) and not (scan.text[end + 1 :] == "" and scan.precedes(CAPITAL, end + 1)):
        return None
    is_placed = scan.before(cues.at_place)
    if not is_placed and not scan.near(cues.place):
        return None
    reading = either(scan.lexicon.before_name[letter], letter)
    return Rewrite(end, Rule.ABBREVIATION, reading, certain_if(is_placed or _precedes_name(end, scan)))
