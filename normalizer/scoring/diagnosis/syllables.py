"""Which part of a Vietnamese syllable was misheard."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from normalizer.text.spelling import ONSETS, is_syllable

PARTS = ("tone", "onset", "rhyme", "more", "other")
_TONE = re.compile("[\u0300\u0301\u0303\u0309\u0323]")
_ONSET = re.compile("|".join(sorted(ONSETS, key=len, reverse=True)) + "|")
_AROUND = re.compile(r"^\W+|\W+$")
# The rhyme decides between these spellings of one sound.
_SAME_ONSET = {"k": "c", "gh": "g", "ngh": "ng"}


class _Syllable(NamedTuple):
    tone: str
    onset: str
    rhyme: str


def differing_part(said: str, heard: str) -> str:
    """One of `PARTS`. `other` is for a word that is no syllable, and for two spellings of one syllable."""
    first, second = _split(said), _split(heard)
    if not first or not second or first == second:
        return "other"
    parts = [part for part, one, other in zip(_Syllable._fields, first, second, strict=True) if one != other]
    return parts[0] if len(parts) == 1 else "more"


@lru_cache(maxsize=2**14)
def _split(word: str) -> _Syllable | None:
    word = _AROUND.sub("", unicodedata.normalize("NFC", word[:20].lower()))
    if not is_syllable(word):
        return None
    marked = unicodedata.normalize("NFD", word)
    toneless = unicodedata.normalize("NFC", _TONE.sub("", marked))
    rhyme = _ONSET.sub("", toneless, count=1)
    onset = toneless.removesuffix(rhyme)
    if onset == "gi" and not rhyme.startswith(tuple("aăâeioôơuư")):
        rhyme = "i" + rhyme  # In gì and giếng, one letter serves both the onset and the rhyme.
    return _Syllable("".join(_TONE.findall(marked)), _SAME_ONSET.get(onset, onset), re.sub("^y", "i", rhyme))
