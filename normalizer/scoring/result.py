"""A score. The counts are made at once, and every other figure when it is first asked for."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, reduce
from operator import add
from typing import Any, TypeAlias

from normalizer.scoring.counts import ErrorCounts, UtteranceCounts
from normalizer.scoring.diagnosis.details import Details
from normalizer.scoring.diagnosis.mentions import Mention, Mentions, keyword_figures, mention_figures
from normalizer.scoring.diagnosis.runaways import runaway_figures
from normalizer.scoring.method import Method
from normalizer.scoring.pairs import Pairs
from normalizer.scoring.search import ChosenReadings
from normalizer.scoring.utterances import Utterance, aligned_words

NO_LABEL = "(missing)"
_LONG_UTTERANCE = 1000

_Counted: TypeAlias = tuple[list[UtteranceCounts], dict[int, tuple[ChosenReadings, ChosenReadings]]]


class Score:
    """Each field of `chuan score --json` is an attribute."""

    def __init__(
        self,
        pairs: Pairs,
        method: Method,
        *,
        name: str = "",
        notes: Iterable[str] = (),
        counted: _Counted | None = None,
    ) -> None:
        self.pairs, self.method, self.name = pairs, method, name
        self.task, self.mode = method.task, method.aligner.mode
        self.utterances = len(pairs.references)
        self.missing, self.unknown = pairs.missing, pairs.unknown
        self.notes = list(notes)
        """Remarks for whoever holds both files. They may quote the reference."""
        self.utterance_counts, self._chosen = counted or method.aligner.count(pairs.references, pairs.hypotheses)
        self._long_rows: dict[int, Utterance] = {}
        self.counts = counts = ErrorCounts.of(self.utterance_counts)
        self.substitutions, self.deletions, self.insertions = counts.substitutions, counts.deletions, counts.insertions
        self.correct, self.errors, self.reference_length = counts.correct, counts.errors, counts.reference_length
        self.error_rate = counts.error_rate

    def __repr__(self) -> str:
        return f"<Score error_rate={self.error_rate:.6f} score={self.score:.6f} {self.signature}>"

    @property
    def signature(self) -> str:
        return self.method.signature(labelled=bool(self.pairs.labels))

    @property
    def score(self) -> float:
        """The task's formula. Without labels, its text part alone."""
        return float(self._totals["score"])

    @property
    def score_name(self) -> str | None:
        """None where `score` is no figure of the task's own. Reports then show the error rate alone."""
        return self.method.formula.own_score_name(labelled=bool(self.pairs.labels))

    @property
    def emotion_accuracy(self) -> float | None:
        """The mean recall of the task's labels, whatever they tell."""
        return self._totals.get("emotion_accuracy")

    @property
    def empty(self) -> int:
        return self.pairs.empty

    @property
    def sentence_error_rate(self) -> float:
        return sum(counts[0] > 0 for counts in self.utterance_counts) / self.utterances

    @property
    def character_error_rate(self) -> float:
        return self._details.character_error_rate

    @property
    def common_errors(self) -> dict[str, list[dict[str, Any]]]:
        return self._details.common_errors()

    @property
    def errors_by_kind(self) -> dict[str, dict[str, int]]:
        return self._details.errors_by_kind()

    @property
    def substitutions_by_part(self) -> dict[str, int] | None:
        return self._details.substitutions_by_part() if self.method.aligner.language == "vi" else None

    @property
    def runaways(self) -> dict[str, Any]:
        return runaway_figures(list(self._details.runaways.values()), self.counts, self.utterances)

    def runaway_cause(self, index: int) -> str | None:
        found = self._details.runaways.get(index)
        return found[1] if found else None

    @property
    def numbers(self) -> dict[str, Any]:
        """How many of the reference's numbers, dates and codes came out with the right value."""
        return mention_figures(self.number_mentions)

    @property
    def keywords(self) -> dict[str, Any] | None:
        return keyword_figures(self.keyword_mentions, self.method.keywords) if self.method.keywords else None

    @cached_property
    def number_mentions(self) -> list[Mention]:
        return list(self._mentions().of_numbers())

    @cached_property
    def keyword_mentions(self) -> list[Mention]:
        return list(self._mentions().of_keywords(self.method.keywords)) if self.method.keywords else []

    @cached_property
    def confusion_matrix(self) -> dict[str, dict[str, int]] | None:
        """`confusion_matrix[true label][submitted label]`"""
        if not self.pairs.labels:
            return None
        counts = Counter((truth, answer or NO_LABEL) for truth, answer in self.pairs.labels)
        labels = self.method.labels
        answers = dict.fromkeys([*labels, *(answer for _, answer in counts)])
        return {truth: {answer: counts[truth, answer] for answer in answers} for truth in labels}

    @cached_property
    def interval(self) -> dict[str, Any]:
        """The 95% bootstrap interval of `error_rate` and of `score`."""
        from normalizer.scoring import bootstrap  # numpy is slow to import

        method, pairs = self.method, self.pairs
        (drawn,) = bootstrap.resample([self.columns], pairs.clusters, method.formula, method.resamples, method.seed)
        return {
            "error_rate": bootstrap.interval(drawn.error_rates),
            "score": bootstrap.interval(drawn.scores),
            "resamples": method.resamples,
            "seed": method.seed,
            **({"clusters": pairs.cluster_count} if pairs.clusters else {}),
        }

    @cached_property
    def parts(self) -> dict[str, "Score"]:
        """Each group's own score."""
        members = defaultdict(list)
        for index, group in enumerate(self.pairs.groups):
            members[group].append(index)
        return {group: self._part(members[group]) for group in sorted(members)}

    @cached_property
    def groups(self) -> dict[str, dict[str, Any]] | None:
        return {group: part._totals for group, part in self.parts.items()} or None

    @cached_property
    def as_submitted(self) -> "Score":
        """The score in raw mode, which a platform that does not normalize would show."""
        if self.mode == "raw":
            return self
        return Score(self.pairs, replace(self.method, aligner=replace(self.method.aligner, mode="raw")))

    @property
    def raw(self) -> dict[str, Any] | None:
        """The totals of `as_submitted`, where they differ from these."""
        other = self.as_submitted
        return None if other._totals == self._totals else other._totals | {"signature": other.signature}

    @cached_property
    def columns(self) -> list[Sequence[float]]:
        return self.method.formula.columns(self.utterance_counts, self.pairs.labels)

    def row(self, index: int) -> Utterance:
        index = range(self.utterances)[index]
        if index in self._long_rows:
            return self._long_rows[index]
        pairs, chosen = self.pairs, self._chosen.get(index)
        texts = pairs.references[index], pairs.hypotheses[index]
        truth, answer = pairs.labels[index] if pairs.labels else (None, None)
        left, right, runs = aligned_words(*texts, self.method.aligner, chosen)
        utterance = Utterance(
            pairs.names[index] if pairs.names else str(index + 1),
            *texts,
            truth,
            answer,
            pairs.groups[index] if pairs.groups else None,
            ErrorCounts.from_totals(*self.utterance_counts[index]),
            left,
            right,
            runs,
            chosen,
        )
        if len(left) > _LONG_UTTERANCE:  # Aligning one of these again would take longer than all that is done with it.
            self._long_rows[index] = utterance
        return utterance

    def rows(self) -> Iterator[Utterance]:
        """Every utterance, in the reference's order."""
        return map(self.row, range(self.utterances))

    def figures(self) -> dict[str, Any]:
        """Totals over the whole file and nothing else: no name, word or label of the reference."""
        return self._totals | {"signature": self.signature}

    def to_json(self) -> dict[str, Any]:
        fields = {name: getattr(self, name) for name in _FURTHER_FIELDS}
        return self.figures() | {name: value for name, value in fields.items() if value is not None}

    @cached_property
    def _totals(self) -> dict[str, Any]:
        # Plain left-to-right addition gives official scorers' last digits. `sum` rounds otherwise from Python 3.12.
        sums = [reduce(add, column) for column in self.columns]
        _, recall, score = self.method.formula.figures(sums, self.utterances)
        emotion = {} if recall is None else {"emotion_accuracy": recall}
        return {**self.counts.to_json(), "utterances": self.utterances, **emotion, "score": score}

    def _part(self, indices: list[int]) -> "Score":
        counts = [self.utterance_counts[index] for index in indices]
        chosen = {place: self._chosen[index] for place, index in enumerate(indices) if index in self._chosen}
        return Score(self.pairs.only(indices), self.method, name=self.name, counted=(counts, chosen))

    def _mentions(self) -> Mentions:
        return Mentions(self.pairs.references, self.pairs.hypotheses, self.method.aligner, self.row)

    @cached_property
    def _details(self) -> Details:
        return Details(self.method.aligner, self.rows())


_FURTHER_FIELDS = (
    *("task", "mode", "raw", "interval", "sentence_error_rate", "character_error_rate", "missing", "empty", "unknown"),
    *("confusion_matrix", "groups", "errors_by_kind", "common_errors", "runaways", "substitutions_by_part"),
    *("numbers", "keywords", "score_name", "notes"),
)
