"""`chuan pack`."""

import sys
from typing import Annotated

import typer

from normalizer.cli import options as shared
from normalizer.cli.output import print_lines, print_notes, wants_colour
from normalizer.messages import tr


def pack(
    source: Annotated[str, typer.Argument(metavar="SOURCE", help="A file or folder of results. It is left as it is.")],
    output: Annotated[
        str | None, typer.Option("--output", "-o", metavar="FILE", help="The zip to write. [default: SOURCE as .zip]")
    ] = None,
    ids: shared.IdsOption = None,
    labels: Annotated[str | None, typer.Option(metavar="FILE", help="A table of names and their labels.")] = None,
    like: shared.LikeOption = None,
    unsafe_fixes: shared.UnsafeFixesOption = False,
    ignore: shared.IgnoreOption = None,
    task: shared.TaskOption = None,
    format: shared.FormatOption = None,
    field: shared.FieldOption = None,
    encoding: shared.EncodingOption = None,
    dialect: shared.DialectOption = None,
    tone_style: shared.ToneStyleOption = None,
) -> None:
    """Make the task's zip from a recognizer's results, with the text in spoken form.

    \b
    Examples:
      chuan pack results.tsv -o results.zip --ids test_audio
      chuan pack whisper_output --labels emotions.csv --ids test_audio -o results.zip
    """
    from normalizer.api import packing
    from normalizer.api.settings import load_settings
    from normalizer.reports.lint_terminal import render_full, render_packed, render_verdict

    settings = load_settings(task=task, ignore=ignore or None, dialect=dialect, tone_style=tone_style)
    try:
        packed = packing.pack(
            source,
            output,
            task=settings.task,
            ids=ids,
            labels=labels,
            like=like,
            ignore=settings.ignore,
            encoding=encoding,
            format=format,
            field=field,
            settings=settings,
            unsafe_fixes=unsafe_fixes,
        )
    except packing.PackError as error:
        print_lines(render_full(error.report, colour=wants_colour(sys.stderr)), sys.stderr)
        print_lines([*render_verdict(error.report), tr("Nothing was written.")], sys.stderr)
        raise typer.Exit(1) from error
    print_notes(packed.report.notes)
    print_lines(render_packed(packed.report, packed.fixed, packed.guesses), sys.stdout)
