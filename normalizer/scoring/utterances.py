"""Single utterances in detail, and what they have in common."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from rapidfuzz.distance import Levenshtein

from normalizer.scoring.aligner import Aligner
from normalizer.scoring.alignment import Run, Step, align, steps_of
from normalizer.scoring.counts import ErrorCounts, rate
from normalizer.scoring.origins import PLAIN, kinds_of
from normalizer.scoring.search import ChosenReadings

COMMONEST = 10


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


class Details:
    """The figures that need every utterance's words. One pass gathers them, and keeps no utterance."""

    def __init__(self, aligner: Aligner) -> None:
        self._aligner = aligner
        self._character_errors = self._characters = 0
        self._errors: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
        self._kind_errors: Counter[str] = Counter()
        self._kind_words: Counter[str] = Counter()

    def add(self, utterance: Utterance, chosen: tuple[ChosenReadings, ChosenReadings] | tuple[None, None]) -> None:
        aligner = self._aligner
        words = utterance.reference_words, utterance.hypothesis_words
        reference, hypothesis = (" ".join(aligner.fold(side)) for side in words)
        self._character_errors += Levenshtein.distance(reference, hypothesis, score_hint=utterance.counts.errors)
        self._characters += len(reference)
        wrong = [run for run in utterance.runs if run.edit != "correct"]
        for edit, said_word, heard_word in steps_of(wrong, *words):
            self._errors[edit][said_word, heard_word] += 1
        kinds = (
            kinds_of(utterance.reference, words[0], aligner, chosen[0], is_reference=True),
            kinds_of(utterance.hypothesis, words[1], aligner, chosen[1], is_reference=False),
        )
        if {*kinds[0], *kinds[1]} == {PLAIN}:
            self._kind_errors[PLAIN] += utterance.counts.errors
            self._kind_words[PLAIN] += utterance.counts.errors + utterance.counts.correct
            return
        for edit, kind, other_kind in steps_of(utterance.runs, *kinds):
            kind = kind if kind not in ("", PLAIN) else other_kind or PLAIN
            self._kind_words[kind] += 1
            self._kind_errors[kind] += edit != "correct"

    @property
    def character_error_rate(self) -> float:
        return rate(self._character_errors, self._characters)

    def common_errors(self) -> dict[str, list[dict[str, Any]]]:
        return {
            f"{edit}s": [
                {"reference": reference, "hypothesis": hypothesis, "count": count}
                for (reference, hypothesis), count in _by_count(self._errors[edit].items())[:COMMONEST]
            ]
            for edit in ("substitution", "deletion", "insertion")
        }

    def errors_by_kind(self) -> dict[str, dict[str, int]]:
        return {
            kind: {"errors": errors, "aligned_words": self._kind_words[kind]}
            for kind, errors in _by_count(self._kind_errors.items())
        }


def _by_count(counts: Iterable[tuple[Any, int]]) -> list[tuple[Any, int]]:
    return sorted(counts, key=lambda entry: (-entry[1], entry[0]))


def aligned_words(
    reference: str, hypothesis: str, aligner: Aligner, chosen: tuple[ChosenReadings, ChosenReadings] | None
) -> tuple[list[str], list[str], list[Run]]:
    left, right = (
        (chosen[0].words(), chosen[1].words()) if chosen else (aligner.words(reference), aligner.words(hypothesis))
    )
    return left, right, align(aligner.fold(left), aligner.fold(right))
