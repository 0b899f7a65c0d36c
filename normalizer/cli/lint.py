"""`chuan lint`."""

import os
import sys
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from normalizer.cli.options import (
    DialectOption,
    EncodingOption,
    IdsOption,
    IgnoreOption,
    TaskOption,
    ToneStyleOption,
    UnsafeFixesOption,
)
from normalizer.cli.output import print_lines, wants_colour
from normalizer.errors import UsageError

if TYPE_CHECKING:
    from normalizer.submission.linter import LintReport


class OutputFormat(StrEnum):
    FULL = "full"
    CONCISE = "concise"
    JSON = "json"
    GITHUB = "github"
    SARIF = "sarif"


def lint(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Tables or zips.")],
    ids: IdsOption = None,
    fix: Annotated[bool, typer.Option("--fix", help="Rewrite the files with the safe fixes.")] = False,
    diff: Annotated[bool, typer.Option("--diff", help="Show what --fix would change, and write nothing.")] = False,
    unsafe_fixes: UnsafeFixesOption = False,
    output_format: Annotated[OutputFormat, typer.Option(help="How to print findings.")] = OutputFormat.FULL,
    select: Annotated[
        list[str] | None, typer.Option(metavar="CODES", help="Run only these checks, as in A,F,R.")
    ] = None,
    ignore: IgnoreOption = None,
    statistics: Annotated[bool, typer.Option("--statistics", help="Print a count for each check.")] = False,
    strict: Annotated[bool | None, typer.Option("--strict/--no-strict", help="Fail on warnings too.")] = None,
    task: TaskOption = None,
    encoding: EncodingOption = None,
    dialect: DialectOption = None,
    tone_style: ToneStyleOption = None,
) -> None:
    """Check a submission before you upload it.

    \b
    Examples:
      chuan lint results.zip --ids test_audio/
      chuan lint results.tsv --fix
    """
    from normalizer.api.linting import fix_in_place, make_linter, preview_fixes
    from normalizer.cli.settings import load_settings
    from normalizer.findings import Safety
    from normalizer.messages import plural, visible
    from normalizer.reports.lint_terminal import render_diff, render_verdict

    for_people = output_format in (OutputFormat.FULL, OutputFormat.CONCISE)
    if (diff or statistics) and not for_people:
        raise UsageError(f"--diff and --statistics print text, and cannot go with --output-format {output_format}")
    if absent := [file for file in files if not os.path.lexists(file)]:
        raise UsageError(f"{visible(absent[0])}: No such file or directory")
    settings = load_settings(
        task=task, select=select or None, ignore=ignore or None, strict=strict, dialect=dialect, tone_style=tone_style
    )
    linter = make_linter(
        settings.task, ids=ids, select=settings.select, ignore=settings.ignore, encoding=encoding, settings=settings
    )
    safety = Safety.UNSAFE if unsafe_fixes else Safety.SAFE
    reports = []
    for file in dict.fromkeys(files):
        if diff:
            report, edits = preview_fixes(linter, file, safety)
            print_lines(render_diff(report, edits, safety), sys.stdout)
        elif fix:
            before, report = fix_in_place(linter, file, safety)
            if fixed := before.fixable(safety):
                print(f"{visible(file)}: fixed {plural(fixed, 'finding')}", file=sys.stderr)
        else:
            report = linter.check(file)
        reports.append(report)
    if not diff:
        _print_findings(reports, output_format, statistics)
    for report in reports:
        print_lines(render_verdict(report), sys.stdout if for_people and not diff else sys.stderr)
    if any(
        not report.ok or (settings.strict and report.counts) or (diff and report.fixable(safety)) for report in reports
    ):
        raise typer.Exit(1)


def _print_findings(reports: "list[LintReport]", output_format: OutputFormat, statistics: bool) -> None:
    from normalizer.reports import lint_machine, lint_terminal

    out = sys.stdout
    if statistics:
        print_lines(lint_terminal.render_statistics(reports), out)
    elif output_format is OutputFormat.FULL:
        for report in reports:
            print_lines(lint_terminal.render_full(report, colour=wants_colour(out)), out)
    elif output_format is OutputFormat.CONCISE:
        for report in reports:
            print_lines(lint_terminal.render_concise(report, colour=wants_colour(out), summarize=out.isatty()), out)
    else:
        render = {
            OutputFormat.JSON: lint_machine.render_json,
            OutputFormat.GITHUB: lint_machine.render_github,
            OutputFormat.SARIF: lint_machine.render_sarif,
        }[output_format]
        print_lines(render([finding for report in reports for finding in report.findings]), out)
