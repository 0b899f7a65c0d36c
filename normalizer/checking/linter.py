"""Every check, run over one file."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from normalizer.checking.catalog import CHECKS, select_checks
from normalizer.checking.conventions import find_spans, report_span
from normalizer.checking.conversion import check_format
from normalizer.checking.legibility import RUINED, TextSample
from normalizer.checking.official import NOT_A_NUMBER
from normalizer.checking.reading import Reading
from normalizer.checking.suspects import SuspectFinder
from normalizer.checking.syntax import has_alternatives
from normalizer.checking.verdict import LintReport
from normalizer.errors import UsageError
from normalizer.files.formats.table import BROKEN_QUOTES
from normalizer.files.reading import File
from normalizer.files.records import Record, Request, TextLocator, Want
from normalizer.files.sources import Source
from normalizer.findings import Check, Safety, Selection, Severity, UnreadableError
from normalizer.messages import option, tr, visible
from normalizer.tasks import Profile
from normalizer.text.engine import Normalizer
from normalizer.text.spans import Span

_BLOCKING = (BROKEN_QUOTES, NOT_A_NUMBER)
"""A stray quote may join rows, and a total would be read as speech."""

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
        any_format = linter.profile.table.any_format
        self._is_corpus = any_format and not packing
        """Then every transcript in it is checked, a reference beside a prediction too."""
        role, want = ("text", Want.ALL) if self._is_corpus else ("hypothesis", Want.HYPOTHESIS)
        request = Request(
            linter.profile,
            want,
            linter.format,
            linter.encoding,
            fields={role: linter.field},
            options={role: "field", "format": "format"},
            known=linter.expected or labels or (),
            # Its reader names the fault of what is no sound file of any format.
            fallback=None if any_format else "task",
        )
        self.reading = Reading(
            source, request, linter.selection, linter.expected, labels, is_submission=True, is_linted=True
        )
        keeps_style = linter.profile.language == "vi" and linter.normalizer.settings.tone_style == "keep"
        self._suspects = SuspectFinder(linter.profile, self.reading.log, check_tone_styles=keeps_style)
        self._sample = TextSample()

    @property
    def file(self) -> File:
        assert self.reading.file is not None
        return self.reading.file

    def __iter__(self) -> Iterator[tuple[Record, list[list[Span]]]]:
        log, texts_are_known = self.reading.log, None
        try:
            for record in self.reading:
                if texts_are_known is None:
                    texts_are_known = self._check_file()
                self._suspects.labels[record.label] += 1
                # In a table that is not the task's, the text's column may be anything.
                is_speech = record.name is not None and (texts_are_known or record.label)
                yield record, [self._check_text(record, text) for text in record.texts] if is_speech else []
        except UnreadableError as error:
            log.stop(error)
        self._suspects.finish()
        is_sound = bool(texts_are_known) and not log.has_stopped
        if is_sound and self.reading.names and (ruin := self._sample.ruin(self._linter.profile.language)):
            log.add(RUINED, ruin.message)
            is_sound = False
        self.report = self._report(is_sound=is_sound)

    def _check_file(self) -> bool:
        """Returns whether the transcripts are known."""
        file = self.file
        # An upload's own encoding is only for the case that it is not UTF-8.
        if self._linter.encoding and file.codec != file.named_codec and not (self._packing or file.is_workbook):
            names = {"file": visible(file.name), "option": option("encoding", file.named_codec)}
            raise UsageError(tr("{file} is already UTF-8; leave out {option}", **names))
        return self._is_corpus or check_format(file, self.reading.log, has_labels=self.reading.labels is not None)

    def _check_text(self, record: Record, text: str) -> list[Span]:
        format, locate = self.file.format, TextLocator(record, text)
        self._sample.add(text)
        # A segment may be a silence.
        if text or not (format.timed and self._is_corpus):
            self._suspects.check(text, locate)
        if not self._is_corpus and has_alternatives(text, sclite=format.sclite):
            self._suspects.report_alternatives(text, locate)
        spans = find_spans(text, self._linter.normalizer, sclite=format.sclite)
        if spans and self._choose:
            spans = self._choose(record, spans)
        for span in spans:
            report_span(span, self.reading.log, locate)
        return spans

    def _report(self, *, is_sound: bool) -> LintReport:
        linter, reading, log, file = self._linter, self.reading, self.reading.log, self.reading.file
        is_text_file = file is not None and file.container is not None and not file.is_workbook
        is_rewritable = is_sound and (reading.is_strict or (self._is_corpus and is_text_file))
        if not (is_rewritable := is_rewritable and all(kind.safety is not Safety.COPY for kind in log.counts)):
            log.limit_fixes(Safety.COPY if is_sound else None)
        report = LintReport(log.filename, log.findings(), log.counts, len(reading.names), notes=reading.notes)
        report.is_sound, report.is_rewritable = is_sound, is_rewritable
        report.all_checks = all(check in linter.selected for check in CHECKS if check.is_format_error)
        if file is None:
            return report
        table, format = linter.profile.table, file.format
        report.is_for_upload = not table.any_format
        lacks_labels = bool(table.labels) and not format.labelled and reading.labels is None
        report.lacks_columns = lacks_labels or not format.named
        report.needs_packing = linter.profile.archive.required and not file.is_zip
        # A foreign layout that some rows do not fit may have been misjudged.
        if file.format.flaws or not reading.is_strict or any(kind.check in _BLOCKING for kind in log.counts):
            report.blocking_lines = list(dict.fromkeys(reading.unread_lines))
        if linter.expected is not None and reading.names and format.named and not log.has_stopped:
            report.completeness_checked = True
            found = {*reading.names, *reading.renamed.values()}
            report.missing = [name for name in linter.expected if name not in found]
        if any(kind.check.is_format_error and kind.severity is Severity.ERROR for kind in log.counts):
            report.fitting_task = file.fitting_task()
        return report
