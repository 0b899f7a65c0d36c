"""Normalizes a file's transcripts in order and in constant memory, on one core or several."""

import os
import stat
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from itertools import chain
from pathlib import Path
from typing import IO, Any

from normalizer.api.hearing import Heard
from normalizer.api.parallel import in_order
from normalizer.api.speaking import Speaker, explanation
from normalizer.checking.legibility import RUINED, Cause, TextSample
from normalizer.errors import UsageError
from normalizer.files.formats.table import BROKEN_QUOTES, AnyTable
from normalizer.files.formats.task import SWAPPED
from normalizer.files.line_breaks import LINE_BREAK
from normalizer.files.reading import File, open_file
from normalizer.files.records import Record, Request, Want
from normalizer.files.schema import BAD_RECORD, BAD_TIME, COLUMN_COUNT
from normalizer.files.sources import Source, Upload, is_folder, open_source, source_name
from normalizer.files.writing import refuse_misnaming, refuse_overwrite, write_atomic
from normalizer.findings import Safety, UnreadableError
from normalizer.messages import option, tr, visible
from normalizer.tasks import Task, load_profile
from normalizer.text.engine import Normalizer, shared_normalizer
from normalizer.text.settings import TextSettings

_BATCH_CHARACTERS = 80_000
_JUDGED_RECORDS = 30
_UNREAD = frozenset({BAD_RECORD, BAD_TIME, BROKEN_QUOTES, COLUMN_COUNT, LINE_BREAK, SWAPPED})

Opener = Callable[[Source], AbstractContextManager[IO[bytes]]]


def normalizer_for(task: Task | None, settings: TextSettings | None) -> Normalizer:
    return shared_normalizer(settings, load_profile(task).language)


def explain(normalizer: Normalizer, text: str) -> dict[str, Any]:
    return explanation(text, normalizer(text), normalizer.spans(text))


def normalize_files(
    sources: Source | Sequence[Source],
    output: str | os.PathLike[str] | IO[bytes],
    *,
    task: Task | None = None,
    settings: TextSettings | None = None,
    format: str | None = None,
    field: str | None = None,
    encoding: str | None = None,
    like: Source | None = None,
    as_json: bool = False,
    jobs: int = 1,
    opener: Opener = open_source,
) -> None:
    """Write the files with their transcripts in spoken form, and all else as it is. A path is written atomically."""
    listed = [sources] if isinstance(sources, str | os.PathLike | Upload) else list(sources)
    profile = load_profile(task)
    request = Request(profile, Want.ALL, format, encoding, {"text": field}, {"text": "field", "format": "format"})
    heard = Heard(like, profile, encoding) if like else None
    path = os.fspath(output) if isinstance(output, str | os.PathLike) else None

    def parts(source: Source) -> Iterator[bytes]:
        with nullcontext() if is_folder(source) else opener(source) as stream:
            if stream:
                _refuse_feedback(stream, output, source)
            with open_file(source, request, stream) as file:
                if task is None and _may_be_english(file):
                    file.refuse_other_task()
                speaker = Speaker(shared_normalizer(settings, profile.language), file.format.sclite, as_json)
                spoken = _spoken(file, speaker, heard, jobs)
                if file.is_workbook and (path or "").lower().endswith(".xlsx") and len(listed) == 1 and not as_json:
                    yield _as_workbook(file, b"".join(spoken))
                else:
                    if file.is_workbook and (path or "").lower().endswith(".tsv"):
                        raise UsageError(tr("a workbook is written as .xlsx or as .csv"))
                    refuse_misnaming(path or "")
                    yield from spoken

    written = chain.from_iterable(map(parts, listed))
    if isinstance(output, str | os.PathLike):
        refuse_overwrite(output, [*listed, like, profile, settings])
        write_atomic(output, written)
    else:
        for part in written:
            output.write(part)
            output.flush()


def _refuse_feedback(source: IO[bytes], output: str | os.PathLike[str] | IO[bytes], name: Source) -> None:
    """With `>>`, the input would grow for as long as it is read."""
    with suppress(OSError):
        read = os.fstat(source.fileno())
        written = Path(output).stat() if isinstance(output, str | os.PathLike) else os.fstat(output.fileno())
        if stat.S_ISREG(read.st_mode) and os.path.samestat(read, written):
            names = {"name": visible(source_name(name)), "option": option("output")}
            raise UsageError(tr("{name} is also the output; name another with {option}", **names))


def _may_be_english(file: File) -> bool:
    """The default rules would read its numbers in Vietnamese."""
    return isinstance(file.format, AnyTable) and "".join(file.opening.lines).isascii()


def _as_workbook(file: File, table: bytes) -> bytes:
    from normalizer.files.workbook import with_sheet

    assert file.container and file.container.workbook
    return with_sheet(file.container.workbook, table.decode())


def _spoken(file: File, speaker: Speaker, heard: Heard | None, jobs: int) -> Iterator[bytes]:
    """Only the texts travel to the workers."""
    if heard:
        records = list(chain.from_iterable(_batches(file)))
        batches: Iterable[tuple[list[Record], list[str]]] = [(records, speaker.like(heard, file, records))]
    else:
        work = ((batch, [text for record in batch for text in record.texts]) for batch in _batches(file))
        batches = in_order(speaker, work, jobs)
    for batch, spoken in batches:
        text = "".join(f"{line}\n" for line in spoken) if speaker.as_json else _written_back(file, batch, spoken)
        # JSON can hold half a surrogate pair outside the text, and this writes it back as the same escape.
        yield text.encode(errors="backslashreplace")


def _written_back(file: File, records: list[Record], spoken: list[str]) -> str:
    write, parts, start = file.format.write, [], 0
    for record in records:
        end = start + len(record.texts)
        parts.append(write(record, spoken[start:end]) if end > start else record.source)
        start = end
    return "".join(parts).replace("\r\n", "\n").replace("\r", "\n")


def _batches(file: File) -> Iterator[list[Record]]:
    """A record in doubt, or a batch that is ruined, stops the run. A person at a terminal gets each line back."""
    limit = 0 if file.container and file.container.stream.isatty() else _BATCH_CHARACTERS
    batch: list[Record] = []
    size, record = 0, Record(0, "\n")
    for record in file:
        for flaw in record.flaws:
            if flaw.check in _UNREAD and not (flaw.fix and flaw.fix.safety is Safety.SAFE):
                raise UnreadableError(flaw.check, record.filename or file.name, flaw.message, record.line + flaw.line)
        batch.append(record)
        if (size := size + len(record.source)) > limit:
            yield _legible(file, batch)
            batch, size = [], 0
    # The next file must start on a line of its own.
    yield _legible(file, batch if record.ending or not file.container else [*batch, Record(0, "\n")])


def _legible(file: File, batch: list[Record]) -> list[Record]:
    texts = [text for record in batch[:: len(batch) // _JUDGED_RECORDS + 1] for text in record.texts]
    ruin = TextSample(texts).ruin(file.request.profile.language)
    if ruin and ruin.cause in (Cause.GARBLED, Cause.VIETNAMESE):
        raise UnreadableError(RUINED, file.name, ruin.message)
    return batch
