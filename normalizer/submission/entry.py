"""One row or stray line of a table as it was written, and where its cells stand."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from normalizer.findings import Fix, Place
from normalizer.submission.checks.check import Check


class Flaw(NamedTuple):
    check: Check
    message: str
    fix: Fix | None = None
    line: int = 0
    """Counted from the entry's first line."""


@dataclass(slots=True)
class Entry:
    line: int
    source: str
    cells: list[str] | None
    """In the task's order. None for a line that is no row or cannot be read, and its flaw says which."""
    flaws: tuple[Flaw, ...] = ()

    def has(self, check: Check) -> bool:
        return any(flaw.check is check for flaw in self.flaws)

    def place(self, column: int) -> Place:
        assert self.cells is not None
        return CellLocator(self, column)(0, len(self.cells[column]))

    def whole_line(self, line: int = 0) -> Place:
        source = self.source.split("\n", line + 1)[: line + 1][-1].rstrip("\r")
        return Place(self.line + line, source, 0, len(source))


@dataclass
class CellLocator:
    """From offsets in a cell to a place in the file. A long cell is searched once, however many findings it has."""

    entry: Entry
    column: int

    def __call__(self, start: int, end: int) -> Place:
        offset, doubled = self._cell_start
        if offset < 0:
            return self.entry.whole_line()
        start, end = (offset + position + bisect_left(doubled, position) for position in (start, end))
        line = bisect_right(self._line_starts, start) - 1
        return Place(self.entry.line + line, self.entry.source, start, end, self._line_starts[line])

    @cached_property
    def _cell_start(self) -> tuple[int, list[int]]:
        """With the positions of the quotes that are doubled in the source. The offset is -1 for an empty cell."""
        cells, source = self.entry.cells, self.entry.source
        assert cells is not None
        cell = cells[self.column]
        find = source.rfind if self.column == len(cells) - 1 else source.find
        if '"' in cell and (offset := find(cell.replace('"', '""'))) >= 0:
            return offset, [match.start() for match in re.finditer('"', cell)]
        return find(cell) if cell else -1, []

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer("\n", self.entry.source))]
