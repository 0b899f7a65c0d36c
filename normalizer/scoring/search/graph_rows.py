"""Rows of the edit-distance table against a text that has choices of its own, as numpy arrays over its graph.

A row covers only the stretch of columns that can lie on a best path: those whose cost so far, plus a lower bound on
the cost still to come, stays within the errors of a known path. The bound is the distance between the two texts once
every word in this one's choices is struck out of both, for that leaves this one plain and `BitRows` can measure it.
"""

from bisect import bisect_left, bisect_right
from itertools import compress
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from normalizer.errors import ChuanError
from normalizer.scoring.search.bit_rows import BitRow, BitRows
from normalizer.scoring.search.graph import Graph, Move
from normalizer.scoring.search.lattice import Lattice, Word, longest_path, reversed_without, words_in_choices
from normalizer.scoring.search.walk import row_after

Costs: TypeAlias = NDArray[np.int32]
_UNREACHED = 1 << 30
MAX_TABLE_BYTES = 8 << 30
"""A bound on time, as few rows are kept."""


class _Moves(NamedTuple):
    """Moves from one row to the next, as arrays."""

    targets: NDArray[np.intp]
    sources: NDArray[np.intp]
    costs: Costs

    @classmethod
    def of(cls, moves: list[Move]) -> "_Moves":
        targets, sources, costs = np.array(moves, dtype=np.intp).reshape(-1, 3).T.copy()
        return cls(targets, sources, costs.astype(np.int32))

    def within(self, first: int, last: int) -> "_Moves":
        # Moves are in order of the slot that they belong to, and `first` and `last` lie between slots.
        part = slice(*self.targets.searchsorted((first + 1, last + 1)))
        return _Moves(self.targets[part] - first, self.sources[part] - first, self.costs[part])

    def apply(self, before: Costs, after: Costs) -> None:
        np.minimum.at(after, self.targets, before.take(self.sources) + self.costs)


class _Window(NamedTuple):
    first: int
    last: int
    substitutions: _Moves
    matches: dict[str, _Moves]
    entries: NDArray[np.intp]
    detours: Costs


GraphRow: TypeAlias = tuple[_Window, Costs]
"""Each cost is stored less its node's depth, which makes skipping words along a shortest path a running minimum."""


class GraphRows:
    def __init__(self, lattice: Lattice, blocks: list[Lattice], most_errors: int) -> None:
        self._graph = graph = Graph(lattice)
        self.end = len(graph.words) - 1
        self.bytes_made = 0
        self._most_errors = most_errors
        self._depths = np.array(graph.depths, dtype=np.int32)
        self._entries = np.array(graph.entries, dtype=np.intp)
        self._detours = np.array(graph.detours, dtype=np.int32)
        self._substitutions = _Moves.of(graph.substitutions)
        self._matches: dict[str, _Moves] = {}
        self._block_lengths = list(map(longest_path, blocks))
        self._prepare_bounds(lattice, blocks)
        self.start: GraphRow = (self._window(0, 0), np.zeros(1, dtype=np.int32))

    def enter(self, row: GraphRow, block: int) -> GraphRow:
        """The same row, over the columns that a best path can touch in this block."""
        if self.bytes_made > MAX_TABLE_BYTES:
            raise ChuanError("its two sides are too long and too unlike for their readings to be searched")
        window, costs = row
        costs = np.concatenate((costs, np.full(self.end - window.last, costs[-1])))
        room = self._most_errors - costs - self._depths[window.first :]
        can_enter = self._least_to_come(block, window.first) <= room
        can_leave = self._least_to_come(block + 1, window.first) <= room + self._block_lengths[block]
        joints = self._graph.joints
        first = joints[bisect_right(joints, window.first + int(can_enter.argmax())) - 1]
        last = joints[bisect_left(joints, self.end - int(can_leave[::-1].argmax()))]
        return self._window(first, last), costs[first - window.first : last - window.first + 1].copy()

    def advance(self, row: GraphRow, word: Word) -> GraphRow:
        window, before = row
        after = before + 1
        window.substitutions.apply(before, after)
        for wording in word:
            if wording in self._graph.matches:
                self._matches_of(wording, window).apply(before, after)
        np.minimum(after, np.minimum.accumulate(after + window.detours).take(window.entries), out=after)
        self.bytes_made += after.nbytes
        return window, after

    def merge(self, one: GraphRow, other: GraphRow) -> GraphRow:
        self.bytes_made += one[1].nbytes
        return one[0], np.minimum(one[1], other[1])

    def cost(self, row: GraphRow, column: int) -> int:
        window, costs = row
        if column < window.first:
            return _UNREACHED
        return int(costs.item(min(column, window.last) - window.first)) + self._graph.depths[column]

    def back(self, before: GraphRow, word: Word, after: GraphRow, column: int) -> tuple[int, str]:
        column = min(column, after[0].last)
        while True:
            cost = self.cost(after, column)
            own_word, sources = self._graph.words[column], self._graph.sources[column]
            wording = next((wording for wording in word if wording in own_word), word[0])
            for source in sources if own_word else ():
                if self.cost(before, source) + (wording not in own_word) == cost:
                    return source, wording
            if self.cost(before, column) + 1 == cost:
                return column, word[0]
            column = next(source for source in sources if self.cost(after, source) + bool(own_word) == cost)

    def _window(self, first: int, last: int) -> _Window:
        nodes = slice(first, last + 1)
        substitutions = self._substitutions.within(first, last)
        return _Window(first, last, substitutions, {}, self._entries[nodes] - first, self._detours[nodes])

    def _matches_of(self, word: str, window: _Window) -> _Moves:
        if word not in window.matches:
            if word not in self._matches:
                self._matches[word] = _Moves.of(self._graph.matches[word])
            window.matches[word] = self._matches[word].within(window.first, window.last)
        return window.matches[word]

    def _prepare_bounds(self, lattice: Lattice, blocks: list[Lattice]) -> None:
        struck = words_in_choices(lattice)
        kept = np.array([bool(word) and word[0] not in struck for word in self._graph.words])
        self._words_left: NDArray[np.intp] = kept.sum() - kept.cumsum()
        backwards = BitRows(list(compress(self._graph.words, kept))[::-1])
        row = backwards.start
        self._bounds: list[BitRow] = [row]
        for block in reversed(blocks):
            row = row_after(reversed_without(block, struck), backwards, row)
            self._bounds.append(row)
        self._bounds.reverse()

    def _least_to_come(self, block: int, first: int) -> Costs:
        """A lower bound on the cost from the start of a block to the end, for each column from `first`."""
        cost, rises, falls = self._bounds[block]
        columns = int(self._words_left[0]) + 1
        costs: Costs = cost + np.cumsum(_bits(rises << 1, columns) - _bits(falls << 1, columns), dtype=np.int32)
        return costs[self._words_left[first:]]


def _bits(number: int, count: int) -> NDArray[np.int8]:
    packed = np.frombuffer(number.to_bytes(count // 8 + 1, "little"), dtype=np.uint8)
    return np.unpackbits(packed, count=count, bitorder="little").view(np.int8)
