"""The schema of an archive's listing: which file is the table, and what else is there."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import Any, Literal, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED

from pydantic import Field, ValidationError, ValidationInfo, field_validator
from pydantic_core import PydanticCustomError

from normalizer.datafiles import Schema
from normalizer.files.sources import MAX_MEMBERS, TOO_LARGE
from normalizer.findings import Check, Fix, Flaw, Safety, UnreadableError
from normalizer.messages import quote, quote_some, tr

FOLDER = Check(
    "A001",
    "zipped-folder",
    "The table is inside a folder of the zip.",
    "Platforms unpack the zip as it is and look for the table at its top level.",
    "results.zip holds submission/results.tsv",
    "`--fix` moves the table to the top.",
)
SYSTEM_FILES = Check(
    "A002",
    "system-files",
    "The zip holds files that the operating system added.",
    "Finder adds `__MACOSX` and `.DS_Store` unseen, and a scorer that takes the only file may take one of them.",
    "results.zip holds results.tsv and __MACOSX/._results.tsv",
    "`--fix` removes them.",
)
EXTRA_FILES = Check(
    "A003",
    "extra-files",
    "The zip holds more than the table.",
    "The task asks for exactly one file.",
    "results.zip holds results.tsv and notes.txt",
    "`pack` leaves them out of its copy. They may be your only copy, so `--fix` needs `--unsafe-fixes` to remove them.",
)
MEMBER_NAME = Check(
    "A004",
    "wrong-file-name",
    "The table in the zip has another name.",
    "The scorer opens one name, and letter case counts. Windows hides the `.txt` that Notepad adds.",
    "results.zip holds Results.tsv, result.tsv or results.tsv.txt",
    "`--fix` renames it.",
)
NO_TABLE = Check(
    "A005",
    "no-table",
    "The zip is empty, or none of its files is clearly the table.",
    "There is nothing to score.",
    "results.zip holds model.bin and notes.pdf",
    "Run `chuan pack` on the table.",
)
NESTED = Check(
    "A006",
    "nested-zip",
    "The zip holds another zip.",
    "Platforms unpack once.",
    "upload.zip holds results.zip",
    "Upload the inner zip.",
)
DAMAGED = Check(
    "A008",
    "damaged-zip",
    "The zip is cut short or corrupt, or is compressed by a method other than Deflate.",
    "An interrupted copy loses the zip's index, and not every platform unpacks other methods.",
    "the first half of results.zip",
    "Run `chuan pack` on the table.",
)
ENCRYPTED = Check(
    "A009",
    "encrypted-zip",
    "The zip needs a password.",
    "The platform has no password to open it with.",
    "zip -e results.zip results.tsv",
    "Run `chuan pack` on the table.",
)
DUPLICATE_MEMBER = Check(
    "A010",
    "duplicate-member",
    "Two files in the zip have one name.",
    "Appending to a zip keeps the old file, and unpackers differ in which of the two they keep.",
    "results.zip holds results.tsv twice",
    "Run `chuan pack` on the table that you mean.",
)
PACKAGING = frozenset({FOLDER, SYSTEM_FILES, EXTRA_FILES, MEMBER_NAME})
"""These leave the table readable."""

TABLE_SUFFIXES = (".tsv", ".csv", ".txt")
_SYSTEM_FILE = re.compile(r"(?:^|[/\\])(?:__MACOSX[/\\]|\._|(?:\.DS_Store|Thumbs\.db|desktop\.ini)$)", re.IGNORECASE)
_NOTES = re.compile(r"read_?me|notes?\b|licen[cs]e", re.IGNORECASE)


class Member(NamedTuple):
    name: str
    """A folder's ends with a slash."""
    encrypted: bool = False
    method: int = ZIP_STORED


class Contents(NamedTuple):
    table: str
    system: list[str]
    extra: list[str]
    flaws: list[Flaw]


class _Listing(Schema):
    """What a platform can unpack and score."""

    names: list[str] = Field(max_length=MAX_MEMBERS)
    encrypted: Literal[False]
    # zipfile unpacks the other methods with no bound on one read.
    methods: list[Literal[ZIP_STORED, ZIP_DEFLATED]]  # type: ignore[valid-type]
    tables: list[str] = Field(min_length=1, max_length=1)
    folder: Literal[""]
    table_name: str
    system: list[str] = Field(max_length=0)
    extra: list[str] = Field(max_length=0)

    @field_validator("names")
    @classmethod
    def _distinct(cls, names: list[str]) -> list[str]:
        if repeated := [name for name, count in Counter(names).items() if count > 1]:
            raise PydanticCustomError("repeated", "names are repeated", {"names": repeated})
        return names

    @field_validator("table_name")
    @classmethod
    def _as_the_task_has_it(cls, name: str, info: ValidationInfo) -> str:
        if name != info.context:
            raise ValueError("the task has another name for it")
        return name


def member_path(name: str) -> PurePosixPath:
    """Some Windows archivers write backslashes."""
    return PurePosixPath(name.replace("\\", "/"))


def check_listing(members: Sequence[Member], wanted: str, filename: str) -> Contents:
    names = [member.name for member in members]
    system = [name for name in names if _SYSTEM_FILE.search(name)]
    own = [name for name in names if not _SYSTEM_FILE.search(name)]
    files = [name for name in own if not name.endswith(("/", "\\"))]
    tables = _tables(files, wanted)
    table = tables[0] if tables else wanted
    # A folder is not listed apart from the files in it.
    filled = {folder for name in files for folder in member_path(name).parents}
    extra = [name for name in own if name != table and member_path(name) not in filled]
    listing = {
        "names": names,
        "encrypted": any(member.encrypted for member in members),
        "methods": [member.method for member in members],
        "tables": tables,
        "folder": table.removesuffix(member_path(table).name),
        "table_name": member_path(table).name,
        "system": system,
        "extra": extra,
    }
    try:
        _Listing.model_validate(listing, context=wanted)
    except ValidationError as error:
        flaws = [_flaw(problem, files, wanted) for problem in error.errors()]
        if not flaws[0].fix:
            raise UnreadableError(flaws[0].check, filename, flaws[0].message) from error
        return Contents(table, system, extra, flaws)
    return Contents(table, system, extra, [])


def _tables(files: Sequence[str], wanted: str) -> list[str]:
    """A name that merely resembles the wanted one does not single a table out."""
    named = [name for name in files if member_path(name).name.lower() in (wanted.lower(), f"{wanted.lower()}.txt")]
    tables = [name for name in files if member_path(name).suffix.lower() in TABLE_SUFFIXES]
    rivals = [name for name in tables if not _NOTES.match(member_path(name).name)]
    bare = [name for name in files if not member_path(name).suffix]
    # One that is not where the platform looks is no more the table than its rivals are.
    return [wanted] if wanted in files else list(dict.fromkeys(named + rivals)) or bare


def _flaw(problem: Any, files: list[str], wanted: str) -> Flaw:
    found, member = problem["input"], quote(wanted)
    match problem["loc"][0], problem["type"]:
        case "names", "repeated":
            names = quote_some(problem["ctx"]["names"])
            message = tr("the zip holds {names} more than once; pack the table that you mean", names=names)
            return Flaw(DUPLICATE_MEMBER, message)
        case "names", _:
            return Flaw(TOO_LARGE, too_many_members())
        case "encrypted", _:
            return Flaw(ENCRYPTED, tr("the zip is encrypted; make it again without a password"))
        case "methods", _:
            return Flaw(DAMAGED, tr("the zip is compressed by a method other than Deflate; pack the table itself"))
        case "tables", "too_long":
            message = tr("it holds several tables, {names}; give the one that you mean", names=quote_some(found))
            return Flaw(NO_TABLE, message)
        case "tables", _ if inner := [name for name in files if name.lower().endswith(".zip")]:
            return Flaw(NESTED, tr("the zip holds another zip, {name}; upload that one", name=quote(inner[0])))
        case "tables", _ if files:
            message = tr("it holds {names}, and must hold one file, {member}", names=quote_some(files), member=member)
            return Flaw(NO_TABLE, message)
        case "tables", _:
            return Flaw(NO_TABLE, tr("it is empty, and must hold one file, {member}", member=member))
        case "folder", _:
            message = tr("a folder was zipped: the table is in {name}, and must be at the top", name=quote(found))
            return Flaw(FOLDER, message, Fix(tr("move it to the top")))
        case "table_name", _:
            message = tr("the table in the zip is named {name}, and must be {member}", name=quote(found), member=member)
            return Flaw(MEMBER_NAME, message, Fix(tr("rename it")))
        case "system", _:
            message = tr("the zip holds system files: {names}", names=quote_some(found))
            return Flaw(SYSTEM_FILES, message, Fix(tr("remove them")))
    message = tr(
        "the zip must hold only {member}, and also has extra files: {names}", member=member, names=quote_some(found)
    )
    return Flaw(EXTRA_FILES, message, Fix(tr("remove them"), Safety.GUESS))


def too_many_members() -> str:
    return tr("the archive is past the limit of {most:,} members", most=MAX_MEMBERS)
