"""Files that a command writes."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from normalizer.errors import UsageError
from normalizer.files.writing import refuse_overwrite, write_atomic
from normalizer.messages import tr


def check_outputs(outputs: Iterable[str | os.PathLike[str] | None], inputs: Sequence[object]) -> None:
    """Refuse, before any work, to write over an input, or to write two outputs into one file."""
    targets = [os.fspath(output) for output in outputs if output is not None]
    if len(set(map(os.path.realpath, targets))) < len(targets):
        raise UsageError(tr("two outputs name one file; they each need a file of their own"))
    for target in targets:
        refuse_overwrite(target, inputs)


def save_text(path: Path, text: str) -> None:
    write_atomic(path, text.encode(errors="replace"))
