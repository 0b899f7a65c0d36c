"""One pass over a file, with a finding for each way in which its layout, names and labels are wrong."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from normalizer.checking import completeness, official
from normalizer.files.formats.ctm import Ctm
from normalizer.files.formats.folder import Folder
from normalizer.files.formats.task import TaskTable
from normalizer.files.names import NameIndex
from normalizer.files.reading import File, open_file
from normalizer.files.recordings import join_recordings
from normalizer.files.records import Record, Request, Want
from normalizer.files.schema import LABEL_CASE, UNKNOWN_LABEL
from normalizer.files.sources import ENCODING, Source, source_name
from normalizer.findings import Check, FindingLog, Fix, Flaw, Place, Safety, Selection, UnreadableError
from normalizer.messages import option, plural, quote, tr, visible

BOM = Check(
    "F002",
    "byte-order-mark",
    "The file, or a file joined into it, starts with a byte order mark.",
    "The invisible mark becomes part of the first name, which then matches no utterance.",
    "\ufeff0001.wav→neutral→xin chào",
    "`--fix` removes it.",
    harmless=True,
)
CARRIAGE_RETURN = Check(
    "F003",
    "carriage-return",
    "Lines end with CRLF or CR.",
    "A scorer that splits on LF keeps the CR in the last column.",
    "0001.wav→neutral→xin chào\r",
    "`--fix` writes LF.",
    harmless=True,
)
NO_ROWS = Check(
    "F015",
    "no-rows",
    "The table has no rows.",
    "The program that wrote it probably failed.",
    "a file of 0 bytes",
    "Write the table again.",
)
DUPLICATE = Check(
    "R004",
    "duplicate-name",
    "Two rows have one name.",
    "Only one answer can count. A resumed job that appends to its output is the usual cause.",
    "0001.wav→neutral→xin chào\n0001.wav→negative→thôi đi",
    "Keep one of the rows. No fix drops an utterance.",
)


@dataclass
class Reading:
    """Iterate it once. Only names stay in memory, and bad content gives findings and no exception."""

    source: Source
    request: Request
    selection: Selection
    expected: Collection[str] | None = None
    """The test set's names."""
    labels: Mapping[str, str] | None = None
    """From a second table, in place of the file's own."""
    is_submission: bool = False
    """It is meant for the task's platform, so a zip's other members count, and so does the official scorer."""
    is_linted: bool = False
    """The task's table has a finding for each flaw, even where it does not claim to be in the task's format."""
    joins_recordings: bool = True

    file: File | None = None
    names: dict[str, int] = field(default_factory=dict)
    """The line of each name, negated for a row that could not be read."""
    renamed: dict[str, str] = field(default_factory=dict)
    """The expected name for each that is altered in a regular way."""
    notes: list[str] = field(default_factory=list)
    unread_lines: list[int] = field(default_factory=list)
    """Those that may be rows, and do not fit the layout."""

    def __post_init__(self) -> None:
        self.log = FindingLog(source_name(self.source), self.selection)
        self._widespread: dict[Flaw, tuple[Place, int]] = {}
        self._matched_loosely: dict[str, str] = {}

    @property
    def is_strict(self) -> bool:
        file = self.file
        if file is None or self.request.want not in (Want.REFERENCE, Want.HYPOTHESIS):
            return False
        return file.claims_task_format or (
            self.is_linted and isinstance(file.format, TaskTable) and not file.is_workbook
        )

    def __iter__(self) -> Iterator[Record]:
        """A record that has a name is an utterance. Where the format has no names, it is its position."""
        try:
            with open_file(self.source, self.request) as self.file:
                self._report_file(self.file)
                yield from self._checked(self.file)
                self._finish(self.file)
        except UnreadableError as error:
            self.log.stop(error)

    def _report_file(self, file: File) -> None:
        if self.is_submission and self.is_strict and file.container and file.container.contents:
            for flaw in file.container.contents.flaws:
                self.log.add(flaw.check, flaw.message, None, flaw.fix)
        if file.codec != "utf-8" and (self.is_strict or self.is_linted):
            self.log.add(
                ENCODING,
                tr("the file is {codec}, and must be UTF-8", codec=file.codec.upper()),
                None,
                Fix(tr("convert it")),
            )
        first = next((Record(n, line) for n, line in enumerate(file.opening.lines, 1) if line.strip()), Record(1, ""))
        for flaw in file.format.flaws:
            self._report(flaw, first)

    def _checked(self, file: File) -> Iterator[Record]:
        strict, format, names = self.is_strict, file.format, self.names
        by_number = self.request.profile.rows.numeric_names
        as_officially = by_number and strict and self.is_submission
        rename = self._renamer(file)
        label_of = NameIndex(self.labels or ()).find
        records: Iterable[Record] = file
        if format.timed and self.joins_recordings:
            records = join_recordings(file, self.expected or ())
        may_repeat = self.request.want in (Want.RESPONSES, Want.GROUPS) or (format.timed and not self.joins_recordings)
        for record in records:
            if strict and ("\r" in record.source or file.marked_lines):
                self._report_line_marks(record, file)
            if as_officially and (record.flaws or file.marked_lines):
                flaw = official.nameless_row(record, is_marked=record.line in file.marked_lines, is_first=not names)
                record.flaws += (flaw,) if flaw else ()
            if record.name is not None:
                record.name = name = rename(record.name) if format.named else str(len(names) + 1)
                if self.labels is not None:
                    self._relabel(record, label_of(name))
                if name in names and name and not may_repeat:
                    message = tr(
                        "duplicate utterance {name}, first on line {line}", name=quote(name), line=abs(names[name])
                    )
                    self.log.add(DUPLICATE, message, record.place(name))
                names.setdefault(name, record.line)
            elif isinstance(record.parts, str):
                names.setdefault(rename(record.parts), -record.line)
            for flaw in record.flaws:
                self._report(flaw, record)
            yield record

    def _renamer(self, file: File) -> Callable[[str], str]:
        """The task's own format is as strict as its platform. Elsewhere a folder or an audio extension may differ."""
        expected = self.expected
        if self.request.profile.rows.numeric_names and (expected is None or official.are_numbers(expected)):
            first_written = {official.as_number(name): name for name in expected or ()}
            if file.claims_task_format:
                return lambda name: first_written.setdefault(official.as_number(name), name)
        is_named_by_file = file.format.timed and not file.format.sclite
        if expected is None and is_named_by_file:
            expected = self.labels
        if expected is None or file.claims_task_format:
            return str
        if len(expected) == 1 and is_named_by_file and not isinstance(file.format, Folder):
            return lambda _: next(iter(expected))
        find = NameIndex(expected).find

        def rename(name: str) -> str:
            if (found := find(name) or name) != name:
                self._matched_loosely[name] = found
            return found

        return rename

    def _relabel(self, record: Record, labelled_as: str | None) -> None:
        assert self.labels is not None and record.name is not None
        record.flaws = tuple(flaw for flaw in record.flaws if flaw.check not in (LABEL_CASE, UNKNOWN_LABEL))
        record.label = labelled_as and self.labels[labelled_as]
        if not record.label:
            message = tr("{option} has no label for {name}", option=option("labels"), name=quote(record.name))
            record.flaws += (Flaw(UNKNOWN_LABEL, message),)

    def _report_line_marks(self, record: Record, file: File) -> None:
        if record.line in file.marked_lines:
            self._report(
                Flaw(BOM, tr("a byte order mark (BOM) starts the line"), Fix(tr("remove it")), widespread=True), record
            )
        if "\r" in record.source:
            message = tr("the line ends with CRLF or CR, and must end with LF")
            self._report(Flaw(CARRIAGE_RETURN, message, Fix(tr("write LF")), widespread=True), record)

    def _report(self, flaw: Flaw, record: Record) -> None:
        if flaw.fix is None or flaw.fix.safety is Safety.UNSAFE:
            # A title is no row, whether or not it may be removed.
            if flaw.fix is None or record.name is not None:
                self.unread_lines.append(record.line + flaw.line)
        elif not self.is_strict:
            return
        if not flaw.widespread:
            self.log.add(flaw.check, flaw.message, record.place(flaw.cell, flaw.line), flaw.fix)
        else:
            place, count = self._widespread.get(flaw) or (record.place(), 0)
            self._widespread[flaw] = place, count + 1

    def _finish(self, file: File) -> None:
        for flaw, (place, count) in self._widespread.items():
            more = plural(count - 1, "more line")
            message = tr("{message} (and {more})", message=flaw.message, more=more) if count > 1 else flaw.message
            self.log.add(flaw.check, message, place, flaw.fix)
        self.names.pop("", None)
        # A CTM has no line for a recording in which nothing was heard, and a lone file of subtitles may be empty.
        may_be_silent = file.format.timed and self.expected is not None and self.request.want is Want.HYPOTHESIS
        if not self.names and not self.unread_lines and not (may_be_silent and len(self.expected or ()) == 1):
            raise UnreadableError(NO_ROWS, file.name, tr("the file is empty: it has no rows"))
        if self._matched_loosely:
            name, found = next(iter(self._matched_loosely.items()))
            values = {"file": visible(file.name), "names": plural(len(self._matched_loosely), "name")}
            self.notes.append(
                tr(
                    "{file}: {names} matched without their folder or extension, as {name} to {found}",
                    name=quote(name),
                    found=quote(found),
                    **values,
                )
            )
        if self.request.profile.rows.numeric_names and self.is_strict and self.is_submission:
            official.check_numbers(self.names, self.expected, self.log)
        if self.expected is not None and self.names and file.format.named:
            expected = self.expected
            if (
                may_be_silent
                and isinstance(file.format, Ctm)
                and not self.is_linted
                and self.names.keys() <= set(expected)
            ):
                expected = self.names
            self.renamed = completeness.check_names(self.names, expected, self.request.profile, self.log)
