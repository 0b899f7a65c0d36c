"""Gives the hypothesis the other wordings that are forgiven. The reference gains none, so it keeps its length."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby

from normalizer.scoring.lenient.addresses import with_reference_names
from normalizer.scoring.lenient.lists import Lists, number_reader
from normalizer.scoring.lenient.spacing import SpacingVocabulary, with_reference_spacing
from normalizer.scoring.read_back import LONGEST_RUN
from normalizer.scoring.vocabulary import Vocabulary
from normalizer.text.engine import Normalizer
from normalizer.text.readings import Reading, chain, either

NO_SOUNDS: frozenset[str] = frozenset()


class Widener:
    def __init__(self, normalizer: Normalizer) -> None:
        self.lists = lists = Lists(normalizer)
        self._language = normalizer.language
        self._numbers = number_reader(normalizer)
        self._longest_phrase = max(map(len, lists.phrases), default=0)
        self._with_other_wordings = lru_cache(maxsize=20_000)(self._other_wordings)
        in_stretches = sorted(self._numbers.words.union(*lists.phrases))
        ending_marks = [mark.split()[-1] for mark in lists.addresses.marks]
        # Every vocabulary learns these first, so their codes are known and patterns can find them.
        self._first_words = " ".join(in_stretches + ending_marks)
        vocabulary = self.vocabulary(NO_SOUNDS)

        def any_of(words: Iterable[str]) -> str:
            # No word has the code 0, which only keeps the brackets from being empty.
            return "[" + re.escape(vocabulary.encode(words)) + "\0]"

        self._stretch_codes = frozenset(vocabulary.encode(in_stretches))
        alone = (words[0] for words in lists.phrases if len(words) == 1)
        self._stretches = re.compile(f"{any_of(in_stretches)}{{2,}}|{any_of(alone)}").findall
        self._has_address = re.compile(any_of(ending_marks)).search

    def vocabulary(self, counted: frozenset[str]) -> SpacingVocabulary:
        """One in which hesitations are silent, apart from the sounds that are `counted`."""
        lists, silent = self.lists, self.lists.hesitations - counted
        vocabulary = SpacingVocabulary(
            lambda word: "" if lists.hesitation(word) in silent else lists.fold(word),
            has_syllables=self._language == "vi",
        )
        vocabulary.encode(word for word in self._first_words.split() if not lists.hesitation(word))
        return vocabulary

    def may_help(self, said: str, heard: str, vocabulary: SpacingVocabulary) -> bool:
        """From the codes of both sides. Most pairs have nothing to widen, and are spared the work."""
        return said != heard and (
            self._stretches_differ(said, heard)
            or vocabulary.differ_in_spacing(said, heard)
            or self._have_addresses(said, heard)
        )

    def widen(
        self, reference: list[Reading], hypothesis: list[Reading], said: str, heard: str, vocabulary: SpacingVocabulary
    ) -> list[Reading]:
        """The hypothesis, with the other ways to spell its names and phrases and to say its numbers.

        `said` and `heard` are the codes of the two. The defaults stay as they are, and so do the codes.
        """
        if said == heard:
            return hypothesis
        if self._have_addresses(said, heard):
            hypothesis = with_reference_names(reference, hypothesis, self.lists)
        if vocabulary.differ_in_spacing(said, heard):
            hypothesis = with_reference_spacing(reference, hypothesis)
        return self._widen_stretches(hypothesis, vocabulary) if self._stretches_differ(said, heard) else hypothesis

    def _have_addresses(self, said: str, heard: str) -> bool:
        return bool(self._has_address(heard) and self._has_address(said))

    def _stretches_differ(self, said: str, heard: str) -> bool:
        """A stretch is a run of the words that numbers and listed phrases are made of.

        Where the reference has all of the hypothesis's, in the same order, they need no other wording.
        """
        if not (stretches := self._stretches(heard)):
            return False
        in_reference = iter(self._stretches(said))
        return not all(stretch in in_reference for stretch in stretches)

    def _widen_stretches(self, hypothesis: list[Reading], vocabulary: Vocabulary) -> list[Reading]:
        audible = [reading for reading in hypothesis if vocabulary[reading] or type(reading) is not str]
        codes = self._stretch_codes
        widened: list[Reading] = []
        for is_stretch, group in groupby(audible, lambda reading: not codes.isdisjoint(vocabulary[reading])):
            readings = list(group)
            widened += self._widen_stretch(readings) if is_stretch else readings
        return widened

    def _widen_stretch(self, readings: list[Reading]) -> list[Reading]:
        is_spoken = all(type(reading) is str for reading in readings)
        # One written form has all its readings already.
        if (is_spoken or len(readings) > 1) and (parts := self._with_other_wordings(" ".join(readings))):
            return parts if is_spoken else [either(chain(*readings), chain(*parts))]
        return readings

    def _other_wordings(self, stretch: str) -> list[Reading] | None:
        words = tuple(stretch.split())
        if len(words) > LONGEST_RUN:
            return None
        folded = tuple(map(self.lists.fold, words))
        numbers = dict(self._numbers.find(words))
        parts: list[Reading] = []
        start = 0
        while start < len(words):
            others = [(start + fit.length, fit.reading) for fit in numbers.get(start, ()) if fit.length > 1]
            for end in range(start + 1, min(start + self._longest_phrase, len(words)) + 1):
                others += [(end, spelling) for spelling in self.lists.phrases.get(folded[start:end], ())]
            last = max((end for end, _ in others), default=start + 1)
            wordings = [chain(reading, *words[end:last]) if end < last else reading for end, reading in others]
            parts.append(either(" ".join(words[start:last]), *wordings))
            start = last
        return None if all(type(part) is str for part in parts) else parts


widener_for = lru_cache(maxsize=8)(Widener)
