"""Short forms that are said in full: those with one meaning, and those that a cue must settle."""

import re

from normalizer.text.context import Context, is_name
from normalizer.text.readings import Reading, either
from normalizer.text.scanner import GUESS, OPTIONAL, Rewrite, certain_if
from normalizer.text.spans import Rule
from normalizer.text.spelling import is_syllable
from normalizer.text.vietnamese.letters import say_letters
from normalizer.text.vietnamese.lexicon import Meanings
from normalizer.text.vietnamese.romans import ROMANS
from normalizer.text.vietnamese.scan import CAPITAL, LETTER, VietnameseScan

_DOT_AND_WORD = re.compile(rf"\.({LETTER}{{1,8}})").match
_DEPARTMENT = re.compile(r"\.[A-ZĐ]{2}").match
_TWO_WORD_PLACE = re.compile(rf"\b[PQ]\. ?\S{{2,12}} {CAPITAL.pattern}")
_NO_MARKS = str.maketrans("", "", "./")


def read_abbreviation(written: str, key: str, end: int, scan: VietnameseScan) -> Rewrite | None:
    """`key` is the written form as the lexicon files it."""
    lexicon = scan.lexicon
    if key in lexicon.before_name and written[0].isupper() and (place := _before_name(key, end, scan)):
        return place
    if reading := lexicon.abbreviations.get(key):
        if key not in lexicon.own_words and scan.may_be_spelled_out(written):
            return Rewrite(end, Rule.ABBREVIATION, either(reading, say_letters(key.translate(_NO_MARKS))), GUESS)
        return Rewrite(end, Rule.ABBREVIATION, reading)
    if meanings := lexicon.short_forms.get(key):
        return _short_form(written, key, meanings, end, scan)
    meanings = lexicon.short_forms.get(written)
    if meanings and scan.asks(Context.has_lower_case) and not scan.asks(Context.is_among_capitals):
        return _short_form(written, key, meanings, end, scan)
    return None


def _short_form(written: str, key: str, meanings: Meanings, end: int, scan: VietnameseScan) -> Rewrite | None:
    lexicon, letters = scan.lexicon, say_letters(key.translate(_NO_MARKS))
    reading, is_settled = _likeliest(written, meanings, end, scan)
    if reading is None and (key in lexicon.read_otherwise or key in ROMANS):
        return None
    if reading is None and key not in lexicon.short_forms and is_syllable(key):
        reading = key
    others = [meaning.reading for meaning in meanings]
    if reading is not None and reading != letters:
        said = reading if is_settled else either(*dict.fromkeys([reading, letters, *others]))
        return Rewrite(end, Rule.ABBREVIATION, said, certain_if(is_settled))
    is_settled = is_settled or not any(meaning.may_be_meant for meaning in meanings)
    said = (reading or letters) if is_settled else either(*dict.fromkeys([reading or letters, *others]))
    if written.islower() and (is_settled or scan.may_be_spelled_out(written)):
        return Rewrite(end, Rule.LETTERS, said, OPTIONAL)
    return Rewrite(end, Rule.LETTERS, said, certain_if(is_settled))


def _likeliest(written: str, meanings: Meanings, end: int, scan: VietnameseScan) -> tuple[Reading | None, bool]:
    """The meaning to say, if any, and whether a cue settles it."""
    if reading := scan.meaning_next_to_cue(meanings, end):
        return reading, True
    for meaning in meanings:
        if meaning.before_name and not written.islower() and _precedes_name(end, scan):
            return meaning.reading, True
    reading, is_settled = scan.meaning_in_sentence(meanings, "capitals" if written.isupper() else "lower")
    # Two capitals name too many things for a word somewhere in the sentence to settle an unusual meaning.
    if len(written) == 2 and written.isupper() and not any(each.usual in ("capitals", "any") for each in meanings):
        is_settled = False
    return reading, is_settled and not scan.may_be_spelled_out(written)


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
    reading = either(scan.lexicon.before_name[letter], letter)
    if not is_placed and not scan.near(cues.place):
        may_be_place = letter != "h" and scan.asks(Context.line_holds, _TWO_WORD_PLACE)
        return Rewrite(end, Rule.ABBREVIATION, reading, GUESS) if may_be_place else None
    return Rewrite(end, Rule.ABBREVIATION, reading, certain_if(is_placed or _precedes_name(end, scan)))
