"""Lists of phrases that settle what a look-alike means."""

from collections.abc import Iterable, Iterator
from itertools import chain

from normalizer.text.spelling import spellings

LONGEST_CUE = 4
"""In words."""


class Cue:
    """Phrases that settle a look-alike, in any spelling of their syllables."""

    def __init__(self, phrases: Iterable[str]) -> None:
        self._phrases = tuple(phrases)
        self.spellings = frozenset(chain.from_iterable(map(spellings, self._phrases)))
        self.by_last_word: dict[str, tuple[str, ...]] = {}
        self.by_first_word: dict[str, tuple[str, ...]] = {}
        for spelling in self.spellings:
            first, last = spelling.partition(" ")[0], spelling.rpartition(" ")[2]
            self.by_last_word[last] = (*self.by_last_word.get(last, ()), f" {spelling}")
            self.by_first_word[first] = (*self.by_first_word.get(first, ()), f" {spelling} ")
        self.first_words = frozenset(self.by_first_word)

    def __iter__(self) -> Iterator[str]:
        return iter(self._phrases)

    def ends(self, text: str) -> bool:
        phrases = self.by_last_word.get(text.rpartition(" ")[2])
        return phrases is not None and f" {text}".endswith(phrases)

    def starts(self, text: str) -> bool:
        phrases = self.by_first_word.get(text.partition(" ")[0])
        return phrases is not None and f" {text} ".startswith(phrases)


def any_among(cues: Iterable[Cue], words: list[str], text: str) -> bool:
    """`text` is those words, with a space on each side of each."""
    for cue in cues:
        for first in cue.first_words.intersection(words):
            for phrase in cue.by_first_word[first]:
                if phrase in text:
                    return True
    return False
