"""Rows of the edit-distance table as bits: a stretch of columns takes a few integer operations (Myers 1999).

Neighbouring cells differ by at most one, so a stretch is known from its first cost and its slopes. The other text is
cut into straight stretches, one for each option of a branch, and each starts from the cheapest of those before it.
"""

from bisect import bisect_right
from itertools import groupby
from typing import NamedTuple, TypeAlias

from normalizer.scoring.search.lattice import Lattice, Word

LONGEST_STRETCH = 2048

Slopes: TypeAlias = tuple[int, int, int, int]
"""The first and last costs, then the columns that cost one more and one less than the one before (bit 0: column 1)."""
BitRow: TypeAlias = tuple[int, list[Slopes]]
"""The number of the first stretch in the window, and the slopes of each from there."""


class _Stretch(NamedTuple):
    places: dict[str, int]
    """The columns of each code, as bits."""
    length: int
    every: int
    sources: list[int]
    """The stretches that lead here, counted backwards: -1 is the one before."""


class BitRows:
    """A stretch has a column with no word where it starts, and then one for each word."""

    def __init__(self, lattice: Lattice) -> None:
        self.words: list[Word] = []
        self.sources: list[tuple[int, ...]] = []
        self.joints: list[int] = []
        self._stretches: list[_Stretch] = []
        self._starts: list[int] = []
        ends: list[int] = []
        straight: list[Word] = []
        for slot in lattice:
            if isinstance(slot, list) or len(straight) == LONGEST_STRETCH:
                ends, straight = self._add_between_joints(straight, ends), []
            if isinstance(slot, list):
                ends = self._add([slot], ends)
            else:
                straight.append(slot)
        self._add_between_joints(straight, ends)
        self.start: BitRow = (0, [self._unmatched(0, self._stretches[0])])

    def _add_between_joints(self, words: list[Word], sources: list[int]) -> list[int]:
        # After a stretch that was cut for length, the two sides of the cut are one joint.
        continues = len(sources) == 1 and self.joints[-1] == len(self.words) - 1
        self.joints += range(len(self.words) + continues, len(self.words) + len(words) + 1)
        return self._add_stretch(words, sources)

    def _add(self, lattice: Lattice, ends: list[int]) -> list[int]:
        for kind, slots in groupby(lattice, type):
            if kind is str:
                ends = self._add_stretch(list(slots), ends)  # type: ignore[arg-type]
                continue
            for slot in slots:
                ends = [end for option in slot for end in self._add(option, ends)]  # type: ignore[arg-type]
                ends = list(dict.fromkeys(ends))
        return ends

    def _add_stretch(self, words: list[Word], sources: list[int]) -> list[int]:
        number, start = len(self._stretches), len(self.words)
        places: dict[str, int] = {}
        for place, word in enumerate(words):
            for code in word:
                places[code] = places.get(code, 0) | 1 << place
        self.words += ["", *words]
        self.sources.append(tuple([self._starts[source] + self._stretches[source].length for source in sources]))
        self.sources += zip(range(start, start + len(words)))
        self._starts.append(start)
        self._stretches.append(_Stretch(places, len(words), (1 << len(words)) - 1, [each - number for each in sources]))
        return [number]

    def window(self, row: BitRow, first: int, last: int) -> BitRow:
        offset, slopes = row[0], row[1].copy()
        low, high = (bisect_right(self._starts, self.joints[joint]) - 1 for joint in (first, last))
        for stretch in self._stretches[offset + len(slopes) : high + 1]:
            slopes.append(self._unmatched(min(slopes[source][1] for source in stretch.sources), stretch))
        return low, slopes[low - offset : high + 1 - offset]

    @staticmethod
    def _unmatched(cost: int, stretch: _Stretch) -> Slopes:
        return cost, cost + stretch.length, stretch.every, 0

    def first_column(self, row: BitRow) -> int:
        return self._starts[row[0]]

    def cost(self, row: BitRow, column: int) -> int:
        number = bisect_right(self._starts, column) - 1
        first, _, rises, falls = row[1][number - row[0]]
        left = (1 << column - self._starts[number]) - 1
        return first + (rises & left).bit_count() - (falls & left).bit_count()

    def advance(self, row: BitRow, word: Word) -> BitRow:
        offset, before = row
        after: list[Slopes] = []
        number = offset
        for first, last, rises, falls in before:
            places, length, every, sources = self._stretches[number]
            number += 1
            start = first + 1
            if after:
                for source in sources:
                    if after[source][1] < start:
                        start = after[source][1]
            # `free`: the columns that cost no more than their upper left neighbour. The sum carries savings along.
            free = falls | 1 if start < first else falls
            for code in word:
                if code in places:
                    free |= places[code]
            free |= ((free & rises) + rises) ^ rises
            # The columns that cost more, and less, than in the row before (bit 0: column 0).
            dearer = (falls | every ^ (free | rises)) << 1 | (start > first)
            cheaper = (rises & free) << 1 | (start < first)
            last += (dearer >> length & 1) - (cheaper >> length)
            after.append((start, last, (cheaper | every ^ (free | dearer)) & every, dearer & free & every))
        return offset, after

    def merge(self, one: BitRow, other: BitRow) -> BitRow:
        return one[0], list(map(lower_edge, one[1], other[1]))


def lower_edge(one: Slopes, other: Slopes) -> Slopes:
    """The cheaper of two rows in each column.

        one      2  1  0  1  2  3
        other    1  2  2  2  1  1
        cheaper  b  a  a  a  b  b    (a: one, b: other)
        edge     1  1  0  1  1  1

    A slope is kept where its row is the cheaper at both of its ends. Where the rows cross, the edge is flat.
    """
    if one == other:
        return one
    below, level = _compare(one, other)
    from_one, from_other = below | level, ~below
    from_one &= from_one >> 1
    from_other &= from_other >> 1
    return (
        min(one[0], other[0]),
        min(one[1], other[1]),
        one[2] & from_one | other[2] & from_other,
        one[3] & from_one | other[3] & from_other,
    )


def _compare(one: Slopes, other: Slopes) -> tuple[int, int]:
    """The columns (bit 0: column 0) where `one` is below `other`, and where they are level.

    Their difference is a counter that moves by up to two from column to column. Each round finds one binary digit
    of it in all columns at once: a digit flips where a carry comes in, so it is the running parity of the flips. When
    a round only repeats the last, its digit is the sign. For the rows in `lower_edge`:

        difference   1 -1 -2 -1  1  2
        ones         1  1  0  1  1  0
        twos         0  1  1  1  0  1
        sign         0  1  1  1  0  0
    """
    (first, _, rises, falls), (other_first, _, other_rises, other_falls) = one, other
    counter = first - other_first
    upward = (rises & ~other_rises | other_falls & ~falls) << 1
    flips = ((rises | falls) ^ (other_rises | other_falls)) << 1
    by_two = (rises & other_falls | falls & other_rises) << 1
    # Past the last move nothing changes, which the endless leading ones of a negative integer can stand for.
    width = (flips | by_two).bit_length() or 1
    every = (1 << width) - 1
    nonzero = 0
    while True:
        digit, shift = flips | counter & 1, 1
        while shift < width:
            digit = (digit ^ digit << shift) & every
            shift <<= 1
        digit -= digit >> width - 1 << width
        nonzero |= digit
        carries = flips & (digit ^ upward) | by_two
        if carries == flips and counter in (0, -1):
            return digit, ~nonzero
        flips, by_two, counter = carries, 0, counter >> 1
