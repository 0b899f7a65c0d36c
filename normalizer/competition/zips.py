"""The organizer's own zips: a bundle, or a download of submissions."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from zipfile import BadZipFile, ZipFile

from normalizer.errors import UsageError
from normalizer.files.sources import Source, Upload, bounded_chunks, open_source, source_name
from normalizer.messages import tr, visible

_DAMAGE = (BadZipFile, zlib.error, EOFError, RuntimeError, UnicodeDecodeError)


@contextmanager
def open_zip(source: Source) -> Iterator[ZipFile]:
    with open_source(source) as stream:
        try:
            archive = ZipFile(stream)
        except _DAMAGE as error:
            raise _damaged(source_name(source), error) from error
        with archive:
            yield archive


def read_member(archive: ZipFile, member: str, name: str) -> Upload:
    try:
        with archive.open(member) as stream:
            return Upload(name, b"".join(bounded_chunks(stream, name)))
    except _DAMAGE as error:
        raise _damaged(archive.filename or name, error) from error


def _damaged(name: str, error: Exception) -> UsageError:
    return UsageError(visible(tr("{file} is damaged, or is no zip: {cause}", file=name, cause=error)))
