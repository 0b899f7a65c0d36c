"""Check a file, and fix it."""

from collections.abc import Iterable
from pathlib import Path

from normalizer.checking.catalog import resolve_checks
from normalizer.checking.fixer import Fixed, Fixer
from normalizer.checking.linter import Linter
from normalizer.checking.transcripts import Ids, read_ids
from normalizer.errors import UsageError
from normalizer.files.formats import check_format_name
from normalizer.files.sources import Source, Upload, codec_name, source_name
from normalizer.files.writing import write_atomic
from normalizer.findings import Finding, Safety
from normalizer.messages import tr, visible
from normalizer.tasks import Task, load_profile
from normalizer.text.engine import shared_normalizer
from normalizer.text.settings import TextSettings


def lint(
    source: Source,
    *,
    task: Task | None = None,
    ids: Ids | None = None,
    select: Iterable[str] = (),
    ignore: Iterable[str] = (),
    encoding: str | None = None,
    format: str | None = None,
    field: str | None = None,
    settings: TextSettings | None = None,
    fix: bool = False,
    unsafe_fixes: bool = False,
) -> list[Finding]:
    """The findings in a file. With `fix`, it is rewritten and those that remain are returned.

    `ids` gives the test set's names: a list in a file, a reference file, a folder of audio, or the names themselves.
    """
    linter = make_linter(
        task, ids=ids, select=select, ignore=ignore, encoding=encoding, format=format, field=field, settings=settings
    )
    return (fix_file(linter, source, unsafe=unsafe_fixes).after if fix else linter.check(source)).findings


def make_linter(
    task: Task | None = None,
    *,
    ids: Ids | None = None,
    select: Iterable[str] = (),
    ignore: Iterable[str] = (),
    encoding: str | None = None,
    format: str | None = None,
    field: str | None = None,
    settings: TextSettings | None = None,
) -> Linter:
    """To check many files against one test set. Its `check` gives a report with the findings and a verdict."""
    profile = load_profile(task)
    check_format_name(format)
    codec_name(encoding)
    selected = (resolve_checks(select) or resolve_checks("ALL")) - resolve_checks(ignore)
    expected = None if ids is None else read_ids(ids, profile, encoding)
    return Linter(profile, shared_normalizer(settings, profile.language), expected, selected, encoding, format, field)


def fix_file(linter: Linter, source: Source, *, unsafe: bool = False, preview: bool = False) -> Fixed:
    """A preview keeps the lines that would change, and writes nothing."""
    name = source_name(source)
    if not preview and (isinstance(source, Upload) or (Path(name).exists() and not Path(name).is_file())):
        raise UsageError(
            tr("{file} is not a file, so it cannot be fixed in place; pack it instead", file=visible(name))
        )
    fixed = Fixer(linter, Safety.UNSAFE if unsafe else Safety.SAFE).fix(source, keep_edits=preview)
    if fixed.applied and not preview:
        write_atomic(name, fixed.data)
    return fixed
