"""Printing that several commands share."""

import json
import os
import sys
from collections.abc import Iterable
from typing import Any, TextIO

from normalizer.messages import tr


def print_lines(lines: Iterable[str], stream: TextIO) -> None:
    stream.writelines(f"{line}\n" for line in lines)


def wants_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def print_json(result: dict[str, Any]) -> None:
    print(json.dumps(result, ensure_ascii=False, indent=2))


def print_notes(notes: list[str]) -> None:
    for note in notes:
        print(tr("note: {message}", message=note), file=sys.stderr)
