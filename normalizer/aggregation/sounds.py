"""Roughly how a word sounds, from its spelling. Sounds that listeners confuse share a capital letter."""

import re
import unicodedata
from functools import lru_cache

_AFTER_A_VOWEL = "(?:(?<=[aeiouy].)|(?<=[aeiouy]..)|(?<=[aeiouy]...))"
# At each letter the first rule that fits is taken.
_SPELLINGS = {
    r"^[gkp]n|m[bn]$|ng(?![eiy])": "N",
    r"^wr": "R",
    r"^who": "HA",
    r"wh": "W",
    r"^ps|s?c(?=[eiy])": "S",
    r"^y": "Y",
    r"^gh|ch(?=[rln])|(?<=s)ch|ck|que$": "K",
    r"t?ch|sh|(?<=.)(?:ss|[sct])i(?=[aou])|d?g(?=e$|e[dsn]|y|i[oacn][^g])|j|(?<=.)t(?=u[ar])": "C",
    r"ph": "F",
    r"th": "Q",
    r"qu": "KW",
    r"x": "KS",
    r"(?<=[aeiou])gh|(?<=ou)l(?=d)|(?<=a)l(?=[kf])|(?<=s)t(?=le|en$)|h(?![aeiouy])": "",
    # A silent e needs a vowel before it: `rode`, `rodes`, `rowed`, but `the`, `yes`, `red`.
    rf"{_AFTER_A_VOWEL}(?:e$|(?<![td])e(?=d$)|(?<![scxzgh])e(?=s$)|e(?=ly$|ment))": "",
    r"(?<=[^aeioulr])le(?=[sd]?$)": "AL",
    r"(?:[eiu]|(?<=...)o)r(?![aeiouyr])|(?<=...)[eu]r": "R",
    r"[aeiouy]+(?:w(?![aio]))?": "A",
}
_RULES = re.compile("|".join(f"({pattern})" for pattern in _SPELLINGS))
_SOUNDS = ["", *_SPELLINGS.values()]
_CONSONANTS = str.maketrans("bcdfghklmnpqrstvwz", "PKTFKHKLNNPKRSTFWS")
_DOUBLED = re.compile(r"(.)\1+")


@lru_cache(2**17)
def english_sound(word: str) -> str:
    sounds = _RULES.sub(lambda match: _SOUNDS[match.lastindex or 0], word.replace("'", ""))
    return _DOUBLED.sub(r"\1", sounds.translate(_CONSONANTS))


def bare_letters(word: str) -> str:
    """For other languages: tones and vowel marks are what is most often misheard."""
    return "".join(letter for letter in unicodedata.normalize("NFD", word) if not unicodedata.combining(letter)).upper()
