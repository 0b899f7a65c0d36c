"""Submissions as Codabench gives them to an organizer: `bulk_submissions.zip`, and the list from "Download as CSV"."""

import csv
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from normalizer.competition.entries import Entry, contents, is_system_file
from normalizer.competition.schedule import Interval, parse_time
from normalizer.competition.zips import open_zip, read_member
from normalizer.errors import ChuanError, UsageError
from normalizer.files.sources import Source, is_folder, open_source, read_lines
from normalizer.messages import quote, quote_some, tr

# After the UTC day on which the file was uploaded come its minute and second. Codabench leaves out the hour.
_NAME = re.compile(r"(?P<id>\d+)_(?P<owner>.+?)_PhaseId(?P<phase>\d+)_(?P<upload>(?P<day>[\d-]{10})[_:]\d\d-\d\d_.*)")
_COLUMNS = ("Submission ID", "File Name", "Owner", "Created When", "Status", "Phase")
_FAILED_DOWNLOADS = "failed.txt"
_DELETED = "Deleted File"
_UNSCORED = ("Failed", "Cancelled")


class _File(NamedTuple):
    name: str
    load: Callable[[], Source]


class _Listed(NamedTuple):
    """A row of the list, in the order of `_COLUMNS`."""

    id: str
    file: str
    owner: str
    created: str
    status: str
    phase: str


class Download:
    """A zip, or a folder of such zips or of their contents. It may hold the list too."""

    def __init__(self, path: Path, stack: ExitStack) -> None:
        self._files: dict[str, tuple[re.Match[str], _File]] = {}
        self._others: list[_File] = []
        for file in _files(path, stack, depth=0):
            if named := _NAME.fullmatch(file.name):
                self._files[named["id"]] = named, file
            else:
                self._others.append(file)

    def __bool__(self) -> bool:
        return bool(self._files)

    def entries(self, phase: str) -> dict[str, list[Entry]]:
        listed = {row.id: row for file in self._others for row in _read_list(file)}
        self._check_against(listed, phase)
        teams: dict[str, list[Entry]] = defaultdict(list)
        uploads: dict[tuple[str, str], list[Entry]] = defaultdict(list)
        for key in sorted(self._files, key=int):
            named, file = self._files[key]
            entry = Entry(named["owner"], file.name, file.load, int(key), parse_time(named["day"]))
            if row := listed.get(key):
                if row.phase != phase:
                    continue
                entry = _as_listed(entry, row)
            # A re-run has a new number and its original's file, and must not pass for a later submission.
            earlier = uploads[entry.team, named["upload"]]
            if original := next((other for other in earlier if _same_content(other, entry)), None):
                if original.fault and not entry.fault:
                    place = teams[entry.team].index(original)
                    earlier[earlier.index(original)] = teams[entry.team][place] = original._replace(fault="")
                entry = entry._replace(fault=tr("it is a re-run of submission {number}", number=original.number))
            else:
                earlier.append(entry)
            teams[entry.team].append(entry)
        return teams

    def _check_against(self, listed: dict[str, _Listed], phase: str) -> None:
        if not listed:
            if len({named["phase"] for named, _ in self._files.values()}) > 1:
                raise UsageError(
                    tr(
                        "the download mixes phases, and its file names do not say which is {phase}: "
                        'download that phase alone, or put Codabench\'s "Download as CSV" in the same folder',
                        phase=quote(phase),
                    )
                )
            return
        if unlisted := [file.name for key, (_, file) in self._files.items() if key not in listed]:
            raise UsageError(
                tr("Codabench's list lacks {files}: download it again, unfiltered", files=quote_some(unlisted))
            )
        rows = [row for row in listed.values() if row.phase == phase]
        if not rows:
            phases = quote_some(sorted({row.phase for row in listed.values()}))
            raise UsageError(
                tr("Codabench's list has no phase {phase}, only {phases}", phase=quote(phase), phases=phases)
            )
        wanted = (row.id for row in rows if row.status not in _UNSCORED and row.file != _DELETED)
        if absent := [key for key in wanted if key not in self._files]:
            raise UsageError(
                tr("the download lacks submissions that Codabench lists: {numbers}", numbers=quote_some(absent))
            )


def _files(path: Path, stack: ExitStack, depth: int) -> Iterator[_File]:
    if _NAME.fullmatch(path.name):
        yield _File(path.name, path.absolute)
    elif path.is_dir() and depth < 2:
        for inner in contents(path):
            yield from _files(inner, stack, depth + 1)
    elif path.suffix.lower() == ".zip" and depth < 2:
        archive = stack.enter_context(open_zip(path))
        for member in archive.namelist():
            parts = PurePosixPath(member).parts
            if not member.endswith("/") and not any(map(is_system_file, parts)):
                yield _File(parts[-1], partial(read_member, archive, member, parts[-1]))
    else:
        yield _File(path.name, path.absolute)


def _read_list(file: _File) -> list[_Listed]:
    if file.name == _FAILED_DOWNLOADS:
        raise UsageError(tr("the download is incomplete, as its {file} says: download it again", file=file.name))
    with suppress(ChuanError, csv.Error):
        table = csv.DictReader(read_lines(file.load()), restval="")
        if set(_COLUMNS) <= set(table.fieldnames or ()) and (rows := list(table)):
            return [_Listed(*map(row.__getitem__, _COLUMNS)) for row in rows]
    raise UsageError(
        tr(
            "{file} is among Codabench's submissions, and is neither one of them nor their list as Codabench wrote it: "
            "move it away",
            file=quote(file.name),
        )
    )


def _as_listed(entry: Entry, row: _Listed) -> Entry:
    assert entry.time
    # The API lets an uploader state the time of a submission, but not that of its file.
    time = Interval(*(max(moment, entry.time.first) for moment in parse_time(row.created)))
    fault = tr("Codabench lists it as {status}", status=row.status) if row.status in _UNSCORED else ""
    return entry._replace(team=row.owner, time=time, fault=fault)


def _same_content(one: Entry, other: Entry) -> bool:
    sources = one.load(), other.load()
    if any(map(is_folder, sources)):
        raise UsageError(
            tr(
                "{file} may be a re-run, which only its zip can show: leave submissions zipped",
                file=quote(other.name, 200),
            )
        )
    with open_source(sources[0]) as first, open_source(sources[1]) as second:
        return first.read() == second.read()
