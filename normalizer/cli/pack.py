"""`chuan pack`."""

import sys
from pathlib import Path
from typing import Annotated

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


def pack(
    file: Annotated[str, typer.Argument(metavar="FILE", help="The table, or a zip of it. It is left as it is.")],
    output: Annotated[
        str | None, typer.Option("--output", "-o", metavar="FILE", help="The zip to write. [default: FILE as .zip]")
    ] = None,
    ids: IdsOption = None,
    unsafe_fixes: UnsafeFixesOption = False,
    ignore: IgnoreOption = None,
    task: TaskOption = None,
    encoding: EncodingOption = None,
    dialect: DialectOption = None,
    tone_style: ToneStyleOption = None,
) -> None:
    """Fix a copy of a submission and zip it for upload.

    \b
    Example:
      chuan pack results.tsv -o results.zip --ids test_audio/
    """
    from normalizer.api import packing
    from normalizer.cli.settings import load_settings
    from normalizer.reports.lint_terminal import render_full, render_packed, render_verdict

    settings = load_settings(task=task, ignore=ignore or None, dialect=dialect, tone_style=tone_style)
    try:
        packed = packing.pack(
            file,
            output or Path(file).parent / f"{Path(file).stem}.zip",
            task=settings.task,
            ids=ids,
            ignore=settings.ignore,
            encoding=encoding,
            settings=settings,
            unsafe_fixes=unsafe_fixes,
        )
    except packing.PackError as error:
        print_lines(render_full(error.report, colour=wants_colour(sys.stderr)), sys.stderr)
        print_lines([*render_verdict(error.report), "Nothing was written."], sys.stderr)
        raise typer.Exit(1) from error
    print_lines(render_packed(packed.report, packed.fixed, packed.guesses), sys.stdout)
