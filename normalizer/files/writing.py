"""Tables and zips as bytes, and bytes into files that may be written."""

import csv
import io
import os
import stat
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from normalizer.datafiles import RULES, Stored
from normalizer.errors import ChuanError, UsageError
from normalizer.files.records import Row
from normalizer.messages import quote, tr, visible
from normalizer.tasks import Profile, Table

_NOT_TEXT = (".7z", ".bz2", ".gz", ".ods", ".parquet", ".rar", ".tar", ".tgz", ".xls", ".xlsx", ".xz", ".zip", ".zst")


def format_cells(cells: Sequence[str], delimiter: str, quoting: bool) -> str:
    """One line of a table, without its end."""
    line = delimiter.join(cells)
    is_plain = line.count(delimiter) < len(cells) and "\n" not in line and "\r" not in line
    if is_plain and not (quoting and '"' in line):
        return line
    if not quoting:
        message = tr("{row} holds a separator or line break, and the task's table has no quoting", row=quote(line))
        raise ChuanError(message)
    output = io.StringIO()
    csv.writer(output, delimiter=delimiter).writerow(cells)
    return output.getvalue().removesuffix("\r\n")


def inert(cell: str) -> str:
    """A spreadsheet would run text that starts like a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def format_row(row: Row, table: Table) -> str:
    cells = list(row.cells) or [""] * len(table.columns)
    cells[table.name_index], cells[table.text_index] = row.name, row.text
    if table.label_index is not None:
        cells[table.label_index] = row.label or ""
    return format_cells(cells, table.delimiter, table.quoting)


def format_table(rows: Iterable[Row], table: Table) -> bytes:
    """The rows in a task's format."""
    header = [format_cells(table.columns, table.delimiter, table.quoting)] if table.header else []
    return "\n".join([*header, *(format_row(row, table) for row in rows), ""]).encode()


def format_zip(members: Mapping[str, bytes], date: tuple[int, int, int, int, int, int] | None = None) -> bytes:
    """The same members always give the same bytes: no clock, owner or platform is recorded."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in members.items():
            member = zipfile.ZipInfo(name, date) if date else zipfile.ZipInfo(name)
            member.create_system = 3
            member.external_attr = (stat.S_IFDIR | 0o755 if name.endswith("/") else stat.S_IFREG | 0o644) << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def is_packed(path: Path, member: str) -> bool:
    """Whether `format_zip` made this file from a task's table alone. No archiver leaves the date out."""
    try:
        with zipfile.ZipFile(path) as archive:
            listed = [(each.filename, each.date_time) for each in archive.infolist()]
    except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError):
        return False
    return listed == [(member, zipfile.ZipInfo().date_time)]


def format_submission(table: bytes, name: str, profile: Profile) -> bytes:
    """The table, in the task's zip if `name` says so."""
    if name.lower().endswith(".zip"):
        return format_zip({profile.archive.member: table})
    refuse_misnaming(name)
    return table


def refuse_misnaming(name: str) -> None:
    if name.lower().endswith(_NOT_TEXT):
        message = tr(
            "{name} would hold plain text, and is named like a zip, a tar or a workbook; give it another name",
            name=visible(name),
        )
        raise UsageError(message)


def refuse_overwrite(output: str | os.PathLike[str], inputs: Iterable[object]) -> None:
    """`inputs` are all that the command reads. Profiles and settings stand for their files, and uploads for none."""
    if not (target := Path(os.path.realpath(output))).is_file():
        return
    files = (each.file if isinstance(each, Stored) else each for each in (*inputs, RULES))
    for path in (Path(each) for each in files if isinstance(each, str | os.PathLike) and Path(each).exists()):
        if path.samefile(target):
            raise UsageError(tr("{name} is also an input; name another output", name=visible(os.fspath(output))))
        if Path(os.path.realpath(path)) in target.parents:
            message = tr("{name} is part of an input folder; name another output", name=visible(os.fspath(output)))
            raise UsageError(message)


def write_atomic(path: str | os.PathLike[str], data: bytes | Iterable[bytes]) -> None:
    """The file is either as it was or complete. It keeps its permissions, and a link to it stays a link."""
    parts = [data] if isinstance(data, bytes) else data
    if Path(path).exists() and not Path(path).is_file():
        with Path(path).open("wb") as stream:  # A device or pipe must not be replaced.
            stream.writelines(parts)
        return
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".chuan-{os.urandom(8).hex()}.tmp")
    try:
        with draft.open("xb") as stream:
            if target.exists():
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
            stream.writelines(parts)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)
    except OSError as error:
        if error.filename in (None, str(draft)):
            error.filename, error.filename2 = os.fspath(path), None
        raise
    finally:
        draft.unlink(missing_ok=True)
