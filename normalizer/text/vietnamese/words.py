"""Words without digits: syllables, foreign words, acronyms, spelled letters and abbreviations."""

import re
from re import Match

from normalizer.text.characters import lower
from normalizer.text.context import Context
from normalizer.text.readings import Reading, either
from normalizer.text.scanner import CERTAIN, OPTIONAL, Rewrite
from normalizer.text.shared_forms import match_word
from normalizer.text.spans import Rule
from normalizer.text.spelling import ONSETS, is_syllable
from normalizer.text.vietnamese.lexicon import Lexicon, abbreviation_key
from normalizer.text.vietnamese.romans import ROMANS, read_roman
from normalizer.text.vietnamese.scan import LETTER, Form, VietnameseScan

_SMALL = "a-zà-ïñ-öø-ýăđĩũơư" + "".join(map(chr, range(ord("ạ"), ord("ỹ") + 1, 2)))
_CONSONANTS = "b-df-hj-np-tv-xzđ"
match_plain_word = re.compile(
    rf"""[("“]*+(?![{_CONSONANTS}{_CONSONANTS.upper()}]++\b)([{_SMALL}{_SMALL.upper()}][{_SMALL}]*+)[.,;:!?"”…)]*+"""
).fullmatch
"""A clean word with a vowel, in lower or title case, and the silent punctuation around it."""
_HAS_NO_VOWEL = re.compile(f"[{_CONSONANTS}]{{2,}}").fullmatch
_IS_SPELLABLE = re.compile(r"[a-zđăâêôơư]{2,}").fullmatch
_IS_FILLER = re.compile(r"h+m+|m{2,}h?|mh+m+|sh{2,}|z{3,}|br{2,}|gr{2,}|ps+t").fullmatch
_IS_PRONOUNCEABLE = re.compile(
    r"(?:[bcfgp][lr]|[dt]r|[cgkptw]h|s[chklmnptw]|str|thr|tw|kr|[^aeiouy])?"
    r"[aeiouy]{1,3}(?:[^aeiouy]{1,3}[aeiouy]{1,3})*"
    r"(?:(?:[lnr][cdfgkmnpstx]|m[bp]|[cst]h|c[kt]|ft|ght|ll|s[kst]|w[ln]|xt|[^aeiouy])s?)?"
).fullmatch
_LONGEST_ACRONYM = 8
_COMPOUND_PARTS = re.compile(rf"{LETTER}+").finditer


def say_letters(word: str) -> Reading:
    return either(" ".join(word), word) if len(word) > 1 else word


def _is_spelled_in_any_case(word: str, lexicon: Lexicon) -> bool:
    return bool(_HAS_NO_VOWEL(word)) and not (word in ONSETS or word in lexicon.kept or _IS_FILLER(word))


def _is_spelled_in_capitals(word: str, lexicon: Lexicon) -> bool:
    if word in lexicon.kept or not _IS_SPELLABLE(word) or is_syllable(word):
        return word in lexicon.spelled_in_capitals
    if len(word) <= 3 or not word.isascii():
        return True
    has_vowels_to_say = len(word) > 4 and sum(map(word.count, "aeiouy")) > 1
    return len(word) <= _LONGEST_ACRONYM and not (has_vowels_to_say or _IS_PRONOUNCEABLE(word))


def say_name(written: str, lexicon: Lexicon) -> Reading:
    """Letters in a code or an address, where nothing is an abbreviation. The result is stable when read again."""
    word = lower(written)
    if word in lexicon.acronyms or word in lexicon.protected:
        return word
    is_rewritten_alone = word in lexicon.abbreviations or word in lexicon.free_units or word in ROMANS
    is_spelled = _is_spelled_in_any_case(word, lexicon) or (is_rewritten_alone and not is_syllable(word))
    if is_spelled or (written.isupper() and (len(word) == 2 or _is_spelled_in_capitals(word, lexicon))):
        return say_letters(word) if _IS_SPELLABLE(word) else lexicon.styled(word)
    return lexicon.abbreviations.get(word) or lexicon.styled(word)


def _word(match: Match[str], scan: VietnameseScan) -> Rewrite:
    written, end, lexicon = match[0], match.end(), scan.lexicon
    word = lower(written)
    if not (written.islower() or written.isupper() or written.istitle() or written.isascii()):
        # Two words that lost the space between them: huyệnNhà.
        glued = next((at for at in range(1, min(len(written), 8)) if written[at].isupper()), 0)
        if glued and written[glued - 1].islower() and is_syllable(lower(written[:glued])):
            written, end = written[:glued], match.start() + glued
            word = lower(written)
    if (word in lexicon.notable or word in ROMANS) and (rewrite := _listed(written, word, end, scan)):
        return rewrite
    if word in lexicon.acronyms:
        return Rewrite(end, Rule.ACRONYM if written.isupper() else Rule.CASE, word)
    if _is_spelled_in_any_case(word, lexicon):
        return Rewrite(end, Rule.LETTERS, say_letters(word), OPTIONAL if written == word else CERTAIN)
    if written.isupper() and _is_spelled_in_capitals(word, lexicon) and scan.asks(Context.has_lower_case):
        return Rewrite(end, Rule.LETTERS, say_letters(word))
    styled = lexicon.styled(word)
    return Rewrite(end, Rule.CASE if styled == word else Rule.TONE_STYLE, styled)


def _listed(written: str, word: str, end: int, scan: VietnameseScan) -> Rewrite | None:
    lexicon = scan.lexicon
    meanings = lexicon.cued.get(word, ())
    if written != word and written in lexicon.cued and scan.asks(Context.has_lower_case):
        meanings = lexicon.cued[written]
    for before, after, near, reading in meanings:
        if scan.before(before) or scan.after(after, end) or (near and scan.near(near)):
            return Rewrite(end, Rule.ABBREVIATION, reading)
    if word in lexicon.before_name and written[0].isupper() and _precedes_name(written, end, scan):
        return Rewrite(end, Rule.ABBREVIATION, lexicon.before_name[word])
    if word in lexicon.abbreviations:
        return Rewrite(end, Rule.ABBREVIATION, lexicon.abbreviations[word])
    if word in lexicon.free_units:
        is_money = word in lexicon.currencies
        # ML in running text is an acronym, unless an amount leads up to it.
        is_acronym = written.isupper() and not is_money and not scan.before(scan.cues.range_unit)
        if is_acronym and scan.asks(Context.has_lower_case):
            return Rewrite(end, Rule.LETTERS, say_letters(word))
        return Rewrite(end, Rule.MONEY if is_money else Rule.MEASURE, lexicon.free_units[word])
    if written in lexicon.capital_abbreviations and _stands_out(end, scan):
        return Rewrite(end, Rule.ABBREVIATION, lexicon.capital_abbreviations[written])
    return read_roman(written, word, end, scan) if word in ROMANS and word not in lexicon.acronyms else None


def _precedes_name(written: str, end: int, scan: VietnameseScan) -> bool:
    """`Q. Tân Bình`, `TX Sơn Tây`. A single letter needs its dot and an address around it."""
    rest = scan.text[end : end + 2]
    if len(written) == 1 and not (rest.startswith(".") and _is_in_address(scan)):
        return False
    if rest in ("", "."):
        return scan.asks(Context.precedes_capital) and scan.asks(Context.has_lower_case)
    return rest[0] == "." and rest[1].isupper() and scan.text[end + 2 : end + 3].islower()


def _is_in_address(scan: VietnameseScan) -> bool:
    is_initial = scan.before(scan.cues.person) or any(rewrite.reading for rewrite in scan.rewrites[-2:])
    return not is_initial and scan.near(scan.cues.place)


def _stands_out(end: int, scan: VietnameseScan) -> bool:
    is_part_of_name = scan.text.startswith(("-", "/US"), end) or scan.after(scan.cues.name_part, end)
    return not is_part_of_name and scan.asks(Context.has_lower_case) and not scan.asks(Context.is_among_capitals)


def _compound(match: Match[str], scan: VietnameseScan) -> Rewrite | None:
    """The longest run of parts that the lexicon knows as one: GD&ĐT, v.v., Wi-Fi."""
    lexicon, written = scan.lexicon, match[0]
    parts = list(_COMPOUND_PARTS(written))
    # ĐH-CĐ is two abbreviations, though ĐHCĐ is a third.
    if all(lower(part[0]) in lexicon.abbreviations for part in parts):
        return None
    for part in reversed(parts[1:]):
        head, end = written[: part.end()], match.start() + part.end()
        if reading := lexicon.abbreviations.get(abbreviation_key(head)):
            return Rewrite(end, Rule.ABBREVIATION, reading)
        if (word := lower(head)) in lexicon.joined:
            return Rewrite(end, Rule.PUNCTUATION, word.replace("-", ""))
    return None


def _initials(match: Match[str], scan: VietnameseScan) -> Rewrite:
    word = match[0][::2].lower()
    if word in scan.lexicon.acronyms:
        return Rewrite(match.end(), Rule.ACRONYM, word)
    return Rewrite(match.end(), Rule.LETTERS, say_letters(word))


def _letter_before_word(match: Match[str], scan: VietnameseScan) -> Rewrite | None:
    """C.Ronaldo and V-League: a letter before a word is never a numeral."""
    return Rewrite(match.end(), Rule.CASE, match[0].lower())


_ONE_LETTER = rf"[A-Za-zĐđ](?!{LETTER})"
COMPOUNDS: list[Form] = [
    (re.compile(rf"{LETTER}{{1,8}}+(?:(?: ?[-&.] ?|/){LETTER}{{1,8}}+(?!{LETTER})){{1,4}}").match, _compound),
    (re.compile(rf"{_ONE_LETTER}([-.]){_ONE_LETTER}(?:\1{_ONE_LETTER}){{0,14}}(?![\d'])").match, _initials),
    (re.compile(rf"[IVX](?=[-.]{LETTER})").match, _letter_before_word),
]
WORD: Form = (match_word, _word)
