"""Whether some lines are a table, and its separator, header and width."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, islice

from normalizer.files.cells import DELIMITER_NAMES, is_blank, split_line, split_rows
from normalizer.files.columns import Columns
from normalizer.files.evidence import most
from normalizer.files.fields import TEXT_ROLES, fold_cell, role_of
from normalizer.files.names import AUDIO_SUFFIX, are_names, is_name_like
from normalizer.files.records import Request

_HEADER_SEARCH_LINES = 20


def find_columns(lines: Sequence[str], filename: str, request: Request, declared: str | None) -> Columns | None:
    """`declared` is the separator that the file's name, or the user, says that it has."""
    delimiters = list(dict.fromkeys([*(declared or ""), request.profile.table.delimiter, *DELIMITER_NAMES]))
    finder = _Finder(lines, filename, request, declared)
    return finder.under_header(delimiters) or finder.bare(delimiters)


class _Finder:
    def __init__(self, lines: Sequence[str], filename: str, request: Request, declared: str | None) -> None:
        self._lines, self._filename, self._request, self._declared = lines, filename, request, declared
        self._filled = [line for line in lines if line.strip()]
        self._table = request.profile.table

    def under_header(self, delimiters: list[str]) -> Columns | None:
        filled = ((number, line) for number, line in enumerate(self._lines, 1) if line.strip())
        for number, line in islice(filled, _HEADER_SEARCH_LINES):
            for delimiter in delimiters:
                headings = next(split_rows([line], delimiter, len(self._table.columns))).cells
                while headings and not headings[-1].strip():
                    headings.pop()
                if self._is_header(headings, delimiter, number):
                    rows = _rows(self._lines[number:], delimiter, len(headings))
                    # A line of prose may list column names too, but with spaces, and no rows follow it.
                    is_prose = f"{delimiter} " in line and 2 * [*map(len, rows)].count(len(headings)) <= len(rows)
                    if self._declared or delimiter == "\t" or not is_prose:
                        return self._columns(delimiter, len(headings), rows, number, headings)
        return None

    def bare(self, delimiters: list[str]) -> Columns | None:
        """Every transcript has spaces, and many have commas, so labels or names must show for a separator."""
        evident = chain(filter(self._separates_labels, delimiters), filter(self._separates_names, delimiters))
        is_as_declared = self._declared and most(self._filled, lambda line: str(self._declared) in line)
        if (delimiter := next(evident, self._declared if is_as_declared else None)) is None:
            return None
        count = len(self._table.columns)
        rows = _rows(self._lines, delimiter, count if delimiter == " " else 2)
        is_labelled = bool(self._table.labels) and self._separates_labels(delimiter)
        widths = Counter(len(row) for row in rows if len(row) > 1)
        # In a tie, the task's own width wins where its labels show, and else the first row's.
        width = max(widths, key=lambda width: (widths[width], is_labelled and width == count), default=2)
        while (
            width > 2
            and all(is_blank(row[width - 1 : width]) for row in rows if len(row) == width)
            and not (is_labelled and width == count)
        ):
            width -= 1
            rows = [row[:width] if is_blank(row[width:]) else row for row in rows]
        # An empty transcript needs no separator before it.
        lacks_text = is_labelled and width == count - 1 == self._table.text_index
        return self._columns(delimiter, width + lacks_text, rows)

    def _columns(
        self, delimiter: str, width: int, rows: list[list[str]], header_line: int = 0, headings: Sequence[str] = ()
    ) -> Columns:
        fitting = (row for row in rows if len(row) >= min(width, max(2, width - 1)) and is_blank(row[width:]))
        sample = [[*row, ""][:width] for row in fitting]
        return Columns(self._filename, self._request, delimiter, width, sample, header_line, headings)

    def _is_header(self, cells: list[str], delimiter: str, number: int) -> bool:
        request, table = self._request, self._table
        names = [name for cell in cells[:200] if (name := fold_cell(cell[:100]))]
        if {column.casefold() for column in table.columns}.issubset(names):
            return True
        if delimiter == " " or not names or any(name in request.labels or AUDIO_SUFFIX.search(name) for name in names):
            return False
        if len(names) > 1 and names == [str(at) for at in range(len(names))]:  # pandas, for columns without names
            return not table.header
        roles = [role for name in names if (role := role_of(name, request))]
        is_given = any(
            field and not field.isdecimal() and fold_cell(field) in names for field in request.fields.values()
        )
        if len(names) > 1 and (is_given or len(roles) > 1):
            return bool(role_of(names[0], request)) or not any(map(str.isdigit, names[0]))
        # One known name is enough on the first line that has the separator.
        if any(delimiter in line.strip() or (len(names) == 1 and line.strip()) for line in self._lines[: number - 1]):
            return False
        if len(names) == 1:
            return bool(self._declared) and (is_given or any(role in TEXT_ROLES for role in roles))
        are_plain = all(len(name.split()) < 4 and not any(map(str.isdigit, name)) for name in names)
        return bool(roles) and are_plain and bool(self._declared or delimiter == "\t")

    def _split(self, delimiter: str) -> list[list[str]]:
        return [split_line(line[:500], delimiter, len(self._table.columns)) or [""] for line in self._filled]

    def _separates_labels(self, delimiter: str) -> bool:
        table = self._table

        def has_label(row: list[str]) -> bool:
            at = next((at for at, cell in enumerate(row[:5]) if fold_cell(cell[:100]) in self._request.labels), None)
            if at is None or len(row) < (2 if at else 3) or not all(row[:at]):
                return False
            is_text_last = at == table.label_index and table.text_index == len(table.columns) - 1
            return delimiter != " " or (is_text_last and is_name_like(row[table.name_index]))

        # The task's own separator wins a tie.
        return 2 * sum(map(has_label, self._split(delimiter))) + (delimiter == table.delimiter) > max(
            len(self._filled), 1
        )

    def _separates_names(self, delimiter: str) -> bool:
        # A name with no text needs no separator after it, so such a line says nothing.
        telling = [row for row in self._split(delimiter) if len(row) > 1 or " " in row[0].strip()]
        rows = [row for row in telling if len(row) > 1]
        if delimiter == " " or not rows or 2 * len(rows) < len(telling):
            return False
        firsts = [fold_cell(row[0]) for row in rows]
        named = are_names(firsts, self._request.known)
        if delimiter == "\t":
            return bool(self._declared or named) or most(rows, lambda row: row[0].strip() and not is_blank(row[1:]))
        # Prose has no bars.
        if delimiter == "|" and (len(rows) > 1 or named) and most(firsts, lambda cell: 0 < len(cell.split()) < 4):
            return True
        if not most(firsts, lambda cell: " " not in cell or AUDIO_SUFFIX.search(cell)):
            return False
        # As in `1,5 kg` and `A4,A5`.
        is_list = delimiter == "," and most(rows, lambda row: row[0][-1:].isdigit() and re.match(r"[A-Z]?\d", row[1]))
        is_tight = len(rows) > 1 and most(rows, lambda row: not row[1].startswith(" ")) and not is_list
        return bool(self._declared or named) or (is_tight and (named is None or most(firsts, is_name_like)))


def _rows(lines: Iterable[str], delimiter: str, width: int) -> list[list[str]]:
    """Stripped, without blank rows, or a title that has empty cells after it."""
    rows = ([cell.strip() for cell in row.cells] for row in split_rows(lines, delimiter, width))
    return [row for row in rows if any(row[1:]) or (row and row[0] and (len(row) == 1 or " " not in row[0]))]
