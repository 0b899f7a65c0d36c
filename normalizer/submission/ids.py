"""The names of a test set, from whatever a participant has at hand."""

import os
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import TypeAlias

from normalizer.errors import UsageError
from normalizer.files.sources import BOM, Source, Upload, decode_lines, is_folder, rereadable, source_name
from normalizer.findings import FindingLog, UnreadableError
from normalizer.submission.checks import file
from normalizer.submission.containers import open_table
from normalizer.submission.layout import AUDIO_SUFFIX, is_column_name, is_name_like
from normalizer.submission.reader import TableReader
from normalizer.submission.tables import HEADER_SEARCH_LINES, find_header, split_records
from normalizer.tasks import Profile

Ids: TypeAlias = Source | Iterable[str]


def read_ids(ids: Ids, profile: Profile) -> dict[str, None]:
    """From a list of names, a table that has them, a folder of audio, or the names themselves. Order is kept."""
    if not isinstance(ids, str | os.PathLike | Upload):
        return dict.fromkeys(ids)
    try:
        names = dict.fromkeys(filter(None, _audio_names(ids) if is_folder(ids) else _listed_names(ids, profile)))
    except UnreadableError as error:
        cause = "save it as UTF-8" if error.finding.check is file.ENCODING else error.finding.message
        raise UsageError(f"cannot read names from {source_name(ids)}: {cause}") from error
    if not names:
        raise UsageError(f"{source_name(ids)} has no utterance names or audio files")
    return names


def _audio_names(folder: Source) -> list[str]:
    names = (name for _, _, names in os.walk(Path(str(folder))) for name in names)
    return sorted(name for name in names if AUDIO_SUFFIX.search(name) and not name.startswith("."))


def _listed_names(source: Source, profile: Profile) -> Iterator[str]:
    log = FindingLog(source_name(source), profile, ())
    source = rereadable(source)
    with open_table(source, profile.archive.member, log) as container:
        reader = TableReader(container.stream, profile, log)
        if reader.recognized and not reader.layout.width:
            for _ in reader:
                pass
            yield from reader.names
            return
    with open_table(source, profile.archive.member, log) as container:
        lines = (line.lstrip(BOM) for line in decode_lines(container.stream, log.filename))
        opening = list(islice(lines, HEADER_SEARCH_LINES))
        header = find_header(opening[:1], [profile.table.name_column])
        if header and len(header.cells) > 1:
            for record in split_records(chain(opening[1:], lines), header.delimiter, profile.table.quoting):
                yield "".join(record.cells[header.positions[0] :][:1]).strip()
        else:
            names = filter(None, map(_leading_name, chain(opening, lines)))
            yield from (name for name in islice(names, 1) if not is_column_name(name))
            yield from names


def _leading_name(line: str) -> str:
    """A name may hold spaces, and a transcript or path may follow it after one."""
    cell = re.split(r"[\t,;|]", line, maxsplit=1)[0].strip().strip('"')
    word = cell.partition(" ")[0]
    return word if AUDIO_SUFFIX.search(word) or (is_name_like(word) and not AUDIO_SUFFIX.search(cell)) else cell
