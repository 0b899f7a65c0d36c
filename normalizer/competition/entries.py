"""The submissions in a folder, with only what their names and lists state about their order and dates."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from normalizer.competition.schedule import Interval, parse_time
from normalizer.errors import UsageError
from normalizer.files.sources import Source
from normalizer.messages import quote, quote_some, tr

_SYSTEM_FILES = {"__MACOSX", "Thumbs.db", "desktop.ini"}
_DATED = re.compile(r"\d{4}-\d\d-\d\d(T\d\d:?\d\d(:?\d\d)?(Z|[+-]\d\d:?\d\d)?)?(?![\dT:+])(?!-\d{4})")


class Entry(NamedTuple):
    team: str
    name: str
    load: Callable[[], Source]
    number: int | None = None
    """Higher for a later submission."""
    time: Interval | None = None
    fault: str = ""
    """Why it is void, whatever it holds."""


def contents(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if not is_system_file(path.name))


def is_system_file(name: str) -> bool:
    return name.startswith(".") or name in _SYSTEM_FILES


def team_entries(folder: Path) -> dict[str, list[Entry]]:
    """Each folder is a team, and each file or folder in it a submission."""
    teams = contents(folder)
    if loose := [path.name for path in teams if not path.is_dir()]:
        raise UsageError(
            tr(
                "no team is known for {files}: {folder} must be a download from Codabench, "
                "or hold a folder for each team and nothing else",
                files=quote_some(loose),
                folder=quote(str(folder), 200),
            )
        )
    return {team.name: list(_entries(team)) for team in teams}


def _entries(team: Path) -> Iterator[Entry]:
    paths = contents(team)
    stems = [path.name.partition(".")[0].lstrip("0") for path in paths]
    # Any other numbers could be a model's size or its steps.
    numbered = set(stems) == {str(number + 1) for number in range(len(paths))}
    for path, stem in zip(paths, stems, strict=True):
        dated = _DATED.match(path.name)
        yield Entry(
            team.name,
            f"{team.name}/{path.name}",
            path.absolute,
            int(stem) if numbered else None,
            parse_time(dated[0]) if dated else None,
        )
