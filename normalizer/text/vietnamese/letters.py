"""Letters that are said one by one: spelled acronyms, initials, chemical formulas and Greek letters."""

import re
from re import Match

from normalizer.text.characters import lower
from normalizer.text.readings import Reading, chain, either
from normalizer.text.scanner import Rewrite
from normalizer.text.spans import Rule
from normalizer.text.spelling import ONSETS, is_syllable
from normalizer.text.vietnamese.lexicon import Lexicon
from normalizer.text.vietnamese.romans import ROMANS
from normalizer.text.vietnamese.scan import LETTER, Form, VietnameseScan

CONSONANTS = "b-df-hj-np-tv-xzđ"
_HAS_NO_VOWEL = re.compile(f"[{CONSONANTS}]{{2,}}").fullmatch
_IS_SPELLABLE = re.compile(r"[a-zđăâêôơư]{2,}").fullmatch
_IS_FILLER = re.compile(r"h+m+|m{2,}h?|mh+m+|sh{2,}|z{3,}|br{2,}|gr{2,}|ps+t|k{3,}").fullmatch
_IS_PRONOUNCEABLE = re.compile(
    r"(?:[bcfgp][lr]|[dt]r|[cgkptw]h|s[chklmnptw]|str|thr|tw|kr|[^aeiouy])?"
    r"[aeiouy]{1,3}(?:[^aeiouy]{1,3}[aeiouy]{1,3})*"
    r"(?:(?:[lnr][cdfgkmnpstx]|m[bp]|[cst]h|c[kt]|ft|ght|ll|s[kst]|w[ln]|xt|[^aeiouy])s?)?"
).fullmatch
# NaCl, AaBb and IgG, but not WiFi, iPad or McCoy.
_IS_SYMBOLS = re.compile(r"(?!(?:[A-Z][aeiou])+$)[a-z]?(?:[A-Z][a-z]?){2,8}|(?i:(?:([a-z])\1){2,5})").fullmatch
_SYMBOLS = re.compile(r"[A-Z][a-z]?|[a-z]+|\d+").findall
_LONGEST_ACRONYM = 8


def say_letters(word: str) -> Reading:
    return either(" ".join(word), word) if len(word) > 1 else word


def is_spelled_in_any_case(word: str, lexicon: Lexicon) -> bool:
    if not _HAS_NO_VOWEL(word) or word in ONSETS or word in lexicon.kept or _IS_FILLER(word):
        return False
    # `mjnh` is a playful `minh`.
    return len(word) < 3 or "j" not in word[1:] or not is_syllable(word.replace("j", "i"))


def is_spelled_in_capitals(word: str, lexicon: Lexicon) -> bool:
    if word in lexicon.kept or not _IS_SPELLABLE(word) or is_syllable(word):
        return word in lexicon.spelled_in_capitals
    if len(word) <= 3 or not word.isascii():
        return True
    has_vowels_to_say = len(word) > 4 and sum(map(word.count, "aeiouy")) > 1
    return len(word) <= _LONGEST_ACRONYM and not (has_vowels_to_say or _IS_PRONOUNCEABLE(word))


def is_run_of_symbols(written: str, lexicon: Lexicon) -> bool:
    """For a word in mixed case. `eSIM` is a letter and an acronym."""
    if not _IS_SYMBOLS(written) or (written[0].islower() and written[1:].lower() in lexicon.acronyms):
        return False
    if lexicon.elements.issuperset(_SYMBOLS(written)) or written.lower()[::2] == written.lower()[1::2]:
        return True
    # MiG, DeX and SAGs are said as words.
    return len(written) <= 5 and written[1] not in "aeiou" and not (written[-1] == "s" and written[:-1].isupper())


def say_symbols(written: str, scan: VietnameseScan) -> Reading:
    """Letter by letter, or else with each element's symbol kept together."""
    said = [scan.say.whole(part) if part.isdigit() else say_letters(part.lower()) for part in _SYMBOLS(written)]
    return either(chain(*said), written.lower()) if written.isalpha() else chain(*said)


def say_name(written: str, lexicon: Lexicon) -> Reading:
    """Letters in a code or an address, where nothing is an abbreviation. The result is stable when read again."""
    word = lower(written)
    if word in lexicon.acronyms or word in lexicon.protected:
        return word
    is_rewritten_alone = word in lexicon.rewritten_alone or word in ROMANS
    is_spelled = is_spelled_in_any_case(word, lexicon) or (
        is_rewritten_alone and (word in lexicon.short_forms or not is_syllable(word))
    )
    if written.isupper():
        is_spelled = is_spelled or len(word) == 2 or is_spelled_in_capitals(word, lexicon)
    elif not (is_spelled or written.islower() or written.istitle()):
        is_spelled = is_run_of_symbols(written, lexicon)
    if is_spelled and _IS_SPELLABLE(word):
        return say_letters(word)
    return lexicon.abbreviations.get(word) or lexicon.respelled(word)


def _chemical(match: Match[str], scan: VietnameseScan) -> Rewrite | None:
    """H2SO4, Fe2O3 and Ca(OH)2."""
    formula = match[0]
    parts = _SYMBOLS(formula)
    if not all(part.isdigit() or part in scan.lexicon.elements for part in parts) or parts[-1][0] == "0":
        return None
    # VOV1 and PCR2 are names. Only the company of other chemistry makes a formula of HCOOCH3.
    name = formula.rstrip("0123456789")
    may_be_name = name.isalpha() and (name.isupper() or name.istitle())
    if may_be_name and (name == formula or len(name) == 1 or name.lower() in scan.lexicon.acronyms):
        return None
    if may_be_name and not scan.is_about("chemistry"):
        return None
    return Rewrite(match.end(), Rule.CODE, say_symbols(formula, scan))


def _initials(match: Match[str], scan: VietnameseScan) -> Rewrite:
    word = match[0][::2].lower()
    if word in scan.lexicon.acronyms:
        return Rewrite(match.end(), Rule.ACRONYM, word)
    return Rewrite(match.end(), Rule.LETTERS, say_letters(word))


_ATOMS = r"(?:[A-Z][a-z]?\d{0,2}){1,12}"
_ONE_LETTER = rf"[A-Za-zĐđ](?!{LETTER})"
CHEMICAL = Form(
    rf"(?=[A-Za-z]{{1,24}}+[\d(])(?>{_ATOMS}(?:\({_ATOMS}\)\d{{1,2}}(?:{_ATOMS})?)?)(?![^\W_]|[.,]\d)",
    _chemical,
    r"[\d(]",
)
INITIALS = [
    Form(rf"{_ONE_LETTER}([-.]){_ONE_LETTER}(?:\1{_ONE_LETTER}){{0,14}}(?![\d'])", _initials, "[-.]"),
    # C.Ronaldo and V-League: a letter before a word is never a numeral.
    Form(rf"[IVX](?=[-.]{LETTER})", lambda match, _: Rewrite(match.end(), Rule.CASE, match[0].lower()), "[-.]"),
]
