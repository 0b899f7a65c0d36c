"""Which file of an archive is the table, and what else is there."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from normalizer.findings import FindingLog, Fix, Safety, UnreadableError
from normalizer.messages import quote, quote_some
from normalizer.submission.checks import archive

_SYSTEM_FILE = re.compile(r"(?:^|[/\\])(?:__MACOSX[/\\]|\._|(?:\.DS_Store|Thumbs\.db|desktop\.ini)$)", re.IGNORECASE)
TABLE_SUFFIXES = (".tsv", ".csv", ".txt")


class Members(NamedTuple):
    table: str
    system: list[str]
    extra: list[str]


def member_path(name: str) -> PurePosixPath:
    """Some Windows archivers write backslashes."""
    return PurePosixPath(name.replace("\\", "/"))


def sort_members(names: Sequence[str], wanted: str, log: FindingLog) -> Members:
    """A folder's name ends with a slash."""
    if "[Content_Types].xml" in names or "content.xml" in names:
        message = "this is a workbook or office document, whatever its name; export the table as UTF-8 text"
        raise UnreadableError(archive.OTHER_FORMAT, log.filename, message)
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        message = f"the zip holds {quote_some(repeated)} more than once; pack the table that you mean into a new zip"
        raise UnreadableError(archive.DUPLICATE_MEMBER, log.filename, message)
    system = [name for name in names if _SYSTEM_FILE.search(name)]
    own = [name for name in names if not _SYSTEM_FILE.search(name)]
    files = [name for name in own if not name.endswith(("/", "\\"))]
    table = _choose_table(files, wanted, log.filename)
    # A folder is not listed apart from the files in it.
    filled = {folder for name in files for folder in member_path(name).parents}
    extra = [name for name in own if name != table and member_path(name) not in filled]

    if (base := member_path(table).name) != table:
        message = f"a folder was zipped: the table is {quote(table)}, and must be at the top of the zip"
        log.add(archive.FOLDER, message, fix=Fix("move it to the top"))
    if base != wanted:
        message = f"the table in the zip is named {quote(base)}, and must be {quote(wanted)}"
        log.add(archive.MEMBER_NAME, message, fix=Fix("rename it"))
    if system:
        log.add(archive.SYSTEM_FILES, f"the zip holds system files: {quote_some(system)}", fix=Fix("remove them"))
    if extra:
        message = f"the zip must hold only {quote(wanted)}, and also has extra files: {quote_some(extra)}"
        log.add(archive.EXTRA_FILES, message, fix=Fix("remove them", Safety.GUESS))
    return Members(table, system, extra)


def _choose_table(files: Sequence[str], wanted: str, filename: str) -> str:
    """The closest match to the wanted name, unless several are as close."""
    stem = wanted.partition(".")[0].lower().removesuffix("s")
    tables = [name for name in files if member_path(name).suffix.lower() in ("", *TABLE_SUFFIXES)]
    for candidates in (
        [name for name in files if name == wanted],
        [name for name in files if member_path(name).name == wanted],
        [name for name in tables if member_path(name).name.lower().startswith(stem)],
        tables,
    ):
        if len(candidates) == 1:
            return candidates[0]
        if candidates:
            break
    if not candidates and (inner := [name for name in files if name.lower().endswith(".zip")]):
        raise UnreadableError(
            archive.NESTED, filename, f"the zip holds another zip, {quote(inner[0])}; upload that one"
        )
    content = f"holds {quote_some(files)}" if files else "is empty"
    raise UnreadableError(archive.NO_TABLE, filename, f"the zip {content}; it must hold one file, {quote(wanted)}")
