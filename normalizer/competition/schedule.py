"""When each phase runs. A profile holds no dates, because a task is run more than once."""

from collections.abc import Sequence
from datetime import UTC, date, datetime, time, timedelta
from itertools import pairwise
from typing import NamedTuple

from normalizer.errors import UsageError
from normalizer.messages import option, plural, quote, tr
from normalizer.tasks import Phase, Profile

DEFAULT_LENGTH = timedelta(days=30)
# Codabench refuses a phase that starts at the very moment when the one before it ends.
_GAP = timedelta(seconds=1)


class Interval(NamedTuple):
    """The first and the last second, in UTC, that a date or a time can mean."""

    first: datetime
    last: datetime


class Period(NamedTuple):
    phase: Phase
    start: datetime
    end: datetime | None

    @property
    def limits(self) -> str:
        daily, in_all = self.phase.submissions_per_day, self.phase.submissions_in_all
        if daily and in_all:
            return tr("{daily} a day and {in_all:,} in all", daily=plural(daily, "submission"), in_all=in_all)
        if daily:
            return tr("{submissions} a day", submissions=plural(daily, "submission"))
        if in_all:
            return tr("{submissions} in all", submissions=plural(in_all, "submission"))
        return tr("any number of submissions")


def phases_of(profile: Profile) -> Sequence[Phase]:
    return profile.phases or [Phase(name="test")]


def schedule(phases: Sequence[Phase], starts: Sequence[str], end: str | None) -> list[Period]:
    """Each phase lasts until the next starts. Without `starts`, the first starts today."""
    if starts and len(starts) != len(phases):
        names = ", ".join(phase.name for phase in phases)
        raise UsageError(tr("give {start} once for each phase, in order: {names}", start=option("start"), names=names))
    today = datetime.combine(datetime.now(UTC), time.min, UTC)
    opening = [parse_time(start).first for start in starts] or [today + DEFAULT_LENGTH * n for n in range(len(phases))]
    last = None if end is None else parse_time(end).last
    check_order(*opening, last)
    closing = [*(start - _GAP for start in opening[1:]), last]
    return [Period(*period) for period in zip(phases, opening, closing, strict=True)]


def check_order(*moments: datetime | None) -> None:
    for earlier, later in pairwise(filter(None, moments)):
        if later - earlier <= _GAP:
            raise UsageError(
                tr(
                    "each {start} and then {end} must be later: {later} follows {earlier}",
                    start=option("start"),
                    end=option("end"),
                    later=format_time(later),
                    earlier=format_time(earlier),
                )
            )


def parse_time(text: str) -> Interval:
    """ISO 8601, in UTC unless it has an offset. A bare date is the whole day."""
    try:
        if len(text) <= len("2030-01-31"):
            first = datetime.combine(date.fromisoformat(text), time.min, UTC)
            return Interval(first, first.replace(hour=23, minute=59, second=59))
        moment = datetime.fromisoformat(text)
        moment = moment.replace(tzinfo=moment.tzinfo or UTC, microsecond=0).astimezone(UTC)
        return Interval(moment, moment)
    except (ValueError, OverflowError) as error:
        message = tr("{text} is not a date: write 2030-01-31, or 2030-01-31T09:00+07:00", text=quote(text))
        raise UsageError(message) from error


def format_time(moment: datetime) -> str:
    """Without an offset, since Codabench takes any time for UTC whatever offset is written."""
    return f"{moment:%Y-%m-%d %H:%M:%S}"
