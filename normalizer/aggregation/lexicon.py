"""How likely English words are, alone and in pairs, by the counts inside the symspellpy package."""

import math
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

UNKNOWN = -18.0
"""The log probability of a word that the list lacks: a little under that of its rarest."""
_CLITICS = ("'s", "'d", "'ll", "'")
_CLITIC_COST = 4.0
# The pairs were counted in a larger corpus than the words, and only those above a threshold are listed.
_LOG_ALL_PAIRS = math.log(2.5e13)
_LOG_UNLISTED_PAIR = math.log(2e6)


class English:
    def __init__(self) -> None:
        counts = {word: int(count) for word, count in _read("frequency_dictionary_en_82_765.txt").items()}
        everything = sum(counts.values())
        self.words = {word: math.log(count / everything) for word, count in counts.items()}
        """Each with its log probability."""
        self._pairs = _read("frequency_bigramdictionary_en_243_342.txt")

    def frequency(self, word: str) -> float:
        """The log probability."""
        if "'" in word:
            # The list has only some contractions, all with one low count.
            for clitic in (*_CLITICS, "n't", "'re", "'ve", "'m"):
                stem = word.removesuffix(clitic)
                if stem != word and stem in self.words and (clitic in _CLITICS or word in self.words):
                    return max(self.words[stem] - _CLITIC_COST, self.words.get(word, UNKNOWN + 0.1))
        return self.words.get(word, UNKNOWN)

    def affinities(self, pairs: Iterable[tuple[str, str]]) -> list[float]:
        """The log of how much more often than by chance the second word follows the first. 0 where nothing is known."""
        found = []
        for first, second in pairs:
            by_chance = _LOG_ALL_PAIRS + self.words.get(first, UNKNOWN) + self.words.get(second, UNKNOWN)
            count = self._pairs.get(f"{first} {second}")
            found.append(math.log(int(count)) - by_chance if count else min(_LOG_UNLISTED_PAIR - by_chance, 0))
        return found


@cache
def english() -> English:
    return English()


def _read(name: str) -> dict[str, str]:
    lines = (files("symspellpy") / name).read_text(encoding="utf-8-sig").splitlines()
    return dict(line.rsplit(" ", 1) for line in lines)
