"""Lines into cells, for any delimited table."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from normalizer.files.names import AUDIO_SUFFIX, is_name_like
from normalizer.files.sources import MAX_STREAMED_LINE_LENGTH
from normalizer.messages import translatable

DELIMITER_NAMES = {
    "\t": translatable("tabs"),
    ",": translatable("commas"),
    ";": translatable("semicolons"),
    "|": translatable("vertical bars"),
    " ": translatable("spaces"),
}
_MOST_LINES = 1000
_CODE_FIRST = re.compile(r"[A-Za-z]+[_-]?\d")

csv.field_size_limit(max(csv.field_size_limit(), MAX_STREAMED_LINE_LENGTH))


class Cells(NamedTuple):
    line: int
    source: str
    """The lines that they were read from, with their ends."""
    cells: list[str]
    quoted: bool = False
    """CSV quoting was undone."""
    stray_quote: bool = False
    """The quotes make no sense as CSV, so they were left in the cells."""


def split_line(line: str, delimiter: str, width: int) -> list[str]:
    """A space stands for any run of white space, and the last cell then takes the rest of the line."""
    return line.strip().split(None, width - 1) if delimiter == " " else line.rstrip("\r\n").split(delimiter)


def split_rows(
    lines: Iterable[str], delimiter: str, width: int, name_at: int = 0, *, exact: bool = False
) -> Iterator[Cells]:
    """A quoted cell may run over several lines, but never over a line that is a row by itself."""
    source, put_back = iter(lines), deque[str]()
    # People type `1, "a"`, where pandas would take the quotes for text.
    is_padded = delimiter != "\t" and not exact
    opens_quote = re.compile(rf'(?:^|{re.escape(delimiter)}){" ?" * is_padded}"').search

    def is_row(line: str) -> bool:
        cells = [*split_line(line, delimiter, width), *[""] * width]
        name = cells[name_at].strip('"')
        if AUDIO_SUFFIX.search(name.partition(" ")[0]):
            return True
        if not name or cells[name_at].count('"') % 2 or line.count(delimiter) < max(width - 2, 1):
            return False
        return is_name_like(name) or (" " not in name and not cells[name_at + 1].startswith(" "))

    def quoted_lines(taken: list[str]) -> Iterator[str]:
        yield taken[0]
        is_whole = len(split_line(taken[0], delimiter, width)) >= width
        while len(taken) < _MOST_LINES and (line := put_back.popleft() if put_back else next(source, "")):
            taken.append(line)
            # In a short row, a number may be the rest of the transcript.
            if (is_whole or _CODE_FIRST.match(line)) and is_row(line):
                return
            yield line

    number = 1
    while line := put_back.popleft() if put_back else next(source, ""):
        taken = [line]
        if '"' not in line or delimiter == " " or not opens_quote(line):
            yield Cells(number, line, split_line(line, delimiter, width))
        else:
            reader = csv.reader(quoted_lines(taken), delimiter=delimiter, strict=True, skipinitialspace=is_padded)
            try:
                cells = next(reader)
            except csv.Error:
                put_back.extendleft(reversed(taken[1:]))
                del taken[1:]
                yield Cells(number, line, split_line(line, delimiter, width), stray_quote=True)
            else:
                yield Cells(number, "".join(taken), cells, quoted=True)
        number += len(taken)


def is_blank(cells: Sequence[str]) -> bool:
    return not "".join(cells).strip()
