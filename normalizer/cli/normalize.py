"""`chuan normalize`."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO, Annotated, Any

import typer

from normalizer.cli import options as shared

_STANDARD_INPUT = "<stdin>"


def normalize(
    files: Annotated[list[str] | None, typer.Argument(metavar="[FILE]...", help="Standard input if none.")] = None,
    output: Annotated[
        str | None, typer.Option("--output", "-o", metavar="FILE", help="Write here. [default: standard output]")
    ] = None,
    format: shared.FormatOption = None,
    field: shared.FieldOption = None,
    like: shared.LikeOption = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print each text's spans, one JSON object a line.")] = False,
    jobs: Annotated[int, typer.Option("--jobs", "-j", min=1, max=61, help="Processes to use. Order is kept.")] = 1,
    task: shared.TaskOption = None,
    encoding: shared.EncodingOption = None,
    dialect: shared.DialectOption = None,
    tone_style: shared.ToneStyleOption = None,
) -> None:
    """Write a file's transcripts in spoken form. Names, labels, times and headers stay as they are.

    \b
    Examples:
      chuan normalize --jobs 2 manifest.jsonl -o spoken.jsonl
      chuan normalize talk.srt --like ctc_output.txt -o spoken.srt
    """
    from normalizer.api.normalizing import normalize_files
    from normalizer.api.settings import load_settings

    settings = load_settings(task=task, dialect=dialect, tone_style=tone_style)
    normalize_files(
        [_STANDARD_INPUT if name == "-" else name for name in files or ["-"]],
        sys.stdout.buffer if output in (None, "-") else output,
        task=settings.task,
        settings=settings,
        format=format,
        field=field,
        encoding=encoding,
        like=like,
        as_json=as_json,
        jobs=jobs,
        opener=partial(_opened, show_progress=sys.stderr.isatty() and bool(output or not sys.stdout.isatty())),
    )


@contextmanager
def _opened(name: Any, *, show_progress: bool) -> Iterator[IO[bytes]]:
    if name == _STANDARD_INPUT:
        yield sys.stdin.buffer
    elif show_progress and Path(name).is_file():
        from rich.console import Console
        from rich.progress import Progress

        progress = Progress(console=Console(stderr=True), transient=True, redirect_stdout=False)
        with progress, progress.open(name, "rb", description="") as stream:
            yield stream
    else:
        with Path(name).open("rb") as stream:
            yield stream
