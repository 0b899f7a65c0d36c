"""Words without digits: syllables, foreign words, acronyms, and the choice between those and a short form."""

import re
from re import Match

from normalizer.text import shared_forms
from normalizer.text.characters import lower
from normalizer.text.context import Context
from normalizer.text.readings import either
from normalizer.text.scanner import CERTAIN, GUESS, OPTIONAL, Rewrite, certain_if
from normalizer.text.spans import Certainty, Rule
from normalizer.text.spelling import is_syllable, misplaced_tones
from normalizer.text.vietnamese.abbreviations import read_abbreviation
from normalizer.text.vietnamese.letters import (
    CONSONANTS,
    is_run_of_symbols,
    is_spelled_in_any_case,
    is_spelled_in_capitals,
    say_letters,
    say_symbols,
)
from normalizer.text.vietnamese.lexicon import abbreviation_key
from normalizer.text.vietnamese.romans import ROMANS, STAGES, read_roman, read_roman_year, read_stage
from normalizer.text.vietnamese.scan import LETTER, Form, VietnameseScan
from normalizer.text.vietnamese.units import read_unit_alone

_SMALL = "a-zà-ïñ-öø-ýăđĩũơư" + "".join(map(chr, range(ord("ạ"), ord("ỹ") + 1, 2)))
match_plain_word = re.compile(
    rf"""[("“]*+(?![{CONSONANTS}{CONSONANTS.upper()}]++\b)([{_SMALL}{_SMALL.upper()}][{_SMALL}]*+)[.,;:!?"”…)]*+"""
).fullmatch
"""A clean word with a vowel, in lower or title case, and the silent punctuation around it."""
_COMPOUND_PARTS = re.compile(rf"{LETTER}+").finditer
# Alone, or before a symbol or two as in Δt. A Greek word is kept.
_GREEK_LETTER = re.compile(r"[α-ωß](?![Ά-ώἀ-ῼ]|[^\W\d]{3})").match


def _word(match: Match[str], scan: VietnameseScan) -> Rewrite:
    written, end, lexicon = match[0], match.end(), scan.lexicon
    word = lower(written)
    if word[0] in lexicon.greek and _GREEK_LETTER(word):
        return Rewrite(match.start() + 1, Rule.SYMBOL, lexicon.greek[word[0]])
    is_mixed = not (written.islower() or written.isupper() or written.istitle())
    if is_mixed and (glued := _first_of_two_words(written, scan)):
        written, word, end, is_mixed = glued, lower(glued), match.start() + len(glued), False
    if (word in lexicon.notable or word in ROMANS or word in STAGES) and (listed := _listed(written, word, end, scan)):
        return listed
    if len(word) == 1:
        return Rewrite(end, Rule.CASE, lexicon.typed_letters.get(word, word))
    if word in lexicon.acronyms:
        return Rewrite(end, Rule.ACRONYM if written.isupper() else Rule.CASE, word)
    if written[0] == "M" and (year := read_roman_year(written, end, scan)):
        return year
    if is_mixed and is_run_of_symbols(written, lexicon):
        return Rewrite(end, Rule.LETTERS, say_symbols(written, scan))
    if is_spelled_in_any_case(word, lexicon) or (
        written.isupper() and is_spelled_in_capitals(word, lexicon) and scan.asks(Context.has_lower_case)
    ):
        return Rewrite(end, Rule.LETTERS, say_letters(word), _certainty_of_letters(written, scan))
    if len(word) <= 3 and written.isupper() and word.isascii() and _is_label(word, scan):
        return Rewrite(end, Rule.LETTERS, say_letters(word), certain_if(scan.is_about("maths")))
    respelled = lexicon.respelled(word)
    if respelled == word:
        return Rewrite(end, Rule.CASE, word)
    rule = Rule.UNICODE if word in misplaced_tones() else Rule.SPACING if " " in respelled else Rule.TONE_STYLE
    return Rewrite(end, rule, respelled)


def _first_of_two_words(written: str, scan: VietnameseScan) -> str:
    """Of two that lost the space between them: huyệnNhà, SVsinh."""
    for at in range(1, min(len(written), 8)):
        head, tail = written[:at], written[at:]
        if tail[0].isupper() and head[-1].islower() and not written.isascii() and is_syllable(lower(head)):
            return head
        if (
            tail.islower()
            and head.isupper()
            and len(tail) > 2
            and tail[0] not in "aeiouy"
            and head.lower() in scan.lexicon.notable
            and is_syllable(tail)
        ):
            return head
    return ""


def _is_label(word: str, scan: VietnameseScan) -> bool:
    """Capitals that look like a word, where they name a line, a compound or a codon: SA, CO, TAX."""
    topics = ("maths", "genetics") if word in scan.lexicon.kept else ("maths", "chemistry", "genetics")
    if not scan.asks(Context.has_lower_case) or not scan.is_about(*topics):
        return False
    return not scan.asks(Context.is_among_capitals)


def _certainty_of_letters(written: str, scan: VietnameseScan) -> Certainty:
    """The initials of Vietnamese words may be a short form that the lexicon lacks."""
    if written.islower():
        return OPTIONAL
    if not written.isascii() or (written.istitle() and len(written) > 2):
        return GUESS
    if not set(written.upper()).isdisjoint("AEIOUYFJWZ"):
        return CERTAIN
    return certain_if(len(written) <= 3 and not scan.is_about("school", "shop"))


def _listed(written: str, word: str, end: int, scan: VietnameseScan) -> Rewrite | None:
    if rewrite := read_abbreviation(written, word, end, scan):
        return rewrite
    if word in scan.lexicon.free_units:
        return read_unit_alone(written, end, scan)
    if word in scan.lexicon.acronyms:
        return None
    if word in STAGES:
        return read_stage(written, word, end, scan)
    return read_roman(written, word, end, scan) if word in ROMANS else None


def _compound(match: Match[str], scan: VietnameseScan) -> Rewrite | None:
    """The longest run of parts that the lexicon knows as one: GD&ĐT, v.v., Wi-Fi."""
    lexicon, written = scan.lexicon, match[0]
    if lower(match["first"]) not in lexicon.compound_starts:
        return None
    for part in reversed(list(_COMPOUND_PARTS(written, len(match["first"])))):
        head, end = written[: part.end()], match.start() + part.end()
        key = abbreviation_key(head)
        # `ĐH-CĐ` is two abbreviations, though ĐHCĐ is a third, and `vn.ch` is none.
        is_one = key not in lexicon.never_compound and (len(key) > 3 or len(head) == 3 or not head.islower())
        if is_one and key in lexicon.notable and (rewrite := read_abbreviation(head, key, end, scan)):
            return rewrite
        if (word := lower(head)) in lexicon.joined:
            return Rewrite(end, Rule.PUNCTUATION, either(word.replace("-", ""), word.replace("-", " ")))
    return None


_PART = rf"{LETTER}{{1,8}}+"
COMPOUND = Form(rf"(?P<first>{_PART})(?:(?: ?[-&.] ?|/){_PART}(?!{LETTER})){{1,4}}", _compound, "[-&./]")
WORD = Form(shared_forms.WORD, _word)
