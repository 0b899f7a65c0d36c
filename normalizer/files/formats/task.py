"""The task's own table, with a flaw for each way in which it departs from what the platform reads."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from normalizer.files.cells import DELIMITER_NAMES, Cells, split_line
from normalizer.files.columns import Columns, Content
from normalizer.files.evidence import COUNT_OR_CODE, MEASUREMENT, most
from normalizer.files.fields import Fields, fold_cell
from normalizer.files.formats.base import Opening
from normalizer.files.formats.table import TOTAL, AnyTable
from normalizer.files.line_breaks import join_broken_lines, line_break
from normalizer.files.names import AUDIO_SUFFIX, is_name_like
from normalizer.files.records import Record, Row, Want
from normalizer.files.schema import BAD_NAME, COLUMN_COUNT, LABEL_CASE
from normalizer.files.writing import format_cells, format_row
from normalizer.findings import Check, Fix, Flaw, Safety, UnreadableError
from normalizer.messages import quote, tr, translatable

BLANK_ROW = Check(
    "F004",
    "blank-row",
    "A line is empty, or holds only separators.",
    "A scorer that splits every line into columns fails on it.",
    "0001.wav→neutral→xin chào\n\n0002.wav→negative→thôi đi",
    "`--fix` removes it.",
    harmless=True,
)
HEADER_ROW = Check(
    "F005",
    "header-row",
    "The table has a header that the task does not want, or has it twice or in another case.",
    "The scorer takes an unwanted header for an utterance, and finds columns by their exact names.",
    "name→label→text\n0001.wav→neutral→xin chào",
    "`--fix` removes or rewrites it.",
    harmless=True,
)
SEPARATOR = Check(
    "F007",
    "wrong-separator",
    "Columns are separated by something other than the task's separator.",
    "Editors turn tabs into spaces, and spreadsheets export commas or semicolons.",
    "0001.wav,neutral,xin chào",
    "`--fix` writes the task's separator.",
)
INDEX_COLUMN = Check(
    "F008",
    "index-column",
    "The first column holds row numbers.",
    "pandas writes its index unless `to_csv` is given `index=False`.",
    "0→0001.wav→neutral→xin chào\n1→0002.wav→negative→thôi đi",
    "`--fix` removes the column.",
)
CSV_QUOTES = Check(
    "F009",
    "csv-quotes",
    "A CSV writer has put quotes around cells.",
    "Where the task has no quoting, the quotes become part of the name, label or transcript.",
    '"0001.wav"→"neutral"→"xin chào"',
    "`--fix` removes them.",
)
SWAPPED = Check(
    "F010",
    "swapped-columns",
    "The columns are in another order.",
    "The scorer takes columns by position.",
    "0001.wav→xin chào→neutral",
    "`--fix` puts them in order, if the whole table has one order.",
)
MISSING_HEADER = Check(
    "F013",
    "missing-header",
    "The task wants a header, and the table has none, has other column names, or has rows above it.",
    "The scorer finds columns by the names on the first line.",
    "id,transcript as the first line for crowd2021",
    "Make the task's header the first line. `chuan pack` does so in its copy.",
)

_NO_LABEL = re.compile(r"[\d.,:]{2,}|[\w./-]+[\d_][\w.-]*")
"""A duration, a time, a speaker or a path."""


class TaskTable(AnyTable):
    names = ("task",)  # type: ignore[assignment]
    title = translatable("the task's table")
    two_sided = False

    def __init__(self, opening: Opening) -> None:
        self._table = table = opening.request.profile.table
        count, self._listed = len(table.columns), ", ".join(table.columns)
        opening.columns = columns = opening.columns or Columns(
            opening.filename, opening.request, table.delimiter, count, []
        )
        order = columns.order_of(table)
        if order is None and columns.rows:
            if columns.width == count:
                message = tr("the columns do not hold what the task's do ({columns})", columns=self._listed)
            else:
                message = tr(
                    "the rows have {found} columns where the task has {count} ({columns})",
                    found=columns.width,
                    count=count,
                    columns=self._listed,
                )
            raise UnreadableError(COLUMN_COUNT, opening.filename, message, 1)
        self._order = order or tuple(range(count))
        super().__init__(opening)
        self._is_exact = columns.delimiter == table.delimiter
        self.labelled = bool(table.labels)
        self.quoting = table.quoting or (columns.delimiter != table.delimiter and columns.delimiter in ",;")
        self.flaws = list(self._layout_flaws())
        self.is_evident = columns.holds_labels(self.fields.label) if table.labels else bool(columns.rows)
        """Whether this is the task's table at all. No other is ever rewritten."""

    @classmethod
    def recognizes(cls, opening: Opening) -> bool:
        request, columns, table = opening.request, opening.columns, opening.request.profile.table
        if table.any_format or any(request.fields.values()) or request.want in (Want.BOTH, Want.GROUPS):
            return False
        if columns is None or (order := columns.order_of(table)) is None:
            return False
        if columns.has_headings_of(table) or table.label_index is None:
            return columns.has_headings_of(table) or columns.delimiter == table.delimiter
        if columns.label_column == (at := order[table.label_index]):
            return True
        # Labels that the task lacks are a fault, and must not pass as a table of some looser kind.
        is_no_label = columns.contents[at] is Content.SPEECH or most(columns.cells(at), _NO_LABEL.fullmatch)
        return columns.delimiter == table.delimiter and not columns.headings and not is_no_label

    def read(self, lines: Iterator[str]) -> Iterator[Record]:
        is_text_last = self.fields.texts[0] + 1 == self.columns.width
        return join_broken_lines(super().read(lines), self._is_loose_text) if is_text_last else super().read(lines)

    def cells_of(self, record: Record) -> Sequence[str]:
        """In the task's order."""
        return [record.parts.cells[at] for at in self._order]

    def mend(self, record: Record, name: str | None, texts: Sequence[str], may_fix: Callable[[Flaw], bool]) -> str:
        """The record with this name and text, and without the flaws that may be fixed."""
        table, keeps_layout = self._table, not all(map(may_fix, self.flaws))
        if name is None:
            if not all(map(may_fix, record.flaws)):
                return record.source
            if not table.header or record.line != self.columns.header_line:
                return ""
            is_kept = keeps_layout or not (record.flaws or self.flaws)
            return (
                record.source
                if is_kept
                else format_cells(table.columns, table.delimiter, table.quoting) + record.ending
            )
        cells = self.cells_of(record)
        left = {flaw.check for flaw in record.flaws if not may_fix(flaw)}
        name = cells[table.name_index] if BAD_NAME in left else name
        label = cells[table.label_index or 0] if LABEL_CASE in left or not record.label else record.label
        layout = [flaw for flaw in record.flaws if flaw.fix and flaw.check not in (BAD_NAME, LABEL_CASE)]
        if (layout or self.flaws) and all(map(may_fix, layout)) and not keeps_layout:
            return format_row(Row(name, label, texts[0], cells=cells), table) + record.ending
        changes = {self.fields.name: name, self.fields.label: label, self.fields.texts[0]: texts[0]}
        changed = {at: cell for at, cell in changes.items() if at is not None and cell != record.parts.cells[at]}
        return self._with_cells(record, changed) if changed else record.source

    def _find_fields(self) -> Fields:
        table, order = self._table, self._order
        label = None if table.label_index is None else order[table.label_index]
        return Fields(order[table.name_index], (order[table.text_index],), label)

    def _layout_flaws(self) -> Iterator[Flaw]:
        columns, table = self.columns, self._table
        if columns.delimiter != table.delimiter:
            yield self._separator_flaw(columns.delimiter)
        texts = [text.split() for text in columns.cells(self.fields.texts[0])] if columns.delimiter == " " else []
        if len(texts) > 1 and any(all(COUNT_OR_CODE.fullmatch(words[at]) for words in texts) for at in (0, -1)):
            yield Flaw(COLUMN_COUNT, tr("the transcript holds a further column or row"))
        if columns.width > len(table.columns):
            message = tr("the first column is a row index, as pandas writes without `index=False`")
            yield Flaw(INDEX_COLUMN, message, Fix(tr("remove the column")))
        if list(self._order) != sorted(self._order):
            found = ", ".join(column for _, column in sorted(zip(self._order, table.columns, strict=True)))
            message = tr(
                "columns are swapped: the order is {found}, and must be {columns}", found=found, columns=self._listed
            )
            yield Flaw(SWAPPED, message, Fix(tr("put them in order")))
        if table.header and not columns.has_headings_of(table):
            message = tr(
                "the first line must be the header {header}", header=quote(table.delimiter.join(table.columns))
            )
            yield Flaw(MISSING_HEADER, message, Fix(tr("write it"), Safety.COPY))

    def _separator_flaw(self, found: str) -> Flaw:
        names = {"found": tr(DELIMITER_NAMES[found]), "wanted": tr(DELIMITER_NAMES[self._table.delimiter])}
        message = tr("columns are separated by {found}, and must be by single {wanted}", **names)
        return Flaw(SEPARATOR, message, Fix(tr("separate them with {wanted}", **names)), widespread=True)

    def _is_total(self, cells: list[str]) -> bool:
        """The platform would take it for a row."""
        return self.request.want not in (Want.HYPOTHESIS, Want.REFERENCE) and super()._is_total(cells)

    def _blank_flaws(self) -> tuple[Flaw, ...]:
        return (Flaw(BLANK_ROW, tr("blank row"), Fix(tr("remove blank rows")), widespread=True),)

    def _header_flaws(self, row: Cells) -> tuple[Flaw, ...]:
        table, columns = self._table, self.columns
        if not table.header:
            return (Flaw(HEADER_ROW, tr("a header row, and the task's table has none"), Fix(tr("remove it"))),)
        if row.line != columns.header_line:
            return (Flaw(HEADER_ROW, tr("the header row comes again"), Fix(tr("remove it"))),)
        if columns.has_headings_of(table) and (len(row.cells) > columns.width or set(table.columns) - set(row.cells)):
            message = tr("the header must be exactly {header}", header=quote(table.delimiter.join(table.columns)))
            return (Flaw(HEADER_ROW, message, Fix(tr("rewrite it"))),)
        return ()

    def _read_row(self, row: Cells) -> Record:
        delimiter, (name, _, label, _) = self.columns.delimiter, self.fields
        if label is not None and not self._has_label(row.cells):
            delimiter, row = self._split_again(row) or (delimiter, row)
            if not self._has_label(row.cells) and self._is_swapped(row.cells):
                message = tr("columns are swapped: the order must be {columns}", columns=self._listed)
                return self._unread(row, Flaw(SWAPPED, message))
        record = super()._read_row(row)
        if record.name is None:
            return record
        if self._holds_more(record.texts[0], is_cut_at_spaces=delimiter == " "):
            return self._unread(row, Flaw(COLUMN_COUNT, tr("the transcript holds a further column or row")))
        if delimiter == self._table.delimiter and name is not None:
            # The platform trims no cell.
            record.name, record.label = row.cells[name], None if label is None else record.parts.cells[label]
        else:
            record.texts = [record.texts[0].lstrip(" ")]
        record.flaws = tuple(self._row_flaws(record, delimiter))
        return record

    def _row_flaws(self, record: Record, delimiter: str) -> Iterator[Flaw]:
        row, table = record.parts, self._table
        if delimiter != self.columns.delimiter:
            yield self._separator_flaw(delimiter)
        if len(row.cells) > self.columns.width:
            yield Flaw(COLUMN_COUNT, tr("empty columns follow the task's own"), Fix(tr("remove them")), widespread=True)
        if row.line < self.columns.header_line and table.header:
            yield Flaw(
                MISSING_HEADER, tr("this row stands above the header"), Fix(tr("move the header up"), Safety.COPY)
            )
        if row.quoted and not table.quoting:
            is_broken = len(record.source.splitlines()) > 1
            record.texts = [re.sub(rf"\s*[\r\n{table.delimiter}]\s*", " ", record.texts[0])]
            if is_broken:
                yield line_break(record, Safety.SAFE)
            elif delimiter == table.delimiter:
                message = tr("a CSV writer added quotes, and the task has no quoting")
                yield Flaw(CSV_QUOTES, message, Fix(tr("remove the quotes")), widespread=True)

    def _has_label(self, cells: list[str]) -> bool:
        at, labels = self.fields.label or 0, self.request.labels
        return at < len(cells) and (cells[at] in labels or fold_cell(cells[at]) in labels)

    def _is_swapped(self, cells: list[str]) -> bool:
        has_one = any(fold_cell(cell) in self.request.labels for cell in cells)
        return has_one and len(cells) == self.columns.width and all(cells)

    def _split_again(self, row: Cells) -> tuple[str, Cells] | None:
        """One row with other separators than the rest of its table."""
        width = self.columns.width
        for delimiter in DELIMITER_NAMES if self._order == tuple(range(width)) and '"' not in row.source else ():
            cells = split_line(row.source, delimiter, width)
            if (
                len(cells) == width
                and self._has_label(cells)
                and (delimiter != " " or self.fields.texts[0] + 1 == width)
            ):
                return delimiter, Cells(row.line, row.source, cells)
        return None

    def _holds_more(self, text: str, *, is_cut_at_spaces: bool) -> bool:
        """Another row's name and label, or, since spaces do not show where a transcript ends, a measurement."""
        if not is_cut_at_spaces and "." not in text:
            return False
        words = re.split(r"[\s,;|]+", text.strip().casefold())
        names = (name for name, label in pairwise(words) if label in self.request.labels)
        if not is_cut_at_spaces:
            return any(map(AUDIO_SUFFIX.search, names))
        ends = text.split()[:1] + text.split()[-1:]
        return (
            any(map(is_name_like, names)) or "\t" in text or (len(words) > 1 and any(map(MEASUREMENT.fullmatch, ends)))
        )

    def _is_loose_text(self, record: Record) -> bool:
        """A line with no name, label, total or separator."""
        line = record.source
        is_lone = (
            any(flaw.check == COLUMN_COUNT for flaw in record.flaws) and self.columns.delimiter not in line.strip()
        )
        return (
            is_lone
            and not self._is_row_like(line)
            and not TOTAL.fullmatch(re.split(r"\d", line)[0])
            and any(map(str.isalpha, line))
        )
