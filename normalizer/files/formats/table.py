"""Any TSV, CSV or workbook: columns are found by their headings, or else by what they hold."""

import re
from collections.abc import Iterator, Sequence

from normalizer.files.cells import Cells, is_blank, split_line, split_rows
from normalizer.files.fields import Fields, fold_cell, no_text_error
from normalizer.files.formats.base import Format, Opening
from normalizer.files.grid import Grid, labels_of
from normalizer.files.names import AUDIO_SUFFIX, is_name_like
from normalizer.files.records import Record, Want
from normalizer.files.schema import BAD_RECORD, COLUMN_COUNT, check_width
from normalizer.files.writing import format_cells
from normalizer.findings import Check, Fix, Flaw, Safety
from normalizer.messages import tr, translatable

TITLE_ROW = Check(
    "F006",
    "title-row",
    "A title or comment stands above the table.",
    "The scorer takes it for an utterance or for the header.",
    "Results of our best run\n0001.wav→neutral→xin chào",
    "`--fix` removes it above a header. With no header it may be a damaged row, so that needs `--unsafe-fixes`.",
)
BROKEN_QUOTES = Check(
    "F014",
    "broken-quotes",
    "A quote is not closed in its row, or text follows a closing quote.",
    "An open quote swallows the rows after it.",
    '17,"good morning as a row for crowd2021',
    "Write the table with a CSV library, which doubles quotes in a cell.",
)

_SPREADSHEET_ERRORS = frozenset({"#NAME?", "#VALUE!", "#REF!", "#DIV/0!", "#NUM!", "#ERROR!"})


class AnyTable(Format):
    names = ("tsv", "csv", "xlsx")
    suffixes = (".xlsx",)
    title = translatable("a table")
    two_sided = True

    def __init__(self, opening: Opening) -> None:
        super().__init__(opening)
        self.grid = grid = opening.grid or Grid(opening.filename, opening.request, "\t", 2, [])
        self.fields = fields = self._find_fields()
        self.named, self.has_workers = fields.name is not None, fields.worker is not None
        own_heading = self.request.profile.table.label_column in grid.headings
        is_sure = own_heading or self.request.want is Want.LABELS or grid.label_column == fields.label
        self.labelled = bool(self.request.profile.table.labels) and fields.label is not None and is_sure
        self.quoting = grid.delimiter not in "\t|" or self.request.want is Want.RESPONSES
        """Otherwise a quote may be ordinary text."""
        self._header = [fold_cell(heading) for heading in grid.headings]
        self._labels = labels_of(self.request)

    @classmethod
    def recognizes(cls, opening: Opening) -> bool:
        return opening.grid is not None

    def _find_fields(self) -> Fields:
        grid, request = self.grid, self.request
        if not grid.rows and not grid.headings:
            return Fields(0, (1,))
        fields = grid.fields
        if not grid.headings and fields.name is not None and request.want.is_speech and not request.format:
            first, *names = grid.column(fields.name)
            is_short = all(len(cell.split()) < 4 for cell in grid.rows[0])
            if (
                names
                and is_short
                and not is_name_like(first)
                and first not in request.known
                and all(map(is_name_like, names))
            ):
                raise no_text_error(grid.filename, grid.rows[0], request, next(iter(request.options), "text"))
        if not grid.headings and grid.label_column is not None and grid.width > len(fields.texts) + 2 + grid.is_indexed:
            # With nothing to name it, the further column may be the rest of the transcript.
            message = tr(
                "the rows have {width} columns and no header; remove those that are not name, label and text",
                width=grid.width,
            )
            self.flaws = (
                [Flaw(COLUMN_COUNT, message)] if request.want.is_speech and not any(request.fields.values()) else []
            )
        return fields

    def read(self, lines: Iterator[str]) -> Iterator[Record]:
        grid, started = self.grid, False
        for row in split_rows(lines, grid.delimiter, grid.width, self.fields.name or 0):
            first = row.cells[0] if row.cells else ""
            if is_blank(row.cells) and (grid.width > 1 or row.line < grid.header_line):
                yield self.blank(row)
            elif self._header and fold_cell(first) == self._header[0] and self._is_header(row):
                yield self.header(row)
            elif (row.line < grid.header_line or not (started or grid.header_line)) and (title := self._title(row)):
                yield title
            else:
                started = True
                yield self.row(row)

    def blank(self, row: Cells) -> Record:
        return Record(row.line, row.source)

    def header(self, row: Cells) -> Record:
        return Record(row.line, row.source)

    def title_row(self, row: Cells, *, is_sure: bool) -> Record:
        fix = Fix(tr("remove it"), Safety.SAFE if is_sure else Safety.UNSAFE)
        flaw = Flaw(TITLE_ROW, tr("a title row stands above the table"), fix)
        return Record(row.line, row.source, flaws=() if is_sure and type(self) is AnyTable else (flaw,))

    def row(self, row: Cells) -> Record:
        cells, width, (name, texts, label, worker) = self.unquoted(row), self.grid.width, self.fields
        if row.stray_quote and self.quoting:
            return self.fault(row, Flaw(BROKEN_QUOTES, tr("a quote opens in this row and does not close its cell")))
        if len(cells) != width:
            if self.lacks_only_text(cells):
                cells = [*cells, ""]
            elif len(cells) < width or not is_blank(cells[width:]):
                headings = self.grid.headings or [str(number + 1) for number in range(width)]
                return self.fault(row, check_width(cells, width, ", ".join(headings)))
        record = Record(row.line, row.source, "" if name is None else cells[name].strip(), [cells[at] for at in texts])
        if not _SPREADSHEET_ERRORS.isdisjoint([record.name, *record.texts]):
            message = tr(
                "a spreadsheet made a date, number or formula of this cell; format it as text and type it again"
            )
            return self.fault(row, Flaw(BAD_RECORD, message))
        record.parts = (
            row
            if cells is row.cells
            else row._replace(cells=cells, quoted=cells[: len(row.cells)] == row.cells and row.quoted)
        )
        record.label = cells[label].strip() if self.labelled and label is not None else None
        record.worker = "" if worker is None else cells[worker].strip()
        return record

    def write(self, record: Record, texts: Sequence[str]) -> str:
        return self.with_cells(record, dict(zip(self.fields.texts, texts, strict=True)))

    def with_cells(self, record: Record, changes: dict[int, str]) -> str:
        """The other cells and the separators stay as they are."""
        row: Cells = record.parts
        if row.quoted:
            cells = [changes.get(at, cell) for at, cell in enumerate(row.cells)]
            return format_cells(cells, self.grid.delimiter, quoting=True) + record.ending
        pieces, position = [], 0
        for at, cell in enumerate(row.cells[: max(changes) + 1]):
            start = record.source.index(cell, position)
            pieces += [record.source[position:start], changes.get(at, cell)]
            position = start + len(cell)
        return "".join(pieces) + record.source[position:]

    def unquoted(self, row: Cells) -> list[str]:
        """Where quoting is not the rule, quotes around a transcript alone are punctuation, unless they are needed."""
        if row.quoted and not self.quoting and '""' not in row.source.replace('\t""', ""):
            written = split_line(row.source, self.grid.delimiter, self.grid.width)
            differ = {at for at, cells in enumerate(zip(written, row.cells, strict=False)) if cells[0] != cells[1]}
            if (
                len(written) == len(row.cells)
                and differ.issubset(self.fields.texts)
                and "\n" not in "".join(written)
                and all(row.cells)
            ):
                return written
        return row.cells

    def lacks_only_text(self, cells: list[str]) -> bool:
        """An empty transcript needs no separator before it."""
        name, texts, label, _ = self.fields
        if len(cells) + 1 != self.grid.width or (len(cells) not in texts and self.request.want.is_speech):
            return False
        if label is not None and label < len(cells) and self.labelled:
            return fold_cell(cells[label]) in self._labels
        return name is None or (name < len(cells) and (is_name_like(cells[name]) or cells[name] in self.request.known))

    def fault(self, row: Cells, flaw: Flaw | None) -> Record:
        """`parts` is the name that the row seems to have, so that it is not reported as missing too."""
        cells = [cell.strip('" ') for cell in row.cells[self.grid.is_indexed :]]
        return Record(row.line, row.source, None, (), next(filter(is_name_like, cells), None), (flaw,) if flaw else ())

    def is_row_like(self, line: str) -> bool:
        """Whether a line that cannot be read may still be an utterance, and so is no mere text."""
        words = [fold_cell(word) for word in re.split(r"[\s,;|]+", line.strip(), maxsplit=3)]
        first_cell = fold_cell(re.split(r"[\t,;|]", line, maxsplit=1)[0])
        return is_name_like(first_cell) or any(word in self._labels or AUDIO_SUFFIX.search(word) for word in words)

    def _is_header(self, row: Cells) -> bool:
        return [fold_cell(cell) for cell in row.cells[: len(self._header)]] == self._header

    def _title(self, row: Cells) -> Record | None:
        above_header = row.line < self.grid.header_line
        is_full = len(row.cells) >= self.grid.width > 1 and not is_blank(row.cells[1:])
        if row.source.startswith("#") and not is_full:
            return self.title_row(row, is_sure=True)
        if self.is_row_like(row.source) or (
            is_full and not (above_header and " " in row.cells[0].strip() + row.cells[1][:1])
        ):
            return None
        return self.title_row(row, is_sure=above_header and not is_full)
