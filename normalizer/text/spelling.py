"""How Vietnamese syllables are built, and the spellings that count as one syllable. Words here are lower-case NFC."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache
from itertools import product
from typing import Literal

ToneStyle = Literal["old", "new"]

_TONE_MARKS = "\u0300\u0301\u0303\u0309\u0323"
_TONED = {vowel: [unicodedata.normalize("NFC", vowel + mark) for mark in _TONE_MARKS] for vowel in "aăâeêioôơuưy"}
_TONELESS = {ord(each): vowel for vowel, toned in _TONED.items() for each in toned}
ONSETS = frozenset("b c ch d đ g gh gi h k kh l m n ng ngh nh p ph qu r s t th tr v x".split())
_SYLLABLE = re.compile(
    rf"(?:{'|'.join(sorted(ONSETS))})?"
    r"(?:(?:o?[aă]|u?â|o?e|u?ê|[ioôơuư]|u?y|iê|u?yê|uô|ươ)(?:[cmnpt]|ng)"
    r"|(?:o?a|u?ê|i|u?y)(?:ch|nh)|oo(?:c|ng)"
    r"|o?a[ioy]?|au|u?ây|âu|o?eo?|u?ê|êu|i[au]?|[iy]êu|[oôơ]i?|u[aiơ]?|uôi|uy[au]?|ư[aiu]?|ươ[iu]|y)"
)
# The open rhymes whose tone mark may stand on either vowel: hòa or hoà. `qu` is an onset, so `quý` is not one.
_OLD_TO_NEW = {
    unicodedata.normalize("NFC", first + mark + second): unicodedata.normalize("NFC", first + second + mark)
    for first, second in ("oa", "oe", "uy")
    for mark in _TONE_MARKS
}
RESTYLED = {
    "new": {onset + old: onset + new for onset in ("", *ONSETS) for old, new in _OLD_TO_NEW.items()},
    "old": {onset + new: onset + old for onset in ("", *ONSETS) for old, new in _OLD_TO_NEW.items()},
}
_Y_TO_I = {
    onset + y: onset + i
    for onset in ("b", "h", "k", "l", "m", "s", "t", "v", "qu")
    for y, i in zip("yỳýỹỷỵ", "iìíĩỉị", strict=True)
}
SAME_SYLLABLE: dict[str, str] = RESTYLED["old"] | _Y_TO_I
"""Each second spelling of a syllable (`hoà`, `kỹ`) to the one that stands for both when comparing."""
_OTHER_SPELLING = SAME_SYLLABLE | {first: second for second, first in SAME_SYLLABLE.items()}


def is_syllable(word: str) -> bool:
    toneless = word.translate(_TONELESS)
    # A syllable that ends in a stop always has a tone mark.
    return _SYLLABLE.fullmatch(toneless) is not None and not (toneless == word and word.endswith(("c", "ch", "p", "t")))


# Runs of vowels, with a star after the one that takes the tone mark. Open `oa`, `oe` and `uy` have two right places.
_OPEN_RHYMES = """a*i a*o a*u a*y â*u â*y e*o ê*u i*a i*u o*i ô*i ơ*i u*a u*i ư*a ư*i ư*u uê* uơ* iê*u yê*u oa*i oa*y
uâ*y uô*i ươ*i ươ*u uy*u"""
_CLOSED_RHYMES = "iê* yê* uô* ươ* oa* oă* oe* uâ* uê* uy* uyê*"
_CODAS = ("c", "ch", "m", "n", "ng", "nh", "p", "t")


@cache
def misplaced_tones() -> dict[str, str]:
    """Each syllable with its tone mark on a wrong vowel (`baỏ`, `ngừơi`, `qúa`), and its right spelling."""
    rhymes = [*_OPEN_RHYMES.split(), *(rhyme + coda for rhyme in _CLOSED_RHYMES.split() for coda in _CODAS)]
    rhymes = [rhyme for rhyme in rhymes if _SYLLABLE.fullmatch(rhyme.replace("*", ""))]
    wrong_rhymes = _misplacings(rhymes).items()
    found = {onset + wrong: onset + right for onset in {"", *ONSETS} - {"g", "gi"} for wrong, right in wrong_rhymes}
    found |= {"g" + wrong: "g" + right for wrong, right in wrong_rhymes if right[0].translate(_TONELESS) != "i"}
    # The vowel in `qu` and `gi` never takes the mark from a vowel after it.
    rhymes += [vowel + "*" + coda for vowel in _TONED for coda in ("", *_CODAS)]
    found |= _misplacings([onset + rhyme for onset in ("qu", "gi") for rhyme in rhymes if rhyme[0] != onset[1]])
    return found


def _misplacings(starred: list[str]) -> dict[str, str]:
    found: dict[str, str] = {}
    for each in starred:
        letters, right = each.replace("*", ""), each.index("*") - 1
        spelled_right = _with_each_tone(letters, right)
        for place, letter in enumerate(letters):
            if letter in _TONED and place != right:
                found.update(zip(_with_each_tone(letters, place), spelled_right, strict=True))
    return found


def _with_each_tone(letters: str, place: int) -> list[str]:
    head, tail = letters[:place], letters[place + 1 :]
    return [f"{head}{vowel}{tail}" for vowel in _TONED[letters[place]]]


def tone_style_of(word: str) -> ToneStyle | None:
    """`old` for `hòa`, `new` for `hoà`, and None where both styles agree."""
    return "old" if word in RESTYLED["new"] else "new" if word in RESTYLED["old"] else None


def standard_spelling(language: str) -> Callable[[str], str]:
    """From a word to the spelling that stands for it when comparing."""
    return (lambda word: SAME_SYLLABLE.get(word, word)) if language == "vi" else str


def fold_spelling(words: list[str]) -> list[str]:
    return list(map(SAME_SYLLABLE.get, words, words))


def spellings(phrase: str) -> list[str]:
    """The phrase in every spelling of its syllables."""
    words = phrase.split()
    if _OTHER_SPELLING.keys().isdisjoint(words):
        return [" ".join(words)]
    return list(map(" ".join, product(*(dict.fromkeys((word, _OTHER_SPELLING.get(word, word))) for word in words))))
