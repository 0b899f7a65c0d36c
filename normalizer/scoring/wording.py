"""From two transcripts to the two rows of words that are compared, as each mode has it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from normalizer.scoring.alternatives import parse_alternatives, reading_of
from normalizer.scoring.counts import Tally, tally
from normalizer.scoring.lattice import split_readings
from normalizer.scoring.search import closest_wordings
from normalizer.text.engine import Normalizer
from normalizer.text.readings import Reading
from normalizer.text.settings import Language
from normalizer.text.spelling import SAME_SYLLABLE


class Said(NamedTuple):
    """One side of an utterance for which readings were chosen: its pieces, and the wording that each one took."""

    pieces: list[Reading]
    wordings: list[str]

    def words(self) -> list[str]:
        return " ".join(self.wordings).split()


@dataclass(frozen=True)
class Wording:
    mode: str
    language: Language
    given_normalizer: Normalizer | None = None
    alternatives: bool = False
    """Whether braces in a reference hold alternatives."""

    @cached_property
    def normalizer(self) -> Normalizer:
        """Raw counts need none, so the rules are loaded on first use."""
        return self.given_normalizer or Normalizer(language=self.language)

    @cached_property
    def same(self) -> Mapping[str, str]:
        return SAME_SYLLABLE if self.mode != "raw" and self.language == "vi" else {}

    def fold(self, words: list[str]) -> list[str]:
        return list(map(self.same.get, words, words)) if self.same else words

    def words(self, text: str) -> list[str]:
        """The words of a text under its default readings."""
        return (text if self.mode == "raw" else self.normalizer(text)).split()

    def readings(self, text: str) -> list[Reading]:
        return self.normalizer.readings(text) if self.mode == "any-reading" else self.words(text)

    def tallies(
        self, references: Sequence[str], hypotheses: Sequence[str]
    ) -> tuple[list[Tally], dict[int, tuple[Said, Said]]]:
        """Each utterance's counts and, by index, what was said where there was a choice."""
        if self.mode != "any-reading" and not self.alternatives:
            return list(map(tally, self._folded_words(references), self._folded_words(hypotheses))), {}
        tallies, chosen = [], {}
        for index, texts in enumerate(zip(references, hypotheses, strict=True)):
            reference, hypothesis = self._reference_readings(texts[0]), self.readings(texts[1])
            if not _PLAIN.issuperset(map(type, reference + hypothesis)):
                pieces = split_readings(reference), split_readings(hypothesis)
                reference, hypothesis = closest_wordings(*pieces, self.same)
                chosen[index] = Said(pieces[0], reference), Said(pieces[1], hypothesis)
            tallies.append(tally(self.fold(" ".join(reference).split()), self.fold(" ".join(hypothesis).split())))
        return tallies, chosen

    def _folded_words(self, texts: Sequence[str]) -> Iterator[list[str]]:
        words = map(str.split, texts if self.mode == "raw" else map(self.normalizer, texts))
        return map(self.fold, words) if self.same else words

    def _reference_readings(self, text: str) -> list[Reading]:
        return [reading_of(parse_alternatives(text), self.readings)] if self.alternatives else self.readings(text)


_PLAIN = frozenset([str])
