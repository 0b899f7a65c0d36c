"""The `chuan` command. Command modules import what is heavy inside their functions."""

import atexit
import errno
import gc
import io
import os
import sys
from contextvars import copy_context
from enum import StrEnum
from importlib import import_module
from typing import Annotated

import typer
from typer.core import TyperGroup
from typer.main import get_command

from normalizer.errors import ChuanError
from normalizer.messages import Reader, reader, tr, translatable
from normalizer.version import __version__

COMMANDS = "normalize explain lint rule pack score compare table aggregate bundle rank serve".split()
"""Each is a module with a function of its name. `--help` lists them in this order."""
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


def _load(names: list[str]) -> TyperGroup:
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback()(_root)
    for name in names:
        # A sentence to explain may start with a minus sign.
        settings = {"ignore_unknown_options": name == "explain"}
        app.command(context_settings=settings)(getattr(import_module(f"normalizer.cli.{name}"), name))
    root = get_command(app)
    assert isinstance(root, TyperGroup)
    # `--lang` may stand after a command's name too.
    for command in root.commands.values():
        command.params += [param for param in root.params if param.name == "lang"]
    return root


def main() -> None:
    # Imports and tables make many objects and almost no cycles, so collecting often, or at the end, only costs time.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    # pydantic would search every installed package for plugins.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    copy_context().run(_run)


def _run() -> None:
    try:
        # Describing every command to Typer takes longer than a small job.
        _load([name for name in sys.argv[1:2] if name in COMMANDS] or COMMANDS)(prog_name="chuan")
    except ChuanError as error:
        print(tr("error: {message}", message=error), file=sys.stderr)
        sys.exit(error.exit_status)
    except OSError as error:
        cause = tr(_SYSTEM_ERRORS.get(error.errno, "")) or error.strerror
        print(
            tr("error: {message}", message=f"{error.filename}: {cause}" if error.filename else error), file=sys.stderr
        )
        sys.exit(2)
