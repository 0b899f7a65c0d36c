"""An Excel workbook's one sheet as CSV, and back."""

import csv
import io
import warnings
from typing import Any

from openpyxl import load_workbook

from normalizer.files.listing import NO_TABLE
from normalizer.files.sources import check_bytes
from normalizer.findings import UnreadableError
from normalizer.messages import quote_some, tr

_LOST = "#VALUE!"
"""Stands for a cell that Excel turned into a date or a formatted number: what was typed is gone."""


def sheet_as_csv(data: bytes, filename: str) -> bytes | None:
    """Each row is one line. None for what is no sound workbook."""
    try:
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            sheets = {sheet.title: text for sheet in book.worksheets if (text := _as_csv(sheet, filename)).strip()}
    except UnreadableError:
        raise
    except Exception:  # openpyxl raises whatever its parsers meet.
        return None
    if len(sheets) > 1:
        message = tr("the workbook has several sheets, {names}; keep the one that you mean", names=quote_some(sheets))
        raise UnreadableError(NO_TABLE, filename, message)
    return "".join(sheets.values()).encode(errors="replace")


def with_sheet(data: bytes, table: str) -> bytes:
    """The workbook, changed in the cells where `table` differs from `sheet_as_csv`."""
    with warnings.catch_warnings(action="ignore"):
        book, values = (load_workbook(io.BytesIO(data), data_only=computed) for computed in (False, True))
    sheet = next(sheet for sheet in values.worksheets if any(map(_text, (cell for row in sheet for cell in row))))
    for cells, texts in zip(sheet.iter_rows(), csv.reader(io.StringIO(table)), strict=False):
        for cell, text in zip(cells, texts, strict=False):
            if text != _text(cell):
                changed = book[sheet.title][cell.coordinate]
                changed.value, changed.data_type = text, "s"
    output = io.BytesIO()
    book.save(output)
    return output.getvalue()


def _as_csv(sheet: Any, filename: str) -> str:
    # Some programs state a wrong size, and openpyxl would stop there.
    sheet.reset_dimensions()
    rows, size = [], 0
    for row in sheet.iter_rows():
        cells = list(map(_text, row))
        check_bytes(size := size + 16 * (len(cells) + 1) + sum(map(len, cells)), filename)
        while cells and not cells[-1]:
            cells.pop()
        rows.append(cells)
    width = max(map(len, rows), default=0)
    check_bytes(width * len(rows), filename)
    output = io.StringIO()
    csv.writer(output, lineterminator="\n").writerows(row and row + [""] * (width - len(row)) for row in rows)
    return output.getvalue()


def _text(cell: Any) -> str:
    value = cell.value
    if value is None or isinstance(value, str):
        return " ".join((value or "").replace("\t", " ").splitlines())
    if cell.is_date or "%" in cell.number_format:
        return _LOST
    return str(value).removesuffix(".0")
