"""Error counts, which add up."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import TypeAlias

from rapidfuzz.distance import Editops
from rapidfuzz.distance.Levenshtein import editops

UtteranceCounts: TypeAlias = tuple[int, int, int, int]
"""One utterance: errors, correct words, reference length, hypothesis length. A bare tuple, as there are millions."""
LONG_TEXT = 20_000
COUNT_FIELDS = ("error_rate", "errors", "substitutions", "deletions", "insertions", "correct", "reference_length")


@dataclass(frozen=True, slots=True)
class ErrorCounts:
    substitutions: int = 0
    deletions: int = 0
    insertions: int = 0
    correct: int = 0

    def __post_init__(self) -> None:
        if min(self.substitutions, self.deletions, self.insertions, self.correct) < 0:
            raise ValueError(f"a count is negative: {self}")

    @classmethod
    def of(cls, utterance_counts: Iterable[UtteranceCounts]) -> "ErrorCounts":
        flat = list(chain.from_iterable(utterance_counts))
        return cls.from_totals(*(sum(flat[place::4]) for place in range(4)))

    @classmethod
    def from_totals(cls, errors: int, correct: int, reference_length: int, hypothesis_length: int) -> "ErrorCounts":
        insertions = errors - (reference_length - correct)
        deletions = errors - (hypothesis_length - correct)
        return cls(errors - insertions - deletions, deletions, insertions, correct)

    def __add__(self, other: "ErrorCounts") -> "ErrorCounts":
        return ErrorCounts(
            self.substitutions + other.substitutions,
            self.deletions + other.deletions,
            self.insertions + other.insertions,
            self.correct + other.correct,
        )

    @property
    def errors(self) -> int:
        return self.substitutions + self.deletions + self.insertions

    @property
    def reference_length(self) -> int:
        return self.substitutions + self.deletions + self.correct

    @property
    def error_rate(self) -> float:
        return rate(self.errors, self.reference_length)

    def to_json(self) -> dict[str, float]:
        return {name: getattr(self, name) for name in COUNT_FIELDS}


def rate(errors: int, length: int) -> float:
    """Against an empty reference each insertion counts as a whole error, as in jiwer."""
    return errors / (length or 1)


def long_editops(reference: Sequence[str], hypothesis: Sequence[str]) -> Editops:
    """Several times as fast: RapidFuzz looks up small numbers directly, and keeps to a band if it has a hint."""
    ranks = {word: rank for rank, (word, _) in enumerate(Counter(chain(reference, hypothesis)).most_common())}
    left, right = ([ranks[word] for word in words] for words in (reference, hypothesis))
    return editops(left, right, score_hint=len(reference) // 3)


def count_edits(reference: Sequence[str], hypothesis: Sequence[str]) -> UtteranceCounts:
    length, other_length = len(reference), len(hypothesis)
    edits = editops(reference, hypothesis) if length < LONG_TEXT else long_editops(reference, hypothesis)
    errors = len(edits)
    correct = (length if length > other_length else other_length) - errors
    # That is exact unless there are both deletions and insertions, which takes two errors more than the lengths do.
    if correct < length - 1 and correct < other_length - 1:
        # Replaying the edits on two kinds of mark counts the words that were kept, with no loop in Python.
        correct = edits.apply("k" * length, "-" * other_length).count("k")
    return errors, correct, length, other_length
