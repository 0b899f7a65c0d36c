"""Records into the task's columns, noting what had to be mended to read each."""

import re
from collections.abc import Iterable, Iterator

from normalizer.findings import Fix, Safety
from normalizer.messages import plural, quote
from normalizer.submission.checks import file
from normalizer.submission.entry import Entry, Flaw
from normalizer.submission.layout import Layout, is_name_like, is_row_like, separator_flaw
from normalizer.submission.tables import DELIMITER_NAMES, Record, fold_cell, is_blank, split_line
from normalizer.tasks import Table

_MOST_LINES = 1000
_QUOTED_CELL = re.compile(r'"[^"]*+(?:""[^"]*+)*+"')


BLANK = Flaw(file.BLANK_ROW, "blank row", Fix("remove blank rows"))
QUOTED = Flaw(file.CSV_QUOTES, "a CSV writer added quotes, and the task has no quoting", Fix("remove the quotes"))


class EntryReader:
    def __init__(self, table: Table, layout: Layout) -> None:
        self._table = table
        self._layout = layout
        self._count = len(table.columns)
        self._labels = set(table.folded_labels)
        self._label_at = None if table.label_index is None else layout.order[table.label_index]
        self._text_at = layout.order[table.text_index]
        self._text_is_last = self._text_at == self._count - 1
        self._foreign = layout.delimiter != table.delimiter
        self._reordered = layout.order != tuple(range(self._count))

    def entries(self, records: Iterable[Record]) -> Iterator[Entry]:
        """A row is held back until the next line shows whether its transcript runs on."""
        held: Entry | None = None
        rest: list[Record] = []
        started = bool(self._layout.header_line)
        for record in records:
            if held and len(rest) < _MOST_LINES and self._continues(record):
                rest.append(record)
                continue
            if held:
                yield from self._release(held, rest)
                held, rest = None, []
            entry = self._not_a_row(record, started) or self._row(record)
            if entry.cells is None:
                yield entry
            else:
                held, started = entry, True
        if held:
            yield from self._release(held, rest)

    def _release(self, held: Entry, rest: list[Record]) -> list[Entry]:
        """Blank lines are part of the transcript only if it goes on after them."""
        blank = []
        while rest and is_blank(rest[-1].cells):
            record = rest.pop()
            blank.append(Entry(record.line, record.source, None, (BLANK,)))
        return [self._finish(held, rest), *reversed(blank)]

    def _not_a_row(self, record: Record, started: bool) -> Entry | None:
        line, cells, source, problem = record
        header_line = self._layout.header_line
        full = header_line < line and len(cells) >= self._count and cells[0].strip()
        if full and (not header_line or fold_cell(cells[0]) != self._layout.header[0]) and (started or any(cells[1:])):
            return None
        if not problem and is_blank(cells):
            return Entry(line, source, None, (BLANK,))
        if line == header_line or (header_line < line and tuple(map(fold_cell, cells)) == self._layout.header):
            return Entry(line, source, None, self._header_flaws(record))
        above = line < header_line or not (started or problem or any(cells[1:]))
        if above and not is_row_like(source, self._table):
            fix = Fix("remove it", Safety.SAFE if header_line else Safety.UNSAFE)
            return Entry(line, source, None, (Flaw(file.TITLE_ROW, "a title row stands above the table", fix),))
        if problem:
            return Entry(line, source, None, (Flaw(file.BROKEN_QUOTES, problem),))
        return None

    def _header_flaws(self, record: Record) -> tuple[Flaw, ...]:
        if not self._table.header:
            return (Flaw(file.HEADER_ROW, "a header row, and the task's table has none", Fix("remove it")),)
        if record.line != self._layout.header_line:
            return (Flaw(file.HEADER_ROW, "the header row comes again", Fix("remove it")),)
        wanted = self._table.delimiter.join(self._table.columns)
        if not {column.casefold() for column in self._table.columns}.issubset(self._layout.header):
            return (Flaw(file.MISSING_HEADER, f"the header has other column names, and must be {quote(wanted)}"),)
        if not set(self._table.columns).issubset(record.cells):
            return (Flaw(file.HEADER_ROW, f"the header must be exactly {quote(wanted)}", Fix("rewrite it")),)
        return ()

    def _continues(self, record: Record) -> bool:
        """A line with no name or label, after a row that ends with its transcript."""
        cut_by_commas = self._foreign and self._labels and self._layout.delimiter != "\t"
        if len(record.cells) > 1 and not cut_by_commas:
            return False
        return self._text_is_last and not record.problem and not is_row_like(record.source, self._table)

    def _row(self, record: Record) -> Entry:
        line, cells, source, _ = record
        if self._layout.indexed and fold_cell(cells[0]).isdecimal():
            cells = cells[1:]
        if self._layout.delimiter == " " and len(cells) > self._count and self._text_is_last:
            cells = source.strip().split(None, self._count - 1 + self._layout.indexed)[-self._count :]
        if len(cells) == self._count and self._has_label(cells):
            return Entry(line, source, cells)
        mended, flaw = self._mend(cells, source)
        return Entry(line, source, mended, (flaw,) if flaw else ())

    def _has_label(self, cells: list[str]) -> bool:
        at = self._label_at
        return at is None or (at < len(cells) and (cells[at] in self._labels or fold_cell(cells[at]) in self._labels))

    def _mend(self, cells: list[str], source: str) -> tuple[list[str] | None, Flaw | None]:
        count, table = self._count, self._table
        if not self._has_label(cells):
            if not self._layout.indexed and not self._reordered and (split := self._split_again(source)):
                return split
            if len(cells) == count and self._labels.intersection(map(fold_cell, cells)) and all(cells):
                return None, Flaw(file.SWAPPED, f"columns are swapped: the order is {', '.join(table.columns)}")
        if len(cells) == count:
            return cells, None
        if len(cells) == count - 1 and self._text_is_last and self._lacks_only_text(cells):
            return [*cells, ""], None
        found = f"{plural(len(cells), 'column')} where the task has {count} ({', '.join(table.columns)})"
        if len(cells) < count:
            return None, Flaw(file.COLUMN_COUNT, found)
        if is_blank(cells[count:]):
            return cells[:count], Flaw(file.COLUMN_COUNT, f"{found}: the rest are empty", Fix("remove them"))
        if self._foreign and not table.quoting and self._layout.delimiter != "\t":
            # A comma in the transcript of a table that was saved with commas.
            start, end = self._text_at, self._text_at + len(cells) - count + 1
            joined = [*cells[:start], self._layout.delimiter.join(cells[start:end]), *cells[end:]]
            if self._has_label(joined):
                return joined, None
        separators = DELIMITER_NAMES[self._layout.delimiter]
        return None, Flaw(file.COLUMN_COUNT, f"{found}: look for {separators} in the transcript, or two rows on a line")

    def _lacks_only_text(self, cells: list[str]) -> bool:
        if self._label_at is None:
            return is_name_like(cells[self._layout.order[self._table.name_index]])
        return self._has_label(cells)

    def _split_again(self, source: str) -> tuple[list[str], Flaw] | None:
        """One row with other separators than the rest of its table."""
        for delimiter in DELIMITER_NAMES:
            cells = source.strip().split(None, self._count - 1) if delimiter == " " else split_line(source, delimiter)
            if self._text_is_last:
                cells = [*cells[: self._text_at], delimiter.join(cells[self._text_at :])]
            if len(cells) == self._count and self._has_label(cells) and not any("\t" in cell for cell in cells):
                return cells, separator_flaw(delimiter, self._table)
        return None

    def _finish(self, entry: Entry, rest: list[Record]) -> Entry:
        assert entry.cells is not None
        if rest:
            ending = entry.source[len(entry.source.rstrip("\r\n")) :]
            following = "".join(record.source for record in rest)
            entry.cells[-1] += ending + following.rstrip("\r\n")
            entry.source += following
            enclosed = not self._table.quoting and _QUOTED_CELL.fullmatch(entry.cells[-1])
            fix = Fix("join the lines", Safety.SAFE if enclosed else Safety.UNSAFE)
            message = f"a line break inside the transcript of line {entry.line}, or a line that is no row"
            entry.flaws += (Flaw(file.LINE_BREAK, message, fix, 1),)
        if self._foreign:
            entry.cells = [cell.strip(" ") for cell in entry.cells]
        if '"' in entry.source and not self._table.quoting:
            self._unquote(entry, bool(rest))
        if self._reordered:
            entry.cells = [entry.cells[position] for position in self._layout.order]
        return entry

    def _unquote(self, entry: Entry, broken: bool) -> None:
        """Quotes around a transcript alone are punctuation, unless a CSV writer had cause to put them there."""
        assert entry.cells is not None
        quoted = [position for position, cell in enumerate(entry.cells) if _QUOTED_CELL.fullmatch(cell)]
        caused = broken or self._foreign or '""' in entry.cells[self._text_at][1:-1]
        if quoted and (quoted != [self._text_at] or caused):
            for position in quoted:
                entry.cells[position] = entry.cells[position][1:-1].replace('""', '"')
            if not (broken or self._foreign):
                entry.flaws += (QUOTED,)
