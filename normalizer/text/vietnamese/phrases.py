"""Rewrites of words that are already spoken form: spelled acronyms, respelled names and lower-case numerals."""

import re
from itertools import pairwise

from normalizer.text.context import Context
from normalizer.text.readings import either
from normalizer.text.scanner import CERTAIN, OPTIONAL, Phrase, Scan
from normalizer.text.spans import Rule
from normalizer.text.spelling import is_syllable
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
        # Each respelling is filed under its rarest word, with that word's offset in it.
        self._respellings: dict[str, list[tuple[str, int]]] = {}
        # A key word either may start a phrase, or may be in one only after certain other words.
        self._short_forms = {key: each for key, each in lexicon.in_phrase.items() if key not in lexicon.protected}
        self._starters = set(self._short_forms)
        previous = {letter: set(_LETTERS) for letter in _LETTERS}
        rank = {word: place for place, word in enumerate(lexicon.everyday_syllables)}
        for phrase in lexicon.respellings:
            words = phrase.split()
            rarest = max(reversed(words), key=lambda word: rank.get(word, len(rank)))
            self._respellings.setdefault(rarest, []).append((phrase, f" {phrase} ".index(f" {rarest} ")))
            if place := words.index(rarest):
                previous.setdefault(rarest, set()).add(words[place - 1])
            else:
                self._starters.add(rarest)
        self._numerals = ALSO_WORDS - lexicon.protected
        for word in self._numerals:
            previous.setdefault(word, set()).update(lexicon.cues.numeral.by_last_word)
        self._previous = {word: frozenset(words) for word, words in previous.items()}
        self.key_words = frozenset({*previous, *self._starters})
        """Every phrase holds one of these."""

    def may_hold_phrase(self, scan: Scan) -> bool:
        words = scan.reading.split(" ")
        if self.key_words.isdisjoint(words):
            return False
        if not self._starters.isdisjoint(words):
            return True
        has_run_of_letters = False
        for first, second in pairwise(words):
            if first in self._previous.get(second, ()):
                if len(first) > 1 or len(second) > 1:
                    return True
                has_run_of_letters = True
        if has_run_of_letters and self._acronyms(f" {scan.reading} "):
            return True
        return words[0] in self._previous and scan.asks(Context.follows_word, self._previous[words[0]])

    def find(self, spoken: str) -> list[Phrase]:
        # With a space in front, a match of " word" starts at the word's offset in `spoken`.
        padded = f" {spoken} "
        found = self._acronyms(padded)
        for word in self.key_words.intersection(spoken.split(" ")):
            if word in self._numerals or word in self._respellings or word in self._short_forms:
                start = -1
                while (start := padded.find(f" {word} ", start + 1)) >= 0:
                    found += self._respelled(padded, word, start) or self._cued(spoken, word, start)
        return found

    def _acronyms(self, padded: str) -> list[Phrase]:
        return [
            # `a i` may be two sounds of a foreign name, and `ai` is also a word.
            Phrase(run.start(), run.end() - 1, Rule.ACRONYM, acronym, OPTIONAL if is_syllable(acronym) else CERTAIN)
            for run in _LETTER_RUNS(padded)
            if (acronym := run[0].replace(" ", "")) in self._lexicon.acronyms
        ]

    def _respelled(self, padded: str, word: str, start: int) -> list[Phrase]:
        return [
            Phrase(at, at + len(phrase), Rule.RESPELLING, either(self._lexicon.respellings[phrase], phrase), OPTIONAL)
            for phrase, offset in self._respellings.get(word, ())
            if (at := start - offset) >= 0 and padded.startswith(f" {phrase} ", at)
        ]

    def _cued(self, spoken: str, word: str, start: int) -> list[Phrase]:
        """A numeral or a short form that stays as it is unless a cue stands next to it."""
        cues, end = self._lexicon.cues, start + len(word)
        before, after = spoken[max(start - _WINDOW, 0) : start].rstrip(), spoken[end + 1 : end + _WINDOW]
        # A transcriber writes a stutter as `kh không`.
        for meaning in () if after.startswith(word) else self._short_forms.get(word, ()):
            if any(cue.ends(before) for cue in meaning.before) or any(cue.starts(after) for cue in meaning.after):
                return [Phrase(start, end, Rule.ABBREVIATION, either(meaning.reading, word), OPTIONAL)]
        if word not in self._numerals or not cues.numeral.ends(before):
            return []
        if cues.not_numeral.starts(after) or after.partition(" ")[0] in _LETTERS:
            return []
        return [Phrase(start, end, Rule.ROMAN, say_roman(ROMANS[word], self._say, cues.ordinal.ends(before)), CERTAIN)]
