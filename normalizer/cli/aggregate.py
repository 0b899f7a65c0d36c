"""`chuan aggregate`."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import Annotated, Any

import typer

from normalizer.cli.options import DialectOption, EncodingOption, FormatOption, TaskOption, ToneStyleOption
from normalizer.cli.output import print_notes
from normalizer.messages import plural, tr, visible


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
    model: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="An English language model: its name on Hugging Face, or its folder. Needs the lm extra.",
        ),
    ] = None,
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
      chuan aggregate responses.csv --model HuggingFaceTB/SmolLM2-360M -o submission.csv
      chuan aggregate a.tsv b.tsv c.tsv --task vlsp2023 -o results.tsv
    """
    from normalizer.api import aggregating
    from normalizer.api.settings import load_settings

    settings = load_settings(task=task, dialect=dialect, tone_style=tone_style)
    with _progress_bar() as progress:
        result = aggregating.aggregate(
            files,
            output,
            method=method,
            model=model,
            progress=progress,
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
        transcripts = plural(len(result.texts), "transcript")
        print(tr("Wrote {transcripts} to {file}", transcripts=transcripts, file=visible(output)), file=sys.stderr)


@contextmanager
def _progress_bar() -> Iterator[Callable[[int, int], None]]:
    """With the time taken and the time left. Only a model reports progress, and tqdm comes with its extra."""

    @cache
    def bar(total: int) -> Any:
        from tqdm import tqdm

        shape = "{l_bar}{bar}| {elapsed}, " + tr("{time} left", time="{remaining}")
        pause = 0.5 if sys.stderr.isatty() else 30
        return stack.enter_context(tqdm(total=total, bar_format=shape, mininterval=pause, maxinterval=60, smoothing=0))

    with ExitStack() as stack:
        yield lambda done, total: bar(total).update(done - bar(total).n)
