"""How likely words are and how they sound. English has the trigram model and dictionary inside pocketsphinx."""

import math
import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache
from importlib.resources import files

UNKNOWN = -18.0
"""The log probability of a word that the model lacks: a little under that of its rarest."""
START, END = "<s>", "</s>"

# Sounds that listeners confuse share a letter.
_PHONE_CLASSES = {
    "A": "AA AE AH AO AW AY EH EY IH IY OW OY UH UW",
    "C": "CH JH SH ZH",
    "F": "F V",
    "H": "HH",
    "K": "G K",
    "L": "L",
    "N": "M N NG",
    "P": "B P",
    "Q": "DH TH",
    "R": "ER R",
    "S": "S Z",
    "T": "D T",
    "W": "W",
    "Y": "Y",
}
_CLASS_OF_PHONE = {phone: name for name, phones in _PHONE_CLASSES.items() for phone in phones.split()}
_CLASS_OF_LETTER = str.maketrans("abcdefghijklmnopqrstuvwxyz", "APKTAFKHACKLNNAPKRSTAFWKAS", "'")
_SILENT_LETTERS = re.compile(r"(.)\1|e$")
_NATS_PER_UNIT = math.log(1.0001)


class English:
    def __init__(self) -> None:
        from pocketsphinx import NGramModel

        folder = files("pocketsphinx") / "model" / "en-us"
        self._model = NGramModel.readfile(str(folder / "en-us.lm.bin"))
        entries = (folder / "cmudict-en-us.dict").read_text(encoding="utf-8").splitlines()
        self._phones = dict(entry.split(" ", 1) for entry in entries)

    def is_word(self, word: str) -> bool:
        return word in self._phones

    def sound(self, word: str) -> str:
        if phones := self._phones.get(word):
            return "".join([_CLASS_OF_PHONE[phone] for phone in phones.split()])
        return _SILENT_LETTERS.sub(r"\1", word).translate(_CLASS_OF_LETTER)

    def log_probabilities(self, ngrams: Iterable[Sequence[str]]) -> list[float]:
        """Each n-gram is a word, then the words before it, nearest first."""
        return [max(units * _NATS_PER_UNIT, UNKNOWN) for units in map(self._model.prob, ngrams)]


@cache
def english() -> English:
    return English()


def bare_letters(word: str) -> str:
    """Stands in for the sound where there is no dictionary: tones and vowel marks are what is most often misheard."""
    return "".join(letter for letter in unicodedata.normalize("NFD", word) if not unicodedata.combining(letter)).upper()
