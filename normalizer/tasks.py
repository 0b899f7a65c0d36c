"""A shared task as data: what a submission looks like and how it is scored."""

import math
import os
from functools import cache
from pathlib import Path
from typing import Annotated, Literal, Self, TypeAlias

from pydantic import Field, PositiveInt, model_validator

from normalizer.datafiles import RULES, Schema, Stored, load
from normalizer.errors import UsageError
from normalizer.messages import tr
from normalizer.text.settings import Language

DEFAULT_TASK = "vlsp2023"
PLAIN_TASK = "vietnamese"
"""For scoring files without labels, where no task is named."""

Mode = Literal["raw", "normalized", "any-reading", "lenient"]
Identifier = Annotated[str, Field(pattern=r"^\w[\w.-]*$")]
Cell = Annotated[str, Field(pattern=r"^\S(.*\S)?$")]
Keep = Literal["best", "last"]
Weight = Annotated[float, Field(ge=0, le=1)]


class Archive(Schema):
    member: Identifier
    """The table's file name."""
    required: bool = True
    """Whether the platform takes a zip only."""


class Table(Schema):
    delimiter: Literal["\t", ",", ";", "|"] = "\t"
    header: bool = False
    quoting: bool = False
    columns: tuple[Cell, ...]
    name_column: str
    text_column: str
    label_column: str | None = None
    labels: tuple[Cell, ...] = ()
    any_format: bool = False
    """No platform reads it, so a file may have any format. This table is only what is written."""

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        roles = [self.name_column, self.text_column, *filter(None, [self.label_column])]
        if unlisted := [column for column in roles if column not in self.columns]:
            raise ValueError(tr("{column!r} is not among the columns", column=unlisted[0]))
        if len(set(roles)) < len(roles):
            raise ValueError(tr("name-column, label-column and text-column must differ"))
        for key, values in (("columns", self.columns), ("labels", self.labels)):
            if len({value.casefold() for value in values}) < len(values):
                raise ValueError(tr("{key} must differ by more than letter case", key=key))
        if bool(self.label_column) != bool(self.labels):
            raise ValueError(tr("give both label-column and labels, or neither"))
        return self

    @property
    def folded_labels(self) -> dict[str, str]:
        """Each label as the task writes it, by its case-folded form."""
        return {label.casefold(): label for label in self.labels}

    @property
    def label_name(self) -> str:
        """What the labels tell, as reports call it: Emotion for the column `emotion_label`."""
        name = (self.label_column or "").replace("_", " ").removesuffix(" label")
        return name[:1].upper() + name[1:]

    @property
    def name_index(self) -> int:
        return self.columns.index(self.name_column)

    @property
    def text_index(self) -> int:
        return self.columns.index(self.text_column)

    @property
    def label_index(self) -> int | None:
        return self.columns.index(self.label_column) if self.label_column else None


class Rows(Schema):
    missing: Literal["reject", "empty"] = "reject"
    """An utterance that the submission lacks voids it, or counts as an empty answer."""
    unknown: Literal["reject", "ignore"] = "reject"
    missing_words: tuple[str, ...] = ()
    """Whole answers that the official scorer reads as no answer. Case counts."""
    numeric_names: bool = False
    """The official scorer reads names as numbers where all are, as pandas does."""
    spaces_only: bool = False
    """The official scorer keeps two words together if a single tab, line break or other space is between them."""


class Metric(Schema):
    """score = scale * (text_weight * text accuracy + label_weight * mean recall of the labels)

    Text accuracy is 1 - errors / length, either pooled over the file or, clipped at 0, averaged over utterances.
    """

    kind: Literal["pooled-error-rate", "mean-accuracy"] = "pooled-error-rate"
    score_name: str = "Score"
    error_rate_name: str = "WER"
    unit: str = "word"
    scale: Annotated[float, Field(gt=0, allow_inf_nan=False)] = 1.0
    text_weight: Weight = 1.0
    label_weight: Weight = 0.0
    default_mode: Mode = "normalized"

    @model_validator(mode="after")
    def _weights_add_up(self) -> Self:
        if not math.isclose(self.text_weight + self.label_weight, 1):
            raise ValueError(tr("text-weight and label-weight must add up to 1"))
        return self


class Lint(Schema):
    """Checks whose findings this task's platform tolerates."""

    warn: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()


class PrivatePart(Schema):
    """Utterances of a phase that its leaderboard leaves out, and that alone decide its final standings."""

    share: Annotated[float, Field(gt=0, lt=1)] = 0.5
    keep: Keep = "best"


class Phase(Schema):
    name: Identifier
    submissions_per_day: PositiveInt | None = None
    submissions_in_all: PositiveInt | None = None
    visibility: Literal["public", "private"] | None = None
    keep: Keep = "best"
    """Which of a team's submissions stands."""
    private_part: PrivatePart | None = None

    @property
    def is_private(self) -> bool:
        """Whether participants see no figure. A phase that is called private is so unless it says otherwise."""
        if self.visibility or self.private_part:
            return self.visibility == "private"
        return "private" in self.name.casefold()


class Profile(Stored):
    format: Literal[1]
    name: Identifier
    title: str = ""
    language: Language
    archive: Archive
    table: Table
    rows: Rows = Field(default_factory=Rows)
    metric: Metric = Field(default_factory=Metric)
    lint: Lint = Field(default_factory=Lint)
    phases: tuple[Phase, ...] = ()

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.metric.label_weight and not self.table.labels:
            raise ValueError(tr("metric.label-weight needs table.labels"))
        if len({phase.name for phase in self.phases}) < len(self.phases):
            raise ValueError(tr("two phases have one name"))
        if any(phase.private_part and (phase.is_private or phase is not self.phases[-1]) for phase in self.phases):
            raise ValueError(tr("only the last phase may have a private-part, and its visibility must be public"))
        return self


Task: TypeAlias = str | os.PathLike[str] | Profile


def shipped_tasks() -> list[str]:
    return sorted(path.stem for path in (RULES / "tasks").glob("*.toml"))


def load_profile(task: Task | None = None) -> Profile:
    """A shipped task by name, or a TOML file by path. None is the default task."""
    if isinstance(task, Profile):
        return task
    name = os.fspath(task or DEFAULT_TASK)
    if name in shipped_tasks():
        return _shipped_profile(name)
    if not name.lower().endswith(".toml"):
        raise UsageError(
            tr(
                "unknown task {name!r}: give {tasks} or the path of a .toml profile",
                name=name,
                tasks=", ".join(shipped_tasks()),
            )
        )
    return load(Profile, Path(name)).read_from(Path(name))


@cache
def _shipped_profile(name: str) -> Profile:
    return load(Profile, RULES / "tasks" / f"{name}.toml")
