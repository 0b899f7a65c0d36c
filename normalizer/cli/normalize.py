"""`chuan normalize` and `chuan explain`."""

import io
import json
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import IO, TYPE_CHECKING, Annotated

import typer

from normalizer.cli.options import DialectOption, EncodingOption, TaskOption, ToneStyleOption
from normalizer.submission.streams import Batch, Layout, layout_of, read_batches

if TYPE_CHECKING:
    from normalizer.text.engine import Normalizer

_STANDARD_INPUT = "-"


def normalize(
    files: Annotated[list[str] | None, typer.Argument(metavar="[FILE]...", help="Standard input if none.")] = None,
    layout: Annotated[
        Layout | None, typer.Option("--format", help="By default from the name: .csv, .jsonl, .trn, Kaldi's `text`.")
    ] = None,
    field: Annotated[str | None, typer.Option(metavar="NAME", help="The CSV column or JSON key of the text.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print each text's spans, one JSON object a line.")] = False,
    jobs: Annotated[int, typer.Option("--jobs", "-j", min=1, max=61, help="Processes to use. Order is kept.")] = 1,
    task: TaskOption = None,
    encoding: EncodingOption = None,
    dialect: DialectOption = None,
    tone_style: ToneStyleOption = None,
) -> None:
    """Write text in spoken form. On a line with tabs, only the last field changes.

    \b
    Examples:
      echo "Ngày 2/9, NATO lên YouTube" | chuan normalize
      chuan normalize --jobs 2 manifest.jsonl > spoken.jsonl
    """
    from normalizer.api.normalizing import normalize_batches

    normalizer = _normalizer(task, dialect, tone_style)
    batches = _batches(files or [_STANDARD_INPUT], layout, field, encoding)
    for output in normalize_batches(normalizer, batches, as_json=as_json, jobs=jobs):
        sys.stdout.buffer.write(output)
        sys.stdout.buffer.flush()


def explain(
    text: Annotated[list[str], typer.Argument(metavar="TEXT", help="A sentence.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print the spans as JSON.")] = False,
    task: TaskOption = None,
    dialect: DialectOption = None,
    tone_style: ToneStyleOption = None,
) -> None:
    """Show each span of a sentence, with its rule and its readings.

    \b
    Example:
      chuan explain "Lúc 9h30 ngày 2/9, giá tăng 1,5%"
    """
    from normalizer.api.normalizing import explain as explain_text
    from normalizer.reports.explanation import render_explanation

    explanation = explain_text(_normalizer(task, dialect, tone_style), " ".join(text))
    print(json.dumps(explanation, ensure_ascii=False) if as_json else render_explanation(explanation))


def _normalizer(task: str | None, dialect: str | None, tone_style: str | None) -> "Normalizer":
    from normalizer.cli.settings import load_settings
    from normalizer.tasks import load_profile
    from normalizer.text.engine import shared_normalizer

    settings = load_settings(task=task, dialect=dialect, tone_style=tone_style)
    return shared_normalizer(settings, load_profile(settings.task).language)


def _batches(files: list[str], layout: Layout | None, field: str | None, encoding: str | None) -> Iterator[Batch]:
    from normalizer.files.sources import codec_name

    codec = codec_name(encoding)
    for name in files:
        with ExitStack() as stack:
            is_piped = name == _STANDARD_INPUT
            binary = sys.stdin.buffer if is_piped else _with_progress(Path(name), stack)
            text = io.TextIOWrapper(binary, encoding="utf-8-sig" if codec == "utf-8" else codec)
            # The stack closes a file, and standard input is not ours to close.
            stack.callback(text.detach)
            yield from read_batches(text, "standard input" if is_piped else name, layout or layout_of(name), field)


def _with_progress(path: Path, stack: ExitStack) -> IO[bytes]:
    """The file, behind a progress bar if there is a terminal that the output is not using."""
    if not (sys.stderr.isatty() and not sys.stdout.isatty() and path.is_file()):
        return stack.enter_context(path.open("rb"))
    from rich.console import Console
    from rich.progress import Progress

    progress = stack.enter_context(Progress(console=Console(stderr=True), transient=True, redirect_stdout=False))
    return stack.enter_context(progress.open(path, "rb", description="Normalizing"))
