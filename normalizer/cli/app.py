"""The `chuan` command. Command modules import what is heavy inside their functions."""

import gc
import io
import sys
from typing import Annotated

import typer

from normalizer.cli.aggregate import aggregate
from normalizer.cli.bundle import bundle
from normalizer.cli.compare import compare
from normalizer.cli.lint import lint
from normalizer.cli.normalize import explain, normalize
from normalizer.cli.pack import pack
from normalizer.cli.rank import rank
from normalizer.cli.rule import rule
from normalizer.cli.score import score
from normalizer.cli.serve import serve
from normalizer.cli.table import table
from normalizer.errors import ChuanError
from normalizer.version import __version__

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"chuan {__version__}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Normalize, lint, pack and score speech recognition transcripts."""


# Commands, in the order that --help lists them.
app.command()(normalize)
app.command(context_settings={"ignore_unknown_options": True})(explain)
app.command()(lint)
app.command()(rule)
app.command()(pack)
app.command()(score)
app.command()(compare)
app.command()(table)
app.command()(aggregate)
app.command()(bundle)
app.command()(rank)
app.command()(serve)


def main() -> None:
    # Imports and tables make many objects and almost no cycles, so the default rate of collection only costs time.
    gc.set_threshold(100_000)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    try:
        app(prog_name="chuan")
    except ChuanError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(error.exit_status)
    except OSError as error:
        print(f"error: {error.filename}: {error.strerror}" if error.filename else f"error: {error}", file=sys.stderr)
        sys.exit(2)
