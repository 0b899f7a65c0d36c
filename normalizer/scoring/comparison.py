"""Several scores on one reference, ranked, with paired-bootstrap significance."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import combinations
from typing import Any

from normalizer.scoring.result import Score

SIGNIFICANCE = 0.05


@dataclass(frozen=True)
class Ranked:
    rank: int
    """Equal scores share a rank."""
    name: str
    result: Score
    score_interval: tuple[float, float]
    error_rate_interval: tuple[float, float]

    def to_json(self) -> dict[str, Any]:
        interval = {"error_rate": self.error_rate_interval, "score": self.score_interval}
        groups = {"groups": self.result.groups} if self.result.groups else {}
        return {"rank": self.rank, "name": self.name, **self.result.figures(), "interval": interval, **groups}


@dataclass(frozen=True)
class Difference:
    """The better system's figure less the worse one's. The p-values are two-sided."""

    better: str
    worse: str
    score_difference: float
    score_interval: tuple[float, float]
    p_value: float
    corrected_p_value: float
    """For the number of pairs."""
    error_rate_difference: float
    error_rate_interval: tuple[float, float]
    error_rate_p_value: float
    error_rate_corrected_p_value: float
    significant: bool
    """By the corrected p-value."""


@dataclass(frozen=True)
class Comparison:
    ranking: list[Ranked]
    pairs: list[Difference]
    resamples: int
    seed: int
    clusters: int | None
    """How many speakers or conversations the draws are from, where they are not of single utterances."""
    signature: str
    notes: list[str]

    def to_json(self) -> dict[str, Any]:
        ranking = [ranked.to_json() for ranked in self.ranking]
        return vars(self) | {"ranking": ranking, "pairs": list(map(asdict, self.pairs))}


def compare_scores(scores: Sequence[Score]) -> Comparison:
    from normalizer.scoring import bootstrap  # numpy is slow to import

    scores = sorted(scores, key=_merit, reverse=True)
    best, method = scores[0], scores[0].method
    columns = [score.columns for score in scores]
    drawn = bootstrap.resample(columns, best.pairs.clusters, method.formula, method.resamples, method.seed)
    ranking = [
        Ranked(
            1 + sum(_merit(other) > _merit(score) for other in scores),
            score.name,
            score,
            bootstrap.interval(draws.scores),
            bootstrap.interval(draws.error_rates),
        )
        for score, draws in zip(scores, drawn, strict=True)
    ]
    units = best.pairs.independent
    by_score = _test_pairs([score.score for score in scores], [draws.scores for draws in drawn], units)
    by_rate = _test_pairs([score.error_rate for score in scores], [draws.error_rates for draws in drawn], units)
    pairs = []
    for (better, worse), of_score, of_rate in zip(combinations(scores, 2), by_score, by_rate, strict=True):
        *_, corrected = of_score if best.score_name else of_rate
        pairs.append(Difference(better.name, worse.name, *of_score, *of_rate, significant=corrected < SIGNIFICANCE))
    notes = list(dict.fromkeys(note for score in scores for note in score.notes))
    return Comparison(ranking, pairs, method.resamples, method.seed, best.pairs.cluster_count, best.signature, notes)


def _merit(score: Score) -> float:
    return score.score if score.score_name else -score.error_rate


def _test_pairs(
    figures: list[float], draws: list[Any], units: int
) -> list[tuple[float, tuple[float, float], float, float]]:
    """Each pair's difference, its interval, its p-value and its corrected p-value."""
    from normalizer.scoring import bootstrap

    observed = [first - second for first, second in combinations(figures, 2)]
    differences = [first - second for first, second in combinations(draws, 2)]
    p_values = bootstrap.p_values(differences, observed, units) if observed else []
    return [
        (lead, bootstrap.interval(leads), *tested)
        for lead, leads, tested in zip(observed, differences, p_values, strict=True)
    ]
