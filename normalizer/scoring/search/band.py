"""Long texts: the table is filled block by block, and only in the columns that a best path can touch.

A column is left out when its cost so far, plus a lower bound on the cost to come, is more than the errors of a known
path. The bound comes from the two texts with every word of every choice struck out: no reading can mend what is left.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Container
from itertools import accumulate
from operator import sub
from typing import NamedTuple, TypeAlias

from normalizer.scoring.search.bit_rows import BitRows
from normalizer.scoring.search.lattice import Lattice, is_plain, longest, longest_before, shortest_before
from normalizer.scoring.search.walk import Row, Rows, WayBack, walk

BLOCK_SLOTS = 256

CostToCome: TypeAlias = Callable[[int, int], int]
"""At least this, from the start of a block and a joint. It may change by one for each word between two joints."""


class _Stage(NamedTuple):
    """The row between two blocks, and the joints that it covers."""

    row: Row
    first: int
    last: int


class _Band:
    def __init__(self, blocks: list[Lattice], other: Lattice, rows: Rows, to_come: CostToCome, most: int) -> None:
        self._blocks, self._rows = blocks, rows
        self._shortest, self._longest = shortest_before(other), longest_before(other)
        # Only joints are tried, and a path may cross from block to block in the middle of a slot.
        self._margin = max(map(sub, self._longest[1:], self._longest), default=0)
        self._end = len(other)
        self.stages = [_Stage(rows.start, 0, 0)]
        self._lengths = list(map(longest, blocks))
        for number, block in enumerate(blocks):
            stage = self.stages[-1]
            first = self._nearest(stage, stage.first, 1, lambda joint: to_come(number, joint), most)  # noqa: B023
            most_before = most + self._lengths[number]
            last = self._nearest(stage, self._end, -1, lambda joint: to_come(number + 1, joint), most_before)  # noqa: B023
            row = walk(block, rows, rows.window(stage.row, first, last))[-1][0]
            self.stages.append(_Stage(row, first, last))

    def cost(self, stage: _Stage, joint: int) -> int:
        """Exact wherever a path within the limit passes, and elsewhere no less."""
        inside = min(max(joint, stage.first), stage.last)
        beyond = abs(self._shortest[joint] - self._shortest[inside])
        return self._rows.cost(stage.row, self._rows.joints[inside]) + beyond

    def _nearest(self, stage: _Stage, joint: int, direction: int, to_come: Callable[[int], int], most: int) -> int:
        """From `joint` on, the last one before any through which a path could cost `most` or less."""
        while (excess := self.cost(stage, joint) + to_come(joint) - most - self._margin) > 0:
            # Both terms fall by at most one a word, so no such path comes within half the excess.
            words = self._longest[joint] + direction * ((excess + 1) // 2)
            joint = bisect_left(self._longest, words) if direction > 0 else bisect_right(self._longest, words) - 1
        return min(max(joint - direction, stage.first), self._end)

    def way_back(self) -> tuple[list[str], list[str]]:
        """Each block is walked again, now only in the few columns that can lead to a known end."""
        rows, way, cost = self._rows, WayBack(self._rows), self.cost(self.stages[-1], self._end)
        for block, length, stage in reversed(list(zip(self._blocks, self._lengths, self.stages, strict=False))):
            last = bisect_left(rows.joints, way.column)
            most = cost + length + self._margin - self._shortest[last]
            first = self._nearest(stage, stage.first, 1, lambda joint: -self._shortest[joint], most)
            trail = walk(block, rows, rows.window(stage.row, first, last))
            way.follow(trail)
            cost = rows.cost(trail[0][0], way.column)
        return way.finish(rows.window(rows.start, 0, bisect_left(rows.joints, way.column)))


def search_in_band(
    lattice: Lattice, other: Lattice, rows: Rows, struck: Container[str], errors: int
) -> tuple[list[str], list[str]] | None:
    """The codes taken in each slot of both lattices, or nothing where no path beats `errors`."""
    blocks = [lattice[start : start + BLOCK_SLOTS] for start in range(0, len(lattice), BLOCK_SLOTS)]
    band = _Band(blocks, other, rows, _unmendable(blocks, other, struck, errors), errors)
    return band.way_back() if band.cost(band.stages[-1], len(other)) < errors else None


def _unmendable(blocks: list[Lattice], other: Lattice, struck: Container[str], most: int) -> CostToCome:
    """The same walk, backwards over what is not struck out. Its own bound is the difference in length."""

    def kept(lattice: Lattice) -> Lattice:
        return [slot for slot in reversed(lattice) if is_plain(slot) and slot not in struck]

    backwards, words = [kept(block) for block in reversed(blocks)], kept(other)
    words_before = [0, *accumulate(is_plain(slot) and slot not in struck for slot in other)]
    walked = [0, *accumulate(map(len, backwards))]
    surplus = len(words) - walked[-1]
    band = _Band(backwards, words, BitRows(words), lambda block, joint: abs(surplus + walked[block] - joint), most)
    return lambda block, joint: band.cost(band.stages[len(blocks) - block], len(words) - words_before[joint])
