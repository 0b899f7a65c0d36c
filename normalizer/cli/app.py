"""The `chuan` command. Command modules import what is heavy inside their functions."""

import errno
import gc
import io
import sys
from contextvars import copy_context
from enum import StrEnum
from typing import Annotated

import typer
from typer.core import TyperGroup
from typer.main import get_command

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
from normalizer.messages import Reader, reader, tr, translatable
from normalizer.version import __version__

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)

_SYSTEM_ERRORS: dict[int | None, str] = {
    errno.ENOENT: translatable("No such file or directory"),
    errno.EACCES: translatable("Permission denied"),
    errno.EISDIR: translatable("Is a directory"),
    errno.ENOSPC: translatable("No space left on device"),
}


def _print_version(asked: bool) -> None:
    if asked:
        print(f"chuan {__version__}")
        raise typer.Exit


class _Lang(StrEnum):
    EN = "en"
    VI = "vi"


def _set_lang(lang: _Lang | None) -> None:
    if lang:
        reader.set(Reader("vi" if lang == _Lang.VI else "en"))


@app.callback()
def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
    lang: Annotated[
        _Lang | None,
        typer.Option(
            callback=_set_lang, is_eager=True, expose_value=False, help="The language of messages and reports."
        ),
    ] = None,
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
    copy_context().run(_run)


def _run() -> None:
    root = get_command(app)
    assert isinstance(root, TyperGroup)
    # `--lang` may stand after a command's name too.
    for command in root.commands.values():
        command.params += [param for param in root.params if param.name == "lang"]
    try:
        root(prog_name="chuan")
    except ChuanError as error:
        print(tr("error: {message}", message=error), file=sys.stderr)
        sys.exit(error.exit_status)
    except OSError as error:
        cause = tr(_SYSTEM_ERRORS.get(error.errno, "")) or error.strerror
        print(
            tr("error: {message}", message=f"{error.filename}: {cause}" if error.filename else error), file=sys.stderr
        )
        sys.exit(2)
