"""Rows of the edit-distance table as numpy arrays, for a text with many branches close together."""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from normalizer.scoring.search.graph import Graph, Move
from normalizer.scoring.search.lattice import Lattice, Word

Costs: TypeAlias = NDArray[np.intp]
_NO_MOVE = 2**30


class _Moves(NamedTuple):
    """Moves from one row to the next, as arrays."""

    targets: NDArray[np.intp]
    sources: NDArray[np.intp]
    costs: Costs

    @classmethod
    def of(cls, moves: list[Move]) -> "_Moves":
        targets, sources, costs = np.array(moves, dtype=np.intp).reshape(-1, 3).T.copy()
        return cls(targets, sources, costs)

    def within(self, first: int, last: int) -> "_Moves":
        # Moves are in order of the slot that they belong to, and `first` and `last` lie between slots.
        part = slice(*self.targets.searchsorted((first + 1, last + 1)).tolist())
        return _Moves(self.targets[part] - first, self.sources[part] - first, self.costs[part])

    def apply(self, before: Costs, after: Costs) -> None:
        np.minimum.at(after, self.targets, before.take(self.sources) + self.costs)


class _Window(NamedTuple):
    first: int
    last: int
    steps: Costs
    """The cost of a substitution into each node but the first, from the node just before it."""
    jumps: _Moves
    """The few substitutions from other nodes, which are much slower to apply."""
    matches: dict[str, _Moves]
    entries: NDArray[np.intp]
    detours: Costs


ArrayRow: TypeAlias = tuple[_Window, Costs]
"""Each cost is stored less its node's depth, which makes skipping words along a shortest path a running minimum."""


class ArrayRows:
    def __init__(self, lattice: Lattice) -> None:
        self._graph = graph = Graph(lattice)
        self.words, self.sources, self.joints = graph.words, graph.sources, graph.joints
        self._entries = np.array(graph.entries, dtype=np.intp)
        self._detours = np.array(graph.detours, dtype=np.intp)
        targets, sources, costs = _Moves.of(graph.substitutions)
        is_step = targets == sources + 1
        self._steps = np.full(len(graph.words), _NO_MOVE, dtype=np.intp)
        self._steps[sources[is_step]] = costs[is_step]
        self._jumps = _Moves(targets[~is_step], sources[~is_step], costs[~is_step])
        self._matches: dict[str, _Moves] = {}
        self.start: ArrayRow = (self._window(0, 0), np.zeros(1, dtype=np.intp))

    def window(self, row: ArrayRow, first: int, last: int) -> ArrayRow:
        old, costs = row
        first, last = self.joints[first], self.joints[last]
        costs = np.concatenate((costs, np.full(max(last - old.last, 0), costs[-1])))
        return self._window(first, last), costs[first - old.first : last - old.first + 1]

    def first_column(self, row: ArrayRow) -> int:
        return row[0].first

    def cost(self, row: ArrayRow, column: int) -> int:
        window, costs = row
        return int(costs.item(column - window.first)) + self._graph.depths[column]

    def advance(self, row: ArrayRow, word: Word) -> ArrayRow:
        window, before = row
        after = before + 1
        np.minimum(after[1:], before[:-1] + window.steps, out=after[1:])
        window.jumps.apply(before, after)
        for code in word:
            if code in self._graph.matches:
                self._matches_of(code, window).apply(before, after)
        # On integers `fmin` is `minimum`, and accumulates three times as fast.
        np.minimum(after, np.fmin.accumulate(after + window.detours).take(window.entries), out=after)
        return window, after

    def merge(self, one: ArrayRow, other: ArrayRow) -> ArrayRow:
        return one[0], np.minimum(one[1], other[1])

    def _window(self, first: int, last: int) -> _Window:
        nodes = slice(first, last + 1)
        steps, jumps = self._steps[first:last], self._jumps.within(first, last)
        return _Window(first, last, steps, jumps, {}, self._entries[nodes] - first, self._detours[nodes])

    def _matches_of(self, code: str, window: _Window) -> _Moves:
        if code not in window.matches:
            if code not in self._matches:
                self._matches[code] = _Moves.of(self._graph.matches[code])
            window.matches[code] = self._matches[code].within(window.first, window.last)
        return window.matches[code]
