"""A submission or reference as rows, with a finding for each way in which it departs from the task's format."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from itertools import chain
from typing import IO

from pydantic import ValidationError

from normalizer.files.sources import BOM, Source, codec_name, decode_lines, refuse_utf8, source_name
from normalizer.findings import Finding, FindingLog, Fix, Place, Safety, UnreadableError
from normalizer.messages import plural, quote
from normalizer.submission.checks import CHECKS, archive, file, rows
from normalizer.submission.containers import open_table
from normalizer.submission.entry import Entry, Flaw
from normalizer.submission.layout import detect_layout, is_name_like, layout_flaws, opening_lines
from normalizer.submission.names import check_names
from normalizer.submission.parsing import BLANK, QUOTED, EntryReader
from normalizer.submission.rows import Row, row_schema
from normalizer.submission.tables import fold_cell, split_line, split_records
from normalizer.tasks import Profile

_BOM = Flaw(file.BOM, "a byte order mark (BOM) starts the line", Fix("remove it"))
_CRLF = Flaw(file.CARRIAGE_RETURN, "the line ends with CRLF or CR, and must end with LF", Fix("write LF"))
_PACKAGING = {archive.FOLDER, archive.SYSTEM_FILES, archive.EXTRA_FILES, archive.MEMBER_NAME}


@dataclass
class Submission:
    rows: list[Row] = field(default_factory=list)
    """In file order, with labels as the task writes them. Complete only if nothing rejects."""
    findings: list[Finding] = field(default_factory=list)

    @property
    def rejections(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.rejects]

    @property
    def notes(self) -> list[Finding]:
        """Harmless variants, and missing or unknown rows where the task allows them."""
        return [finding for finding in self.findings if not finding.rejects]


def read_submission(
    source: Source,
    profile: Profile,
    *,
    expected: Collection[str] | None = None,
    encoding: str | None = None,
    reference: bool = False,
) -> Submission:
    """Read a table, its zip, or the folder that the zip was unpacked into. Transcripts are not checked.

    `expected` holds the test set's names. A `reference` may be packed in any way. Bad content gives findings and
    never an exception. Their excerpts and messages quote the file, so those of a reference are not for participants.
    """
    log = FindingLog(source_name(source), profile, set(CHECKS) - _PACKAGING if reference else CHECKS)
    found: list[Row] = []
    try:
        with open_table(source, profile.archive.member, log) as container:
            reader = TableReader(container.stream, profile, log, encoding)
            found.extend(row for _, row in reader if row)
        if expected is not None and reader.names:
            check_names(reader.names, expected, profile, log)
    except UnreadableError as error:
        log.stop(error)
    return Submission(found, log.findings())


class TableReader:
    """One pass over a table. Only names stay in memory."""

    def __init__(self, stream: IO[bytes], profile: Profile, log: FindingLog, encoding: str | None = None) -> None:
        self.names: dict[str, int] = {}
        """The line of each name, including those of rows with errors."""
        self.labels: Counter[str] = Counter()
        self.marked_lines: set[int] = set()
        """Those that had a byte order mark. Entries come without it."""
        self.all_rows_fit = True
        """Whether every line has been read without doubt."""
        self._table, self._log = profile.table, log
        self._labels = self._table.folded_labels
        self._validate = row_schema(self._table).validator.validate_python
        self._label_index = self._table.label_index
        self._name_index, self._text_index = self._table.name_index, self._table.text_index
        self._repeated: dict[Flaw, tuple[Place, int]] = {}
        self._codec = codec_name(encoding)
        if self._codec != "utf-8":
            refuse_utf8(stream, log.filename, self._codec)
        lines = self._plain_lines(decode_lines(stream, log.filename, encoding))
        sample = opening_lines(lines)
        self._lines = chain(sample, lines)
        self.layout = detect_layout(sample, self._table)
        self.layout_flaws = layout_flaws(self.layout, self._table)
        self.recognized = self._has_task_columns(sample)
        """Whether this is the task's table at all. No other is ever rewritten."""
        self._first = next(((n, line) for n, line in enumerate(sample, 1) if self.layout.delimiter in line), (1, ""))

    def __iter__(self) -> Iterator[tuple[Entry, Row | None]]:
        """Every line is in some entry. The row is None where there is none, or its name or label is beyond repair."""
        table, layout = self._table, self.layout
        first = Entry(self._first[0], self._first[1], None).whole_line()
        if layout.width:
            message = f"every row has {layout.width} columns where the task has {len(table.columns)}"
            raise UnreadableError(
                file.COLUMN_COUNT, self._log.filename, f"{message} ({', '.join(table.columns)})", first.line
            )
        records = split_records(self._lines, layout.delimiter, table.quoting)
        empty = True
        for entry in EntryReader(table, layout).entries(records):
            if entry.flaws:
                self._report(entry)
            empty = empty and entry.cells is None and all(flaw.fix for flaw in entry.flaws)
            yield entry, self._row(entry) if entry.cells else None
        if empty:
            raise UnreadableError(file.NO_ROWS, self._log.filename, "the table is empty: it has no rows")
        self._report_table(first)

    def _plain_lines(self, lines: Iterator[str]) -> Iterator[str]:
        for number, line in enumerate(lines, 1):
            if line[0] == BOM:
                line = line.lstrip(BOM)
                self._count(_BOM, Place(number))
                self.marked_lines.add(number)
            if "\r" in line:
                self._count(_CRLF, Place(number))
            if line:
                yield line

    def _has_task_columns(self, sample: list[str]) -> bool:
        table = self._table
        if table.header:
            return {column.casefold() for column in table.columns}.issubset(self.layout.header)
        entries = EntryReader(table, self.layout).entries(split_records(sample, self.layout.delimiter, table.quoting))
        fits = [
            bool(
                entry.cells and (self._label_index is None or fold_cell(entry.cells[self._label_index]) in self._labels)
            )
            for entry in entries
            if entry.cells or not all(flaw.fix for flaw in entry.flaws)
        ]
        return 2 * sum(fits) >= len(fits) > 0

    def _count(self, flaw: Flaw, place: Place) -> None:
        """A way of saving the file is one cause, however many lines show it."""
        first, count = self._repeated.get(flaw, (place, 0))
        self._repeated[flaw] = first, count + 1

    def _report(self, entry: Entry) -> None:
        for flaw in entry.flaws:
            if flaw in (BLANK, QUOTED) or (flaw.fix and flaw.check in (file.SEPARATOR, file.COLUMN_COUNT)):
                self._count(flaw, entry.whole_line())
            else:
                self._log.add(flaw.check, flaw.message, entry.whole_line(flaw.line), flaw.fix)
            if flaw.fix is None or (entry.cells and flaw.fix.safety is not Safety.SAFE):
                self.all_rows_fit = False
        if entry.cells is None and not entry.flaws[0].fix and entry.line != self.layout.header_line:
            # The row is there, so it must not be reported as missing too.
            cells = [cell.strip('" ') for cell in split_line(entry.source, self.layout.delimiter)]
            name = next(filter(is_name_like, cells[self.layout.indexed :]), cells[0])
            self.names.setdefault(name, -entry.line)

    def _report_table(self, first: Place) -> None:
        if self._codec != "utf-8":
            self._log.add(
                file.ENCODING, f"the file is {self._codec.upper()}, and must be UTF-8", None, Fix("convert it")
            )
        for flaw, (place, count) in self._repeated.items():
            more = f" (and {plural(count - 1, 'more line')})" if count > 1 else ""
            self._log.add(flaw.check, flaw.message + more, place, flaw.fix)
        for flaw in self.layout_flaws:
            self._log.add(flaw.check, flaw.message, first, flaw.fix)

    def _row(self, entry: Entry) -> Row | None:
        cells = entry.cells
        assert cells is not None
        name = cells[self._name_index]
        label = None if self._label_index is None else cells[self._label_index]
        valid = True
        try:
            self._validate(cells)
        except ValidationError as error:
            for problem in error.errors(include_url=False):
                if problem["loc"] == (self._name_index,):
                    name, mended = self._mend_name(entry, name)
                    valid = valid and mended
                elif label is not None and problem["loc"] == (self._label_index,):
                    label = self._mend_label(entry, label)
                    valid = valid and label is not None
        if name and abs(first := self.names.setdefault(name, entry.line)) != entry.line:
            message = f"duplicate utterance {quote(name)}, first on line {abs(first)}"
            self._log.add(rows.DUPLICATE, message, entry.place(self._name_index))
        if label:
            self.labels[label] += 1
        return Row(name, label, cells[self._text_index], entry.line) if valid else None

    def _mend_name(self, entry: Entry, written: str) -> tuple[str, bool]:
        name, place = written.strip(), entry.place(self._name_index)
        if name and name.isprintable() and name == name.strip('"'):
            self._log.add(rows.BAD_NAME, f"the name {quote(written)} has spaces around it", place, Fix("trim it"))
            return name, True
        message = f"the name {quote(written)} has a stray quote or an invisible character"
        self._log.add(rows.BAD_NAME, message if name else "the utterance name is empty", place)
        return "".join(filter(str.isprintable, name)).strip('"'), False

    def _mend_label(self, entry: Entry, written: str) -> str | None:
        assert self._label_index is not None
        place = entry.place(self._label_index)
        if label := self._labels.get(written.strip().casefold()):
            message = f"the label {quote(written)} must be written {quote(label)}"
            self._log.add(rows.LABEL_CASE, message, place, Fix(f"write {quote(label)}"))
            return label
        found = f"unknown label {quote(written)}" if written.strip() else "the label is empty"
        self._log.add(rows.UNKNOWN_LABEL, f"{found}; the labels are {', '.join(self._table.labels)}", place)
        return None
