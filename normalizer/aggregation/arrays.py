"""Group-by and look-up on flat arrays. A group is a number, and `groups` holds each item's."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def total(groups: Array, values: Array | None = None, size: int = 0) -> Array:
    """Each group's sum, or its number of items."""
    return np.bincount(groups, values, size).astype(float, copy=False)


def group_mean(groups: Array, values: Array) -> Array:
    """For each item, the mean of its group."""
    return np.asarray(total(groups, values)[groups] / total(groups)[groups])


def shares(groups: Array, values: Array) -> Array:
    return np.asarray(values / total(groups, values)[groups])


def highest(groups: Array, values: Array) -> Array:
    found = np.full(groups.max(initial=-1) + 1, -np.inf)
    np.maximum.at(found, groups, values)
    return found


def softmax(groups: Array, scores: Array) -> Array:
    return shares(groups, np.exp(scores - highest(groups, scores)[groups]))


def starts(sizes: Array) -> Array:
    """Where each of consecutive runs begins."""
    return np.asarray(np.cumsum(sizes) - sizes)


def ranges(first: Array, sizes: Array) -> tuple[Array, Array]:
    """Many ranges, end to end: for each number in them, the range that it is of, and the number."""
    owners = np.repeat(np.arange(len(sizes)), sizes)
    return owners, np.arange(len(owners)) + (first - starts(sizes))[owners]


def total_by_key(keys: Array, values: Array | None, wanted: Array) -> Array:
    """For each wanted key, the sum over the items that have it. Keys may be large and sparse."""
    distinct, groups = np.unique(np.concatenate([keys, wanted]), return_inverse=True)
    return np.asarray(total(groups[: len(keys)], values, len(distinct))[groups[len(keys) :]])
