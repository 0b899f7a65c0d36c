"""Files and uploads as bounded streams of bytes and lines: the one decoder, and the one set of limits."""

import codecs
import io
import os
from collections.abc import Iterator
from pathlib import Path
from typing import IO, NamedTuple, TypeAlias

from normalizer.errors import UsageError
from normalizer.findings import Check, UnreadableError
from normalizer.messages import option, quote, tr

MAX_BYTES = 256 * 2**20
MAX_LINES = 5_000_000
MAX_LINE_LENGTH = 1_000_000
MAX_STREAMED_LINE_LENGTH = 2_000_000
"""`normalize` holds no whole file, so this is its only limit."""
MAX_MEMBERS = 1000
BOM = "\ufeff"
_CHUNK = 2**18

TOO_LARGE = Check(
    "A011",
    "too-large",
    "The input is past a limit on its size, lines or members.",
    "The limits are far above any real submission, and keep a wrong file from using up the memory.",
    "a zip that unpacks to 1 GiB",
    "See that this is the right file, and that it holds no audio or model.",
)
ENCODING = Check(
    "F001",
    "not-utf8",
    "The file is not UTF-8.",
    "The scorer reads UTF-8. Excel's \"Unicode Text\" and Windows PowerShell's `>` write UTF-16.",
    "results.tsv saved as UTF-16",
    "Name the encoding, as in `--encoding utf-16`, and `--fix` or `pack` converts it.",
    harmless=True,
)


class Upload(NamedTuple):
    """A file held in memory. The name is only shown, and never opened."""

    name: str
    data: bytes
    encoding: str | None = None
    """Its own, where several files of one call differ."""


Source: TypeAlias = str | os.PathLike[str] | Upload


def source_name(source: Source) -> str:
    return source.name if isinstance(source, Upload) else os.fspath(source)


def is_folder(source: Source) -> bool:
    return not isinstance(source, Upload) and Path(source).is_dir()


def open_source(source: Source) -> IO[bytes]:
    return io.BytesIO(source.data) if isinstance(source, Upload) else Path(source).open("rb")


def rereadable(source: Source) -> Source:
    """A pipe can be read only once, so it is taken into memory."""
    if isinstance(source, Upload) or Path(source).is_file() or Path(source).is_dir():
        return source
    with open_source(source) as stream:
        return Upload(source_name(source), b"".join(bounded_chunks(stream, source_name(source))))


def head(stream: IO[bytes]) -> bytes:
    """The first bytes, which stay unread."""
    if not stream.seekable():
        return stream.peek() if isinstance(stream, io.BufferedReader) else b""
    position, first = stream.tell(), stream.read(2**16)
    stream.seek(position)
    return first


def bounded_chunks(stream: IO[bytes], name: str, size: int = 0) -> Iterator[bytes]:
    """`size` is how much of the limit is used up already."""
    while chunk := stream.read(_CHUNK):
        check_bytes(size := size + len(chunk), name)
        yield chunk


def check_bytes(size: int, name: str) -> None:
    if size > MAX_BYTES:
        raise UnreadableError(TOO_LARGE, name, tr("the content is past the limit of {most} MiB", most=MAX_BYTES >> 20))


def check_size(stream: IO[bytes], name: str) -> None:
    """Counting is far quicker than parsing, so what is too large is refused before any row is read."""
    if sum(max(chunk.count(b"\n"), chunk.count(b"\r")) for chunk in bounded_chunks(stream, name)) > MAX_LINES:
        raise UnreadableError(TOO_LARGE, name, tr("the content is past the limit of {most:,} lines", most=MAX_LINES))
    stream.seek(0)


def codec_name(encoding: str | None) -> str:
    try:
        name = codecs.lookup(encoding or "utf-8").name
        "a".encode(name)
    except (LookupError, ValueError) as error:
        message = tr("unknown encoding {name}: try utf-16, cp1258 or cp1252", name=quote(encoding or ""))
        raise UsageError(message) from error
    return name.removesuffix("-sig")


def codec_of(stream: IO[bytes], encoding: str | None) -> str:
    """`encoding` is for a file that is not UTF-8. A one-byte encoding accepts any bytes, and would ruin one that is."""
    if (codec := codec_name(encoding)) == "utf-8":
        return codec
    text = head(stream).decode(errors="replace").removesuffix("\ufffd")
    either = text.isascii() and "a".encode(codec) == b"a"
    return codec if either or "\ufffd" in text or "\0" in text else "utf-8"


def decode_lines(stream: IO[bytes], name: str, codec: str, longest: int = MAX_LINE_LENGTH) -> Iterator[str]:
    """Lines with their ends, and with the byte order mark if there is one."""
    reader = io.TextIOWrapper(stream, codec, newline="")
    number = 1
    try:
        while line := reader.readline(longest + 2):
            if len(line) > longest and len(line.rstrip("\r\n")) > longest:
                message = tr("the line is longer than {most:,} characters", most=longest)
                raise UnreadableError(TOO_LARGE, name, message, number)
            if "\0" in line:
                raise _undecodable(name, codec, tr("it holds NUL bytes"), number)
            yield line
            number += 1
    except UnicodeDecodeError as error:
        number += error.object.count(b"\n", 0, error.start)
        raise _undecodable(name, codec, f"0x{error.object[error.start]:02X}", number) from error
    except UnicodeError as error:
        raise _undecodable(name, codec, tr("it has no byte order mark"), number) from error
    finally:
        # The stream is the caller's to close.
        if not stream.closed:
            reader.detach()


def _undecodable(name: str, codec: str, cause: str, line: int) -> UnreadableError:
    message = tr(
        "the file is not {codec} ({cause}). Excel's \"Unicode Text\" and PowerShell's `>` write UTF-16: "
        "save it as UTF-8, or name its encoding, as in {wide} or {vietnamese}",
        codec=codec.upper(),
        cause=cause,
        wide=option("encoding", "utf-16"),
        vietnamese=option("encoding", "cp1258"),
    )
    return UnreadableError(ENCODING, name, message, line)


def read_lines(source: Source, encoding: str | None = None) -> Iterator[str]:
    """The lines of a plain text file, within the limits and without a byte order mark."""
    name = source_name(source)
    with open_source(rereadable(source)) as stream:
        check_size(stream, name)
        for line in decode_lines(stream, name, codec_of(stream, encoding)):
            yield line.rstrip("\r\n").removeprefix(BOM)
