"""When each phase runs. A profile holds no dates, because a task is run more than once."""

from collections.abc import Sequence
from datetime import UTC, date, datetime, time, timedelta
from itertools import pairwise
from typing import NamedTuple

from normalizer.errors import UsageError
from normalizer.messages import plural
from normalizer.tasks import Phase, Profile

DEFAULT_LENGTH = timedelta(days=30)
# Codabench refuses a phase that starts at the very moment when the one before it ends.
_GAP = timedelta(seconds=1)


class Period(NamedTuple):
    phase: Phase
    start: str
    """In UTC, which Codabench assumes whatever offset is written."""
    end: str | None

    @property
    def limits(self) -> str:
        limits = {"a day": self.phase.submissions_per_day, "in all": self.phase.submissions_in_all}
        stated = [f"{plural(count, 'submission')} {span}" for span, count in limits.items() if count]
        return " and ".join(stated) or "any number of submissions"


def phases_of(profile: Profile) -> Sequence[Phase]:
    return profile.phases or [Phase(name="test")]


def schedule(phases: Sequence[Phase], starts: Sequence[str], end: str | None) -> list[Period]:
    """Each phase lasts until the next starts. Without `starts`, the first starts today."""
    if starts and len(starts) != len(phases):
        raise UsageError(f"give --start once for each phase, in order: {', '.join(phase.name for phase in phases)}")
    today = datetime.combine(datetime.now(UTC), time.min, UTC)
    opening = [_moment(start, time.min) for start in starts] or [today + DEFAULT_LENGTH * n for n in range(len(phases))]
    last = None if end is None else _moment(end, time.max)
    for earlier, later in pairwise(filter(None, [*opening, last])):
        if later - earlier <= _GAP:
            raise UsageError(f"each --start and then --end must be later: {_format(later)} follows {_format(earlier)}")
    closing = [*(start - _GAP for start in opening[1:]), last]
    return [
        Period(phase, _format(start), _format(close) if close else None)
        for phase, start, close in zip(phases, opening, closing, strict=True)
    ]


def _moment(text: str, time_of_day: time) -> datetime:
    """`time_of_day` completes a bare date."""
    try:
        if len(text) <= len("2030-01-31"):
            return datetime.combine(date.fromisoformat(text), time_of_day, UTC)
        moment = datetime.fromisoformat(text)
        return moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC)
    except (ValueError, OverflowError) as error:
        raise UsageError(f"{text!r} is not a date: write 2030-01-31, or 2030-01-31T09:00+07:00") from error


def _format(moment: datetime) -> str:
    return f"{moment:%Y-%m-%d %H:%M:%S}"
