"""Every check, run over one submission."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import IO

from normalizer.files.sources import Source, source_name
from normalizer.findings import Finding, FindingLog, Safety, Tally, UnreadableError
from normalizer.messages import plural, quote
from normalizer.submission.checks import CHECKS, file, rows
from normalizer.submission.checks.check import Check, Severity
from normalizer.submission.containers import open_table
from normalizer.submission.conventions import report_spans
from normalizer.submission.entry import CellLocator
from normalizer.submission.names import check_names
from normalizer.submission.reader import TableReader
from normalizer.submission.suspects import SuspectFinder
from normalizer.tasks import Profile
from normalizer.text.engine import Normalizer

_ONE_LABEL_ROWS = 10
_COMPLETENESS = frozenset({rows.MISSING, rows.ALTERED_NAME, rows.OTHER_TEST_SET})


@dataclass
class LintReport:
    filename: str
    findings: list[Finding] = field(default_factory=list)
    counts: Counter[Tally] = field(default_factory=Counter)
    """Exact, even where there are too many findings to keep."""
    utterances: int = 0
    completeness_checked: bool = False
    all_checks: bool = True
    """False where the user left out a check of the archive, file or rows."""
    needs_packing: bool = False

    def count(self, severity: Severity) -> int:
        return sum(count for tally, count in self.counts.items() if tally.severity is severity)

    def fixable(self, safety: Safety) -> int:
        return sum(count for tally, count in self.counts.items() if tally.safety and tally.safety <= safety)

    @property
    def ok(self) -> bool:
        return not self.count(Severity.ERROR)

    @property
    def verdict(self) -> str:
        found = ", ".join(plural(count, severity) for severity in Severity if (count := self.count(severity)))
        if not self.ok:
            return f"not ready to upload: {found}"
        if not self.all_checks:
            verdict = "the selected checks pass"
        elif not self.completeness_checked:
            verdict = "format valid, completeness not checked"
        elif any(tally.check in _COMPLETENESS for tally in self.counts):
            verdict = "format valid, but incomplete"
        else:
            verdict = "format valid and complete"
        return f"{verdict} ({', '.join(filter(None, [plural(self.utterances, 'utterance'), found]))})"


@dataclass
class FixPlan:
    """What fixing must know about the whole table before it writes the first row."""

    rewritable: bool = False
    renamed: dict[str, str] = field(default_factory=dict)
    text_lines: set[int] = field(default_factory=set)


@dataclass(frozen=True)
class Linter:
    """Holds nothing about any one file, so it can be shared."""

    profile: Profile
    normalizer: Normalizer
    expected: Collection[str] | None = None
    selected: frozenset[Check] = frozenset(CHECKS)
    encoding: str | None = None

    def check(self, source: Source) -> LintReport:
        return self.inspect(source)[0]

    def inspect(self, source: Source) -> tuple[LintReport, FixPlan]:
        log = FindingLog(source_name(source), self.profile, self.selected)
        report, plan = LintReport(log.filename, counts=log.counts), FixPlan()
        report.all_checks = all(check in self.selected for check in CHECKS if check.is_format_error)
        try:
            with open_table(source, self.profile.archive.member, log) as container:
                report.needs_packing = self.profile.archive.required and container.zip_file is None
                self._check_table(container.stream, log, report, plan)
        except UnreadableError as error:
            log.stop(error)
        if not plan.rewritable:
            log.withdraw_fixes()
        report.findings = log.findings()
        return report, plan

    def _check_table(self, stream: IO[bytes], log: FindingLog, report: LintReport, plan: FixPlan) -> None:
        reader = TableReader(stream, self.profile, log, self.encoding)
        keeps_style = self.profile.language == "vi" and self.normalizer.settings.tone_style == "keep"
        suspects = SuspectFinder(self.profile, log, check_tone_styles=keeps_style)
        text_index = self.profile.table.text_index
        for entry, row in reader:
            if entry.flaws and entry.has(file.LINE_BREAK):
                plan.text_lines.add(entry.line)  # It is no transcript until its lines are joined.
            # In a table that is not the task's, this column may be anything.
            elif entry.cells and (row or reader.recognized):
                text, locate = entry.cells[text_index], CellLocator(entry, text_index)
                suspects.check(text, locate)
                if report_spans(text, self.normalizer, log, locate):
                    plan.text_lines.add(entry.line)
        suspects.finish()
        if len(reader.labels) == 1 < len(self.profile.table.labels) and reader.labels.total() >= _ONE_LABEL_ROWS:
            log.add(rows.ONE_LABEL, f"every row has the label {quote(next(iter(reader.labels)))}")
        if self.expected is not None and reader.names:
            plan.renamed = check_names(reader.names, self.expected, self.profile, log)
            report.completeness_checked = True
        report.utterances = len(reader.names)
        # A foreign layout that some rows do not fit may have been misjudged.
        plan.rewritable = reader.recognized and (reader.all_rows_fit or not reader.layout_flaws)
