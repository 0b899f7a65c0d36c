"""Files and uploads as bounded streams of bytes and lines."""

import codecs
import io
import os
from collections.abc import Iterator
from pathlib import Path
from typing import IO, NamedTuple, TypeAlias

from normalizer.errors import UsageError
from normalizer.findings import UnreadableError
from normalizer.submission.checks import archive, file

MAX_BYTES = 256 * 2**20
MAX_LINES = 5_000_000
MAX_LINE_LENGTH = 1_000_000
BOM = "\ufeff"
_CHUNK = 2**18


class Upload(NamedTuple):
    """A file held in memory. The name is only shown, and never opened."""

    name: str
    data: bytes


Source: TypeAlias = str | os.PathLike[str] | Upload


def source_name(source: Source) -> str:
    return source.name if isinstance(source, Upload) else os.fspath(source)


def is_folder(source: Source) -> bool:
    return not isinstance(source, Upload) and Path(source).is_dir()


def open_source(source: Source) -> IO[bytes]:
    if isinstance(source, Upload):
        return io.BytesIO(source.data)
    try:
        return Path(source).open("rb")
    except OSError as error:
        raise UsageError(f"{source_name(source)}: {error.strerror}") from error


def rereadable(source: Source) -> Source:
    """A pipe can be read only once, so it is taken into memory."""
    if isinstance(source, Upload) or Path(source).is_file() or Path(source).is_dir():
        return source
    with open_source(source) as stream:
        return Upload(source_name(source), b"".join(bounded_chunks(stream, source_name(source))))


def bounded_chunks(stream: IO[bytes], name: str, size: int = 0) -> Iterator[bytes]:
    """`size` is how much of the limit is used up already."""
    while chunk := stream.read(_CHUNK):
        size += len(chunk)
        if size > MAX_BYTES:
            raise UnreadableError(archive.TOO_LARGE, name, f"the content is past the limit of {MAX_BYTES >> 20} MiB")
        yield chunk


def check_size(stream: IO[bytes], name: str) -> None:
    """Counting is far quicker than parsing, so what is too large is refused before any row is read."""
    if sum(max(chunk.count(b"\n"), chunk.count(b"\r")) for chunk in bounded_chunks(stream, name)) > MAX_LINES:
        raise UnreadableError(archive.TOO_LARGE, name, f"the content is past the limit of {MAX_LINES:,} lines")
    stream.seek(0)


def codec_name(encoding: str | None) -> str:
    try:
        name = codecs.lookup(encoding or "utf-8").name
        "a".encode(name)
    except (LookupError, ValueError) as error:
        raise UsageError(f"unknown encoding {encoding!r}: try utf-16, cp1258 or cp1252") from error
    return name.removesuffix("-sig")


def decode_lines(stream: IO[bytes], name: str, encoding: str | None = None) -> Iterator[str]:
    """Lines with their ends, and with the byte order mark if there is one."""
    codec = codec_name(encoding)
    reader = io.TextIOWrapper(stream, codec, newline="")
    number = 1
    try:
        while line := reader.readline(MAX_LINE_LENGTH + 2):
            if len(line) > MAX_LINE_LENGTH and len(line.rstrip("\r\n")) > MAX_LINE_LENGTH:
                message = f"the line is past the limit of {MAX_LINE_LENGTH:,} characters"
                raise UnreadableError(archive.TOO_LARGE, name, message, number)
            if "\0" in line:
                raise _undecodable(name, codec, "it holds NUL bytes", number)
            yield line
            number += 1
    except UnicodeDecodeError as error:
        number += error.object.count(b"\n", 0, error.start)
        raise _undecodable(name, codec, f"byte 0x{error.object[error.start]:02X}", number) from error
    except UnicodeError as error:
        raise _undecodable(name, codec, str(error), number) from error
    finally:
        # The stream is the caller's to close.
        if not stream.closed:
            reader.detach()


def describe_undecodable(codec: str, cause: str) -> str:
    return (
        f"the file is not {codec.upper()} ({cause}). Excel's \"Unicode Text\" and PowerShell's `>` write UTF-16: "
        "save it as UTF-8, or name its encoding, as in `--encoding utf-16` or `--encoding cp1258`"
    )


def _undecodable(name: str, codec: str, cause: str, line: int) -> UnreadableError:
    return UnreadableError(file.ENCODING, name, describe_undecodable(codec, cause), line)


def read_lines(source: Source, encoding: str | None = None) -> Iterator[str]:
    """The lines of a plain text file, within the limits and without a byte order mark."""
    name = source_name(source)
    with open_source(rereadable(source)) as stream:
        check_size(stream, name)
        for line in decode_lines(stream, name, encoding):
            yield line.rstrip("\r\n").removeprefix(BOM)


def refuse_utf8(stream: IO[bytes], filename: str, codec: str) -> None:
    """A one-byte encoding accepts any bytes, so converting a file twice would ruin its text."""
    head = stream.read(2**16)
    stream.seek(0)
    text = head.decode(errors="replace")[:-1]
    if not text.isascii() and "\ufffd" not in text and "\0" not in text:
        raise UsageError(f"{filename} is already UTF-8; leave out `--encoding {codec}`")
