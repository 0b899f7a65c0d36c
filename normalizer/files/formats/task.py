"""The task's own table, with a flaw for each way in which it departs from what the platform reads."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from normalizer.files.cells import DELIMITER_NAMES, Cells, split_line
from normalizer.files.fields import Fields, fold_cell, role_of
from normalizer.files.formats.base import Opening
from normalizer.files.formats.table import AnyTable
from normalizer.files.grid import MEASUREMENT, Grid, most
from normalizer.files.names import AUDIO_SUFFIX, is_name_like
from normalizer.files.records import DoubtError, Record, Want
from normalizer.files.schema import COLUMN_COUNT
from normalizer.findings import Check, Fix, Flaw, Safety, UnreadableError
from normalizer.messages import quote, tr, translatable
from normalizer.tasks import Table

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
LINE_BREAK = Check(
    "F011",
    "line-break",
    "A transcript runs on to the next line.",
    "The scorer takes the second half for a row with no name.",
    "0001.wav→neutral→xin chào\ncác bạn",
    "`--fix` joins the lines if quotes enclose them. Otherwise the line may be a stray note: use `--unsafe-fixes`.",
)
MISSING_HEADER = Check(
    "F013",
    "missing-header",
    "The task wants a header, and the table has none, has other column names, or has rows above it.",
    "The scorer finds columns by the names on the first line.",
    "id,transcript as the first line for crowd2021",
    "Make the task's header the first line. `chuan pack` does so in its copy.",
)

_MOST_LINES = 1000
_NO_LABEL = re.compile(r"[\d.,:]{2,}|[\w./-]+[\d_][\w.-]*")
"""A duration, a time, a speaker or a path."""
_TOTAL = re.compile(r"\W*(?:total|sum|count|average|mean|tổng|trung bình)\b\D{0,20}\d|[\W\d]*\d", re.IGNORECASE)


class TaskTable(AnyTable):
    names = ("task",)  # type: ignore[assignment]
    suffixes = (".xlsx",)
    title = translatable("the task's table")
    two_sided = False

    def __init__(self, opening: Opening) -> None:
        self.table = table = opening.request.profile.table
        count = len(table.columns)
        opening.grid = grid = opening.grid or Grid(opening.filename, opening.request, table.delimiter, count, [])
        order = _column_order(grid, table)
        if order is None and grid.width != count and (grid.rows or grid.headings):
            message = tr(
                "the rows have {found} columns where the task has {count} ({columns})",
                found=grid.width,
                count=count,
                columns=", ".join(table.columns),
            )
            raise UnreadableError(COLUMN_COUNT, opening.filename, message, 1)
        self.order = order or tuple(range(count))
        """Where each of the task's columns stands."""
        super().__init__(opening)
        self.labelled = bool(table.labels)
        self.quoting = table.quoting or grid.delimiter not in (table.delimiter, "\t", "|", " ")
        self.flaws = list(self._layout_flaws())
        has_labels = not table.labels or grid.label_column == self.fields.label
        self.is_evident = order is not None and has_labels and bool(table.labels or grid.headings or not table.header)
        """Whether this is the task's table at all. No other is ever rewritten."""

    @classmethod
    def recognizes(cls, opening: Opening) -> bool:
        request, grid = opening.request, opening.grid
        table = request.profile.table
        if grid is None or table.any_format or any(request.fields.values()) or request.want in (Want.BOTH, Want.GROUPS):
            return False
        if (order := _column_order(grid, table)) is None:
            return False
        if _has_own_headings(grid, table):
            return True
        if table.label_index is None:
            return grid.delimiter == table.delimiter
        # Labels that the task lacks are a fault, and must not pass as a table of some looser kind.
        labels = grid.column(at := order[table.label_index])
        is_other = grid.is_speech(at) or most(labels, _NO_LABEL.fullmatch)
        return grid.label_column == at or (grid.delimiter == table.delimiter and not is_other and not grid.headings)

    def _find_fields(self) -> Fields:
        table, order = self.table, self.order
        label = None if table.label_index is None else order[table.label_index]
        return Fields(order[table.name_index], (order[table.text_index],), label)

    def _layout_flaws(self) -> Iterator[Flaw]:
        grid, table = self.grid, self.table
        if grid.delimiter != table.delimiter:
            yield self._separator_flaw(grid.delimiter)
        if grid.width > len(table.columns):
            message = tr("the first column is a row index, as pandas writes without `index=False`")
            yield Flaw(INDEX_COLUMN, message, Fix(tr("remove the column")))
        if list(self.order) != sorted(self.order):
            order = ", ".join(column for _, column in sorted(zip(self.order, table.columns, strict=True)))
            message = tr(
                "columns are swapped: the order is {found}, and must be {columns}",
                found=order,
                columns=", ".join(table.columns),
            )
            yield Flaw(SWAPPED, message, Fix(tr("put them in order")))
        if table.header and not _has_own_headings(grid, table):
            message = tr(
                "the first line must be the header {header}", header=quote(table.delimiter.join(table.columns))
            )
            yield Flaw(MISSING_HEADER, message, Fix(tr("write it"), Safety.COPY))

    def _separator_flaw(self, found: str) -> Flaw:
        names = {"found": tr(DELIMITER_NAMES[found]), "wanted": tr(DELIMITER_NAMES[self.table.delimiter])}
        message = tr("columns are separated by {found}, and must be by single {wanted}", **names)
        return Flaw(SEPARATOR, message, Fix(tr("separate them with {wanted}", **names)), widespread=True)

    def read(self, lines: Iterator[str]) -> Iterator[Record]:
        """A row is held back until the next lines show whether its transcript runs on."""
        held: list[Record] = []
        for record in super().read(lines):
            if held and len(held) < _MOST_LINES and record.name is None and self._may_continue(record):
                held.append(record)
                continue
            yield from self._joined(held) if len(held) > 1 else held
            held = [record] if record.name is not None and self.fields.texts[0] + 1 == self.grid.width else []
            if not held:
                yield record
        yield from self._joined(held) if len(held) > 1 else held

    def blank(self, row: Cells) -> Record:
        return Record(
            row.line,
            row.source,
            flaws=(Flaw(BLANK_ROW, tr("blank row"), Fix(tr("remove blank rows")), widespread=True),),
        )

    def header(self, row: Cells) -> Record:
        record, remove = Record(row.line, row.source), Fix(tr("remove it"))
        if not self.table.header:
            record.flaws = (Flaw(HEADER_ROW, tr("a header row, and the task's table has none"), remove),)
        elif row.line != self.grid.header_line:
            record.flaws = (Flaw(HEADER_ROW, tr("the header row comes again"), remove),)
        elif _has_own_headings(self.grid, self.table) and (
            len(row.cells) > self.grid.width or not set(self.table.columns).issubset(row.cells)
        ):
            message = tr(
                "the header must be exactly {header}", header=quote(self.table.delimiter.join(self.table.columns))
            )
            record.flaws = (Flaw(HEADER_ROW, message, Fix(tr("rewrite it"))),)
        return record

    def row(self, row: Cells) -> Record:
        table, grid, (name, (text,), label, _) = self.table, self.grid, self.fields
        flaws = []
        if label is not None and fold_cell("".join(row.cells[label : label + 1])) not in self._labels:
            if resplit := self._split_again(row.source):
                row = Cells(row.line, row.source, resplit[1])
                flaws.append(self._separator_flaw(resplit[0]))
            elif (
                len(row.cells) == grid.width and all(row.cells) and self._labels.intersection(map(fold_cell, row.cells))
            ):
                return self.fault(
                    row,
                    Flaw(
                        SWAPPED,
                        tr("columns are swapped: the order must be {columns}", columns=", ".join(table.columns)),
                    ),
                )
        record = super().row(row)
        if record.name is None:
            return record
        row = record.parts
        if (flaws or grid.delimiter == " ") and self._holds_more(row.cells[text]):
            return self.fault(row, Flaw(COLUMN_COUNT, tr("the transcript holds a further column or row")))
        if len(row.cells) > grid.width:
            flaws.append(
                Flaw(COLUMN_COUNT, tr("empty columns follow the task's own"), Fix(tr("remove them")), widespread=True)
            )
        if row.line < grid.header_line and table.header:
            flaws.append(
                Flaw(MISSING_HEADER, tr("this row stands above the header"), Fix(tr("move the header up"), Safety.COPY))
            )
        if row.quoted and not table.quoting:
            flaws += self._quoting_flaws(record)
        if grid.delimiter == table.delimiter and name is not None:
            # The platform does not trim cells.
            record.name, record.label = row.cells[name], None if label is None else row.cells[label]
        elif record.texts[0].startswith(" "):
            record.texts = [record.texts[0].lstrip(" ")]
        if flaws:
            record.flaws = tuple(flaws)
        return record

    def cells_of(self, record: Record) -> Sequence[str]:
        """In the task's order."""
        return [record.parts.cells[at] for at in self.order]

    def _quoting_flaws(self, record: Record) -> Iterator[Flaw]:
        text = record.texts[0]
        if "\n" in text or "\r" in text:
            record.texts = [" ".join(text.split())]
            yield self._line_break(record, Safety.SAFE)
        elif self.grid.delimiter == self.table.delimiter:
            yield Flaw(
                CSV_QUOTES,
                tr("a CSV writer added quotes, and the task has no quoting"),
                Fix(tr("remove the quotes")),
                widespread=True,
            )
        if self.table.delimiter in record.texts[0]:
            record.texts = [" ".join(record.texts[0].replace(self.table.delimiter, " ").split())]

    def _holds_more(self, text: str) -> bool:
        """Spaces do not show where a transcript ends."""
        words = re.split(r"[\s,;|]+", text.strip().casefold())
        glued = any(word in self._labels and is_name_like(before) for before, word in pairwise(words))
        return glued or "\t" in text or (len(words) > 1 and bool(MEASUREMENT.fullmatch(text.split()[-1])))

    def _split_again(self, source: str) -> tuple[str, list[str]] | None:
        """One row with other separators than the rest of its table."""
        width, (_, (text,), label, _) = self.grid.width, self.fields
        for delimiter in DELIMITER_NAMES if self.order == tuple(range(width)) and '"' not in source else ():
            cells = split_line(source, delimiter, width)
            if (
                len(cells) == width
                and fold_cell(cells[label or 0]) in self._labels
                and (delimiter != " " or text + 1 == width)
            ):
                return delimiter, cells
        return None

    def _may_continue(self, record: Record) -> bool:
        """A blank line, or one with no name, label or separator."""
        line = record.source
        is_lone = any(flaw.check == COLUMN_COUNT for flaw in record.flaws) and self.grid.delimiter not in line.strip()
        return line.isspace() or (is_lone and not self.is_row_like(line) and not _TOTAL.match(line))

    def _joined(self, held: list[Record]) -> list[Record]:
        """Blank lines are part of the transcript only if it goes on after them."""
        end = max(at for at, record in enumerate(held) if not record.source.isspace()) + 1
        record, *rest = held[:end]
        if rest:
            record.texts = [" ".join(f"{record.texts[0]} {''.join(each.source for each in rest)}".split())]
            record.source += "".join(each.source for each in rest)
            record.flaws += (self._line_break(record, Safety.UNSAFE),)
        return [record, *held[end:]]

    def _line_break(self, record: Record, safety: Safety) -> Flaw:
        message = tr("a line break inside the transcript of line {line}, or a line that is no row", line=record.line)
        return Flaw(LINE_BREAK, message, Fix(tr("join the lines"), safety), line=1)


def _has_own_headings(grid: Grid, table: Table) -> bool:
    return {column.casefold() for column in table.columns}.issubset(map(fold_cell, grid.headings))


def _column_order(grid: Grid, table: Table) -> tuple[int, ...] | None:
    """None unless the grid has the task's columns and no others, apart from an index."""
    count, skipped = len(table.columns), grid.width > len(table.columns) and grid.is_indexed
    if grid.width - skipped != count:
        return None
    if _has_own_headings(grid, table):
        order = tuple([fold_cell(each) for each in grid.headings].index(column.casefold()) for column in table.columns)
        return order if min(order) >= skipped else None
    in_place = tuple(range(skipped, grid.width))
    name, text = in_place[table.name_index], in_place[table.text_index]
    headed = any(role_of(heading, grid.request) for heading in grid.headings)
    is_swapped = grid.is_speech(name) and not grid.is_speech(text) and most(grid.column(text), is_name_like)
    is_swapped |= most(grid.column(text), AUDIO_SUFFIX.search)
    if not headed and not is_swapped and grid.label_column in (None, in_place[table.label_index or 0]):
        return (
            None
            if most(grid.column(text), MEASUREMENT.fullmatch) and not grid.is_speech(text) and grid.label_column is None
            else in_place
        )
    try:
        fields = grid.fields
    except DoubtError:
        return None
    found = {table.name_column: fields.name, table.label_column: fields.label}
    found |= {table.text_column: fields.texts[0]} if len(fields.texts) == 1 else {}
    # A column that nothing names can only be the one that is left.
    left = [at for at in in_place if at not in found.values()]
    if len(left) > 1 or (left and grid.request.want.is_speech and table.text_column not in found):
        return None
    order = tuple(left[0] if (at := found.get(column)) is None and left else at for column in table.columns)  # type: ignore[misc]
    return order if set(order) == set(in_place) else None
