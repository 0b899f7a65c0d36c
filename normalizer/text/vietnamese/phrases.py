"""Rewrites of words that are already spoken form: spelled acronyms, respelled names and lower-case numerals."""

import re
from itertools import pairwise

from normalizer.text.context import Context
from normalizer.text.readings import either
from normalizer.text.scanner import CERTAIN, OPTIONAL, Phrase, Scan
from normalizer.text.spans import Rule
from normalizer.text.vietnamese.lexicon import Lexicon
from normalizer.text.vietnamese.numerals import Numerals
from normalizer.text.vietnamese.romans import ALSO_WORDS, ROMANS, say_roman

_LETTERS = frozenset("abcdđefghijklmnopqrstuvwxyz")
_LETTER_RUNS = re.compile(r" [a-zđ](?: [a-zđ])+(?= )").finditer
_WINDOW = 40


class PhraseFinder:
    def __init__(self, lexicon: Lexicon, say: Numerals) -> None:
        self._lexicon = lexicon
        self._say = say
        self._respellings: dict[str, list[str]] = {}
        for phrase in sorted(lexicon.respellings, key=len, reverse=True):
            self._respellings.setdefault(phrase.rpartition(" ")[2], []).append(phrase)
        self._whole_words = frozenset({*self._respellings, *ALSO_WORDS} - lexicon.protected)
        previous = {word: [phrase.split()[-2] for phrase in phrases] for word, phrases in self._respellings.items()}
        previous |= {letter: list(_LETTERS) for letter in _LETTERS}
        for word in ALSO_WORDS:
            previous[word] = [*previous.get(word, ()), *lexicon.cues.numeral.last_words]
        self._previous = {word: frozenset(words) for word, words in previous.items()}
        self.last_words = self._previous.keys()

    def may_end_phrase(self, scan: Scan) -> bool:
        """Whether the chunk holds the last two words of some phrase, or the last one after the word before it."""
        words = scan.reading.split(" ")
        if self.last_words.isdisjoint(words):
            return False
        if any(first in self._previous.get(second, ()) for first, second in pairwise(words)):
            return True
        return words[0] in self._previous and scan.asks(Context.follows_word, self._previous[words[0]])

    def find(self, spoken: str) -> list[Phrase]:
        # With a space in front, a match of " word" starts at the word's offset in `spoken`.
        padded = f" {spoken} "
        found = [
            Phrase(run.start(), run.end() - 1, Rule.ACRONYM, acronym, CERTAIN)
            for run in _LETTER_RUNS(padded)
            if (acronym := run[0].replace(" ", "")) in self._lexicon.acronyms
        ]
        for word in self._whole_words.intersection(spoken.split(" ")):
            start = -1
            while (start := padded.find(f" {word} ", start + 1)) >= 0:
                read = self._numeral if word in ALSO_WORDS else self._respelling
                if phrase := read(spoken, start, start + len(word)):
                    found.append(phrase)
        return found

    def _respelling(self, spoken: str, start: int, end: int) -> Phrase | None:
        said = " " + spoken[max(start - _WINDOW, 0) : end]
        for phrase in self._respellings[spoken[start:end]]:
            if said.endswith(f" {phrase}"):
                name = either(self._lexicon.respellings[phrase], phrase)
                return Phrase(end - len(phrase), end, Rule.RESPELLING, name, OPTIONAL)
        return None

    def _numeral(self, spoken: str, start: int, end: int) -> Phrase | None:
        cues = self._lexicon.cues
        before, after = spoken[max(start - _WINDOW, 0) : start].rstrip(), spoken[end + 1 : end + _WINDOW]
        if not cues.numeral.ends(before) or cues.not_numeral.starts(after) or after.partition(" ")[0] in _LETTERS:
            return None
        reading = say_roman(ROMANS[spoken[start:end]], self._say, cues.ordinal.ends(before))
        return Phrase(start, end, Rule.ROMAN, reading, CERTAIN)
