"""The cheapest path through a lattice, against whatever text the rows of the edit-distance table stand for.

The lattice is walked slot by slot, carrying a row. At a choice every option starts from the same row and the results
are merged. Going back over the rows then shows which options were taken.
"""

from typing import Any, Protocol, TypeAlias, TypeVar, cast

from normalizer.scoring.search.lattice import Lattice, Word, is_plain

KEPT_ROW_BYTES = 96 << 20
"""Past this, a block keeps only its first row and is walked again on the way back."""

Row = TypeVar("Row")
Trail: TypeAlias = "list[tuple[Any, Word | list[Trail]]]"
"""The row before a lattice, then for each slot the row after it, with its word or the trails of its options."""


class Rows(Protocol[Row]):
    start: Row
    end: int
    bytes_made: int

    def enter(self, row: Row, block: int) -> Row: ...
    def advance(self, row: Row, word: Word) -> Row: ...
    def merge(self, one: Row, other: Row) -> Row: ...
    def cost(self, row: Row, column: int) -> int: ...
    def back(self, before: Row, word: Word, after: Row, column: int) -> tuple[int, str]: ...


def cheapest_path(blocks: list[Lattice], rows: Rows[Row], errors_to_beat: int) -> list[list[str]]:
    """The words for each slot that is not plain, in order, or nothing where no path beats the errors given."""
    walked: list[tuple[Row, Trail | None]] = []
    row = rows.start
    for number, block in enumerate(blocks):
        trail = _walk(block, rows, rows.enter(row, number))
        walked.append((row, trail if rows.bytes_made < KEPT_ROW_BYTES else None))
        row = trail[-1][0]
    if rows.cost(row, rows.end) >= errors_to_beat:
        return []
    chosen = []
    column = rows.end
    for number, block in reversed(list(enumerate(blocks))):
        row, kept = walked.pop()
        trail = kept or _walk(block, rows, rows.enter(row, number))
        for place in reversed(range(len(block))):
            words: list[str] = []
            column = _retrace(trail[place : place + 2], rows, column, words)
            if not is_plain(block[place]):
                chosen.append(words[::-1])
    return chosen[::-1]


def row_after(lattice: Lattice, rows: Rows[Row], row: Row) -> Row:
    return cast(Row, _walk(lattice, rows, row)[-1][0])


def _walk(lattice: Lattice, rows: Rows[Row], row: Row) -> Trail:
    trail: Trail = [(row, ())]
    for slot in lattice:
        if isinstance(slot, tuple):
            row = rows.advance(row, slot)
            trail.append((row, slot))
        else:
            options = [_walk(option, rows, row) for option in slot]
            row = options[0][-1][0]
            for option in options[1:]:
                row = rows.merge(row, option[-1][0])
            trail.append((row, options))
    return trail


def _retrace(trail: Trail, rows: Rows[Row], column: int, words: list[str]) -> int:
    """Add the words of a cheapest path that ends in `column`, last first, and give the column where it starts."""
    for place in range(len(trail) - 1, 0, -1):
        row, step = trail[place]
        if isinstance(step, tuple):
            column, word = rows.back(trail[place - 1][0], step, row, column)
            words.append(word)
        else:
            cost = rows.cost(row, column)
            taken = next(option for option in step if rows.cost(option[-1][0], column) == cost)
            column = _retrace(taken, rows, column, words)
    return column
