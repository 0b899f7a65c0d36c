"""What a command asks of a file, and what every format gives it."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from typing import Any, NamedTuple

from normalizer.errors import UsageError
from normalizer.findings import Flaw, Place
from normalizer.tasks import Profile, load_profile


class Want(Enum):
    """Which cells of a record make its texts."""

    ALL = auto()
    REFERENCE = auto()
    HYPOTHESIS = auto()
    BOTH = auto()
    """The reference, then the hypothesis."""
    RESPONSES = auto()
    """Hypotheses, several for each name."""
    NAMES = auto()
    LABELS = auto()
    GROUPS = auto()

    @property
    def is_speech(self) -> bool:
        return self not in (Want.NAMES, Want.LABELS, Want.GROUPS)


@dataclass(frozen=True)
class Request:
    profile: Profile
    want: Want
    format: str | None = None
    encoding: str | None = None
    fields: Mapping[str, str | None] = field(default_factory=dict)
    """Headings or keys that the user gave, by role: `name`, `text`, `reference`, `hypothesis` or `worker`."""
    options: Mapping[str, str] = field(default_factory=dict)
    """The command's option for each role, and for `format`. A refusal names only these."""
    known: Collection[str] = ()
    """Names from another file. Finding them shows where this one has its names."""
    is_own_reference: bool = False
    """The file is read as a submission, and has been as the reference."""
    fallback: str | None = None
    """The format of a file that shows none, or two."""

    @cached_property
    def labels(self) -> Collection[str]:
        """Case-folded. Under a task without labels, a column of the default task's is still no speech."""
        return self.profile.table.folded_labels or load_profile().table.folded_labels


class DoubtError(UsageError):
    """The file can be read in more than one way."""


class Segment(NamedTuple):
    """Times are in seconds."""

    start: float
    end: float
    text: str | None
    """None for a stretch that is left out of scoring."""


@dataclass(slots=True)
class Record:
    """Some lines of a file. Every line is in one record, so that the file can be written back."""

    line: int
    source: str
    name: str | None = None
    """None for what is no utterance, such as a header, or cannot be read. Empty where the format has no names."""
    texts: Sequence[str] = ()
    parts: Any = None
    """What stands around the texts, in the format's own form."""
    flaws: tuple[Flaw, ...] = ()
    label: str | None = None
    worker: str = ""
    channel: str = ""
    segments: Sequence[Segment] = ()
    filename: str = ""
    """Where a folder is read, the file in it."""
    likely_name: str = ""
    """Of a row that cannot be read, so that it is not reported as missing too."""

    @property
    def ending(self) -> str:
        return self.source[len(self.source.rstrip("\r\n")) :]

    def place(self, cell: str = "", line: int = 0) -> Place:
        """Of a cell, or else of one whole line."""
        if cell and cell in self.source:
            return TextLocator(self, cell, is_last=False)(0, len(cell))
        source = self.source.split("\n", line + 1)[: line + 1][-1].rstrip("\r")
        return Place(self.line + line, source, 0, len(source), 0, self.filename)


class Row(NamedTuple):
    name: str
    label: str | None
    text: str
    line: int = 0
    cells: Sequence[str] = ()
    """From the task's own table, for the columns that have no role."""


@dataclass
class TextLocator:
    """From offsets in a text to a place in the file. A long text is searched for once, however many findings it has."""

    record: Record
    text: str
    is_last: bool = True

    def __call__(self, start: int, end: int) -> Place:
        record = self.record
        offset, doubled = self._start
        if offset < 0:
            # It is escaped or spread over several lines, so it is shown by itself.
            return Place(record.line, self.text, start, end, 0, record.filename) if self.text else record.place()
        start, end = (offset + position + bisect_left(doubled, position) for position in (start, end))
        line = bisect_right(self._line_starts, start) - 1
        return Place(record.line + line, record.source, start, end, self._line_starts[line], record.filename)

    @cached_property
    def _start(self) -> tuple[int, list[int]]:
        """With the positions of the quotes that are doubled in the source."""
        find = self.record.source.rfind if self.is_last else self.record.source.find
        if '"' in self.text and (offset := find(self.text.replace('"', '""'))) >= 0:
            return offset, [position for position, char in enumerate(self.text) if char == '"']
        return find(self.text) if self.text else -1, []

    @cached_property
    def _line_starts(self) -> list[int]:
        starts = [0]
        while end := self.record.source.find("\n", starts[-1]) + 1:
            starts.append(end)
        return starts
