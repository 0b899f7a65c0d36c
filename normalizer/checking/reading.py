"""One pass over a file, with a finding for each way in which its layout, names and labels are wrong."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from normalizer.checking import completeness, official
from normalizer.files.formats.ctm import Ctm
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
    """Iterate it once. Only names stay in memory, and bad content gives findings and no exception.

    The task's own table is read as strictly as its platform would. In any other file, what could safely be fixed is
    no finding, and a name may differ from the expected one by its folder or audio extension.
    """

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
    """The task's table is read strictly even where its name, such as `a.csv`, says that it is another format."""

    file: File | None = None
    is_strict: bool = False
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

    def __iter__(self) -> Iterator[Record]:
        """A record that has a name is an utterance. Where the format has no names, it is its position."""
        try:
            with open_file(self.source, self.request) as self.file:
                self._start(self.file)
                yield from self._checked(self.file)
                self._finish(self.file)
        except UnreadableError as error:
            self.log.stop(error)

    def _start(self, file: File) -> None:
        is_table = isinstance(file.format, TaskTable) and not file.is_workbook
        is_side = self.request.want in (Want.REFERENCE, Want.HYPOTHESIS)
        self.is_strict = is_side and (file.claims_task_format or (is_table and self.is_linted))
        if self.is_submission and self.is_strict and file.container and file.container.contents:
            for flaw in file.container.contents.flaws:
                self.log.add(flaw.check, flaw.message, None, flaw.fix)
        if file.codec != "utf-8" and (self.is_strict or self.is_linted):
            message = tr("the file is {codec}, and must be UTF-8", codec=file.codec.upper())
            self.log.add(ENCODING, message, None, Fix(tr("convert it")))
        first = next((Record(n, line) for n, line in enumerate(file.opening.lines, 1) if line.strip()), Record(1, ""))
        for flaw in file.format.flaws:
            self._report(flaw, first)

    def _checked(self, file: File) -> Iterator[Record]:
        format, names, want = file.format, self.names, self.request.want
        rename, labelled_as = self._renamer(file), NameIndex(self.labels or ()).find
        # Segments stay apart only where they may be written back.
        are_apart = format.timed and want is Want.ALL
        may_repeat = are_apart or want in (Want.RESPONSES, Want.GROUPS)
        records: Iterable[Record] = (
            join_recordings(file, self.expected or ()) if format.timed and not are_apart else file
        )
        for record in records:
            if self.is_strict and (record.flaws or file.marked_lines or "\r" in record.source):
                record.flaws += tuple(self._platform_flaws(record, is_marked=record.line in file.marked_lines))
            if record.name is not None:
                record.name = name = rename(record.name) if format.named else str(len(names) + 1)
                if self.labels is not None:
                    self._relabel(record, self.labels.get(labelled_as(name) or ""))
                if name in names and name and not may_repeat:
                    message = tr(
                        "duplicate utterance {name}, first on line {line}", name=quote(name), line=abs(names[name])
                    )
                    self.log.add(DUPLICATE, message, record.place(name))
                names.setdefault(name, record.line)
            elif record.likely_name:
                names.setdefault(rename(record.likely_name), -record.line)
            for flaw in record.flaws:
                self._report(flaw, record)
            yield record

    def _platform_flaws(self, record: Record, *, is_marked: bool) -> Iterator[Flaw]:
        if self._reads_numbers:
            yield from official.nameless_row(record, is_marked=is_marked, is_first=not self.names)
        if is_marked:
            self._report(
                Flaw(BOM, tr("a byte order mark (BOM) starts the line"), Fix(tr("remove it")), widespread=True), record
            )
        if "\r" in record.source:
            message = tr("the line ends with CRLF or CR, and must end with LF")
            self._report(Flaw(CARRIAGE_RETURN, message, Fix(tr("write LF")), widespread=True), record)

    @property
    def _reads_numbers(self) -> bool:
        return self.request.profile.rows.numeric_names and self.is_strict and self.is_submission

    def _renamer(self, file: File) -> Callable[[str], str]:
        expected = self.expected
        if file.claims_task_format:
            by_number = self.request.profile.rows.numeric_names and official.are_numbers(expected or ())
            return official.number_matcher(expected or ()) if by_number else str
        if expected is None and file.format.is_named_by_file:
            expected = self.labels
        if expected is None:
            return str
        if len(expected) == 1 and file.is_one_recording:
            return lambda _: next(iter(expected))
        find = NameIndex(expected).find

        def rename(name: str) -> str:
            if (found := find(name) or name) != name:
                self._matched_loosely[name] = found
            return found

        return rename

    def _relabel(self, record: Record, label: str | None) -> None:
        record.label = label
        record.flaws = tuple(flaw for flaw in record.flaws if flaw.check not in (LABEL_CASE, UNKNOWN_LABEL))
        if label is None:
            message = tr("{option} has no label for {name}", option=option("labels"), name=quote(record.name or ""))
            record.flaws += (Flaw(UNKNOWN_LABEL, message),)

    def _report(self, flaw: Flaw, record: Record) -> None:
        if flaw.fix and flaw.fix.safety < Safety.UNSAFE:
            if not self.is_strict:
                return
        elif not flaw.fix or record.name is not None:  # A title is no row, whether or not it may be removed.
            self.unread_lines.append(record.line + flaw.line)
        if flaw.widespread:
            place, count = self._widespread.get(flaw) or (record.place(), 0)
            self._widespread[flaw] = place, count + 1
        else:
            self.log.add(flaw.check, flaw.message, record.place(flaw.cell, flaw.line), flaw.fix)

    def _finish(self, file: File) -> None:
        for flaw, (place, count) in self._widespread.items():
            more = plural(count - 1, "more line")
            message = tr("{message} (and {more})", message=flaw.message, more=more) if count > 1 else flaw.message
            self.log.add(flaw.check, message, place, flaw.fix)
        names, expected = self.names, self.expected
        names.pop("", None)
        # Where nothing was heard, there are no subtitles, and a CTM has no line for the recording.
        is_scored = self.is_submission and not self.is_linted
        if (
            not names
            and not self.unread_lines
            and not (is_scored and file.is_one_recording and len(expected or ()) < 2)
        ):
            raise UnreadableError(NO_ROWS, file.name, tr("the file is empty: it has no rows"))
        if is_scored and isinstance(file.format, Ctm) and names.keys() <= set(expected or ()):
            expected = names
        if self._matched_loosely:
            name, found = map(quote, next(iter(self._matched_loosely.items())))
            values = {"file": visible(file.name), "names": plural(len(self._matched_loosely), "name")}
            note = tr(
                "{file}: {names} matched without folder or extension, as {name} to {found}",
                name=name,
                found=found,
                **values,
            )
            self.notes.append(note)
        if self._reads_numbers:
            self.unread_lines += official.check_numbers(names, expected, self.log)
        if expected is not None and names and file.format.named:
            self.renamed = completeness.check_names(names, expected, self.request.profile, self.log)
