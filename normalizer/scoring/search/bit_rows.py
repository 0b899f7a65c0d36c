"""Rows of the edit-distance table against plain words, a whole row in two integers (Myers 1999, Hyyrö 2003)."""

from collections.abc import Sequence
from typing import TypeAlias

from normalizer.scoring.search.lattice import Word

BitRow: TypeAlias = tuple[int, int, int]
"""The cost in column 0, then the columns that cost one more and one less than the one before (bit 0: column 1)."""


class BitRows:
    def __init__(self, words: Sequence[Word]) -> None:
        self.end = len(words)
        self._all = (1 << self.end) - 1
        self._places: dict[str, int] = {}
        for place, word in enumerate(words):
            for wording in word:
                self._places[wording] = self._places.get(wording, 0) | 1 << place
        self.start: BitRow = (0, self._all, 0)
        self.bytes_made = 0
        self._row_bytes = self.end // 4

    def enter(self, row: BitRow, block: int) -> BitRow:
        return row

    def cost(self, row: BitRow, column: int) -> int:
        first, rises, falls = row
        left = (1 << column) - 1
        return first + (rises & left).bit_count() - (falls & left).bit_count()

    def advance(self, row: BitRow, word: Word) -> BitRow:
        first, rises, falls = row
        self.bytes_made += self._row_bytes
        every = self._all
        free = falls
        for wording in word:
            free |= self._places.get(wording, 0)
        free |= ((free & rises) + rises) ^ rises
        dearer = (falls | every ^ (free | rises)) << 1 | 1
        cheaper = (rises & free) << 1
        return first + 1, (cheaper | every ^ (free | dearer)) & every, dearer & free & every

    def merge(self, one: BitRow, other: BitRow) -> BitRow:
        """The cheaper of two rows in each column."""
        self.bytes_made += self._row_bytes
        below, level = self._compare(one, other)
        # A slope is kept where its row is the cheapest at both ends. Where the rows cross, the lower edge is flat.
        from_one, from_other = below | level, ~below
        from_one &= from_one >> 1
        from_other &= from_other >> 1
        return (
            min(one[0], other[0]),
            one[1] & from_one | other[1] & from_other,
            one[2] & from_one | other[2] & from_other,
        )

    def back(self, before: BitRow, word: Word, after: BitRow, column: int) -> tuple[int, str]:
        """The column of `before` from which a cheapest path reaches `column` of `after`, and the wording it takes."""
        while column:
            bit = 1 << column - 1
            for wording in word:
                if self._places.get(wording, 0) & bit:
                    return column - 1, wording
            if not after[1] & bit:
                return column - (self.cost(before, column) >= self.cost(after, column)), word[0]
            column -= 1
        return 0, word[0]

    def _compare(self, one: BitRow, other: BitRow) -> tuple[int, int]:
        """The columns (bit 0: column 0) where `one` is below `other`, and where they are level.

        Their difference is a counter that moves by up to two from column to column. Each round finds one binary
        digit of it in all columns at once, until only changes of sign are left.
        """
        every = self._all << 1 | 1
        counter = one[0] - other[0]
        upward = (one[1] & ~other[1] | other[2] & ~one[2]) << 1
        flips = ((one[1] | one[2]) ^ (other[1] | other[2])) << 1
        by_two = (one[1] & other[2] | one[2] & other[1]) << 1
        nonzero = 0
        while True:
            digit, shift = flips | counter & 1, 1
            while shift <= self.end:
                digit = (digit ^ digit << shift) & every
                shift <<= 1
            nonzero |= digit
            carries = flips & (digit ^ upward) | by_two
            if carries == flips and counter in (0, -1):
                return digit, every ^ nonzero
            flips, by_two, counter = carries, 0, counter >> 1
