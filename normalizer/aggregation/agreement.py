"""How far the responses agree with the chosen transcripts, by worker and by audio. It needs no truth."""

import math
from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from normalizer.aggregation.methods import Heard
from normalizer.aggregation.workers import PRIOR_RESPONSES
from normalizer.text.spelling import fold_spelling


class Estimate(NamedTuple):
    value: float
    """From 0 to 1."""
    responses: int
    """How many it rests on."""


class Agreement(NamedTuple):
    confidence: dict[str, Estimate]
    reliability: dict[str, Estimate]


def measure_agreement(heard: Heard, texts: Mapping[str, str]) -> Agreement:
    accuracies = {
        name: [(worker, _accuracy(texts[name], text)) for worker, text in responses]
        for name, responses in heard.items()
    }
    by_worker = defaultdict(list)
    for responses in accuracies.values():
        for worker, accuracy in responses:
            by_worker[worker].append(accuracy)
    # Exact sums do not depend on the order of the rows.
    average = math.fsum(map(math.fsum, by_worker.values())) / sum(map(len, by_worker.values()))
    reliability = {
        worker: Estimate((math.fsum(own) + PRIOR_RESPONSES * average) / (len(own) + PRIOR_RESPONSES), len(own))
        for worker, own in by_worker.items()
    }
    confidence = {
        name: Estimate(_confidence([(reliability[worker].value, accuracy) for worker, accuracy in own]), len(own))
        for name, own in accuracies.items()
    }
    return Agreement(confidence, reliability)


def _accuracy(chosen: str, text: str) -> float:
    if not chosen:
        return 0.0
    words = fold_spelling(chosen.split())
    return 1 - min(Levenshtein.distance(words, fold_spelling(text.split()), score_cutoff=len(words)) / len(words), 1)


def _confidence(responses: list[tuple[float, float]]) -> float:
    """Agreement weighted by reliability. Half a dissenting vote is added, or a lone response would be certain."""
    agreeing = math.fsum(weight * accuracy for weight, accuracy in responses)
    return agreeing / (math.fsum(weight for weight, _ in responses) + 0.5)
