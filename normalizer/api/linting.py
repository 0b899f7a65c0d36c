"""Check a submission, and fix it."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from normalizer.errors import UsageError
from normalizer.files.sources import Source, Upload, codec_name, rereadable, source_name
from normalizer.files.writing import write_atomic
from normalizer.findings import Finding, Safety, UnreadableError
from normalizer.submission.checks import resolve_checks
from normalizer.submission.fixer import Edit, Fixer
from normalizer.submission.ids import Ids, read_ids
from normalizer.submission.linter import Linter, LintReport
from normalizer.tasks import Task, load_profile
from normalizer.text.engine import shared_normalizer
from normalizer.text.settings import TextSettings


class Fixed(NamedTuple):
    before: LintReport
    after: LintReport


def lint(
    source: Source,
    *,
    task: Task | None = None,
    ids: Ids | None = None,
    select: Iterable[str] = (),
    ignore: Iterable[str] = (),
    encoding: str | None = None,
    settings: TextSettings | None = None,
    fix: bool = False,
    unsafe_fixes: bool = False,
) -> list[Finding]:
    """The findings in a table or its zip. With `fix`, the file is rewritten and those that remain are returned.

    `ids` gives the test set's names: a list in a file, a reference file, a folder of audio, or the names themselves.
    """
    linter = make_linter(task, ids=ids, select=select, ignore=ignore, encoding=encoding, settings=settings)
    if fix:
        return fix_in_place(linter, source, Safety.UNSAFE if unsafe_fixes else Safety.SAFE).after.findings
    return linter.check(source).findings


def make_linter(
    task: Task | None = None,
    *,
    ids: Ids | None = None,
    select: Iterable[str] = (),
    ignore: Iterable[str] = (),
    encoding: str | None = None,
    settings: TextSettings | None = None,
) -> Linter:
    """To check many files against one test set. Its `check` gives a report with the findings and a verdict."""
    profile = load_profile(task)
    selected = (resolve_checks(select) or resolve_checks("ALL")) - resolve_checks(ignore)
    expected = None if ids is None else read_ids(ids, profile)
    return Linter(profile, shared_normalizer(settings, profile.language), expected, selected, codec_name(encoding))


def fix_in_place(linter: Linter, source: Source, safety: Safety) -> Fixed:
    if isinstance(source, Upload) or (Path(source).exists() and not Path(source).is_file()):
        raise UsageError(f"{source_name(source)} is not a file, so it cannot be fixed in place; pack it instead")
    before, plan = linter.inspect(source)
    if not before.fixable(safety):
        return Fixed(before, before)
    try:
        data = Fixer(linter, plan, safety).file(source)
    except UnreadableError as error:
        raise UsageError(f"{error.finding.filename} was left as it is: {error.finding.message}") from error
    write_atomic(source, data)
    return Fixed(before, replace(linter, encoding=None).check(source))


def preview_fixes(linter: Linter, source: Source, safety: Safety) -> tuple[LintReport, list[Edit]]:
    """The lines that fixing would change."""
    source = rereadable(source)
    report, plan = linter.inspect(source)
    edits = Fixer(linter, plan, safety).edits(source) if report.fixable(safety) else iter(())
    return report, [edit for edit in edits if edit.old != edit.new]
