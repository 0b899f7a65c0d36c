"""Files that a scoring command writes."""

import os
from collections.abc import Iterable
from pathlib import Path

from normalizer.datafiles import RULES
from normalizer.errors import UsageError
from normalizer.files.writing import refuse_overwrite, write_atomic
from normalizer.messages import tr


def check_outputs(outputs: Iterable[Path | None], inputs: Iterable[str | os.PathLike[str] | None]) -> None:
    """Refuse, before any work, to write over an input, a file in a folder that is one, or the rules."""
    read = [Path(path) for path in (*inputs, RULES) if path]
    targets = [output for output in outputs if output]
    if len({os.path.realpath(target) for target in targets}) < len(targets):
        raise UsageError(tr("two outputs name one file, {file}", file=targets[0]))
    for target in targets:
        if target.exists():
            refuse_overwrite(
                target, [*read, *(file for folder in read if folder.is_dir() for file in folder.rglob("*"))]
            )


def save_text(path: Path, text: str) -> None:
    write_atomic(path, text.encode(errors="replace"))
