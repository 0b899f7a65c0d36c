"""What a server is started with. Requests choose among these, and add nothing to them."""

from dataclasses import dataclass
from typing import Any

from normalizer.api.linting import make_linter
from normalizer.checking.linter import Linter
from normalizer.tasks import DEFAULT_TASK, Profile, shipped_tasks
from normalizer.text.settings import TextSettings

MIB = 2**20


@dataclass(frozen=True)
class Limits:
    workers: int = 2
    """Large jobs that run at once."""
    body_bytes: int = 64 * MIB
    held_bytes: int = 512 * MIB
    """Of all the bodies that are arriving, waiting or being worked on."""
    upload_seconds: float = 300
    job_seconds: float = 300
    stop_seconds: int = 20


@dataclass(frozen=True)
class LoadedTask:
    """It travels to a worker with each job, so workers read no profile or list of names."""

    profile: Profile
    settings: TextSettings
    ids: tuple[str, ...] | None = None
    select: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()

    def linter(self, encoding: str | None) -> Linter:
        return make_linter(
            self.profile,
            ids=self.ids,
            select=self.select,
            ignore=self.ignore,
            encoding=encoding,
            settings=self.settings,
        )

    def to_json(self) -> dict[str, Any]:
        expected = None if self.ids is None else len(self.ids)
        return self.profile.model_dump(mode="json", exclude={"format"}) | {"expected_utterances": expected}


Tasks = dict[str, LoadedTask]
"""By name. The first is the default."""


def load_tasks(
    task: str | None = None,
    ids: str | None = None,
    *,
    settings: TextSettings | None = None,
    select: tuple[str, ...] = (),
    ignore: tuple[str, ...] = (),
) -> Tasks:
    """An organizer who names a task or its test set offers that one alone. Otherwise every shipped task is loaded."""
    names = [task] if task or ids is not None else list(dict.fromkeys([DEFAULT_TASK, *shipped_tasks()]))
    tasks = {}
    for name in names:
        # A wrong setting or list of names must stop the start, and not the first request.
        linter = make_linter(name, ids=ids, select=select, ignore=ignore, settings=settings)
        expected = None if linter.expected is None else tuple(linter.expected)
        tasks[linter.profile.name] = LoadedTask(linter.profile, linter.normalizer.settings, expected, select, ignore)
    return tasks
