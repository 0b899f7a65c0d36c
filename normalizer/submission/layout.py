"""How a table was really saved, judged from its opening lines: separator, header, index and column order."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from normalizer.findings import Fix
from normalizer.messages import quote
from normalizer.submission.checks import file
from normalizer.submission.entry import Flaw
from normalizer.submission.tables import (
    DELIMITER_NAMES,
    HEADER_SEARCH_LINES,
    find_header,
    fold_cell,
    is_blank,
    split_line,
    split_records,
)
from normalizer.tasks import Table

AUDIO_SUFFIX = re.compile(r"\.(?:wav|flac|mp3|m4a|ogg|opus|aac|webm|sph|pcm)$", re.IGNORECASE)
_SAMPLE_LINES = 100
_SAMPLE_LENGTH = 100_000
_COLUMN_NAME = re.compile(
    r"(?:(?:asr|audio|class|emo|emotion|f?name|file|hyp|hypothesis|id|key|label|output|path|pred|predicted|prediction"
    r"|recognized|ref|reference|sentence|sentiment|task|text|transcript|transcription|utt|utterance|wav"
    r"|nhãn|tên|tệp|cảm xúc|văn bản|nội dung)[ _-]?){1,3}"
)


class Layout(NamedTuple):
    delimiter: str
    order: tuple[int, ...]
    """Where each of the task's columns stands, not counting an index."""
    indexed: bool = False
    header_line: int = 0
    header: tuple[str, ...] = ()
    """Its cells, folded."""
    width: int = 0
    """The number of columns, if it is wrong throughout."""


def opening_lines(lines: Iterator[str]) -> list[str]:
    opening: list[str] = []
    filled = length = 0
    while filled < _SAMPLE_LINES and length < _SAMPLE_LENGTH and (line := next(lines, "")):
        opening.append(line)
        filled += not line.isspace()
        length += len(line)
    return opening


def detect_layout(lines: Sequence[str], table: Table) -> Layout:
    count = len(table.columns)
    if header := find_header(lines, table.columns):
        names = tuple(map(fold_cell, header.cells))
        indexed = 0 not in header.positions and names[0] in ("", "unnamed: 0", "index", "#", "stt")
        order = tuple(position - indexed for position in header.positions)
        width = len(names) if any(names[count + indexed :]) or max(order) >= count else 0
        return Layout(header.delimiter, order, indexed, header.line, names, width)

    delimiter = _choose_delimiter(lines, table)
    records = [record for record in split_records(lines, delimiter, table.quoting) if not is_blank(record.cells)]
    header_line, names = 0, ()
    for position, record in enumerate(records[:HEADER_SEARCH_LINES]):
        if _is_header(record.cells, table):
            header_line, names = record.line, tuple(map(fold_cell, record.cells))
            records = records[position + 1 :]
            break
        if is_row_like(record.source, table):
            break
    rows = [[fold_cell(cell) for cell in record.cells] for record in records if len(record.cells) > 1]
    indexed = _has_index(rows, table)
    rows = [cells[indexed:] for cells in rows]
    order = _column_order([cells for cells in rows if len(cells) <= count or delimiter != table.delimiter], table)
    return Layout(delimiter, order, indexed, header_line, names, _wrong_width(rows, table, delimiter))


def layout_flaws(layout: Layout, table: Table) -> list[Flaw]:
    flaws = []
    if layout.delimiter != table.delimiter:
        flaws.append(separator_flaw(layout.delimiter, table))
    if layout.indexed:
        message = "the first column is a row index, as pandas writes without `index=False`"
        flaws.append(Flaw(file.INDEX_COLUMN, message, Fix("remove the column")))
    if list(layout.order) != sorted(layout.order):
        order = ", ".join(column for _, column in sorted(zip(layout.order, table.columns, strict=True)))
        message = f"columns are swapped: the order is {order}, and must be {', '.join(table.columns)}"
        flaws.append(Flaw(file.SWAPPED, message, Fix("put them in order")))
    if table.header and not layout.header_line:
        flaws.append(
            Flaw(file.MISSING_HEADER, f"the header row {quote(table.delimiter.join(table.columns))} is missing")
        )
    return flaws


def separator_flaw(found: str, table: Table) -> Flaw:
    wanted = DELIMITER_NAMES[table.delimiter]
    message = f"columns are separated by {DELIMITER_NAMES[found]}, and must be by single {wanted}"
    return Flaw(file.SEPARATOR, message, Fix(f"separate them with {wanted}"))


def is_name_like(cell: str) -> bool:
    return bool(AUDIO_SUFFIX.search(cell)) or (" " not in cell and any(map(str.isdigit, cell)))


def is_column_name(cell: str) -> bool:
    return _COLUMN_NAME.fullmatch(fold_cell(cell)) is not None


def is_row_like(line: str, table: Table) -> bool:
    """Whether a line that cannot be read may still be an utterance, and so is no title or half of a transcript."""
    words = [fold_cell(word) for word in re.split(r"[\s,;|]+", line.strip(), maxsplit=3)]
    labels = set(table.folded_labels)
    first_cell = fold_cell(re.split(r"[\t,;|]", line, maxsplit=1)[0])
    return is_name_like(first_cell) or any(word in labels or AUDIO_SUFFIX.search(word) for word in words)


def _choose_delimiter(lines: Sequence[str], table: Table) -> str:
    """The task's own wins a tie, and spaces need labels or names to show for them: every transcript has spaces."""
    lines = [line for line in lines if line.strip()]
    labels = set(table.folded_labels)
    for delimiter in dict.fromkeys([table.delimiter, *DELIMITER_NAMES]):
        rows = [split_line(line, delimiter) for line in lines]
        labelled = sum(any(fold_cell(cell) in labels for cell in cells[:5]) for cells in rows)
        if 2 * labelled > len(rows) and (delimiter != " " or not any(table.delimiter in line for line in lines)):
            return delimiter
    for delimiter in dict.fromkeys([table.delimiter, *DELIMITER_NAMES]):
        rows = [split_line(line, delimiter) for line in lines]
        named = [cells for cells in rows if len(cells) > 1 and is_name_like(fold_cell(cells[0]))]
        if (named and delimiter == table.delimiter) or 2 * len(named) > len(rows):
            return delimiter
        if delimiter == table.delimiter and 2 * sum(len(cells) > 1 for cells in rows) >= len(rows):
            break
    return table.delimiter


def _is_header(cells: Sequence[str], table: Table) -> bool:
    names = [fold_cell(cell) for cell in cells if fold_cell(cell)]
    if len(names) < 2 or any(label in names for label in table.folded_labels):
        return False
    if names == [str(number) for number in range(len(table.columns))]:  # pandas, for columns without names
        return True
    return sum(map(is_column_name, names)) >= 2


def _has_index(rows: Sequence[list[str]], table: Table) -> bool:
    """Names may be numbers too, so the second column must be the better one for names."""
    numbered = [cells for cells in rows if cells[0].isdecimal()]
    wide = [cells for cells in numbered if len(cells) > len(table.columns) or AUDIO_SUFFIX.search(cells[1])]
    if 2 * len(wide) <= len(rows):
        return False
    named = all(any(map(is_name_like, cells[1:])) for cells in wide)
    if table.label_index is None:
        return named and wide[0][0] == "0"
    position = _label_position(wide, table)
    return position != table.label_index and (named or position == table.label_index + 1)


def _label_position(rows: Sequence[list[str]], table: Table) -> int | None:
    labels = set(table.folded_labels)
    positions = Counter(position for cells in rows for position, cell in enumerate(cells[:9]) if cell in labels)
    if 2 * positions[table.label_index or 0] >= len(rows):
        return table.label_index
    return next((position for position, count in positions.most_common(1) if 2 * count > len(rows)), None)


def _column_order(rows: Sequence[list[str]], table: Table) -> tuple[int, ...]:
    order = list(range(len(table.columns)))
    position = _label_position(rows, table)
    if table.label_index is not None and position in order:
        order.insert(table.label_index, order.pop(order.index(position)))
    rows = [cells for cells in rows if len(cells) == len(order)]
    names = [cells[order[table.name_index]] for cells in rows]
    texts = [cells[order[table.text_index]] for cells in rows]
    plainly = all(map(AUDIO_SUFFIX.search, texts)) or 2 * sum(" " in name for name in names) > len(names)
    if plainly and all(map(is_name_like, texts)) and not all(map(is_name_like, names)):
        order[table.name_index], order[table.text_index] = order[table.text_index], order[table.name_index]
    return tuple(order)


def _wrong_width(rows: Sequence[list[str]], table: Table, delimiter: str) -> int:
    """Told once for the table, where every row would say the same."""
    count = len(table.columns)
    widths = {len(cells) for cells in rows}
    if len(rows) < 2 or len(widths) > 1 or (width := widths.pop()) == count:
        return 0
    labels = set(table.folded_labels)
    if _label_position(rows, table) != table.label_index and not labels.isdisjoint(" ".join(rows[0]).split()[:count]):
        return 0  # The label is there, so it is the separators that are wrong.
    if width < count:
        return 0 if width == count - 1 == table.text_index and _label_position(rows, table) is not None else width
    return width if delimiter == table.delimiter and all(any(cells[count:]) for cells in rows) else 0
