"""From a table to the file that is uploaded."""

import os
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from normalizer.api.linting import make_linter
from normalizer.errors import ChuanError, UsageError
from normalizer.files.sources import Source, Upload, rereadable
from normalizer.files.writing import format_zip, refuse_overwrite, write_atomic
from normalizer.findings import FIRST_FEW, Finding, Safety, Tally
from normalizer.submission.checks import CHECKS
from normalizer.submission.checks.check import Severity
from normalizer.submission.fixer import Fixer
from normalizer.submission.ids import Ids
from normalizer.submission.linter import Linter, LintReport
from normalizer.tasks import Task
from normalizer.text.settings import TextSettings


class Packed(NamedTuple):
    data: bytes
    fixed: int
    guesses: list[Finding]
    """The fixes that were applied without certainty, at their lines in the source."""
    report: LintReport
    """Of the packed file. It has no errors."""


class PackError(ChuanError):
    """Errors remain that no fix can mend, and `report` holds them."""

    def __init__(self, report: LintReport) -> None:
        self.report = report
        errors = [str(finding) for finding in report.findings if finding.severity is Severity.ERROR]
        super().__init__("\n".join([f"{report.filename} is {report.verdict}", *errors[:FIRST_FEW]]))


def pack(
    source: Source,
    output: str | os.PathLike[str],
    *,
    task: Task | None = None,
    ids: Ids | None = None,
    ignore: Iterable[str] = (),
    encoding: str | None = None,
    settings: TextSettings | None = None,
    unsafe_fixes: bool = False,
) -> Packed:
    """Write a fixed copy of `source` as the task's zip. While errors remain, raise PackError and write nothing."""
    refuse_overwrite(output, [source, ids] if isinstance(ids, str | os.PathLike) else [source])
    linter = make_linter(task, ids=ids, ignore=ignore, encoding=encoding, settings=settings)
    packed = pack_bytes(linter, source, os.fspath(output), unsafe_fixes=unsafe_fixes)
    write_atomic(output, packed.data)
    return packed


def pack_bytes(linter: Linter, source: Source, name: str = "results.zip", *, unsafe_fixes: bool = False) -> Packed:
    """`pack` in memory. The result is a zip if `name` says so, and otherwise the bare table."""
    archive = linter.profile.archive
    zipped = name.lower().endswith(".zip")
    if archive.required and not zipped:
        raise UsageError(f"{linter.profile.name} takes a zip, so the output's name must end with .zip: {name}")
    # Whatever the user ignores, the platform will not.
    linter = replace(linter, selected=linter.selected | {check for check in CHECKS if check.is_format_error})
    safety = Safety.UNSAFE if unsafe_fixes else Safety.GUESS
    source = rereadable(source)
    before, plan = linter.inspect(source)
    remaining = _lasting_errors(before, safety)
    if not remaining.ok:
        raise PackError(remaining)
    table = Fixer(linter, plan, safety).table(source)
    data = format_zip({archive.member: table}) if zipped else table
    after = replace(linter, encoding=None).check(Upload(name, data))
    if not after.ok:
        raise PackError(after)
    guesses = [finding for finding in before.findings if finding.fix and Safety.SAFE < finding.fix.safety <= safety]
    return Packed(data, before.fixable(safety), guesses, after)


def _lasting_errors(report: LintReport, safety: Safety) -> LintReport:
    """Told at the source's own lines, which fixing would shift."""
    counts = Counter({tally: count for tally, count in report.counts.items() if _blocks(tally, safety)})
    return replace(report, findings=[found for found in report.findings if found.tally in counts], counts=counts)


def _blocks(tally: Tally, safety: Safety) -> bool:
    return tally.severity is Severity.ERROR and (tally.safety is None or tally.safety > safety)
