"""What linting one file comes to."""

from collections import Counter
from dataclasses import dataclass, field

from normalizer.checking import completeness
from normalizer.findings import Finding, Kind, Safety, Severity
from normalizer.messages import plural, tr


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
    is_rewritable: bool = False
    """Whether fixes can be made in the file itself."""
    blocking_lines: list[int] = field(default_factory=list)
    """No fix is applied until these are mended by hand."""
    fitting_task: str | None = None
    """Another shipped task whose table this is."""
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
    def verdict(self) -> str:
        errors, warnings = self.count(Severity.ERROR), self.count(Severity.WARNING)
        found = [*([plural(errors, "error")] if errors else []), *([plural(warnings, "warning")] if warnings else [])]
        if not self.ok:
            return tr("not ready to upload: {counts}", counts=", ".join(found))
        counts = ", ".join([plural(self.utterances, "utterance"), *found])
        if not self.all_checks:
            return tr("the selected checks pass ({counts})", counts=counts)
        if not self.completeness_checked:
            return tr("format valid, completeness not checked ({counts})", counts=counts)
        if any(kind.check in completeness.INCOMPLETE for kind in self.counts):
            return tr("format valid, but incomplete ({counts})", counts=counts)
        return tr("format valid and complete ({counts})", counts=counts)
