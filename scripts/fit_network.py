"""Fit the network that scores edits, for fit_revision.py.

A set of edits that do not touch has a probability in proportion to exp(the sum of their scores). The fit maximizes the
sum, over the passages, of stake * log(the expected exp(SHARPNESS * words mended)).
"""

from typing import NamedTuple

import numpy as np

from normalizer.aggregation.arrays import Array, total
from normalizer.aggregation.revision.judging import slopes

SHARPNESS = 3
STEPS = 200
STEP_SIZE = 0.04
DIRECT_RIDGE, HIDDEN_RIDGE = 2, 35


class Lesson(NamedTuple):
    """The edits of one passage."""

    evidence: dict[str, Array]
    reaches: list[range]
    mended: Array
    stake: float
    fold: int


class Lattice:
    """Each passage as a path over its words, on which an edit is a way round those that it reaches."""

    def __init__(self, lessons: list[Lesson]) -> None:
        spans = [(number, reach.start, reach.stop) for number, lesson in enumerate(lessons) for reach in lesson.reaches]
        self.passage, self._start, self._stop = np.array(spans).T
        self._shape = self._stop.max() + 1, len(lessons)

    def chances(self, scores: Array) -> Array:
        """For each edit, the probability of the sets that have it."""
        odds, last = np.exp(np.clip(scores, -30, 30), dtype=float), self._shape[0] - 1
        ahead = self._paths(odds, self._start, self._stop)
        behind = self._paths(odds, last - self._stop, last - self._start)
        passage = self.passage
        return odds * ahead[self._start, passage] * behind[last - self._stop, passage] / ahead[last, passage]

    def _paths(self, odds: Array, start: Array, stop: Array) -> Array:
        sums = np.ones(self._shape)
        for place in range(1, len(sums)):
            edits = np.flatnonzero(stop == place)
            passages = self.passage[edits]
            sums[place] = sums[place - 1] + total(passages, odds[edits] * sums[start[edits], passages], self._shape[1])
        return sums


def fit_network(lessons: list[Lesson], units: int) -> dict[str, list[float]]:
    """By Adam, on standardized evidence. The first kind of evidence is the constant."""
    lattice = Lattice(lessons)
    evidence = np.concatenate([np.stack(list(lesson.evidence.values()), axis=1) for lesson in lessons])
    mended = np.concatenate([lesson.mended for lesson in lessons])
    stake = np.array([lesson.stake for lesson in lessons])[lattice.passage]
    mean, spread = evidence.mean(axis=0), evidence.std(axis=0)
    mean[0], spread[spread < 1e-6] = 0, 1
    evidence = ((evidence - mean) / spread).astype(np.float32)
    weights = np.random.default_rng(0).normal(0, 0.04, (len(mean), 1 + units)).astype(np.float32)
    weights[0, 0] = -4
    ridge = np.outer(np.arange(len(mean)) > 0, [DIRECT_RIDGE] + [HIDDEN_RIDGE] * units)
    drift = noise = np.zeros(weights.shape)
    for step in range(1, STEPS + 1):
        sums = evidence @ weights
        slope = slopes(sums)
        scores = np.einsum("ij,ij->i", sums, slope)
        pull = stake * (lattice.chances(scores + SHARPNESS * mended) - lattice.chances(scores))
        gradient = evidence.T @ (slope * pull[:, None].astype(np.float32)) - ridge * weights
        drift, noise = 0.9 * drift + 0.1 * gradient, 0.95 * noise + 0.05 * gradient**2
        weights += STEP_SIZE * min(1, 2 - 2 * step / STEPS) * drift / (np.sqrt(noise / (1 - 0.95**step)) + 1e-8)
    plain = weights / spread[:, None]
    plain[0] -= mean @ plain
    return dict(zip(lessons[0].evidence, plain.round(3).tolist(), strict=True))
