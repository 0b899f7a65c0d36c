"""Tasks that are loaded once and then serve many uploads."""

from dataclasses import dataclass, replace
from pathlib import PurePath
from typing import Any

from normalizer.api.linting import make_linter
from normalizer.checking.linter import Inspection, Linter
from normalizer.checking.transcripts import read_ids, read_labels
from normalizer.checking.verdict import LintReport
from normalizer.errors import UsageError
from normalizer.files.names import is_audio
from normalizer.files.sources import Source, read_lines
from normalizer.messages import tr
from normalizer.tasks import DEFAULT_TASK, Profile, shipped_tasks
from normalizer.text.engine import Normalizer, shared_normalizer
from normalizer.text.settings import TextSettings


@dataclass(frozen=True)
class LoadedTask:
    """It pickles, so a worker process reads no profile or list of names."""

    profile: Profile
    settings: TextSettings
    ids: tuple[str, ...] | None = None
    select: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    is_named: bool = True
    """Where nobody has named the task, files without labels are scored as plain Vietnamese."""

    @property
    def normalizer(self) -> Normalizer:
        return shared_normalizer(self.settings, self.profile.language)

    def with_ids(self, ids: Source) -> "LoadedTask":
        return replace(self, ids=tuple(read_ids(ids, self.profile)))

    def with_audio(self, listing: Source) -> "LoadedTask":
        """The listing has a folder's file names, one a line. They count as they do in a folder given as `ids`."""
        if not (names := sorted(filter(is_audio, read_lines(listing)))):
            raise UsageError(tr("the folder has no audio files"))
        return replace(self, ids=tuple(dict.fromkeys(names)))

    def linter(self, format: str | None = None, field: str | None = None) -> Linter:
        return make_linter(
            self.profile,
            ids=self.ids,
            format=format,
            field=field,
            settings=self.settings,
            select=self.select,
            ignore=self.ignore,
        )

    def output_name(self, *, bare: bool) -> str:
        member = PurePath(self.profile.archive.member)
        return member.name if bare else f"{member.stem}.zip"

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
        profile = linter.profile
        tasks[profile.name] = LoadedTask(profile, linter.normalizer.settings, expected, select, ignore, bool(task))
    return tasks


def check_with_labels(linter: Linter, source: Source, labels: Source | None) -> LintReport:
    """With a second table of labels, the file is judged as `pack` would read it, and is never ready as it is."""
    if labels is None:
        return linter.check(source)
    inspection = Inspection(linter, source, packing=True, labels=read_labels(labels, linter.profile, None))
    for _ in inspection:
        pass
    return replace(inspection.report, needs_packing=True)
