"""Resampling utterances, for intervals and for paired significance."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from normalizer.scoring.formula import Formula


class Resampled(NamedTuple):
    error_rates: NDArray[np.float64]
    scores: NDArray[np.float64]


def resample(
    systems: Sequence[Sequence[Sequence[float]]], formula: Formula, resamples: int, seed: int
) -> list[Resampled]:
    """Each system is its `Formula.columns`. All of them are measured on the same draws."""
    table = np.array([column for system in systems for column in system], dtype=np.float64)
    utterances = table.shape[1]
    generator = np.random.default_rng(seed)
    sums = np.empty((resamples, len(table)))
    for draw in sums:
        times_drawn = np.bincount(generator.integers(utterances, size=utterances), minlength=utterances)
        # einsum stays on one thread, where a BLAS product would wake a pool a thousand times.
        draw[:] = np.einsum("cu,u->c", table, times_drawn.astype(np.float64))
    figures = (formula.figures(list(part), utterances) for part in np.split(sums.T, len(systems)))
    return [Resampled(error_rates, scores) for error_rates, _, scores in figures]


def interval(values: NDArray[np.float64]) -> tuple[float, float]:
    low, high = np.percentile(values, (2.5, 97.5))
    return float(low), float(high)


def p_value(differences: NDArray[np.float64], observed: float) -> float:
    """Two-sided: how often the differences, moved to have no effect, are as far from zero as the one observed."""
    as_far = np.abs(differences - observed) >= abs(observed) - 1e-12
    return (int(as_far.sum()) + 1) / (len(differences) + 1)
