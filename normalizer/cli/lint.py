"""`chuan lint`."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from normalizer.cli import options as shared
from normalizer.cli.output import print_lines, print_notes, wants_colour
from normalizer.errors import UsageError
from normalizer.messages import option, plural, tr, visible


class OutputFormat(StrEnum):
    FULL = "full"
    CONCISE = "concise"
    JSON = "json"
    GITHUB = "github"
    SARIF = "sarif"


def lint(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Tables, zips, workbooks or corpora.")],
    ids: shared.IdsOption = None,
    fix: Annotated[bool, typer.Option("--fix", help="Rewrite the files with the safe fixes.")] = False,
    diff: Annotated[bool, typer.Option("--diff", help="Show what --fix would change, and write nothing.")] = False,
    unsafe_fixes: shared.UnsafeFixesOption = False,
    output_format: Annotated[OutputFormat, typer.Option(help="How to print findings.")] = OutputFormat.FULL,
    select: Annotated[
        list[str] | None, typer.Option(metavar="CODES", help="Run only these checks, as in A,F,R.")
    ] = None,
    ignore: shared.IgnoreOption = None,
    statistics: Annotated[bool, typer.Option("--statistics", help="Print a count for each check.")] = False,
    strict: Annotated[bool | None, typer.Option("--strict/--no-strict", help="Fail on warnings too.")] = None,
    task: shared.TaskOption = None,
    format: shared.FormatOption = None,
    field: shared.FieldOption = None,
    encoding: shared.EncodingOption = None,
    dialect: shared.DialectOption = None,
    tone_style: shared.ToneStyleOption = None,
) -> None:
    """Check a submission before you upload it, or any corpus under --task vietnamese.

    \b
    Examples:
      chuan lint results.zip --ids test_audio
      chuan lint results.tsv --fix
    """
    from normalizer.api.linting import fix_file, make_linter
    from normalizer.api.settings import load_settings
    from normalizer.reports import lint_machine, lint_terminal

    for_people = output_format in (OutputFormat.FULL, OutputFormat.CONCISE)
    if (diff or statistics) and not for_people:
        names = {"given": option("diff" if diff else "statistics"), "format": option("output-format", output_format)}
        raise UsageError(tr("{given} prints text, and cannot go with {format}", **names))
    for file in files:
        Path(file).lstat()  # No file is fixed unless all are there.
    settings = load_settings(
        task=task, select=select or None, ignore=ignore or None, strict=strict, dialect=dialect, tone_style=tone_style
    )
    choices = {"encoding": encoding, "format": format, "field": field}
    linter = make_linter(
        settings.task, ids=ids, select=settings.select, ignore=settings.ignore, settings=settings, **choices
    )
    reports, out, would_change = [], sys.stdout, False
    for file in dict.fromkeys(files):
        if not (fix or diff):
            reports.append(linter.check(file))
            continue
        fixed = fix_file(linter, file, unsafe=unsafe_fixes, preview=diff)
        reports.append(fixed.before if diff else fixed.after)
        if fixed.applied and diff:
            would_change = True
            print_lines(lint_terminal.render_diff(fixed), out)
        elif fixed.applied:
            count = plural(fixed.before.fixable(fixed.applied), "finding")
            print(tr("{file}: fixed {findings}", file=visible(file), findings=count), file=sys.stderr)
    if statistics:
        print_lines(lint_terminal.render_statistics(reports), out)
    elif not for_people:
        print_lines(
            lint_machine.RENDERERS[output_format]([each for report in reports for each in report.findings]), out
        )
    for report in reports if for_people and not (diff or statistics) else ():
        if output_format is OutputFormat.FULL:
            print_lines(lint_terminal.render_full(report, colour=wants_colour(out)), out)
        else:
            print_lines(lint_terminal.render_concise(report, colour=wants_colour(out), summarize=out.isatty()), out)
    for report in reports:
        print_notes(report.notes)
        print_lines(lint_terminal.render_verdict(report), out if for_people and not diff else sys.stderr)
    if would_change or any(not report.ok or (settings.strict and report.counts) for report in reports):
        raise typer.Exit(1)
