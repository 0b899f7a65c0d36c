"""Normalizes a file's transcripts in order and in constant memory, on one core or several."""

import json
import os
import stat
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO, Any

from normalizer.api.hearing import Heard, nearest_spans
from normalizer.api.parallel import in_order
from normalizer.checking.legibility import RUINED, Cause, TextSample
from normalizer.checking.syntax import rewrite_speech, speech_in, speech_spans
from normalizer.errors import UsageError
from normalizer.files.formats.table import BROKEN_QUOTES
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
from normalizer.text.spans import Span

_BATCH_CHARACTERS = 200_000
_UNREAD = frozenset({BAD_RECORD, BAD_TIME, BROKEN_QUOTES, COLUMN_COUNT, LINE_BREAK, SWAPPED})

Opener = Callable[[Source], AbstractContextManager[IO[bytes]]]


def normalizer_for(task: Task | None, settings: TextSettings | None) -> Normalizer:
    return shared_normalizer(settings, load_profile(task).language)


def explain(normalizer: Normalizer, text: str) -> dict[str, Any]:
    """The shape that `normalize --json` and `explain --json` print."""
    return _explanation(text, normalizer(text), normalizer.spans(text))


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
    job = _Job(
        shared_normalizer(settings, profile.language), Heard(like, profile, encoding) if like else None, as_json, jobs
    )
    is_path = isinstance(output, str | os.PathLike)

    def parts() -> Iterator[bytes]:
        for source in listed:
            with ExitStack() as stack:
                stream = None if is_folder(source) else stack.enter_context(opener(source))
                if stream and not isinstance(output, str | os.PathLike):
                    _refuse_feedback(stream, output, source)
                elif stream and isinstance(output, str | os.PathLike) and Path(output).is_file():
                    with Path(output).open("rb") as target:
                        _refuse_feedback(stream, target, source)
                file = stack.enter_context(open_file(source, request, stream))
                if (
                    is_path
                    and str(output).lower().endswith(".xlsx")
                    and len(listed) == 1
                    and file.container
                    and file.container.workbook
                    and not as_json
                ):
                    from normalizer.files.workbook import with_sheet

                    yield with_sheet(file.container.workbook, b"".join(job.run(file)).decode())
                else:
                    refuse_misnaming(str(output) if is_path else "")
                    yield from job.run(file)

    if isinstance(output, str | os.PathLike):
        refuse_overwrite(output, [*listed, like, profile, settings])
        write_atomic(output, parts())
    else:
        for part in parts():
            output.write(part)
            output.flush()


def _refuse_feedback(source: IO[bytes], output: IO[bytes], name: Source) -> None:
    """With `>>`, the input would grow for as long as it is read."""
    with suppress(OSError):
        read, written = os.fstat(source.fileno()), os.fstat(output.fileno())
        if stat.S_ISREG(read.st_mode) and os.path.samestat(read, written):
            raise UsageError(
                tr(
                    "{name} is also the output; name another with {option}",
                    name=visible(source_name(name)),
                    option=option("output"),
                )
            )


class _Job:
    def __init__(self, normalizer: Normalizer, heard: Heard | None, as_json: bool, jobs: int) -> None:
        self._normalizer, self._heard, self._as_json, self._jobs = normalizer, heard, as_json, jobs

    def run(self, file: File) -> Iterator[bytes]:
        if self._heard:
            records = [record for batch in _batches(file) for record in batch]
            yield self._render(file, records, _speak_like(self._normalizer, file, records, self._heard, self._as_json))
            return
        speak = partial(_speak, self._normalizer, file.format.sclite, self._as_json)
        work = ((batch, [text for record in batch for text in record.texts]) for batch in _batches(file))
        for batch, spoken in in_order(speak, work, self._jobs):
            yield self._render(file, batch, spoken)

    def _render(self, file: File, records: list[Record], spoken: list[str]) -> bytes:
        if self._as_json:
            text = "".join(f"{line}\n" for line in spoken)
        else:
            write, rest = file.format.write, iter(spoken)
            text = "".join(
                [write(each, list(islice(rest, len(each.texts)))) if each.texts else each.source for each in records]
            )
            text = text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
        # JSON can hold half a surrogate pair outside the text, and this writes it back as the same escape.
        return text.encode(errors="backslashreplace")


def _batches(file: File) -> Iterator[list[Record]]:
    """Only the texts travel to the workers, and a batch that is ruined or in doubt stops the run."""
    limit = 0 if file.container and file.container.stream.isatty() else _BATCH_CHARACTERS
    batch: list[Record] = []
    size = 0
    for record in file:
        if size > limit:
            yield _legible(file, batch)
            batch, size = [], 0
        for flaw in record.flaws:
            if flaw.check in _UNREAD and not (flaw.fix and flaw.fix.safety is Safety.SAFE):
                raise UnreadableError(flaw.check, record.filename or file.name, flaw.message, record.line + flaw.line)
        batch.append(record)
        size += len(record.source)
        if not limit:
            yield batch
            batch, size = [], 0
    if batch:
        if not batch[-1].source.endswith(("\n", "\r")):
            batch.append(Record(0, "\n" if file.container else ""))
        yield _legible(file, batch)


def _legible(file: File, batch: list[Record]) -> list[Record]:
    texts = [text for record in batch[:: len(batch) // 30 + 1] for text in record.texts]
    ruin, message = TextSample(texts).ruin(file.request.profile.language) or (None, "")
    if ruin is Cause.FOREIGN and (task := file.fitting_task()):
        message = tr("this is a table of another task; give {option}", option=option("task", task))
    elif ruin not in (Cause.GARBLED, Cause.VIETNAMESE):
        return batch
    raise UnreadableError(RUINED, file.name, message)


def _speak(normalizer: Normalizer, sclite: bool, as_json: bool, texts: list[str]) -> list[str]:
    def with_spans(text: str) -> str:
        return _applied(text, speech_spans(text, normalizer, sclite=sclite), sclite, as_json)

    has_syntax = partial(speech_in, sclite=sclite)
    return [
        with_spans(text) if as_json or ((sclite or "{" in text) and has_syntax(text) is not None) else normalizer(text)
        for text in texts
    ]


def _speak_like(normalizer: Normalizer, file: File, records: list[Record], heard: Heard, as_json: bool) -> list[str]:
    """A recording's segments are matched with what was heard all together, since the two may be cut differently."""
    format = file.format
    utterances = [record for record in records if record.name is not None]
    if not format.timed and (
        format.named != heard.is_named or (not format.named and len(utterances) != len(heard.texts))
    ):
        message = tr(
            "{file} has {count:,} transcripts and {other} has {other_count:,}; both must have names, or the same lines",
            file=visible(file.name),
            count=len(utterances),
            other=heard.filename,
            other_count=len(heard.texts),
        )
        raise UsageError(message)
    groups: dict[tuple[str, str, int], list[Record]] = defaultdict(list)
    for number, record in enumerate(utterances, 1):
        groups[record.name or str(number), record.channel, 0 if format.timed else number].append(record)
    spoken: dict[int, list[str]] = defaultdict(list)
    for (name, channel, _), members in groups.items():
        said = heard.text_of(
            f"{name}:{channel}" if f"{name}:{channel}" in heard.texts else name,
            is_recording=format.timed and len(groups) == 1,
        )
        members.sort(key=lambda record: record.segments[0].start if record.segments else 0)
        places = [(record, text) for record in members for text in record.texts]
        # The texts of one row are rivals, and do not follow one another.
        for run in [places] if format.timed else [[place] for place in places]:
            texts = [text for _, text in run]
            found = nearest_spans(
                normalizer, texts, [speech_spans(text, normalizer, sclite=format.sclite) for text in texts], said
            )
            for (record, text), spans in zip(run, found, strict=True):
                spoken[id(record)].append(_applied(text, spans, format.sclite, as_json))
    return [text for record in utterances for text in spoken[id(record)]]


def _applied(text: str, spans: Sequence[Span], sclite: bool, as_json: bool) -> str:
    spoken = rewrite_speech(text, spans, sclite=sclite)
    return json.dumps(_explanation(text, spoken, spans), ensure_ascii=False) if as_json else spoken


def _explanation(text: str, spoken: str, spans: Iterable[Span]) -> dict[str, Any]:
    return {"written": text, "text": spoken, "spans": [span.to_json() for span in spans]}
