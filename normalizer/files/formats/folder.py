"""A folder with a file for each audio, as Whisper writes it. Several kinds side by side count once."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

from normalizer.files.archive import walk
from normalizer.files.formats.base import Format, Opening, bad_record
from normalizer.files.recordings import join_segments
from normalizer.files.records import Record, Request
from normalizer.files.sources import MAX_LINES, TOO_LARGE, check_bytes
from normalizer.findings import UnreadableError
from normalizer.messages import quote, tr, translatable, visible

_KINDS = {".json": "whisper", ".tsv": "whisper", ".srt": "srt", ".vtt": "vtt", ".txt": "lines"}
"""Each suffix's format. Those with times come first."""


def files_by_audio(folder: Path, request: Request) -> dict[str, list[Path]]:
    """Empty for a folder that holds a table, as an unpacked zip does."""
    paths = [path for path in islice(walk(folder), MAX_LINES + 1) if not path.name.lower().startswith((".", "readme."))]
    if len(paths) > MAX_LINES:
        raise UnreadableError(
            TOO_LARGE, str(folder), tr("the folder is past the limit of {most:,} files", most=MAX_LINES)
        )
    if any(path.name.lower() == request.profile.archive.member.lower() for path in paths):
        return {}
    tables = {path for path in paths if _is_table(path)}
    found = [path for path in paths if path.suffix.lower() in _KINDS and path not in tables and path.is_file()]
    if len(found) <= len(tables):
        return {}
    found = [path for path in found if path.suffix.lower() == f".{request.format}"] or found
    check_bytes(sum(path.stat().st_size for path in found), str(folder))
    by_audio: dict[str, list[Path]] = {}
    for path in sorted(found, key=lambda path: (path.with_suffix(""), list(_KINDS).index(path.suffix.lower()))):
        by_audio.setdefault(path.relative_to(folder).with_suffix("").as_posix(), []).append(path)
    return by_audio


def _is_table(path: Path) -> bool:
    if (suffix := path.suffix.lower()) not in (".tsv", ".txt") or not path.is_file():
        return suffix == ".csv"
    with path.open("rb") as stream:
        first = stream.readline(1000).replace(b"\0", b"")
    return b"start\tend\ttext" not in first if suffix == ".tsv" else b"\t" in first.strip()


class Folder(Format):
    names = ()
    title = translatable("a folder with a file for each audio")
    timed = True

    def __init__(
        self, opening: Opening, files: dict[str, list[Path]], read_file: Callable[[Path, Request], Iterable[Record]]
    ) -> None:
        super().__init__(opening)
        self._files, self._read_file = files, read_file

    @classmethod
    def recognizes(cls, opening: Opening) -> bool:
        return False

    def read(self, lines: Iterator[str]) -> Iterator[Record]:
        for name, (path, *twins) in self._files.items():
            record = self._audio(name, path)
            for twin in twins if record.name else ():
                other = self._audio(name, twin)
                if _letters(other.texts) != _letters(record.texts):
                    cause = tr("{one} and {other} hold different words", one=quote(path.name), other=quote(twin.name))
                    raise self.opening.doubt(cause, path.suffix[1:].lower(), twin.suffix[1:].lower())
            yield record

    def write(self, record: Record, texts: Sequence[str]) -> str:
        return f"{visible(record.name or '')}\t{texts[0]}\n"

    def _audio(self, name: str, path: Path) -> Record:
        request = replace(self.request, format=_KINDS[path.suffix.lower()], fields={})
        records = list(self._read_file(path, request))
        if faulty := next((record for record in records if record.flaws), None):
            record = bad_record(faulty.line, faulty.source, faulty.flaws[0].message)
            record.likely_name = name
        else:
            text, segments = join_segments([record for record in records if record.name is not None])
            record = Record(1, text, name, [text], segments=segments)
            if text.startswith(('{"', f"{path.stem}.wav")):
                record = bad_record(1, text, tr("the file must hold its transcript alone, with no name or keys"))
        record.filename = str(path)
        return record


def _letters(texts: Sequence[str]) -> str:
    return "".join(filter(str.isalnum, "".join(texts)))
