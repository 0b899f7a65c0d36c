"""From a zip, an unpacked folder, a workbook or a bare file to the bytes of its text. Nothing is extracted to disk."""

import io
import os
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import islice
from pathlib import Path
from typing import IO, NamedTuple

from normalizer.files import listing
from normalizer.files.listing import DAMAGED, NESTED, TABLE_SUFFIXES, Contents, Member, check_listing
from normalizer.files.sources import MAX_MEMBERS, TOO_LARGE, bounded_chunks, check_bytes, check_size, head
from normalizer.findings import Check, UnreadableError
from normalizer.messages import tr

OTHER_FORMAT = Check(
    "A007",
    "wrong-format",
    "The file is not what its name says, or is a workbook.",
    "Renaming a RAR, 7z, gzip or tar archive, a workbook or a text file does not convert it.",
    "results.rar renamed to results.zip",
    "`chuan pack` converts an `.xlsx` workbook. Unpack anything else, then run `chuan pack` on the table.",
)

_ZIP_START = (b"PK\x03\x04", b"PK\x05\x06")
_INDEX_ENTRY = b"PK\x01\x02"
_OTHER_FORMATS = {
    rb"Rar!\x1a": "RAR",
    rb"\x1f\x8b": "gzip",
    rb"7z\xbc\xaf": "7z",
    rb"BZh\d1AY&SY": "bzip2",
    rb"\xfd7zXZ": "xz",
    rb".{257}ustar(?:\x00|  \x00)": "tar",
    rb"\xd0\xcf\x11\xe0": "Excel 97-2003",
    rb"%PDF-": "PDF",
    rb"PAR1\x15": "Parquet",
    rb"RIFF....WAVE|fLaC\x00|OggS\x00|ID3[\x02-\x04]": "audio",
}


class Container(NamedTuple):
    stream: IO[bytes]
    contents: Contents | None = None
    is_zip: bool = False
    workbook: bytes | None = None
    """Where the stream is a workbook's sheet, as CSV."""


def unpack(stream: IO[bytes], filename: str, member: str, stack: ExitStack) -> Container:
    """`member` is the name that the task gives its table."""
    first = head(stream)
    if first.startswith(_ZIP_START):
        with _zip_errors(filename):
            return _open_zip(io.BytesIO(b"".join(bounded_chunks(stream, filename))), filename, member, stack)
    _refuse_other_formats(first, filename)
    if filename.lower().endswith(".zip"):
        if len(first) < len(_INDEX_ENTRY):
            raise UnreadableError(DAMAGED, filename, tr("the zip is empty or truncated"))
        message = tr("this is not a zip, whatever its name; if it is the table, rename it back and pack it")
        raise UnreadableError(OTHER_FORMAT, filename, message)
    return Container(stream)


def unpack_folder(folder: Path, filename: str, member: str, stack: ExitStack) -> Container:
    """Links are left out: in an unpacked upload, one could lead to the reference."""
    paths = (path for path in islice(walk(folder), MAX_MEMBERS + 1) if path.is_file() and not path.is_symlink())
    contents = check_listing([Member(path.relative_to(folder).as_posix()) for path in sorted(paths)], member, filename)
    return Container(_plain(stack.enter_context((folder / contents.table).open("rb")), filename), contents)


def walk(folder: Path) -> Iterator[Path]:
    return (Path(parent, name) for parent, _, names in os.walk(folder) for name in names)


def read_members(zip_file: zipfile.ZipFile, names: Iterable[str], filename: str) -> dict[str, bytes]:
    members: dict[str, bytes] = {}
    for name in names:
        with _zip_errors(filename), zip_file.open(name) as stream:
            members[name] = b"".join(bounded_chunks(stream, filename, sum(map(len, members.values()))))
    return members


@contextmanager
def _zip_errors(filename: str) -> Iterator[None]:
    try:
        yield
    except UnreadableError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, OverflowError, RuntimeError, ValueError) as error:
        raise UnreadableError(DAMAGED, filename, tr("the zip is truncated or damaged; pack the table again")) from error


def _open_zip(data: io.BytesIO, filename: str, member: str, stack: ExitStack) -> Container:
    # ZipFile holds its whole index in memory, so the entries are counted before it is opened.
    if data.getvalue().count(_INDEX_ENTRY) > MAX_MEMBERS:
        raise UnreadableError(TOO_LARGE, filename, listing.too_many_members())
    zip_file = stack.enter_context(zipfile.ZipFile(data))
    members = [Member(each.filename, bool(each.flag_bits & 1), each.compress_type) for each in zip_file.infolist()]
    if {"[Content_Types].xml", "content.xml"} & set(zip_file.namelist()):
        return _open_workbook(data.getvalue(), zip_file, filename)
    contents = check_listing(members, member, filename)
    if filename.lower().endswith(TABLE_SUFFIXES):
        raise UnreadableError(OTHER_FORMAT, filename, tr("this is a zip, whatever its name; rename it to .zip"))
    check_bytes(zip_file.getinfo(contents.table).file_size, filename)
    return Container(_plain(stack.enter_context(zip_file.open(contents.table)), filename), contents, is_zip=True)


def _open_workbook(data: bytes, zip_file: zipfile.ZipFile, filename: str) -> Container:
    from normalizer.files.workbook import sheet_as_csv

    # zipfile gives no more of a member than its entry states.
    check_bytes(sum(each.file_size for each in zip_file.infolist()), filename)
    usual = all(each.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for each in zip_file.infolist())
    if not usual or (sheet := sheet_as_csv(data, filename)) is None:
        message = tr("this is an office document or a damaged Excel workbook; save the table as .xlsx or as UTF-8 text")
        raise UnreadableError(OTHER_FORMAT, filename, message)
    return Container(io.BytesIO(sheet), workbook=data)


def _plain(stream: IO[bytes], filename: str) -> IO[bytes]:
    if (first := head(stream)).startswith(_ZIP_START):
        raise UnreadableError(NESTED, filename, tr("the table is another zip or a workbook, and must be plain text"))
    _refuse_other_formats(first, filename)
    # Reading it through also finds a damaged member now, and not in the middle of the rows.
    check_size(stream, filename)
    return stream


def _refuse_other_formats(first: bytes, filename: str) -> None:
    for start, kind in _OTHER_FORMATS.items():
        if re.match(start, first, re.DOTALL):
            message = tr(
                "the file's format is {kind}, whatever its name; give the table as UTF-8 text or as an .xlsx workbook",
                kind=kind,
            )
            raise UnreadableError(OTHER_FORMAT, filename, message)
