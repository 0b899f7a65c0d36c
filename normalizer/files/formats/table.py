"""Any TSV, CSV or workbook: columns are found by their headings, or else by what they hold."""

import re
from collections.abc import Iterator, Sequence

from normalizer.files.cells import Cells, is_blank, split_line, split_rows
from normalizer.files.columns import Columns
from normalizer.files.fields import Fields, fold_cell, no_text_error, usual_role
from normalizer.files.formats.base import Format, Opening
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

_SPREADSHEET_ERRORS = frozenset({"#NAME?", "#VALUE!", "#REF!", "#DIV/0!", "#NUM!", "#ERROR!", "#N/A"})
TOTAL = re.compile(
    r"\W*(?:(?:grand )?total|sum|count|average|mean|overall|[cw]er|tổng(?: cộng| số)?|trung bình)\W*", re.IGNORECASE
)


class AnyTable(Format):
    # `text` is plain lines, where they have no tabs.
    names = ("tsv", "csv", "xlsx", "text")
    suffixes = (".xlsx",)
    title = translatable("a table")
    two_sided = True
    _is_exact = False
    """It has the task's own separator, and is read as the platform would."""

    def __init__(self, opening: Opening) -> None:
        super().__init__(opening)
        self.columns = columns = opening.columns or Columns(opening.filename, opening.request, "\t", 2, [])
        self.fields = fields = self._find_fields()
        self.named, self.has_workers = fields.name is not None, fields.worker is not None
        table, want = self.request.profile.table, self.request.want
        are_the_tasks = columns.holds_labels(fields.label) or table.label_column in columns.headings
        self.labelled = bool(table.labels) and fields.label is not None and (are_the_tasks or want is Want.LABELS)
        self.quoting = columns.delimiter in ",;" or want is Want.RESPONSES
        """Otherwise a quote may be ordinary text."""
        self._lost = _SPREADSHEET_ERRORS.difference(self.request.profile.rows.missing_words)
        self._header = [fold_cell(heading) for heading in columns.headings]

    @classmethod
    def recognizes(cls, opening: Opening) -> bool:
        return opening.columns is not None and (opening.request.format != "text" or opening.columns.delimiter == "\t")

    def read(self, lines: Iterator[str]) -> Iterator[Record]:
        columns, header, started = self.columns, self._header, False
        for row in split_rows(lines, columns.delimiter, columns.width, self.fields.name or 0, exact=self._is_exact):
            is_above = row.line < columns.header_line
            if is_blank(row.cells) and (columns.width > 1 or is_above):
                yield Record(row.line, row.source, flaws=self._blank_flaws())
            elif header and fold_cell(row.cells[0] if row.cells else "") == header[0] and self._is_header(row):
                yield Record(row.line, row.source, flaws=self._header_flaws(row))
            elif (is_above or not (started or header)) and (safety := self._title_safety(row)):
                flaw = Flaw(TITLE_ROW, tr("a title row stands above the table"), Fix(tr("remove it"), safety))
                yield Record(row.line, row.source, flaws=(flaw,))
            else:
                started = True
                yield Record(row.line, row.source) if self._is_total(row.cells) else self._read_row(row)

    def write(self, record: Record, texts: Sequence[str]) -> str:
        return self._with_cells(record, dict(zip(self.fields.texts, texts, strict=True)))

    def _find_fields(self) -> Fields:
        columns, request = self.columns, self.request
        if not columns.rows and not columns.headings:
            return Fields(0, (1,))
        fields = columns.fields
        if columns.headings or not request.want.is_speech or any(request.fields.values()):
            return fields
        if fields.name is not None and not request.format and self._starts_with_unknown_header(fields.name):
            raise no_text_error(columns.filename, columns.rows[0], request)
        if columns.label_column is not None and columns.width - columns.is_indexed > len(fields.texts) + 2:
            # With nothing to name it, the further column may be the rest of the transcript.
            message = tr(
                "the rows have {width} columns and no header; remove those that are not name, label and text",
                width=columns.width,
            )
            self.flaws = [Flaw(COLUMN_COUNT, message)]
        return fields

    def _starts_with_unknown_header(self, name_at: int) -> bool:
        first, *others = (row[name_at] for row in self.columns.rows)
        is_odd_one = not is_name_like(first) and first not in self.request.known and all(map(is_name_like, others))
        return bool(others) and is_odd_one and all(len(cell.split()) < 4 for cell in self.columns.rows[0])

    def _blank_flaws(self) -> tuple[Flaw, ...]:
        return ()

    def _header_flaws(self, row: Cells) -> tuple[Flaw, ...]:
        return ()

    def _is_header(self, row: Cells) -> bool:
        return [fold_cell(cell) for cell in row.cells[: len(self._header)]] == self._header

    def _is_total(self, cells: list[str]) -> bool:
        return bool(TOTAL.fullmatch(cells[0] if cells else "")) and not any(map(str.isalpha, "".join(cells[1:])))

    def _title_safety(self, row: Cells) -> Safety | None:
        """How safely a line above the rows can be removed. None if it may be a row."""
        is_above_header = row.line < self.columns.header_line
        is_full = len(row.cells) >= self.columns.width > 1 and not is_blank(row.cells[1:])
        if row.source.startswith(("#", "sep=")) and not is_full:
            return Safety.SAFE
        if self._is_row_like(row.source) or not (is_above_header or self.columns.rows[1:] or self._is_exact):
            return None
        if is_full:
            reads_as_prose = " " in row.cells[0].strip() or row.cells[1].startswith(" ")
            return Safety.UNSAFE if is_above_header and reads_as_prose else None
        # One word and a separator may be a name with no text.
        may_be_name = (
            len(row.cells) == self.columns.width == 2
            and row.cells[0].isascii()
            and row.cells[0].islower()
            and " " not in row.cells[0]
        )
        return Safety.SAFE if is_above_header and not may_be_name else Safety.UNSAFE

    def _is_row_like(self, line: str) -> bool:
        """Whether a line that cannot be read may still be an utterance, and so is no mere text."""
        words = [fold_cell(word) for word in re.split(r"[\s,;|]+", line.strip(), maxsplit=3)]
        first_cell = fold_cell(re.split(r"[\t,;|]", line, maxsplit=1)[0])
        return is_name_like(first_cell) or any(
            word in self.request.labels or AUDIO_SUFFIX.search(word) for word in words
        )

    def _read_row(self, row: Cells) -> Record:
        width, (name, texts, label, worker) = self.columns.width, self.fields
        if row.stray_quote and self.quoting:
            return self._unread(row, Flaw(BROKEN_QUOTES, tr("a quote opens in this row and does not close its cell")))
        if row.quoted and not self.quoting:
            row = self._with_punctuation(row)
        if len(row.cells) != width:
            if self._lacks_only_text(row.cells):
                row = row._replace(cells=[*row.cells, ""])
            elif flaw := check_width(row.cells, width, self.columns.headings):
                return self._unread(row, flaw)
        cells = row.cells
        if self._header and cells[0].replace("_", "").isalpha() and all(map(usual_role, cells[:width])) and width > 1:
            return self._unread(row, Flaw(BAD_RECORD, tr("a second header, with other columns than the first")))
        record = Record(
            row.line, row.source, "" if name is None else cells[name].strip(), [cells[at] for at in texts], row
        )
        if not self._lost.isdisjoint([record.name, *record.texts]):
            message = tr(
                "a spreadsheet made a date, number or formula of this cell; format it as text and type it again"
            )
            return self._unread(row, Flaw(BAD_RECORD, message))
        if self.labelled and label is not None:
            record.label = cells[label].strip()
        if worker is not None:
            record.worker = cells[worker].strip()
        return record

    def _with_punctuation(self, row: Cells) -> Cells:
        """Quotes around a transcript alone are punctuation, unless a CSV writer had cause to put them there."""
        written = split_line(row.source, self.columns.delimiter, self.columns.width)
        if len(written) != len(row.cells) or '""' in row.source or len(row.source.splitlines()) > 1:
            return row
        quoted = {at for at, cell in enumerate(row.cells) if cell != written[at]}
        return Cells(row.line, row.source, written) if quoted.issubset(self.fields.texts) else row

    def _lacks_only_text(self, cells: list[str]) -> bool:
        """An empty transcript needs no separator before it."""
        (name, texts, label, _), missing = self.fields, len(cells)
        if missing + 1 != self.columns.width or (missing not in texts and self.request.want.is_speech):
            return False
        if any(" " in cell.strip() for at, cell in enumerate(cells) if at not in (name, *texts)):
            return False  # It is another cell that is missing.
        if self.labelled and label is not None and label < missing:
            return fold_cell(cells[label]) in self.request.labels
        return name is None or (name < missing and (is_name_like(cells[name]) or cells[name] in self.request.known))

    def _unread(self, row: Cells, flaw: Flaw) -> Record:
        cells = (cell.strip('" ') for cell in row.cells[self.columns.is_indexed :])
        return Record(row.line, row.source, flaws=(flaw,), likely_name=next(filter(is_name_like, cells), ""))

    def _with_cells(self, record: Record, changes: dict[int, str]) -> str:
        """The other cells and the separators stay as they are."""
        row: Cells = record.parts
        if row.quoted:
            cells = [changes.get(at, cell) for at, cell in enumerate(row.cells)]
            return format_cells(cells, self.columns.delimiter, quoting=True) + record.ending
        pieces, position = [], 0
        for at, cell in enumerate(row.cells[: max(changes) + 1]):
            start = row.source.index(cell, position)
            pieces += [row.source[position:start], changes.get(at, cell)]
            position = start + len(cell)
        return "".join(pieces) + row.source[position:]
