"""Prepares a pair of texts for the search. Only the hypothesis gains readings, so the reference keeps its length."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby

from normalizer.scoring.lenient.addresses import with_reference_names
from normalizer.scoring.lenient.hesitations import meant_as_words, with_optional_sounds
from normalizer.scoring.lenient.lists import Lists, number_reader
from normalizer.scoring.read_back import LONGEST_RUN
from normalizer.scoring.vocabulary import Vocabulary
from normalizer.text.engine import Normalizer
from normalizer.text.readings import Reading, chain, either

NO_SOUNDS: frozenset[str] = frozenset()


class Lenience:
    def __init__(self, normalizer: Normalizer) -> None:
        self.lists = lists = Lists(normalizer)
        self._numbers = number_reader(normalizer)
        openings = (lists.hesitation(phrase[0]) or lists.fold(phrase[0]) for phrase in lists.hesitant_phrases)
        self._placed_words = {*lists.answers, *lists.closing_particles, *openings}
        self._longest_phrase = max(map(len, lists.phrases), default=0)
        self._may_be_hesitation = lru_cache(maxsize=20_000)(lambda last: lists.hesitation(last.rpartition(" ")[2]))
        self._with_other_wordings = lru_cache(maxsize=20_000)(self._other_wordings)
        in_stretches = sorted(self._numbers.words.union(*lists.phrases))
        ending_marks = [mark.split()[-1] for mark in lists.addresses.marks]
        # Every vocabulary learns these first, so their codes are known and patterns can find them.
        self._first_words = " ".join(in_stretches + ending_marks)
        vocabulary = self.vocabulary(NO_SOUNDS)

        def any_of(words: Iterable[str]) -> str:
            return "[" + re.escape(vocabulary.encode(words)) + "\0]"

        self._stretch_codes = frozenset(vocabulary.encode(in_stretches))
        alone = (words[0] for words in lists.phrases if len(words) == 1)
        self._stretches = re.compile(f"{any_of(in_stretches)}{{2,}}|{any_of(alone)}").findall
        self._has_address = re.compile(any_of(ending_marks)).search

    def vocabulary(self, counted: frozenset[str]) -> Vocabulary:
        """One in which hesitations are silent, apart from the sounds that are `counted`."""
        lists = self.lists
        vocabulary = Vocabulary(lambda word: "" if lists.hesitation(word) not in (None, *counted) else lists.fold(word))
        vocabulary.encode(word for word in self._first_words.split() if not lists.hesitation(word))
        return vocabulary

    def depends_on_place(self, reading: Reading) -> bool:
        """Whether it has a word that is a hesitation in some places only."""
        lists = self.lists
        return any((lists.hesitation(word) or lists.fold(word)) in self._placed_words for word in reading.split())

    def settle_hesitations(
        self, reference: list[Reading], hypothesis: list[Reading]
    ) -> tuple[list[Reading], list[Reading], frozenset[str]] | None:
        """Both sides and the sounds that count in them, or nothing if all hesitations are simply silent."""
        lists = self.lists
        meant = [
            meant_as_words(side, lists) if side and self._may_be_hesitation(side[-1]) else {}
            for side in (reference, hypothesis)
        ]
        # Whether a sound was an answer is for the reference to say.
        if meant[1] and reference and all(map(lists.hesitation, " ".join(reference).split())) and not meant[0]:
            meant[1] = {place: sound for place, sound in meant[1].items() if sound not in lists.answers}
        if not (meant[0] or meant[1] or lists.hesitant_phrases):
            return None
        counted = frozenset([*meant[0].values(), *meant[1].values()])
        return (
            with_optional_sounds(reference, meant[0], counted, lists),
            with_optional_sounds(hypothesis, meant[1], counted, lists),
            counted,
        )

    def may_forgive(self, said: str, heard: str) -> bool:
        """Whether `widen` is worth its time, from the codes of both sides.

        A stretch is a run of the words that numbers and listed phrases are made of. Most stand in the reference just
        as they do in the hypothesis, and in the same order.
        """
        if said == heard:
            return False
        if stretches := self._stretches(heard):
            in_reference = iter(self._stretches(said))
            if not all(stretch in in_reference for stretch in stretches):
                return True
        return bool(self._has_address(heard) and self._has_address(said))

    def widen(self, reference: list[Reading], hypothesis: list[Reading], vocabulary: Vocabulary) -> list[Reading]:
        """The hypothesis, with the other ways to spell its names and phrases and to say its numbers."""
        if self._has_address(vocabulary.encode(hypothesis)):
            hypothesis = with_reference_names(reference, hypothesis, self.lists)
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
        numbers = self._numbers.find(words)
        parts: list[Reading] = []
        start = 0
        while start < len(words):
            others = [(fit.end, fit.reading) for fit in numbers.get(start, ()) if fit.end > start + 1]
            for end in range(start + 1, min(start + self._longest_phrase, len(words)) + 1):
                others += [(end, spelling) for spelling in self.lists.phrases.get(folded[start:end], ())]
            last = max((end for end, _ in others), default=start + 1)
            wordings = [chain(reading, *words[end:last]) if end < last else reading for end, reading in others]
            parts.append(either(" ".join(words[start:last]), *wordings))
            start = last
        return None if all(type(part) is str for part in parts) else parts


lenience_for = lru_cache(maxsize=8)(Lenience)
