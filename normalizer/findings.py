"""What checks report, and the log that collects it for one file."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Any, NamedTuple

from normalizer.errors import ChuanError
from normalizer.messages import plural, shorten, visible
from normalizer.submission.checks import CHECKS, resolve_checks, rows
from normalizer.submission.checks.check import Check, Severity
from normalizer.tasks import Profile

MAX_FINDINGS = 100_000
"""Past this many in one file, findings are counted and only the first few of each check are kept."""
FIRST_FEW = 10
_CONTEXT = 50


class Safety(IntEnum):
    SAFE = 1
    """`--fix` applies it."""
    GUESS = 2
    """`pack` applies it to its copy, and `--unsafe-fixes` to the file."""
    UNSAFE = 3
    """Only `--unsafe-fixes` applies it."""


class Fix(NamedTuple):
    description: str
    safety: Safety = Safety.SAFE


class Tally(NamedTuple):
    """What findings are counted by."""

    check: Check
    severity: Severity
    safety: Safety | None


class Excerpt(NamedTuple):
    """A line around a finding, cut short if it is long."""

    before: str
    marked: str
    after: str


class Place(NamedTuple):
    """Offsets into `source`, which may hold more lines than this one."""

    line: int
    source: str = ""
    start: int = 0
    end: int = 0
    line_start: int = 0


@dataclass(frozen=True, slots=True, repr=False)
class Finding:
    """Lines and columns count from 1, columns in code points. Both are None for the file as a whole."""

    check: Check
    severity: Severity
    message: str
    filename: str
    line: int | None = None
    column: int | None = None
    end_column: int | None = None
    fix: Fix | None = None
    excerpt: Excerpt | None = None
    fatal: bool = False
    """Reading stopped here."""

    @property
    def code(self) -> str:
        return self.check.code

    @property
    def name(self) -> str:
        return self.check.name

    @property
    def fixable(self) -> bool:
        """Whether a plain `--fix` mends it."""
        return self.fix is not None and self.fix.safety is Safety.SAFE

    @property
    def rejects(self) -> bool:
        """Whether it stops scoring. Any other error is a harmless variant, which a platform may still refuse."""
        return self.fatal or (self.severity is Severity.ERROR and not self.check.harmless)

    def to_json(self) -> dict[str, Any]:
        return {
            "code": self.code,
            "name": self.name,
            "severity": self.severity.value,
            "message": self.message,
            "filename": self.filename,
            "line": self.line,
            "column": self.column,
            "end_column": self.end_column,
            "fixable": self.fixable,
            "fix": self.fix and {"description": self.fix.description, "safety": self.fix.safety.name.lower()},
            "excerpt": self.excerpt and self.excerpt._asdict(),
        }

    @property
    def tally(self) -> Tally:
        return Tally(self.check, self.severity, self.fix.safety if self.fix else None)

    @property
    def where(self) -> str:
        return visible(":".join(str(part) for part in (self.filename, self.line, self.column) if part))

    def __str__(self) -> str:
        return f"{self.where}: {self.severity} {self.code} {self.message}"

    def __repr__(self) -> str:
        return f"<Finding {self}>"


class UnreadableError(ChuanError):
    """Reading cannot go on."""

    def __init__(self, check: Check, filename: str, message: str, line: int | None = None) -> None:
        self.finding = Finding(check, Severity.ERROR, message, filename, line, line and 1, fatal=True)
        super().__init__(str(self.finding))


def enabled_checks(profile: Profile, selected: Collection[Check]) -> frozenset[Check]:
    return frozenset(selected) - resolve_checks(profile.lint.ignore)


class FindingLog:
    """Applies the task's severities and the user's selection, and bounds the memory that findings take."""

    def __init__(self, filename: str, profile: Profile, selected: Collection[Check] = CHECKS) -> None:
        self.filename = filename
        self.enabled = enabled_checks(profile, selected)
        self.counts: Counter[Tally] = Counter()
        self._kept: list[Finding] = []
        self._warnings = set(resolve_checks(profile.lint.warn))
        if profile.rows.missing != "reject":
            self._warnings.add(rows.MISSING)
        if profile.rows.unknown != "reject":
            self._warnings.add(rows.UNKNOWN)
        if {rows.MISSING, rows.UNKNOWN} <= self._warnings:
            self._warnings.add(rows.OTHER_TEST_SET)

    def add(
        self, check: Check, message: str, place: Place | None = None, fix: Fix | None = None, *, warning: bool = False
    ) -> None:
        if check not in self.enabled:
            return
        severity = Severity.WARNING if warning or check in self._warnings else check.severity
        tally = Tally(check, severity, fix.safety if fix else None)
        self.counts[tally] += 1
        if len(self._kept) < MAX_FINDINGS or self.counts[tally] <= FIRST_FEW:
            line, column, end_column, excerpt = _locate(place) if place else (None, None, None, None)
            self._kept.append(Finding(check, severity, message, self.filename, line, column, end_column, fix, excerpt))

    def stop(self, error: UnreadableError) -> None:
        """No selection hides this: a file that was not read must not pass."""
        self.counts[error.finding.tally] += 1
        self._kept.append(error.finding)

    def withdraw_fixes(self) -> None:
        self._kept = [replace(finding, fix=None) for finding in self._kept]
        for tally in [tally for tally in self.counts if tally.safety]:
            self.counts[tally._replace(safety=None)] += self.counts.pop(tally)

    def findings(self) -> list[Finding]:
        """In the order of the file. A last finding for each check stands for those that were not kept."""
        found = sorted(self._kept, key=lambda finding: (finding.line or 0, finding.column or 0))
        if len(found) >= MAX_FINDINGS:
            kept = Counter(finding.tally for finding in found)
            for (check, severity, safety), count in (self.counts - kept).items():
                message = f"and {plural(count, 'more finding')} of this kind, past the {MAX_FINDINGS:,} that are listed"
                fix = Fix("as for those listed", safety) if safety else None
                found.append(Finding(check, severity, message, self.filename, fix=fix))
        return found


def _locate(place: Place) -> tuple[int, int, int | None, Excerpt | None]:
    line, source, start, end, line_start = place
    if not source:
        return line, 1, None, None
    shown = source[start : min(end, start + 4 * _CONTEXT) + _CONTEXT + 1].partition("\n")[0].removesuffix("\r")
    marked, after = shown[: end - start], shown[end - start :]
    before = source[max(line_start, start - _CONTEXT - 1) : start]
    excerpt = Excerpt(
        before if len(before) <= _CONTEXT else "…" + before[1:], shorten(marked, 4 * _CONTEXT), shorten(after, _CONTEXT)
    )
    column = start - line_start + 1
    return line, column, column + len(marked), excerpt
