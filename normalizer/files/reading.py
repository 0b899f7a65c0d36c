"""The one way in: from a path, an upload or a stream to validated records."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from itertools import chain
from pathlib import Path, PurePath
from typing import IO

from normalizer.errors import UsageError
from normalizer.files import sources
from normalizer.files.archive import Container, unpack, unpack_folder
from normalizer.files.formats import check_format_name, identify
from normalizer.files.formats.base import Format, Opening
from normalizer.files.formats.folder import Folder, files_by_audio
from normalizer.files.formats.task import TaskTable
from normalizer.files.records import DoubtError, Record, Request, Want
from normalizer.files.schema import validated
from normalizer.files.sources import BOM, Source, Upload, is_folder, open_source, rereadable, source_name
from normalizer.messages import option, tr, visible
from normalizer.tasks import load_profile, shipped_tasks

_SAMPLE_LINES = 100
_SAMPLE_LENGTH = 100_000


class File:
    """One pass over a file's records."""

    def __init__(self, name: str, request: Request, container: Container | None = None) -> None:
        self.name, self.request, self.container = name, request, container
        self.codec = self.named_codec = "utf-8"
        self.marked_lines: set[int] = set()
        """Those that had a byte order mark. Records come without it."""
        self._lines: Iterator[str] = iter(())
        self.opening = Opening(name, PurePath(name), [], request)
        self.format: Format

    def __iter__(self) -> Iterator[Record]:
        format = self.format
        labels = self.request.profile.table.labels if format.labelled else ()
        return validated(format.read(self._lines), named=format.named, labels=labels)

    @property
    def is_workbook(self) -> bool:
        return self.container is not None and self.container.workbook is not None

    @property
    def is_zip(self) -> bool:
        return self.container is not None and self.container.is_zip

    @property
    def is_one_recording(self) -> bool:
        """Its name is only that of the file, such as `talk` for `talk.srt`."""
        return self.container is not None and self.format.is_named_by_file

    @property
    def claims_task_format(self) -> bool:
        """Whether a platform might be given it as it is. A `.csv` does not claim to be the task's `.tsv`."""
        if not isinstance(self.format, TaskTable) or self.is_workbook:
            return False
        others = {".csv", ".tsv"} - {PurePath(self.request.profile.archive.member).suffix.lower()}
        return self.request.format == "task" or self.is_zip or self.opening.path.suffix.lower() not in others

    def fitting_task(self) -> str | None:
        """Another shipped task whose own table this plainly is."""
        for name in (name for name in shipped_tasks() if name != self.request.profile.name):
            opening = replace(self.opening, request=Request(load_profile(name), Want.HYPOTHESIS))
            table, columns = opening.request.profile.table, opening.columns
            if (
                columns
                and TaskTable.recognizes(opening)
                and (columns.has_headings_of(table) or (table.labels and TaskTable(opening).is_evident))
            ):
                return name
        return None

    def refuse_other_task(self) -> None:
        if task := self.fitting_task():
            names = {"file": visible(self.name), "option": option("task", task)}
            raise UsageError(tr("{file} is a table of another task; give {option}", **names))

    def start(self, encoding: str | None, longest_line: int) -> None:
        """Reads the opening lines, and finds the format."""
        assert self.container
        stream, contents, _, workbook = self.container
        self.named_codec = sources.codec_name(encoding)
        self.codec = "utf-8" if workbook else sources.codec_of(stream, encoding)
        path = PurePath(contents.table if contents else self.name)
        path = path.with_name(f"{path.stem}.xlsx") if workbook else path
        # Whisper writes all of a recording's JSON on one line.
        longest_line = sources.MAX_BYTES if path.suffix.lower() == ".json" else longest_line
        lines = self._without_marks(sources.decode_lines(stream, self.name, self.codec, longest_line))
        # A person at a terminal gets each line back at once.
        self.opening = Opening(self.name, path, [] if stream.isatty() else _sample(lines), self.request)
        if self.opening.filled[:1] in (["["], ["{"]):
            # One object of a JSON document may be longer than the sample, and all of it is held in memory anyway.
            self.opening.lines += lines
        self._lines = chain(self.opening.lines, lines)
        self.format = identify(self.opening)

    def _without_marks(self, lines: Iterator[str]) -> Iterator[str]:
        for number, line in enumerate(lines, 1):
            if line[0] == BOM:
                self.marked_lines.add(number)
                if not (line := line.lstrip(BOM)):
                    continue
            yield line


@contextmanager
def open_file(source: Source, request: Request, stream: IO[bytes] | None = None) -> Iterator[File]:
    """With a `stream` of the source, text of any size is read as it comes. Otherwise the limits are checked first."""
    check_format_name(request.format)
    name, member = source_name(source), request.profile.archive.member
    encoding = (source.encoding if isinstance(source, Upload) else None) or request.encoding
    longest_line = sources.MAX_STREAMED_LINE_LENGTH if stream else sources.MAX_LINE_LENGTH
    with ExitStack() as stack:
        file = File(name, request)
        if not stream and is_folder(source):
            if request.format != "task" and (files := files_by_audio(Path(name), request)):
                file.format = Folder(file.opening, files, _read_file)
            else:
                file.container = unpack_folder(Path(name), name, member, stack)
        else:
            opened = stream or stack.enter_context(open_source(rereadable(source)))
            file.container = unpack(opened, name, member, stack)
            if not stream and not file.is_zip:
                sources.check_size(file.container.stream, name)
        if file.container:
            file.start(encoding, longest_line)
        if request.want is Want.BOTH and not file.format.two_sided:
            message = tr(
                "{file} is {format}, which holds one side only; give a reference and a submission",
                file=visible(name),
                format=tr(file.format.title),
            )
            raise DoubtError(message)
        yield file


def _read_file(path: Path, request: Request) -> Iterator[Record]:
    with open_file(path, request) as file:
        yield from file


def _sample(lines: Iterator[str]) -> list[str]:
    sample: list[str] = []
    filled = length = 0
    while filled < _SAMPLE_LINES and (length < _SAMPLE_LENGTH or filled < 2) and (line := next(lines, "")):
        sample.append(line)
        filled += not line.isspace() and not line.startswith(";;")
        length += len(line)
    return sample
