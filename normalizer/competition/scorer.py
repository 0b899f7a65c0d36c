"""All that decides a competition's figures. It travels inside the scoring program as JSON."""

from typing import NamedTuple

from normalizer.datafiles import Schema
from normalizer.tasks import Mode, Profile
from normalizer.text.settings import TextSettings


class Column(NamedTuple):
    """Of the leaderboard. `key` names one of `Score.figures`."""

    key: str
    title: str
    lowest_first: bool = False


class Scorer(Schema):
    profile: Profile
    mode: Mode
    settings: TextSettings
    alternatives: bool = False

    @property
    def label_accuracy_name(self) -> str:
        return f"{self.profile.table.label_name} accuracy"

    @property
    def columns(self) -> list[Column]:
        """The first decides the ranking."""
        metric = self.profile.metric
        columns = [Column("score", metric.score_name), Column("error_rate", metric.error_rate_name, lowest_first=True)]
        labels = [Column("emotion_accuracy", self.label_accuracy_name)] if self.profile.table.labels else []
        return columns + labels

    @property
    def normalizes_first(self) -> bool:
        """Whether a submission is put into spoken form before all else, so that it scores as its packed copy does.

        Otherwise digits would match every reading, and the words that the task asks for only one. In normalized mode
        this changes nothing, unless the task's scorer looks at the text as written, and takes `None` for no answer.
        """
        rows = self.profile.rows
        return bool(rows.missing_words or rows.spaces_only) if self.mode == "normalized" else self.mode != "raw"
