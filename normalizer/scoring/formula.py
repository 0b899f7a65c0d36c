"""A task's score from sums over utterances. The sums may be numbers, or arrays with one entry per resample."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from normalizer.scoring.counts import UtteranceCounts, rate


class Formula(NamedTuple):
    """The `[metric]` table of a task profile."""

    kind: str
    score_name: str
    error_rate_name: str
    unit: str
    scale: float
    text_weight: float
    label_weight: float

    def own_score_name(self, *, labelled: bool) -> str | None:
        """None where the labels that the score needs are absent, or where it would only restate the error rate."""
        if self.label_weight:
            return self.score_name if labelled else None
        restates = (self.kind, self.scale, self.score_name) == ("pooled-error-rate", 1, "Score")
        return None if restates else self.score_name

    def columns(
        self, utterance_counts: Sequence[UtteranceCounts], labels: Sequence[tuple[str, str | None]]
    ) -> list[Sequence[float]]:
        """What each utterance adds to the sums: errors, length, accuracy, then each label's total and right."""
        errors, lengths = [counts[0] for counts in utterance_counts], [counts[2] for counts in utterance_counts]
        averaged = self.kind == "mean-accuracy"
        columns: list[Sequence[float]] = [errors, lengths]
        columns.append(list(map(accuracy, errors, lengths)) if averaged else [0] * len(utterance_counts))
        for label in sorted({truth for truth, _ in labels}):
            columns.append([truth == label for truth, _ in labels])
            columns.append([truth == label == answer for truth, answer in labels])
        return columns

    def figures(self, sums: Sequence[Any], utterances: Any) -> tuple[Any, Any, Any]:
        """The error rate, the mean recall of the labels that occur (None without labels), and the score."""
        errors, length, accuracies, *labels = sums
        error_rate = _divide(errors, length)
        text = accuracies / utterances if self.kind == "mean-accuracy" else 1 - error_rate
        if not labels:
            return error_rate, None, self.scale * text
        totals, rights = labels[::2], labels[1::2]
        recall = sum(map(_divide, rights, totals)) / sum(total > 0 for total in totals)
        return error_rate, recall, self.scale * (self.text_weight * text + self.label_weight * recall)


def accuracy(errors: int, length: int) -> float:
    return max(1 - rate(errors, length), 0)


def _divide(count: Any, total: Any) -> Any:
    return count / (total + (total == 0))
