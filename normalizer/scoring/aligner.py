"""From two transcripts to the two rows of words that are compared, as each mode has it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import countOf

from normalizer.errors import ChuanError
from normalizer.scoring.alternatives import parse_alternatives, reading_of
from normalizer.scoring.counts import UtteranceCounts, count_edits
from normalizer.scoring.search import ChosenReadings, closest_readings
from normalizer.text.engine import Normalizer, shared_normalizer
from normalizer.text.readings import Reading
from normalizer.text.settings import Language, TextSettings
from normalizer.text.spelling import SAME_SYLLABLE, fold_spelling

_MOST_FOLDED = 100_000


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

    @cached_property
    def same(self) -> Mapping[str, str]:
        return SAME_SYLLABLE if self.mode != "raw" and self.language == "vi" else {}

    def fold(self, words: list[str]) -> list[str]:
        return fold_spelling(words) if self.same else words

    def words(self, text: str) -> list[str]:
        """The words of a text under its default readings."""
        return (text if self.mode == "raw" else self.normalizer(text)).split()

    def readings(self, text: str) -> list[Reading]:
        return self.normalizer.readings(text) if self.mode == "any-reading" else self.words(text)

    def count(
        self, references: Sequence[str], hypotheses: Sequence[str]
    ) -> tuple[list[UtteranceCounts], dict[int, tuple[ChosenReadings, ChosenReadings]]]:
        """Each utterance's counts and, by index, what was said where there was a choice."""
        if self.mode == "raw" and not self.alternatives:
            return list(map(count_edits, map(str.split, references), map(str.split, hypotheses))), {}
        compared = _FoldedWords(self).of
        by_mode = self.normalizer.readings if self.mode == "any-reading" else self.normalizer.defaults
        read = self.readings if self.alternatives else by_mode
        read_reference = self._read_alternatives if self.alternatives else read
        may_choose = self.mode == "any-reading" or self.alternatives
        utterance_counts: list[UtteranceCounts] = []
        chosen = {}
        for reference, hypothesis in zip(map(read_reference, references), map(read, hypotheses), strict=True):
            counts = count_edits(compared(reference), compared(hypothesis))
            if may_choose and (self.alternatives or (counts[0] and _has_choices(reference + hypothesis))):
                try:
                    left, right = closest_readings(reference, hypothesis, self.same)
                except ChuanError as error:
                    remedy = "split it, or score in normalized mode"
                    raise ChuanError(
                        f"utterance {len(utterance_counts) + 1:,} of the test set: {error}; {remedy}"
                    ) from None
                chosen[len(utterance_counts)] = left, right
                counts = count_edits(compared(left.wordings), compared(right.wordings))
            utterance_counts.append(counts)
        return utterance_counts, chosen

    def _read_alternatives(self, text: str) -> list[Reading]:
        return [reading_of(parse_alternatives(text), self.readings)]


class _FoldedWords(dict[Reading, str]):
    """Nearly every reading is one word, which one look-up then folds. Any other gives an empty string."""

    def __init__(self, aligner: Aligner) -> None:
        self._fold = aligner.fold

    def __missing__(self, reading: Reading) -> str:
        words = self._fold(reading.split())
        word = words[0] if len(words) == 1 else ""
        if len(self) < _MOST_FOLDED:
            self[reading] = word
        return word

    def of(self, readings: list[Reading]) -> list[str]:
        words = list(map(self.__getitem__, readings))
        return words if all(words) else self._fold(" ".join(readings).split())


def _has_choices(readings: list[Reading]) -> bool:
    return countOf(map(type, readings), str) < len(readings)
