"""Tables and zips as bytes, and bytes into files."""

import io
import os
import stat
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from normalizer.errors import ChuanError, UsageError
from normalizer.files.sources import Source, Upload
from normalizer.messages import quote
from normalizer.submission.rows import Row
from normalizer.tasks import Table


def format_cells(cells: Sequence[str], delimiter: str, quoting: bool) -> str:
    """One line of a table, without its end."""
    written = []
    for cell in cells:
        if delimiter in cell or "\n" in cell or "\r" in cell or (quoting and '"' in cell):
            if not quoting:
                raise ChuanError(f"{quote(cell)} holds a separator or line break, and the task's table has no quoting")
            cell = '"' + cell.replace('"', '""') + '"'
        written.append(cell)
    return delimiter.join(written)


def inert(cell: str) -> str:
    """A spreadsheet would run text that starts like a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def format_table(rows: Iterable[Row], table: Table) -> bytes:
    """The rows in a task's format. Columns other than name, label and text are left empty."""
    lines = [table.columns] if table.header else []
    for row in rows:
        cells = {table.name_column: row.name, table.label_column: row.label, table.text_column: row.text}
        lines.append(tuple(cells.get(column) or "" for column in table.columns))
    return "".join(format_cells(cells, table.delimiter, table.quoting) + "\n" for cells in lines).encode()


def format_zip(members: Mapping[str, bytes]) -> bytes:
    """The same members always give the same bytes: no clock, owner or platform is recorded."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in members.items():
            member = zipfile.ZipInfo(name)
            member.create_system = 3
            member.external_attr = (stat.S_IFDIR | 0o755 if name.endswith("/") else stat.S_IFREG | 0o644) << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def refuse_overwrite(output: str | os.PathLike[str], inputs: Iterable[Source]) -> None:
    paths = [Path(source) for source in inputs if not isinstance(source, Upload)]
    if Path(output).exists() and any(path.exists() and path.samefile(output) for path in paths):
        raise UsageError(f"{os.fspath(output)} is also an input; name another output")


def write_atomic(path: str | os.PathLike[str], data: bytes) -> None:
    """The file is either as it was or complete. It keeps its permissions, and a link to it stays a link."""
    try:
        if Path(path).exists() and not Path(path).is_file():
            Path(path).write_bytes(data)  # A device or pipe must not be replaced.
        else:
            _replace(Path(os.path.realpath(path)), data)
    except OSError as error:
        raise UsageError(f"cannot write {os.fspath(path)}: {error.strerror}") from error


def _replace(target: Path, data: bytes) -> None:
    draft = target.with_name(f".chuan-{os.urandom(8).hex()}.tmp")
    try:
        with draft.open("xb") as stream:
            if target.exists():
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
