"""One pass over the aligned utterances, which gathers their errors by kind and keeps none of them."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import zip_longest
from typing import Any

from normalizer.scoring.aligner import Aligner
from normalizer.scoring.alignment import steps_of
from normalizer.scoring.counts import ErrorCounts, rate
from normalizer.scoring.diagnosis.characters import character_errors
from normalizer.scoring.diagnosis.runaways import runaway_cause
from normalizer.scoring.diagnosis.syllables import PARTS, differing_part
from normalizer.scoring.origins import PLAIN, kinds_of
from normalizer.scoring.utterances import Utterance

COMMONEST = 10


class Details:
    def __init__(self, aligner: Aligner, utterances: Iterable[Utterance]) -> None:
        self._aligner = aligner
        self._character_errors = self._characters = 0
        self._errors: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
        self._kind_errors: Counter[str] = Counter()
        self._kind_words: Counter[str] = Counter()
        self.runaways: dict[int, tuple[str, str, ErrorCounts]] = {}
        """The name, cause and counts of each, by its index."""
        for index, utterance in enumerate(utterances):
            self._add_errors(utterance)
            self._add_kinds(utterance)
            if cause := runaway_cause(utterance):
                self.runaways[index] = utterance.name, cause, utterance.counts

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

    def substitutions_by_part(self) -> dict[str, int]:
        parts = dict.fromkeys(PARTS, 0)
        for words, count in self._errors["substitution"].items():
            parts[differing_part(*words)] += count
        return parts

    def _add_errors(self, utterance: Utterance) -> None:
        said, heard = utterance.reference_words, utterance.hypothesis_words
        reference, hypothesis = self._aligner.fold(said), self._aligner.fold(heard)
        self._character_errors += character_errors(reference, hypothesis, utterance.runs)
        self._characters += len(" ".join(reference))
        for edit, left, right in utterance.runs:
            if edit != "correct":
                counts = self._errors[edit]
                for pair in zip_longest(said[left], heard[right], fillvalue=""):
                    counts[pair] = counts.get(pair, 0) + 1

    def _add_kinds(self, utterance: Utterance) -> None:
        aligner, (left, right) = self._aligner, utterance.chosen or (None, None)
        kinds = (
            kinds_of(utterance.reference, utterance.reference_words, aligner, left, is_reference=True),
            kinds_of(utterance.hypothesis, utterance.hypothesis_words, aligner, right, is_reference=False),
        )
        if {*kinds[0], *kinds[1]} == {PLAIN}:
            self._kind_errors[PLAIN] += utterance.counts.errors
            self._kind_words[PLAIN] += utterance.counts.errors + utterance.counts.correct
            return
        for edit, kind, other_kind in steps_of(utterance.runs, *kinds):
            kind = kind if kind not in ("", PLAIN) else other_kind or PLAIN
            self._kind_words[kind] += 1
            self._kind_errors[kind] += edit != "correct"


def _by_count(counts: Iterable[tuple[Any, int]]) -> list[tuple[Any, int]]:
    return sorted(counts, key=lambda entry: (-entry[1], entry[0]))
