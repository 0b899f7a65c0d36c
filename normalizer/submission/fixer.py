"""A corrected copy of a submission. Every row stays, in its place, and a line with nothing to fix stays as it is."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from normalizer.files.sources import BOM, Source, source_name
from normalizer.files.writing import format_cells, format_zip
from normalizer.findings import FindingLog, Safety, enabled_checks
from normalizer.submission.checks import archive, file, rows
from normalizer.submission.checks.check import Check
from normalizer.submission.containers import Container, open_table, read_members
from normalizer.submission.conventions import fix_spans
from normalizer.submission.entry import Entry, Flaw
from normalizer.submission.linter import FixPlan, Linter
from normalizer.submission.members import member_path
from normalizer.submission.reader import TableReader
from normalizer.submission.rows import Row

_CARRIAGE_RETURN = re.compile(r"\r\n?")


class Edit(NamedTuple):
    line: int
    old: str
    new: str


@dataclass(frozen=True)
class Fixer:
    linter: Linter
    plan: FixPlan
    safety: Safety

    def table(self, source: Source) -> bytes:
        buffer = io.BytesIO()
        buffer.writelines(edit.new.encode() for edit in self.edits(source))
        return buffer.getvalue()

    def file(self, source: Source) -> bytes:
        """The table, or a zip if it came in one."""
        log = self._log(source)
        with open_table(source, self.linter.profile.archive.member, log) as container:
            if container.zip_file is None:
                return self.table(source)
            return format_zip(self._members(container, self.table(source), log))

    def edits(self, source: Source) -> Iterator[Edit]:
        """One for every entry, changed or not."""
        log = self._log(source)
        with open_table(source, self.linter.profile.archive.member, log) as container:
            reader = TableReader(container.stream, self.linter.profile, log, self.linter.encoding)
            enabled = enabled_checks(self.linter.profile, self.linter.selected)
            editor = _Editor(self, reader.layout_flaws, enabled, reader.layout.header_line)
            for entry, row in reader:
                mark = BOM if entry.line in reader.marked_lines else ""
                new = editor.rewrite(entry, row)
                if file.CARRIAGE_RETURN in enabled and "\r" in new:
                    new = _CARRIAGE_RETURN.sub("\n", new)
                yield Edit(entry.line, mark + entry.source, new if file.BOM in enabled or not new else mark + new)

    def _log(self, source: Source) -> FindingLog:
        """The linter has reported everything already."""
        return FindingLog(source_name(source), self.linter.profile, ())

    def _members(self, container: Container, table: bytes, log: FindingLog) -> dict[str, bytes]:
        assert container.members and container.zip_file
        selected = self.linter.selected
        name, system, extra = container.members
        kept = [] if archive.SYSTEM_FILES in selected else system
        if archive.EXTRA_FILES not in selected or self.safety is Safety.SAFE:
            kept = kept + extra
        path = member_path(name)
        if archive.FOLDER in selected:
            path = member_path(path.name)
        if archive.MEMBER_NAME in selected:
            path = path.with_name(self.linter.profile.archive.member)
        return {str(path): table} | read_members(container.zip_file, kept, log.filename)


class _Editor:
    def __init__(self, fixer: Fixer, layout_flaws: list[Flaw], enabled: frozenset[Check], header_line: int) -> None:
        self._plan, self._safety, self._normalizer = fixer.plan, fixer.safety, fixer.linter.normalizer
        self._table = fixer.linter.profile.table
        self._enabled, self._header_line = enabled, header_line
        self._rearrange = bool(layout_flaws)
        self._keep_layout = self._rearrange and not all(map(self._may_fix, layout_flaws))

    def rewrite(self, entry: Entry, row: Row | None) -> str:
        mendable = all(map(self._may_fix, entry.flaws))
        if entry.cells is not None:
            cells = self._fix_cells(entry, row, mendable)
            if self._keep_layout or not mendable:
                return self._splice(entry, cells)
            changed = self._rearrange or entry.flaws or cells != entry.cells
            return self._line(cells, entry) if changed else entry.source
        if self._table.header and entry.line == self._header_line:
            changed = (self._rearrange or bool(entry.flaws)) and mendable and not self._keep_layout
            return self._line(list(self._table.columns), entry) if changed else entry.source
        return "" if mendable else entry.source

    def _may_fix(self, flaw: Flaw) -> bool:
        return flaw.check in self._enabled and flaw.fix is not None and flaw.fix.safety <= self._safety

    def _fix_cells(self, entry: Entry, row: Row | None, mendable: bool) -> list[str]:
        assert entry.cells is not None
        table, cells = self._table, entry.cells.copy()
        if row and rows.BAD_NAME in self._enabled:
            cells[table.name_index] = row.name
        if row and rows.ALTERED_NAME in self._enabled and self._safety is Safety.UNSAFE:
            cells[table.name_index] = self._plan.renamed.get(row.name, cells[table.name_index])
        if row and row.label and table.label_index is not None and rows.LABEL_CASE in self._enabled:
            cells[table.label_index] = row.label
        broken = entry.has(file.LINE_BREAK)
        if entry.line in self._plan.text_lines and (mendable or not broken):
            text = cells[table.text_index]
            text = " ".join(text.split()) if broken else text
            cells[table.text_index] = fix_spans(text, self._normalizer, self._enabled, self._safety)
        return cells

    def _line(self, cells: list[str], entry: Entry) -> str:
        ending = entry.source[len(entry.source.rstrip("\r\n")) :]
        return format_cells(cells, self._table.delimiter, self._table.quoting) + ending

    def _splice(self, entry: Entry, cells: list[str]) -> str:
        """Change cells where they stand, in a row whose layout must stay. One that is escaped there is left."""
        assert entry.cells is not None
        changes = [
            (entry.place(column), old, new)
            for column, (old, new) in enumerate(zip(entry.cells, cells, strict=True))
            if old != new
        ]
        source = entry.source
        for place, old, new in sorted(changes, reverse=True):
            if source[place.start : place.end] == old:
                source = source[: place.start] + new + source[place.end :]
        return source
