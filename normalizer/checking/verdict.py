"""What linting one file comes to."""

from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum

from normalizer.checking import completeness
from normalizer.findings import Finding, Kind, Safety, Severity
from normalizer.messages import plural, tr, translatable


class Status(StrEnum):
    """The first that applies."""

    OTHER_TASK = "other-task"
    """It is another task's table, or has no column of names, or none of labels where the task has them."""
    ERRORS = "errors"
    WRITTEN_FORM = "written-form"
    """Only the text has errors, and the task has no platform that would refuse them."""
    INCOMPLETE = "incomplete"
    PARTLY_CHECKED = "partly-checked"
    NAMES_UNCHECKED = "names-unchecked"
    NEEDS_PACKING = "needs-packing"
    READY = "ready"


_VERDICTS = {
    Status.OTHER_TASK: translatable("not ready to upload: {counts}"),
    Status.ERRORS: translatable("not ready to upload: {counts}"),
    Status.WRITTEN_FORM: translatable("format valid, but not in spoken form: {counts}"),
    Status.INCOMPLETE: translatable("format valid, but incomplete ({counts})"),
    Status.PARTLY_CHECKED: translatable("the selected checks pass ({counts})"),
    Status.NAMES_UNCHECKED: translatable("format valid, completeness not checked ({counts})"),
    Status.NEEDS_PACKING: translatable("format valid and complete ({counts})"),
    Status.READY: translatable("format valid and complete ({counts})"),
}


@dataclass
class LintReport:
    filename: str
    findings: list[Finding] = field(default_factory=list)
    counts: Counter[Kind] = field(default_factory=Counter)
    """Exact, even where there are too many findings to keep."""
    utterances: int = 0
    completeness_checked: bool = False
    all_checks: bool = True
    """False where the user left out a check of the archive, file or rows."""
    needs_packing: bool = False
    is_sound: bool = True
    """False where the file as a whole is unreadable or ruined, so that no fix is offered."""
    is_rewritable: bool = False
    """Whether fixes can be made in the file itself."""
    blocking_lines: list[int] = field(default_factory=list)
    """No fix is applied until these are mended by hand."""
    fitting_task: str | None = None
    """Another shipped task whose table this is."""
    lacks_columns: bool = False
    is_for_upload: bool = True
    missing: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def count(self, severity: Severity) -> int:
        return sum(count for kind, count in self.counts.items() if kind.severity is severity)

    def fixable(self, safety: Safety) -> int:
        return sum(count for kind, count in self.counts.items() if kind.safety and kind.safety <= safety)

    @property
    def ok(self) -> bool:
        return not self.count(Severity.ERROR)

    @property
    def status(self) -> Status:
        if not self.ok:
            if self.fitting_task or (self.lacks_columns and not self.is_sound):
                return Status.OTHER_TASK
            is_sound = not any(kind.check.is_format_error and kind.severity is Severity.ERROR for kind in self.counts)
            return Status.WRITTEN_FORM if is_sound and not self.is_for_upload else Status.ERRORS
        if any(kind.check in completeness.INCOMPLETE for kind in self.counts):
            return Status.INCOMPLETE
        if not self.all_checks:
            return Status.PARTLY_CHECKED
        if not self.completeness_checked:
            return Status.NAMES_UNCHECKED
        return Status.NEEDS_PACKING if self.needs_packing else Status.READY

    @property
    def verdict(self) -> str:
        errors, warnings = self.count(Severity.ERROR), self.count(Severity.WARNING)
        counts = [
            self.ok and plural(self.utterances, "utterance"),
            errors and plural(errors, "error"),
            warnings and plural(warnings, "warning"),
        ]
        return tr(_VERDICTS[self.status], counts=", ".join(count for count in counts if count))
