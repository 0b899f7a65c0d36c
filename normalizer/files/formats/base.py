"""What every format offers: it recognizes itself with evidence, streams records, and writes them back."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePath
from typing import ClassVar

from normalizer.files.columns import Columns
from normalizer.files.records import DoubtError, Record, Request
from normalizer.files.schema import BAD_RECORD
from normalizer.files.shape import find_columns
from normalizer.findings import Flaw
from normalizer.messages import option, tr, visible


@dataclass
class Opening:
    """All that a format is judged by."""

    filename: str
    path: PurePath
    """Of the text itself: in a zip, the member's."""
    lines: list[str]
    request: Request

    @cached_property
    def filled(self) -> list[str]:
        """The lines, stripped, without blank ones and sclite's comments."""
        return [line.strip() for line in self.lines if not is_comment(line)]

    @cached_property
    def columns(self) -> Columns | None:
        request = self.request
        by_name = {".tsv": "\t", ".csv": ",", ".xlsx": ","}.get(self.path.suffix.lower())
        declared = {"tsv": "\t", "csv": ",", "task": request.profile.table.delimiter}.get(request.format or "", by_name)
        return find_columns(self.lines, self.filename, request, declared)

    def doubt(self, cause: str, *formats: str) -> DoubtError:
        values = {"file": visible(self.filename), "cause": cause}
        if name := self.request.options.get("format"):
            choices = " / ".join(option(name, format) for format in formats)
            return DoubtError(tr("{file}: {cause}; say which with {choices}", choices=choices, **values))
        return DoubtError(tr("{file}: {cause}; put a tab after each name", **values))


class Format(ABC):
    names: ClassVar[tuple[str, ...]]
    """What `--format` takes."""
    suffixes: ClassVar[tuple[str, ...]] = ()
    title: str
    named = True
    """Otherwise utterances are matched by position."""
    timed = False
    """Its records hold segments, which are joined for each recording."""
    sclite = False
    """`(ờ)` is a word that may be left out, and `{a/b}` needs no spaces."""
    two_sided = False
    """It can hold a reference and a hypothesis."""
    labelled = False
    has_workers = False
    flaws: Sequence[Flaw] = ()
    """Of the file as a whole."""

    def __init__(self, opening: Opening) -> None:
        self.opening, self.request = opening, opening.request

    @property
    def is_named_by_file(self) -> bool:
        """Of the formats with times, only sclite's name their recordings."""
        return self.timed and not self.sclite

    @classmethod
    @abstractmethod
    def recognizes(cls, opening: Opening) -> bool:
        """Raises DoubtError where the evidence is not enough either way."""

    @abstractmethod
    def read(self, lines: Iterator[str]) -> Iterator[Record]: ...

    def write(self, record: Record, texts: Sequence[str]) -> str:
        """The record with other texts. This serves formats whose `parts` are what stands before and after."""
        before, after = record.parts
        return f"{before}{texts[0]}{after}"


def is_comment(line: str) -> bool:
    return line.isspace() or line.startswith(";;")


def bad_record(number: int, source: str, message: str) -> Record:
    return Record(number, source, flaws=(Flaw(BAD_RECORD, message),))


def keep_margins(old: str, new: str) -> str:
    """`new`, with the white space that stood around `old`."""
    return old[: len(old) - len(old.lstrip())] + new + old[len(old.rstrip()) :] if old.strip() else old
