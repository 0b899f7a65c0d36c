"""The cheapest path through a lattice, against the text that the columns of the edit-distance table stand for.

The lattice is walked slot by slot, carrying a row. At a branch every option starts from the same row and the results
are merged. Going back over the rows then shows which words were taken, on both sides.
"""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Any, Protocol, TypeAlias

from normalizer.scoring.search.lattice import Lattice, Word

Row: TypeAlias = Any
"""The costs in a window of columns, in whichever form the `Rows` that made it keeps them."""
Trail: TypeAlias = "list[tuple[Row, Word | list[Trail]]]"
"""The row before a lattice, then for each slot the row after it, with its word or the trails of its options."""


class Rows(Protocol):
    """A column is a word of the other text, or a place with no word where its options part or meet."""

    @property
    def words(self) -> Sequence[Word]: ...
    @property
    def sources(self) -> Sequence[Sequence[int]]:
        """The columns that lead to each, the default first."""

    @property
    def joints(self) -> Sequence[int]:
        """The column before each slot, and the last one. Every path passes through them all."""

    @property
    def start(self) -> Row: ...
    def window(self, row: Row, first: int, last: int) -> Row:
        """The same row, over at least the columns from one joint to another."""

    def first_column(self, row: Row) -> int: ...
    def cost(self, row: Row, column: int) -> int: ...
    def advance(self, row: Row, word: Word) -> Row: ...
    def merge(self, one: Row, other: Row) -> Row: ...


def walk(lattice: Lattice, rows: Rows, row: Row) -> Trail:
    trail: Trail = [(row, "")]
    for slot in lattice:
        if isinstance(slot, str):
            row = rows.advance(row, slot)
            trail.append((row, slot))
        else:
            options = [walk(option, rows, row) for option in slot]
            row = options[0][-1][0]
            for option in options[1:]:
                row = rows.merge(row, option[-1][0])
            trail.append((row, options))
    return trail


class WayBack:
    """Follows a cheapest path from the end of both texts. Of equal steps it takes the default."""

    def __init__(self, rows: Rows) -> None:
        self._rows = rows
        self.column = rows.joints[-1]
        self._taken: list[str] = []
        self._taken_by_other = [""] * (len(rows.joints) - 1)

    def follow(self, trail: Trail) -> None:
        """Go back over the trail that ends where the last one began."""
        for place in range(len(trail) - 1, 0, -1):
            self._taken.append(self._over(trail, place))

    def finish(self, first_row: Row) -> tuple[list[str], list[str]]:
        """The codes taken in each slot of the walked lattice, and of the other."""
        while self.column:
            self._skip_column(first_row)
        return self._taken[::-1], self._taken_by_other

    def _over(self, trail: Trail, place: int) -> str:
        row, step = trail[place]
        if isinstance(step, str):
            return self._over_word(trail[place - 1][0], step, row)
        cost = self._rows.cost(row, self.column)
        option = next(option for option in step if self._rows.cost(option[-1][0], self.column) == cost)
        return "".join([self._over(option, place) for place in range(len(option) - 1, 0, -1)][::-1])

    def _over_word(self, before: Row, word: Word, after: Row) -> str:
        rows = self._rows
        while self.column > rows.first_column(after):
            other, sources = rows.words[self.column], rows.sources[self.column]
            if other:
                for code in word:
                    if code in other:
                        self._leave(code, self._cheapest(before, sources))
                        return code
                cost, source = rows.cost(after, self.column), self._cheapest(before, sources)
                if rows.cost(before, source) < cost:
                    self._leave(other[0], source)
                    break
                if rows.cost(before, self.column) < cost:
                    break
            self._skip_column(after)
        return word[0]

    def _skip_column(self, row: Row) -> None:
        self._leave(self._rows.words[self.column][:1], self._cheapest(row, self._rows.sources[self.column]))

    def _cheapest(self, row: Row, columns: Sequence[int]) -> int:
        return columns[0] if len(columns) == 1 else min(columns, key=lambda column: self._rows.cost(row, column))

    def _leave(self, code: str, source: int) -> None:
        slot = bisect_left(self._rows.joints, self.column) - 1
        self._taken_by_other[slot] = code + self._taken_by_other[slot]
        self.column = source
