"""Systems by data sets or groups, as a paper reports them."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any, Literal

from normalizer.scoring.result import Score

Figure = Literal["error-rate", "score"]


@dataclass(frozen=True)
class Cell:
    value: float
    interval: tuple[float, float] | None
    """None where there is only one utterance or cluster to draw."""
    best: bool
    """Of a column that has several systems. Equal values are all best."""
    errors: int
    reference_length: int


@dataclass(frozen=True)
class Column:
    data_set: str
    group: str | None
    """None for the whole data set."""
    utterances: int
    cells: dict[str, Cell]
    """By system. One that was not run on the data set has none."""


@dataclass(frozen=True)
class SystemTable:
    figure: Figure
    figure_name: str
    scale: float
    """Of the score. Error rates are fractions."""
    systems: list[str]
    columns: list[Column]
    resamples: int
    seed: int
    by_cluster: bool
    signature: str
    notes: list[str]

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


def tabulate(data_sets: Mapping[str, Sequence[Score]], figure: Figure) -> SystemTable:
    """A data set's scores share a reference, and have different names."""
    columns = []
    for data_set, scores in data_sets.items():
        for group in scores[0].parts:
            columns.append(_column(data_set, group, [score.parts[group] for score in scores], figure))
        columns.append(_column(data_set, None, scores, figure))
    every = [score for scores in data_sets.values() for score in scores]
    method = every[0].method
    return SystemTable(
        figure,
        method.formula.score_name if figure == "score" else method.formula.error_rate_name,
        method.formula.scale,
        list(dict.fromkeys(score.name for score in every)),
        columns,
        method.resamples,
        method.seed,
        bool(every[0].pairs.clusters),
        " ".join(dict.fromkeys(score.signature for score in every)),
        list(dict.fromkeys(note for score in every for note in score.notes)),
    )


def _column(data_set: str, group: str | None, scores: Sequence[Score], figure: Figure) -> Column:
    field = figure.replace("-", "_")
    values = [getattr(score, field) for score in scores]
    best = max(values) if figure == "score" else min(values)
    can_vary = scores[0].pairs.independent > 1
    cells = {
        score.name: Cell(
            value,
            score.interval[field] if can_vary else None,
            value == best and len(scores) > 1,
            score.errors,
            score.reference_length,
        )
        for score, value in zip(scores, values, strict=True)
    }
    return Column(data_set, group, scores[0].utterances, cells)
