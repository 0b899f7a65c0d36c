"""Lines into cells, for any delimited table."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from normalizer.files.sources import BOM, MAX_LINE_LENGTH

DELIMITER_NAMES = {"\t": "tabs", ",": "commas", ";": "semicolons", "|": "vertical bars", " ": "spaces"}
HEADER_SEARCH_LINES = 20

csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_LENGTH))


class Record(NamedTuple):
    line: int
    cells: list[str]
    source: str
    """The lines that it was read from, with their ends."""
    problem: str = ""
    """Why its quoting cannot be read. It then has no cells."""


class Header(NamedTuple):
    line: int
    delimiter: str
    cells: list[str]
    positions: tuple[int, ...]
    """Where each wanted column stands."""


def split_line(line: str, delimiter: str) -> list[str]:
    """A space stands for any run of white space."""
    return line.split() if delimiter == " " else line.rstrip("\r\n").split(delimiter)


def split_records(lines: Iterable[str], delimiter: str, quoting: bool, first_line: int = 1) -> Iterator[Record]:
    """`lines` keep their ends, since a quoted cell may hold one."""
    if quoting and delimiter != " ":
        return _quoted_records(lines, delimiter, first_line)
    return (Record(number, split_line(line, delimiter), line) for number, line in enumerate(lines, first_line))


def _quoted_records(lines: Iterable[str], delimiter: str, number: int) -> Iterator[Record]:
    taken: list[str] = []

    def take() -> Iterator[str]:
        for line in lines:
            taken.append(line)
            yield line

    reader = csv.reader(take(), delimiter=delimiter, strict=True)
    while True:
        try:
            yield Record(number, next(reader), "".join(taken))
        except StopIteration:
            return
        except csv.Error as error:
            closed = len(taken) == 1 and "expected after" in str(error)
            problem = "text follows a closing quote" if closed else "a quote opens in this row and is not closed"
            yield Record(number, [], "".join(taken), problem)
        number += len(taken)
        taken.clear()


def is_blank(cells: Sequence[str]) -> bool:
    return not "".join(cells).strip()


def fold_cell(cell: str) -> str:
    """A header or label without the case, quotes and padding that it may have been saved with."""
    return cell.strip(f'{BOM}" \t\r\n\xa0').casefold()


def find_header(lines: Sequence[str], columns: Sequence[str]) -> Header | None:
    """The first of the opening lines that names all of `columns`, in any case or order and with any delimiter."""
    wanted = [fold_cell(column) for column in columns]
    filled = ((number, line) for number, line in enumerate(lines, 1) if line.strip())
    for number, line in islice(filled, HEADER_SEARCH_LINES):
        for delimiter in DELIMITER_NAMES:
            cells = split_line(line, delimiter)
            folded = [fold_cell(cell) for cell in cells]
            if all(column in folded for column in wanted):
                return Header(number, delimiter, cells, tuple(map(folded.index, wanted)))
    return None
