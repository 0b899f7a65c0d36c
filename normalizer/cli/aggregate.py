"""`chuan aggregate`."""

import sys
from typing import Annotated

import typer

from normalizer.cli.options import DialectOption, EncodingOption, FormatOption, TaskOption, ToneStyleOption
from normalizer.cli.output import print_notes


def aggregate(
    files: Annotated[
        list[str], typer.Argument(metavar="FILE...", help="A table of responses, or several submissions to combine.")
    ],
    output: Annotated[
        str | None,
        typer.Option("--output", "-o", metavar="FILE", help="The submission, or its .zip. [default: standard output]"),
    ] = None,
    method: Annotated[
        str, typer.Option(metavar="weighted|rover|first", help="Weigh all evidence, count votes, or take the first.")
    ] = "weighted",
    confidence: Annotated[str | None, typer.Option(metavar="FILE", help="Write each audio's confidence.")] = None,
    reliability: Annotated[str | None, typer.Option(metavar="FILE", help="Write each worker's reliability.")] = None,
    task_column: Annotated[str | None, typer.Option(metavar="NAME", help="The column of the audio's name.")] = None,
    text_column: Annotated[str | None, typer.Option(metavar="NAME", help="The column of the transcript.")] = None,
    worker_column: Annotated[str | None, typer.Option(metavar="NAME", help="The column of the worker's id.")] = None,
    task: TaskOption = None,
    format: FormatOption = None,
    encoding: EncodingOption = None,
    dialect: DialectOption = None,
    tone_style: ToneStyleOption = None,
) -> None:
    """Combine several transcripts of each audio into one. The task is crowd2021 unless another is set.

    \b
    Examples:
      chuan aggregate responses.csv -o submission.csv
      chuan aggregate a.tsv b.tsv c.tsv --task vlsp2023 -o results.tsv
    """
    from normalizer.api import aggregating
    from normalizer.api.settings import load_settings
    from normalizer.messages import plural, visible

    settings = load_settings(task=task, dialect=dialect, tone_style=tone_style)
    result = aggregating.aggregate(
        files,
        output,
        method=method,
        task=settings.task,
        task_column=task_column,
        text_column=text_column,
        worker_column=worker_column,
        confidence=confidence,
        reliability=reliability,
        format=format,
        encoding=encoding,
        settings=settings,
    )
    print_notes(result.notes)
    if output is None:
        sys.stdout.write(result.table().decode())
    else:
        print(f"Wrote {plural(len(result.texts), 'transcript')} to {visible(output)}", file=sys.stderr)
