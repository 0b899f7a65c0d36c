"""From two transcripts to the two rows of words that are compared, as each mode has it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from operator import countOf
from typing import TypeAlias

from normalizer.errors import ChuanError
from normalizer.messages import tr
from normalizer.scoring.alternatives import parse_alternatives, reading_of
from normalizer.scoring.counts import UtteranceCounts, count_edits
from normalizer.scoring.lenient.lenience import NO_SOUNDS, Lenience, lenience_for
from normalizer.scoring.search import ChosenReadings, closest_readings
from normalizer.scoring.vocabulary import Vocabulary
from normalizer.text.engine import Normalizer, shared_normalizer
from normalizer.text.readings import Reading
from normalizer.text.settings import Language, TextSettings
from normalizer.text.spelling import standard_spelling

_MOST_WORDS = 300_000
_Chosen: TypeAlias = tuple[ChosenReadings, ChosenReadings]


@dataclass(frozen=True)
class Aligner:
    mode: str
    language: Language
    settings: TextSettings | None = None
    alternatives: bool = False
    """Whether braces in a reference hold alternatives."""

    @cached_property
    def normalizer(self) -> Normalizer:
        """Raw counts need none, so the rules are loaded on first use."""
        return shared_normalizer(self.settings, self.language)

    @property
    def lists_digest(self) -> str:
        """Changes with whatever lenient mode forgives. Empty in the other modes."""
        return self._lenience.lists.digest if self._lenience else ""

    def fold(self, words: list[str]) -> list[str]:
        """Each word in the spelling that stands for all of its own."""
        return words if self.mode == "raw" else list(map(self._spelling, words))

    def words(self, text: str) -> list[str]:
        """The words of a text that count, under its default readings."""
        words = (text if self.mode == "raw" else self.normalizer(text)).split()
        if lenience := self._lenience:
            return [word for word in words if not lenience.lists.hesitation(word)]
        return words

    def readings(self, text: str) -> list[Reading]:
        return self.normalizer.readings(text) if self._chooses else self.words(text)

    def count(
        self, references: Sequence[str], hypotheses: Sequence[str]
    ) -> tuple[list[UtteranceCounts], dict[int, _Chosen]]:
        """Each utterance's counts and, by index, its wordings wherever they are not those of `words`."""
        if self.mode == "raw" and not self.alternatives:
            return list(map(count_edits, map(str.split, references), map(str.split, hypotheses))), {}
        lenience, searches = self._lenience, self._chooses or self.alternatives
        vocabularies = cache(lenience.vocabulary if lenience else lambda _: Vocabulary(self._spelling))
        vocabulary = vocabularies(NO_SOUNDS)
        read = self.readings if self.alternatives else self.normalizer.readings
        read_reference = self._read_alternatives if self.alternatives else read
        counts: list[UtteranceCounts] = []
        chosen = {}
        for reference, hypothesis in zip(map(read_reference, references), map(read, hypotheses), strict=True):
            if len(vocabulary) > _MOST_WORDS:
                vocabularies.cache_clear()
                vocabulary = vocabularies(NO_SOUNDS)
            if not searches:
                counts.append(count_edits(vocabulary.encode(reference), vocabulary.encode(hypothesis)))
                continue
            try:
                utterance_counts, wordings = self._search(reference, hypothesis, vocabularies)
            except ChuanError as error:
                raise ChuanError(
                    tr(
                        "utterance {number:,} of the test set: {cause}; split it, or score in normalized mode",
                        number=len(counts) + 1,
                        cause=error,
                    )
                ) from None
            if wordings:
                chosen[len(counts)] = wordings
            counts.append(utterance_counts)
        return counts, chosen

    def _search(
        self, reference: list[Reading], hypothesis: list[Reading], vocabularies: Callable[[frozenset[str]], Vocabulary]
    ) -> tuple[UtteranceCounts, _Chosen | None]:
        lenience = self._lenience
        settled = lenience.settle_hesitations(reference, hypothesis) if lenience else None
        reference, hypothesis, counted = settled or (reference, hypothesis, NO_SOUNDS)
        vocabulary = vocabularies(counted)
        said, heard = vocabulary.encode(reference), vocabulary.encode(hypothesis)
        chosen = None
        if said != heard:
            hypothesis = lenience.widen(reference, hypothesis, vocabulary) if lenience else hypothesis
            if _has_choices(reference + hypothesis):
                chosen = closest_readings(reference, hypothesis, vocabulary)
        if chosen:
            said, heard = (vocabulary.encode(side.wordings) for side in chosen)
        elif settled or self.alternatives:
            chosen = ChosenReadings.by_default(reference, vocabulary), ChosenReadings.by_default(hypothesis, vocabulary)
        return count_edits(said, heard), chosen

    @cached_property
    def _chooses(self) -> bool:
        return self.mode in ("any-reading", "lenient")

    @cached_property
    def _lenience(self) -> Lenience | None:
        return lenience_for(self.normalizer) if self.mode == "lenient" else None

    @property
    def _spelling(self) -> Callable[[str], str]:
        if self._lenience:
            return self._lenience.lists.fold
        return str if self.mode == "raw" else standard_spelling(self.language)

    def _read_alternatives(self, text: str) -> list[Reading]:
        return [
            reading
            for segment in parse_alternatives(text)
            for reading in (
                self.readings(segment) if isinstance(segment, str) else [reading_of([segment], self.readings)]
            )
        ]

    def __reduce__(self) -> tuple[type["Aligner"], tuple[object, ...]]:
        """The rules are loaded again rather than pickled."""
        return Aligner, (self.mode, self.language, self.settings, self.alternatives)


def _has_choices(readings: list[Reading]) -> bool:
    return countOf(map(type, readings), str) < len(readings)
