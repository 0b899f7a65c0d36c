"""From evidence to a score for each edit, and from the scores to the words."""

from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from normalizer.aggregation.arrays import Array
from normalizer.aggregation.revision.passages import Edit, Passage, spoken
from normalizer.datafiles import RULES, Schema, load

WEIGHTS_FILE = RULES / "aggregation-revision.toml"
MAX_OUTCOMES = 60


class Weights(Schema):
    screen: dict[str, list[float]]
    """Chooses the edits that the language model is asked about."""
    judge: dict[str, list[float]]


@cache
def shipped_weights() -> Weights:
    return load(Weights, WEIGHTS_FILE)


def log_odds(evidence: Mapping[str, Array], weights: Mapping[str, list[float]]) -> Array:
    """Of each edit, against leaving the words as they are."""
    sums = np.stack([evidence[name] for name in weights], axis=1) @ np.array(list(weights.values()))
    return np.asarray((sums * slopes(sums)).sum(axis=1))


def slopes(sums: Array) -> Array:
    """A network of one layer. The first sum counts as it is; the others, if positive, count for and against in turn."""
    found: Array = (sums > 0) * np.resize(np.array([-1, 1], sums.dtype), sums.shape[1])
    found[:, 0] = 1
    return found


def choose(passage: Passage, edits: Sequence[Edit], odds: Array) -> list[str]:
    """Of the likeliest sets of edits, the outcome with the fewest wrong words to be expected."""
    reaches = [set(passage.reach(edit)) for edit in edits]
    outcomes: list[tuple[float, tuple[int, ...]]] = [(0.0, ())]
    for new in np.argsort(-odds, kind="stable").tolist():
        outcomes += [
            (score + odds[new], (*made, new))
            for score, made in outcomes
            if all(reaches[new].isdisjoint(reaches[other]) for other in made)
        ]
        outcomes = sorted(outcomes, reverse=True)[:MAX_OUTCOMES]
    slots = [passage.edited(*(edits[number] for number in made)) for _, made in outcomes]
    texts = list(map(spoken, slots))
    chances = np.exp([score - outcomes[0][0] for score, _ in outcomes])
    return slots[int((cdist(texts, texts, scorer=Levenshtein.distance) @ chances).argmin())]
