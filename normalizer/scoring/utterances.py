"""A single utterance in detail."""

from dataclasses import dataclass
from typing import Any

from normalizer.scoring.aligner import Aligner
from normalizer.scoring.alignment import Run, Step, align, steps_of
from normalizer.scoring.counts import ErrorCounts
from normalizer.scoring.search import ChosenReadings


@dataclass(frozen=True, slots=True)
class Utterance:
    name: str
    reference: str
    hypothesis: str
    reference_label: str | None
    hypothesis_label: str | None
    group: str | None
    counts: ErrorCounts
    reference_words: list[str]
    """As compared: normalized unless the mode is raw, in the readings that were chosen."""
    hypothesis_words: list[str]
    runs: list[Run]
    chosen: tuple[ChosenReadings, ChosenReadings] | None
    """Where the mode had readings to choose from."""

    @property
    def alignment(self) -> list[Step]:
        return steps_of(self.runs, self.reference_words, self.hypothesis_words)

    def to_json(self) -> dict[str, Any]:
        optional = {
            "reference_label": self.reference_label,
            "hypothesis_label": self.hypothesis_label,
            "group": self.group,
        }
        return {
            "name": self.name,
            **self.counts.to_json(),
            **{key: value for key, value in optional.items() if value is not None},
            "reference": " ".join(self.reference_words),
            "hypothesis": " ".join(self.hypothesis_words),
        }


def aligned_words(
    reference: str, hypothesis: str, aligner: Aligner, chosen: tuple[ChosenReadings, ChosenReadings] | None
) -> tuple[list[str], list[str], list[Run]]:
    left, right = (
        (chosen[0].words(), chosen[1].words()) if chosen else (aligner.words(reference), aligner.words(hypothesis))
    )
    return left, right, align(aligner.fold(left), aligner.fold(right))
