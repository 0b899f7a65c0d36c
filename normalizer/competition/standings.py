"""Which submission of each team stands. Where that turns on an order or a date that is not known, it refuses."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from normalizer.competition.entries import Entry
from normalizer.competition.schedule import format_time
from normalizer.errors import UsageError
from normalizer.messages import plural, quote, quote_some, tr
from normalizer.scoring.comparison import Comparison
from normalizer.tasks import Keep, Phase


class Outcome(NamedTuple):
    team: str
    submission: str
    score: float | None
    """None if it is void."""
    stands: bool = False
    cause: str = ""
    """Why it is void."""


@dataclass(frozen=True)
class Standings:
    phase: str
    part: str | None
    keep: Keep
    comparison: Comparison
    """Of the submissions that stand, each under its team's name."""
    submissions: list[Outcome]
    unranked: list[str]
    """Teams with no valid submission."""
    notes: list[str]

    def to_json(self) -> dict[str, Any]:
        own = {name: getattr(self, name) for name in ("phase", "part", "keep", "unranked", "notes")}
        return self.comparison.to_json() | own | {"submissions": [outcome._asdict() for outcome in self.submissions]}


@dataclass(frozen=True)
class Referee:
    phase: Phase
    keep: Keep
    start: datetime | None
    end: datetime | None
    score: Callable[[Entry], float | str]
    """An entry's score, or why it is rejected."""

    def decide(self, entries: Sequence[Entry]) -> list[Outcome]:
        """For one team's entries. As on Codabench, a rejected one counts against no limit."""
        causes: dict[Entry, str] = {}
        scores: dict[Entry, float] = {}
        for entry in entries:
            result = self.score(entry)
            if isinstance(result, str):
                causes[entry] = result
            elif cause := entry.fault or self._untimely(entry):
                causes[entry] = cause
            else:
                scores[entry] = result
        causes |= self._past_daily_limit(list(scores))
        causes |= self._past_limit([entry for entry in scores if entry not in causes])
        valid = [entry for entry in scores if entry not in causes]
        if self.keep == "last":
            valid = _after(len(valid) - 1, valid)
        standing = max(valid, key=scores.__getitem__, default=None)
        return [
            Outcome(entry.team, entry.name, None, cause=causes[entry])
            if entry in causes
            else Outcome(entry.team, entry.name, scores[entry], entry is standing)
            for entry in entries
        ]

    def _untimely(self, entry: Entry) -> str:
        if not (self.start or self.end):
            return ""
        if not entry.time:
            raise _undated([entry])
        first, last = entry.time
        if self.start and last < self.start:
            return tr("it was made before the phase started, at {start} UTC", start=format_time(self.start))
        if self.end and first > self.end:
            return tr("it was made after the phase ended, at {end} UTC", end=format_time(self.end))
        if (self.start and first < self.start) or (self.end and last > self.end):
            raise UsageError(
                tr(
                    "{file} is of the phase's first or last day, and its hour is not known. Put Codabench's "
                    '"Download as CSV" in the folder, or in a team\'s folder start the name as in 2030-01-31T0930',
                    file=quote(entry.name, 200),
                )
            )
        return ""

    def _past_daily_limit(self, entries: list[Entry]) -> dict[Entry, str]:
        limit = self.phase.submissions_per_day
        if not limit or len(entries) <= limit:
            return {}
        days = defaultdict(list)
        for entry in entries:
            if not entry.time:
                raise _undated([entry for entry in entries if not entry.time])
            days[entry.time.first.date()].append(entry)
        return {
            entry: tr("it is past the limit of {limit} on {day} (UTC)", limit=plural(limit, "submission"), day=day)
            for day, made in days.items()
            for entry in _after(limit, made)
        }

    def _past_limit(self, entries: list[Entry]) -> dict[Entry, str]:
        if not (limit := self.phase.submissions_in_all):
            return {}
        cause = tr("it is past the limit of {limit} in all", limit=plural(limit, "submission"))
        return dict.fromkeys(_after(limit, entries), cause)


def _after(count: int, entries: list[Entry]) -> list[Entry]:
    """All but the first `count`."""
    if not 0 < count < len(entries):
        return entries[count:]
    if all(entry.number is not None for entry in entries):
        return sorted(entries, key=lambda entry: entry.number or 0)[count:]
    times = {entry: entry.time for entry in entries if entry.time}
    if len(times) == len(entries):
        ordered = sorted(times, key=times.__getitem__)
        if max(times[entry].last for entry in ordered[:count]) < times[ordered[count]].first:
            return ordered[count:]
    raise UsageError(
        tr(
            "the standings depend on the order of {files}, and their names do not give it. Name all of a team's "
            "submissions 1, 2, 3 and so on, or start each name with its time, as in 2030-01-31T0930",
            files=quote_some([entry.name for entry in entries]),
        )
    )


def _undated(entries: list[Entry]) -> UsageError:
    return UsageError(
        tr(
            "the standings depend on the date of {files}: start each name with it, as in 2030-01-31 or 2030-01-31T0930",
            files=quote_some([entry.name for entry in entries]),
        )
    )
