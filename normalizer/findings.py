"""What a check says of itself, what it reports, and the log that collects that for one file."""

from collections import Counter
from dataclasses import dataclass, field, replace
from enum import IntEnum, StrEnum
from typing import Any, NamedTuple

from normalizer.errors import ChuanError
from normalizer.messages import plural, shorten, tr, visible

MAX_FINDINGS = 100_000
"""Past this many in one file, findings are counted and only the first few of each check are kept."""
FIRST_FEW = 10
_CONTEXT = 50


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"

    @property
    def word(self) -> str:
        return tr("error") if self is Severity.ERROR else tr("warning")


@dataclass(frozen=True)
class Check:
    """Defined beside the code that detects it. Codes and names never change, and `tr` translates the texts."""

    code: str
    name: str = field(compare=False)
    summary: str = field(compare=False)
    why: str = field(compare=False)
    example: str = field(compare=False)
    """What sets it off. For text checks this is a transcript, and elsewhere `→` stands for a tab."""
    remedy: str = field(compare=False)
    severity: Severity = field(default=Severity.ERROR, compare=False)
    harmless: bool = field(default=False, compare=False)
    """The rows can be read without doubt in spite of it, so scoring goes ahead."""

    @property
    def is_format_error(self) -> bool:
        """About the archive, file or rows, where the others are about what a transcript says."""
        return self.severity is Severity.ERROR and not self.code.startswith("T")


class Safety(IntEnum):
    SAFE = 1
    """`--fix` applies it."""
    COPY = 2
    """`pack` applies it to its copy. The file itself cannot be mended in place."""
    GUESS = 3
    """`pack` applies it to its copy, and `--unsafe-fixes` to the file."""
    UNSAFE = 4
    """Only `--unsafe-fixes` applies it."""


class Fix(NamedTuple):
    description: str
    safety: Safety = Safety.SAFE
    readings: tuple[str, ...] = ()
    """What else a guess may mean, the one that the fix writes first."""

    def to_json(self) -> dict[str, Any]:
        return {"description": self.description, "safety": self.safety.name.lower(), "readings": list(self.readings)}


class Flaw(NamedTuple):
    """A finding before it has a place and a severity."""

    check: Check
    message: str
    fix: Fix | None = None
    cell: str = ""
    """What to underline, if not the whole line."""
    line: int = 0
    """Counted from its record's first line."""
    widespread: bool = False
    """It comes from the way in which the file was saved, so all its lines make one finding."""


class Kind(NamedTuple):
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
    filename: str = ""
    """Where a folder is read, the file in it."""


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
            "fix": self.fix and self.fix.to_json(),
            "excerpt": self.excerpt and self.excerpt._asdict(),
        }

    @property
    def kind(self) -> Kind:
        return Kind(self.check, self.severity, self.fix.safety if self.fix else None)

    @property
    def where(self) -> str:
        return visible(":".join(str(part) for part in (self.filename, self.line, self.column) if part))

    def __str__(self) -> str:
        return f"{self.where}: {self.severity.word} {self.code} {self.message}"

    def __repr__(self) -> str:
        return f"<Finding {self}>"


class UnreadableError(ChuanError):
    """Reading cannot go on."""

    def __init__(self, check: Check, filename: str, message: str, line: int | None = None) -> None:
        super().__init__(check, filename, message, line)
        self.finding = Finding(check, Severity.ERROR, message, filename, line, line and 1, fatal=True)

    def __str__(self) -> str:
        return (
            f"{visible(':'.join(map(str, filter(None, (self.finding.filename, self.finding.line)))))}: {self.args[2]}"
        )


class Selection(NamedTuple):
    """The checks that run, as the task and the user have chosen them."""

    enabled: frozenset[Check]
    lowered: frozenset[Check] = frozenset()
    """Errors that are only warnings."""


class FindingLog:
    """Applies the selection, and bounds the memory that findings take."""

    def __init__(self, filename: str, selection: Selection) -> None:
        self.filename, self.selection = filename, selection
        self.counts: Counter[Kind] = Counter()
        self.has_stopped = False
        self._kept: list[Finding] = []

    def add(
        self, check: Check, message: str, place: Place | None = None, fix: Fix | None = None, *, warning: bool = False
    ) -> None:
        if check not in self.selection.enabled:
            return
        severity = Severity.WARNING if warning or check in self.selection.lowered else check.severity
        kind = Kind(check, severity, fix.safety if fix else None)
        self.counts[kind] += 1
        if len(self._kept) < MAX_FINDINGS or self.counts[kind] <= FIRST_FEW:
            line, column, end_column, excerpt = _locate(place) if place else (None, None, None, None)
            filename = (place and place.filename) or self.filename
            self._kept.append(Finding(check, severity, message, filename, line, column, end_column, fix, excerpt))

    def stop(self, error: UnreadableError) -> None:
        """No selection hides this: a file that was not read must not pass."""
        self.has_stopped = True
        self.counts[error.finding.kind] += 1
        self._kept.append(error.finding)

    def limit_fixes(self, least: Safety | None) -> None:
        """For a file that cannot be rewritten: its fixes are left to `pack`, or with None are withdrawn."""
        for at, found in enumerate(self._kept):
            if found.fix:
                fix = found.fix._replace(safety=max(found.fix.safety, least)) if least else None
                self._kept[at] = replace(found, fix=fix)
        before, self.counts = self.counts, Counter()
        for kind, count in before.items():
            self.counts[kind._replace(safety=kind.safety and least and max(kind.safety, least))] += count

    def findings(self) -> list[Finding]:
        """In the order of the file. A last finding for each check stands for those that were not kept."""
        found = sorted(self._kept, key=lambda finding: (finding.filename, finding.line or 0, finding.column or 0))
        if len(found) >= MAX_FINDINGS:
            kept = Counter(finding.kind for finding in found)
            for (check, severity, safety), count in (self.counts - kept).items():
                more = plural(count, "more finding")
                message = tr("and {more} of this kind, past the {most:,} that are listed", more=more, most=MAX_FINDINGS)
                fix = Fix(tr("as for those listed"), safety) if safety else None
                found.append(Finding(check, severity, message, self.filename, fix=fix))
        return found


def _locate(place: Place) -> tuple[int, int, int | None, Excerpt | None]:
    line, source, start, end, line_start, _ = place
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
