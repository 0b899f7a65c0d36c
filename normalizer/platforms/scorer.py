"""All that decides a platform's figures. It travels inside the scoring program as JSON."""

from typing import NamedTuple

from normalizer.api.scoring import score
from normalizer.datafiles import Schema
from normalizer.files.sources import Source
from normalizer.scoring.result import Score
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
    def columns(self) -> list[Column]:
        """The first decides the ranking."""
        metric = self.profile.metric
        columns = [Column("score", metric.score_name), Column("error_rate", metric.error_rate_name, lowest_first=True)]
        return [*columns, Column("emotion_accuracy", "Emotion accuracy")] if self.profile.table.labels else columns

    def score(self, reference: Source, submission: Source) -> Score:
        """Both must be the task's table. In a looser format a file could drop its labels and still be ranked."""
        return score(
            reference,
            submission,
            self.mode,
            task=self.profile,
            settings=self.settings,
            alternatives=self.alternatives,
            format="task",
        )
