"""Rows of text under headings, laid out for a terminal or a spreadsheet."""

import csv
import io
from collections.abc import Iterable
from typing import NamedTuple

from rich.cells import cell_len

from normalizer.files.writing import inert
from normalizer.messages import shorten, visible

_LONGEST_CELL = 200


class Grid(NamedTuple):
    """The first of `headings` is the title. Columns after the first `text_columns` hold numbers."""

    headings: list[str]
    rows: list[list[str]]
    text_columns: int = 1


def format_grid(grid: Grid) -> str:
    rows = [[visible(shorten(cell, _LONGEST_CELL)) for cell in row] for row in (grid.headings, *grid.rows)]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join(
            pad(cell, width, right=place >= grid.text_columns)
            for place, (cell, width) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in rows
    )


def format_sheet(rows: Iterable[Iterable[object]], delimiter: str) -> str:
    output = io.StringIO()
    writer = csv.writer(output, delimiter=delimiter, lineterminator="\n")
    writer.writerows([inert(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return output.getvalue()


def pad(text: str, width: int, *, right: bool = False) -> str:
    gap = " " * (width - cell_len(text))
    return gap + text if right else text + gap
