"""Every check, run over one file."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from normalizer.checking.catalog import CHECKS, select_checks
from normalizer.checking.conventions import find_spans, report_span
from normalizer.checking.legibility import RUINED, TextSample
from normalizer.checking.reading import Reading
from normalizer.checking.suspects import SuspectFinder
from normalizer.checking.syntax import has_alternatives
from normalizer.checking.verdict import LintReport
from normalizer.errors import UsageError
from normalizer.files.archive import OTHER_FORMAT
from normalizer.files.formats.table import BROKEN_QUOTES, AnyTable
from normalizer.files.formats.task import TaskTable
from normalizer.files.reading import File
from normalizer.files.records import Record, Request, TextLocator, Want
from normalizer.files.schema import COLUMN_COUNT
from normalizer.files.sources import Source, codec_name
from normalizer.findings import Check, Fix, Place, Safety, Selection, Severity, UnreadableError
from normalizer.messages import option, tr, visible
from normalizer.tasks import Profile
from normalizer.text.engine import Normalizer
from normalizer.text.spans import Span

NOT_THE_TABLE = Check(
    "F019",
    "other-format",
    "The file is sound, but is not the task's table.",
    "The platform reads one format.",
    "a JSON Lines manifest, given as a submission",
    "`chuan pack` converts it.",
)

Chooser = Callable[[Record, list[Span]], list[Span]]
"""Gives the spans of a record's first text other readings than their defaults."""


@dataclass(frozen=True)
class Linter:
    """Holds nothing about any one file, so it can be shared."""

    profile: Profile
    normalizer: Normalizer
    expected: Collection[str] | None = None
    selected: frozenset[Check] = frozenset(CHECKS)
    encoding: str | None = None
    format: str | None = None
    field: str | None = None

    @cached_property
    def selection(self) -> Selection:
        return select_checks(self.profile, self.selected)

    def check(self, source: Source) -> LintReport:
        inspection = Inspection(self, source)
        for _ in inspection:
            pass
        return inspection.report


class Inspection:
    """Gives each record with the spans of its texts. `report` is there after the last."""

    report: LintReport

    def __init__(
        self,
        linter: Linter,
        source: Source,
        *,
        packing: bool = False,
        labels: Mapping[str, str] | None = None,
        choose: Chooser | None = None,
    ) -> None:
        self._linter, self._choose, self._packing = linter, choose, packing
        self._submitting = submitting = packing or not linter.profile.table.any_format
        role = "hypothesis" if submitting else "text"
        request = Request(
            linter.profile,
            Want.HYPOTHESIS if submitting else Want.ALL,
            linter.format,
            linter.encoding,
            fields={role: linter.field},
            options={role: "field", "format": "format"},
            known=linter.expected or labels or (),
            # Its reader names the fault of what is no sound file of any format.
            fallback=None if linter.profile.table.any_format else "task",
        )
        self.reading = Reading(source, request, linter.selection, linter.expected, labels, True, True, submitting)

    def __iter__(self) -> Iterator[tuple[Record, list[list[Span]]]]:
        linter, reading, log = self._linter, self.reading, self.reading.log
        keeps_style = linter.profile.language == "vi" and linter.normalizer.settings.tone_style == "keep"
        suspects, sample = SuspectFinder(linter.profile, log, check_tone_styles=keeps_style), TextSample()
        usable = None
        for record in reading:
            assert reading.file
            format = reading.file.format
            if (usable := self._check_format(reading.file) if usable is None else usable) is None:
                break
            found: list[list[Span]] = []
            suspects.labels[record.label] += 1
            # In a table that is not the task's, the text's column may be anything.
            for text in record.texts if record.name is not None and (usable or record.label) else ():
                locate = TextLocator(record, text)
                sample.add(text)
                if text.strip() or not format.timed or self._submitting:
                    suspects.check(text, locate)
                if has_alternatives(text, sclite=format.sclite) and self._submitting:
                    suspects.report_alternatives(text, locate)
                spans = find_spans(text, linter.normalizer, sclite=format.sclite)
                found.append(self._choose(record, spans) if spans and self._choose else spans)
                for span in found[-1]:
                    report_span(span, log, locate)
            yield record, found
        suspects.finish()
        was_read = not log.has_stopped
        ruin = sample.ruin(linter.profile.language) if usable and was_read and reading.names else None
        if ruin:
            log.add(RUINED, ruin[1])
        self._close(can_fix=bool(usable) and was_read and not ruin)

    def _check_format(self, file: File) -> bool | None:
        """Whether the transcripts are known. None where the file cannot be what the task takes."""
        linter, format, log = self._linter, file.format, self.reading.log
        encoding = linter.encoding
        if encoding and file.codec != codec_name(encoding) and not self._packing and not file.is_workbook:
            raise UsageError(
                tr(
                    "{file} is already UTF-8; leave out {option}",
                    file=visible(file.name),
                    option=option("encoding", codec_name(encoding)),
                )
            )
        table, relabelled = linter.profile.table, self.reading.labels is not None
        if not self._submitting:
            return True
        if not format.named or (table.labels and not format.labelled and not relabelled):
            values = {"format": tr(format.title), "columns": ", ".join(table.columns)}
            if format.named:
                message = tr(
                    "this is {format} with no column of labels, and the task's columns are {columns}; "
                    "pack it with {labels}, or check it under {task}",
                    labels=option("labels", "FILE"),
                    task=option("task", "vietnamese"),
                    **values,
                )
            else:
                message = tr("this is {format} with no column of names, and the task's columns are {columns}", **values)
            log.stop(UnreadableError(COLUMN_COUNT, file.name, message, 1))
            return None
        convert = Fix(tr("convert it"), Safety.COPY)
        if file.is_workbook:
            log.add(OTHER_FORMAT, tr("this is an Excel workbook, and the platform reads text"), None, convert)
        elif isinstance(format, TaskTable):
            return format.is_evident or relabelled or not table.labels
        elif not table.any_format and not format.flaws:
            if isinstance(format, AnyTable) and format.grid.width != len(table.columns):
                message = tr(
                    "the table has {width} columns where the task has {count} ({columns})",
                    width=format.grid.width,
                    count=len(table.columns),
                    columns=", ".join(table.columns),
                )
                log.add(COLUMN_COUNT, message, Place(format.grid.header_line or 1), convert)
            else:
                log.add(
                    NOT_THE_TABLE,
                    tr("this is {format}, and not the task's own", format=tr(format.title)),
                    None,
                    convert,
                )
        return not format.flaws or isinstance(format, TaskTable)

    def _close(self, *, can_fix: bool) -> None:
        linter, reading, log, file = self._linter, self.reading, self.reading.log, self.reading.file
        is_own = reading.is_strict or (
            not self._submitting and file is not None and file.container is not None and not file.is_workbook
        )
        is_rewritable = can_fix and is_own and not any(kind.safety is Safety.COPY for kind in log.counts)
        if not is_rewritable:
            log.limit_fixes(Safety.COPY if can_fix else None)
        self.report = report = LintReport(
            log.filename, log.findings(), log.counts, len(reading.names), notes=reading.notes
        )
        report.all_checks = all(check in linter.selected for check in CHECKS if check.is_format_error)
        if file is None:
            return
        report.needs_packing = linter.profile.archive.required and not file.is_zip
        # A foreign layout that some rows do not fit may have been misjudged, and a stray quote may join rows.
        is_diagnosed = (
            file.format.flaws or not reading.is_strict or any(kind.check == BROKEN_QUOTES for kind in log.counts)
        )
        report.blocking_lines = reading.unread_lines if is_diagnosed else []
        report.is_rewritable = is_rewritable
        if linter.expected is not None and reading.names and file.format.named:
            report.completeness_checked = True
            found = {*reading.names, *reading.renamed.values()}
            report.missing = [name for name in linter.expected if name not in found]
        if any(kind.check.is_format_error and kind.severity is Severity.ERROR for kind in log.counts):
            report.fitting_task = file.fitting_task()
