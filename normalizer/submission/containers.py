"""From a zip, an unpacked folder or a bare file to the table's bytes. Nothing is extracted to disk."""

import os
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import islice
from pathlib import Path
from typing import IO, NamedTuple

from normalizer.files.sources import Source, bounded_chunks, check_size, is_folder, open_source, rereadable
from normalizer.findings import FindingLog, UnreadableError
from normalizer.messages import quote
from normalizer.submission.checks import archive
from normalizer.submission.members import TABLE_SUFFIXES, Members, sort_members

MAX_MEMBERS = 1000

_ZIP_START = (b"PK\x03\x04", b"PK\x05\x06")
_INDEX_ENTRY = b"PK\x01\x02"
_OTHER_FORMATS = {
    rb"Rar!\x1a": "a RAR archive",
    rb"\x1f\x8b": "a gzip file",
    rb"7z\xbc\xaf": "a 7z archive",
    rb"BZh\d1AY&SY": "a bzip2 file",
    rb"\xfd7zXZ": "an xz file",
    rb".{257}ustar(?:\x00|  \x00)": "a tar archive",
    rb"\xd0\xcf\x11\xe0": "an Excel workbook",
    rb"%PDF-": "a PDF document",
}


class Container(NamedTuple):
    stream: IO[bytes]
    """The table's bytes, which are within the limits."""
    members: Members | None = None
    zip_file: zipfile.ZipFile | None = None


@contextmanager
def open_table(source: Source, member: str, log: FindingLog) -> Iterator[Container]:
    with ExitStack() as stack:
        members = None
        if is_folder(source):
            folder = Path(str(source))
            members = sort_members(_list_folder(folder, log.filename), member, log)
            source = folder / members.table
        stream = stack.enter_context(open_source(rereadable(source)))
        if members is None and _starts_like_zip(stream, log.filename):
            with _zip_errors(log.filename):
                container = _open_zip(stream, member, log, stack)
        else:
            container = Container(stream, members)
            _check_table_bytes(container, log.filename)
        yield container


@contextmanager
def _zip_errors(filename: str) -> Iterator[None]:
    try:
        yield
    except UnreadableError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, OverflowError, RuntimeError, ValueError) as error:
        message = "the zip is truncated or damaged; make it again with `chuan pack`"
        raise UnreadableError(archive.DAMAGED, filename, message) from error


def _open_member(zip_file: zipfile.ZipFile, name: str, filename: str) -> IO[bytes]:
    member = zip_file.getinfo(name)
    if member.flag_bits & 1:
        raise UnreadableError(archive.ENCRYPTED, filename, "the zip is encrypted; make it again without a password")
    # zipfile unpacks the other methods with no bound on one read.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        message = f"{quote(name)} is compressed by a method other than Deflate; make the zip again with `chuan pack`"
        raise UnreadableError(archive.DAMAGED, filename, message)
    return zip_file.open(member)


def read_members(zip_file: zipfile.ZipFile, names: Iterable[str], filename: str) -> dict[str, bytes]:
    members: dict[str, bytes] = {}
    for name in names:
        with _zip_errors(filename), _open_member(zip_file, name, filename) as stream:
            members[name] = b"".join(bounded_chunks(stream, filename, sum(map(len, members.values()))))
    return members


def _starts_like_zip(stream: IO[bytes], filename: str) -> bool:
    head = _head(stream)
    if head.startswith(_ZIP_START):
        return True
    if filename.lower().endswith(".zip") and not _other_format(head):
        if len(head) < len(_INDEX_ENTRY):
            raise UnreadableError(archive.DAMAGED, filename, f"the zip is empty or truncated ({len(head)} bytes)")
        message = "this is not a zip, whatever its name; if it is the table, rename it back and run `chuan pack`"
        raise UnreadableError(archive.OTHER_FORMAT, filename, message)
    return False


def _open_zip(stream: IO[bytes], wanted: str, log: FindingLog, stack: ExitStack) -> Container:
    # ZipFile holds its whole index in memory, so the entries are counted before it is opened.
    _check_member_count(sum(chunk.count(_INDEX_ENTRY) for chunk in bounded_chunks(stream, log.filename)), log.filename)
    zip_file = stack.enter_context(zipfile.ZipFile(stream))
    members = sort_members(zip_file.namelist(), wanted, log)
    if log.filename.lower().endswith(TABLE_SUFFIXES):
        raise UnreadableError(archive.OTHER_FORMAT, log.filename, "this is a zip, whatever its name; rename it to .zip")
    container = Container(stack.enter_context(_open_member(zip_file, members.table, log.filename)), members, zip_file)
    _check_table_bytes(container, log.filename)
    return container


def _check_table_bytes(container: Container, filename: str) -> None:
    head = _head(container.stream)
    what = quote(container.members.table) if container.members else "this"
    if head.startswith(_ZIP_START):
        raise UnreadableError(archive.NESTED, filename, f"{what} is another zip or a workbook, and must be plain text")
    if kind := _other_format(head):
        message = f"{what} is {kind}, whatever its name; unpack or export the table as text and run `chuan pack`"
        raise UnreadableError(archive.OTHER_FORMAT, filename, message)
    check_size(container.stream, filename)


def _head(stream: IO[bytes]) -> bytes:
    head = stream.read(512)
    stream.seek(0)
    return head


def _other_format(head: bytes) -> str | None:
    return next((kind for start, kind in _OTHER_FORMATS.items() if re.match(start, head, re.DOTALL)), None)


def _list_folder(folder: Path, filename: str) -> list[str]:
    """Links are left out: in an unpacked upload, one could lead to the reference."""
    found = (Path(parent, name) for parent, _, names in os.walk(folder) for name in names)
    paths = list(islice(found, MAX_MEMBERS + 1))
    _check_member_count(len(paths), filename)
    return sorted(path.relative_to(folder).as_posix() for path in paths if path.is_file() and not path.is_symlink())


def _check_member_count(count: int, filename: str) -> None:
    if count > MAX_MEMBERS:
        raise UnreadableError(archive.TOO_LARGE, filename, f"the archive is past the limit of {MAX_MEMBERS:,} members")
