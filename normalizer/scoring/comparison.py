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
        return {"rank": self.rank, "name": self.name, **self.result.figures(), "interval": interval}


@dataclass(frozen=True)
class Difference:
    """The better system's figure less the worse one's. The p-values are two-sided."""

    better: str
    worse: str
    score_difference: float
    score_interval: tuple[float, float]
    p_value: float
    significant: bool
    error_rate_difference: float
    error_rate_p_value: float


@dataclass(frozen=True)
class Comparison:
    ranking: list[Ranked]
    pairs: list[Difference]
    resamples: int
    seed: int
    signature: str
    notes: list[str]

    def to_json(self) -> dict[str, Any]:
        ranking = [ranked.to_json() for ranked in self.ranking]
        return vars(self) | {"ranking": ranking, "pairs": list(map(asdict, self.pairs))}


def compare_scores(scores: Sequence[Score]) -> Comparison:
    from normalizer.scoring import bootstrap  # numpy is slow to import

    scores = sorted(scores, key=lambda score: -score.score)
    method = scores[0].method
    drawn = bootstrap.resample([score.columns for score in scores], method.formula, method.resamples, method.seed)
    ranking = [
        Ranked(
            1 + sum(other.score > score.score for other in scores),
            score.name,
            score,
            bootstrap.interval(draws.scores),
            bootstrap.interval(draws.error_rates),
        )
        for score, draws in zip(scores, drawn, strict=True)
    ]
    pairs = []
    for (better, high), (worse, low) in combinations(zip(scores, drawn, strict=True), 2):
        lead, leads = better.score - worse.score, high.scores - low.scores
        p_value = bootstrap.p_value(leads, lead)
        error_rate_lead = better.error_rate - worse.error_rate
        pairs.append(
            Difference(
                better.name,
                worse.name,
                score_difference=lead,
                score_interval=bootstrap.interval(leads),
                p_value=p_value,
                significant=p_value < SIGNIFICANCE,
                error_rate_difference=error_rate_lead,
                error_rate_p_value=bootstrap.p_value(high.error_rates - low.error_rates, error_rate_lead),
            )
        )
    notes = list(dict.fromkeys(note for score in scores for note in score.notes))
    return Comparison(ranking, pairs, method.resamples, method.seed, scores[0].signature, notes)
