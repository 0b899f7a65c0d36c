"""The shape of a table, judged from its opening lines: separator, header, and what each column holds."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import TypeVar

from normalizer.files.cells import DELIMITER_NAMES, is_blank, split_line, split_rows
from normalizer.files.fields import Fields, choose_fields, fold_cell, no_text_error, role_of
from normalizer.files.names import AUDIO_SUFFIX, are_names, is_name_like
from normalizer.files.records import Request, Want
from normalizer.tasks import load_profile

_HEADER_SEARCH_LINES = 20
_INTEGER = re.compile(r"\d{1,18}")
MEASUREMENT = re.compile(r"-?\d+[.,]\d+(?:e-?\d+)?|\d+:\d\d(?::\d\d)?[.,]\d+|\d+:\d\d:\d\d")
"""Such as a duration, a confidence or a time."""
T = TypeVar("T")


def most(items: Sequence[T], test: Callable[[T], object]) -> bool:
    return 2 * sum(1 for item in items if test(item)) > len(items)


def labels_of(request: Request) -> set[str]:
    """Under a task without labels, a column of the default task's is still no speech."""
    return set(request.profile.table.folded_labels or load_profile().table.folded_labels)


@dataclass
class Grid:
    filename: str
    request: Request
    delimiter: str
    width: int
    rows: list[list[str]]
    """A sample, with stripped cells, of the rows that have about this width."""
    header_line: int = 0
    headings: Sequence[str] = ()

    def column(self, at: int) -> list[str]:
        return [cell for row in self.rows if (cell := row[at])]

    def is_speech(self, at: int) -> bool:
        cells = self.column(at)
        named = most(
            cells, lambda cell: is_name_like(cell) or (cell.isascii() and cell[-1].isdigit() and len(cell) < 12)
        )
        wordy = any((" " in cell or not cell.isascii()) and not AUDIO_SUFFIX.search(cell) for cell in cells)
        return wordy and at != self.label_column and not (named and not at)

    @cached_property
    def label_column(self) -> int | None:
        labels = labels_of(self.request)
        counts = Counter(at for row in self.rows for at, cell in enumerate(row) if fold_cell(cell) in labels)
        return next((at for at, count in counts.most_common(1) if 2 * count >= len(self.rows)), None)

    @cached_property
    def is_indexed(self) -> bool:
        """Whether the first column only counts the rows, as pandas does. Names may be numbers too."""
        if self.width < 3 or not all(map(_INTEGER.fullmatch, first := self.column(0))) or not first:
            return False
        if self.headings:
            return not self.headings[0].strip() or role_of(self.headings[0], self.request) == "index"
        others = [self.column(at) for at in range(1, self.width) if not self.is_speech(at)]
        after_name = self.width > 3 and self.label_column == 2
        return any(most(cells, AUDIO_SUFFIX.search) for cells in others) or (
            int(first[0]) < 2 and (after_name or most(self.column(1), is_name_like)) and not self._is_measured(1)
        )

    @cached_property
    def fields(self) -> Fields:
        """Raises DoubtError where the transcript's column is not known."""
        request = self.request
        if self.headings and not self.headings[-1].isdecimal():
            fields = choose_fields(self.headings, self.is_speech, request, self.filename)
        else:
            fields = self._by_content()
        label = fields.label if self.label_column in (None, *fields.texts) else self.label_column
        others = [at for at in range(self.width) if at not in (label, fields.worker, *fields.texts)]
        if request.want is Want.LABELS and label is None and len(others) == 2:
            label = others.pop()
        return fields._replace(label=label, name=self._name_among(others) if fields.name is None else fields.name)

    def _by_content(self) -> Fields:
        """Columns are given the names that their cells suggest, or else their numbers."""
        request, want = self.request, self.request.want
        headings = [str(number) for number in range(1, self.width + 1)]
        filled = [at for at in range(self.is_indexed, self.width) if at != self.label_column and self.column(at)]
        if want is Want.GROUPS:
            return Fields(filled[0], tuple(filled[1:])) if filled else Fields(0, ())
        speech = [at for at in filled if self.is_speech(at)]
        if not speech and len(filled) == 1:
            # No row has a text, or it has no place but after the name and the label.
            speech = [at for at in range(filled[0] + 1, self.width) if at != self.label_column][:1]
        elif not speech and len(filled) == 2 and not self._is_measured(filled[1]):
            speech = [filled[0] if most(self.column(filled[1]), AUDIO_SUFFIX.search) else filled[1]]
        elif len(filled) == 3 and len(speech) < 2 and (want is Want.BOTH or self._are_alike(*filled[1:])):
            speech = [at for at in filled[1:] if not self._is_measured(at)]
        if (
            len(speech) == 2
            and len(filled) > 2
            and ((want is Want.BOTH and len(self.rows) < 4) or self._are_alike(*speech))
        ):
            headings[speech[0]], headings[speech[1]] = "reference", "hypothesis"
        elif len(speech) == 1 and not self._may_be_cut(speech[0]):
            headings[speech[0]] = "text"
        elif want.is_speech and not any(request.fields.values()):
            role = {Want.ALL: "text", Want.REFERENCE: "reference", Want.BOTH: "reference"}.get(want, "hypothesis")
            raise no_text_error(self.filename, headings, request, role)
        return choose_fields(headings, lambda _: False, request, self.filename)

    def _name_among(self, columns: list[int]) -> int | None:
        columns = [at for at in columns if at >= self.is_indexed and self.column(at) and not self.is_speech(at)]
        if self.headings:
            columns = [at for at in columns if role_of(self.headings[at], self.request) is None]

        def likelihood(at: int) -> tuple[bool, bool, int]:
            cells = self.column(at)
            return most(cells, self.request.known.__contains__), most(cells, AUDIO_SUFFIX.search), len(set(cells))

        return max((at for at in columns if not self._is_measured(at) or not at), key=likelihood, default=None)

    def _is_measured(self, at: int) -> bool:
        return most(self.column(at), MEASUREMENT.fullmatch)

    def _are_alike(self, one: int, other: int) -> bool:
        """Two transcripts of one audio share words, and a transcript and its speaker's name do not."""
        return 4 * sum(
            not set(row[one].lower().split()).isdisjoint(row[other].lower().split()) for row in self.rows
        ) > len(self.rows)

    def _may_be_cut(self, at: int) -> bool:
        """`giá 1,5` without quotes looks like a text and a number."""
        if self.delimiter != "," or at + 1 == self.width:
            return False
        return most(self.rows, lambda row: row[at][-1:].isdigit() and row[at + 1].isdecimal())


def find_grid(lines: Sequence[str], filename: str, request: Request, declared: str | None) -> Grid | None:
    """`declared` is the separator that the file's name, or the user, says that it has."""
    table = request.profile.table
    delimiters = list(dict.fromkeys([*(declared or ""), table.delimiter, *DELIMITER_NAMES]))
    filled = [line for line in lines if line.strip()]
    numbered = islice(((number, line) for number, line in enumerate(lines, 1) if line.strip()), _HEADER_SEARCH_LINES)
    for number, line in numbered:
        for delimiter in delimiters:
            headings = next(split_rows([line], delimiter, len(table.columns))).cells
            if _is_header(headings, delimiter, request, alone=bool(declared) and line is filled[0]):
                while not headings[-1].strip():
                    headings.pop()
                rows = _rows(lines[number:], delimiter, len(headings))
                if declared or len(headings) > 2 or delimiter == "\t" or not rows or most(rows, lambda row: row[1:]):
                    return Grid(
                        filename, request, delimiter, len(headings), _fitting(rows, len(headings)), number, headings
                    )
    if (delimiter := _find_delimiter(filled, delimiters, request, declared)) is None:
        return None
    rows = _rows(lines, delimiter, len(table.columns) if delimiter == " " else 2)
    widths = Counter(len(row) for row in rows if len(row) > 1)
    # In a tie, the task's own width wins where its labels show, and else the first row's.
    is_labelled = any(fold_cell(cell) in table.folded_labels for row in rows for cell in row[:5])
    width = max(widths, key=lambda width: (widths[width], width == len(table.columns) and is_labelled), default=2)
    grid = Grid(filename, request, delimiter, width, _fitting(rows, width))
    least = 2 if grid.label_column is None or not table.labels else len(table.columns)
    while width > least and not grid.column(width - 1):
        width -= 1
    if width == least - 1 and grid.label_column == table.label_index:
        width = least  # An empty transcript needs no separator before it.
    return Grid(filename, request, delimiter, width, _fitting(rows, width))


def _rows(lines: Iterable[str], delimiter: str, width: int) -> list[list[str]]:
    rows = (row.cells for row in split_rows(lines, delimiter, width) if not is_blank(row.cells))
    # A title may have empty cells after it.
    return [
        [cell.strip() for cell in cells]
        for cells in rows
        if width < 2 or not is_blank(cells[1:]) or " " not in cells[0].strip()
    ]


def _fitting(rows: list[list[str]], width: int) -> list[list[str]]:
    fit = (row for row in rows if len(row) >= min(width, max(2, width - 1)) and is_blank(row[width:]))
    return [[*row, ""][:width] for row in fit]


def _is_header(cells: list[str], delimiter: str, request: Request, *, alone: bool) -> bool:
    """`alone` allows one heading to make a header."""
    table = request.profile.table
    names = [name for cell in cells[:200] if (name := fold_cell(cell))]
    if {column.casefold() for column in table.columns}.issubset(names):
        return True
    if delimiter == " " or not names or any(name in labels_of(request) or AUDIO_SUFFIX.search(name) for name in names):
        return False
    if names == [str(number) for number in range(max(len(names), 2))]:  # pandas, for columns without names
        return len(names) == len(table.columns) and not table.header
    roles = [role for name in names if (role := role_of(name, request))]
    given = any(fold_cell(field) in names and not field.isdecimal() for field in request.fields.values() if field)
    if len(names) == 1:
        return alone and (given or roles[:1] in (["text"], ["reference"], ["hypothesis"]))
    is_plain = not any(char.isdigit() for name in names for char in name) and all(
        len(name.split()) < 4 for name in names
    )
    return len(roles) > 1 or given or (bool(roles) and is_plain and (alone or delimiter == "\t"))


def _find_delimiter(lines: list[str], delimiters: list[str], request: Request, declared: str | None) -> str | None:
    """Every transcript has spaces, and many have commas, so labels or names must show for a separator."""
    table, labels = request.profile.table, labels_of(request)
    splits = {each: [split_line(line[:500], each, len(table.columns)) for line in lines] for each in delimiters}

    def has_label(row: list[str], delimiter: str) -> bool:
        at = next((at for at, cell in enumerate(row[:5]) if fold_cell(cell) in labels), None)
        if at is None or len(row) < 2 or not all(row[:at]):
            return False
        is_text_last = at == table.label_index and table.text_index == len(table.columns) - 1
        return delimiter != " " or (is_text_last and is_name_like(row[table.name_index]))

    for delimiter, rows in splits.items():
        # The task's own separator wins a tie.
        if 2 * sum(has_label(row, delimiter) for row in rows) + (delimiter == table.delimiter) > max(len(rows), 1):
            return delimiter
    for delimiter, rows in splits.items():
        split = [row for row in rows if len(row) > 1]
        firsts = [fold_cell(row[0]) for row in split]
        # A name with no text needs no separator after it.
        enough = 2 * len(split) >= sum(len(row) > 1 or " " in row[0].strip() for row in rows) and split
        if delimiter == " " or not enough:
            continue
        if delimiter == "\t":
            if (
                declared
                or most(split, lambda row: row[0].strip() and not is_blank(row[1:]))
                or are_names(firsts, request.known)
            ):
                return delimiter
        elif most(firsts, lambda cell: " " not in cell or AUDIO_SUFFIX.search(cell)):
            is_decimal = delimiter == "," and most(split, lambda row: row[0][-1:].isdigit() and row[1][:1].isdigit())
            is_tight = most(split, lambda row: not row[1].startswith(" ")) and len(split) > 1 and not is_decimal
            named = are_names(firsts, request.known)
            if declared or named or (is_tight and (named is None or most(firsts, is_name_like))):
                return delimiter
    return declared if declared and most(lines, lambda line: declared in line) else None
