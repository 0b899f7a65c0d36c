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
from normalizer.scoring.vocabulary import TokenCodes, Vocabulary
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
        return self.lenience.lists.digest if self.lenience else ""

    def fold(self, words: list[str]) -> list[str]:
        """Each word in the spelling that stands for all of its own."""
        return words if self.mode == "raw" else list(map(self.spelling, words))

    def words(self, text: str) -> list[str]:
        """The words of a text that count, under its default readings."""
        words = (text if self.mode == "raw" else self.normalizer(text)).split()
        if lenience := self.lenience:
            return [word for word in words if not lenience.lists.hesitation(word)]
        return words

    def readings(self, text: str) -> list[Reading]:
        return self.normalizer.readings(text) if self.chooses else self.words(text)

    def count(
        self, references: Sequence[str], hypotheses: Sequence[str]
    ) -> tuple[list[UtteranceCounts], dict[int, _Chosen]]:
        """Each utterance's counts and, by index, its wordings wherever they are not those of `words`."""
        if self.mode == "raw" and not self.alternatives:
            return list(map(count_edits, map(str.split, references), map(str.split, hypotheses))), {}
        encoder = _Encoder(self)
        counts: list[UtteranceCounts] = []
        chosen = {}
        for reference, hypothesis in zip(references, hypotheses, strict=True):
            if len(encoder.vocabulary) > _MOST_WORDS:
                encoder = _Encoder(self)
            try:
                said, heard, wordings = encoder.encode(reference, hypothesis)
            except ChuanError as error:
                raise ChuanError(
                    tr("utterance {number:,} of the test set: {cause}", number=len(counts) + 1, cause=error)
                ) from None
            if wordings:
                chosen[len(counts)] = wordings
            counts.append(count_edits(said, heard))
        return counts, chosen

    @cached_property
    def chooses(self) -> bool:
        return self.mode in ("any-reading", "lenient")

    @cached_property
    def lenience(self) -> Lenience | None:
        return lenience_for(self.normalizer) if self.mode == "lenient" else None

    @property
    def spelling(self) -> Callable[[str], str]:
        if self.lenience:
            return self.lenience.lists.fold
        return str if self.mode == "raw" else standard_spelling(self.language)

    def __reduce__(self) -> tuple[type["Aligner"], tuple[object, ...]]:
        """The rules are loaded again rather than pickled."""
        return Aligner, (self.mode, self.language, self.settings, self.alternatives)


class _Encoder:
    """Turns the pairs of one test set into the codes that are compared."""

    def __init__(self, aligner: Aligner) -> None:
        self._aligner, self._lenience = aligner, aligner.lenience
        self._vocabularies = cache(self._lenience.vocabulary if self._lenience else self._plain_vocabulary)
        self.vocabulary = self._vocabularies(NO_SOUNDS)
        self._encode_plain = TokenCodes(self.vocabulary, self._read_alone).encode

    def encode(self, reference: str, hypothesis: str) -> tuple[str, str, _Chosen | None]:
        aligner, lenience = self._aligner, self._lenience
        if aligner.alternatives:
            return self._search(self._read_alternatives(reference), aligner.readings(hypothesis))
        said = self._encode_plain(reference)
        heard = said if hypothesis == reference else self._encode_plain(hypothesis)
        if said is not None and heard is not None and not (lenience and lenience.may_forgive(said, heard)):
            return said, heard, None
        read = aligner.normalizer.readings
        if aligner.chooses:
            return self._search(read(reference), read(hypothesis))
        return said or self.vocabulary.encode(read(reference)), heard or self.vocabulary.encode(read(hypothesis)), None

    def _search(self, reference: list[Reading], hypothesis: list[Reading]) -> tuple[str, str, _Chosen | None]:
        lenience = self._lenience
        settled = lenience.settle_hesitations(reference, hypothesis) if lenience else None
        reference, hypothesis, counted = settled or (reference, hypothesis, NO_SOUNDS)
        vocabulary = self._vocabularies(counted)
        said, heard = vocabulary.encode(reference), vocabulary.encode(hypothesis)
        if lenience and lenience.may_forgive(said, heard):
            hypothesis = lenience.widen(reference, hypothesis, vocabulary)
        has_choices = said != heard and countOf(map(type, reference + hypothesis), str) < len(reference + hypothesis)
        if has_choices and (chosen := closest_readings(reference, hypothesis, vocabulary)):
            return vocabulary.encode(chosen[0].wordings), vocabulary.encode(chosen[1].wordings), chosen
        if settled or self._aligner.alternatives:
            left, right = (ChosenReadings.by_default(side, vocabulary) for side in (reference, hypothesis))
            return said, heard, (left, right)
        return said, heard, None

    def _plain_vocabulary(self, counted: frozenset[str]) -> Vocabulary:
        return Vocabulary(self._aligner.spelling)

    def _read_alone(self, token: str) -> Reading | None:
        reading = self._aligner.normalizer.read_token(token)
        if reading is None or (self._aligner.chooses and type(reading) is not str):
            return None
        return None if self._lenience and self._lenience.depends_on_place(reading) else reading

    def _read_alternatives(self, text: str) -> list[Reading]:
        read = self._aligner.readings
        readings: list[Reading] = []
        for segment in parse_alternatives(text):
            readings += read(segment) if isinstance(segment, str) else [reading_of([segment], read)]
        return readings
