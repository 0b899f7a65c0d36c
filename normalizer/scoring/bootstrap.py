"""Resampling utterances, or whole clusters of them, for intervals and for paired significance."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from normalizer.scoring.formula import Formula

Floats: TypeAlias = NDArray[np.float64]
_BLOCK_CELLS = 2**16
_ROUNDING = 1e-12


class Resampled(NamedTuple):
    error_rates: Floats
    scores: Floats


def resample(
    systems: Sequence[Sequence[Sequence[float]]], clusters: Sequence[str], formula: Formula, resamples: int, seed: int
) -> list[Resampled]:
    """Each system is its `Formula.columns`. All of them are measured on the same draws."""
    columns = [column for system in systems for column in system]
    table = np.array([[1] * len(columns[0]), *columns], dtype=np.float64)
    if clusters:
        numbers = {cluster: number for number, cluster in enumerate(dict.fromkeys(clusters))}
        owners = np.array([numbers[cluster] for cluster in clusters])
        table = np.array([np.bincount(owners, weights=row) for row in table])
    units = table.shape[1]
    generator = np.random.default_rng(seed)
    sums = np.empty((resamples, len(table)))
    block = max(1, _BLOCK_CELLS // units)
    for start in range(0, resamples, block):
        drawn = generator.integers(units, size=(min(block, resamples - start), units))
        drawn += units * np.arange(len(drawn))[:, None]
        times_drawn = np.bincount(drawn.ravel(), minlength=drawn.size).reshape(drawn.shape).astype(np.float64)
        # einsum stays on one thread, where a BLAS product would wake a pool a thousand times.
        sums[start : start + block] = np.einsum("cu,du->dc", table, times_drawn)
    figures = (formula.figures(list(part), sums.T[0]) for part in np.split(sums.T[1:], len(systems)))
    return [Resampled(error_rates, scores) for error_rates, _, scores in figures]


def interval(values: Floats) -> tuple[float, float]:
    low, high = np.percentile(values, (2.5, 97.5))
    return float(low), float(high)


def p_values(differences: Sequence[Floats], observed: Sequence[float], units: int) -> list[tuple[float, float]]:
    """For each pair, its own two-sided p-value, and that corrected for all the pairs by Romano and Wolf's step-down.

    Holm's correction multiplies a p-value that cannot fall below 1 / draws, so it finds nothing among many pairs.
    """
    spreads = np.std(differences, axis=1) + _ROUNDING
    chance = np.abs(np.array(differences) - np.array(observed)[:, None]) / spreads[:, None]
    seen = (np.abs(observed) - _ROUNDING) / spreads
    order = np.argsort(seen)
    # A pair must stand out against the luckiest of all pairs that are no clearer than it is.
    luckiest = np.maximum.accumulate(chance[order])
    corrected = np.empty(len(seen))
    corrected[order[::-1]] = np.maximum.accumulate(_share_as_far(luckiest, seen[order], units)[::-1])
    return list(zip(_share_as_far(chance, seen, units).tolist(), corrected.tolist(), strict=True))


def _share_as_far(chance: Floats, seen: Floats, units: int) -> Floats:
    shares: Floats = ((chance >= seen[:, None]).sum(axis=1) + 1) / (chance.shape[1] + 1)
    # A few units vary too little when drawn. Tossing a coin for each would let one side win them all this often.
    return np.maximum(shares, 0.5 ** (units - 1))
