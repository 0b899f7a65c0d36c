"""A corrected copy of a file. Every row stays, in its place, and a line with nothing to fix stays as it is."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import sha256
from typing import NamedTuple

from normalizer.checking.completeness import ALTERED_NAME
from normalizer.checking.conventions import fix_spans
from normalizer.checking.linter import Inspection, Linter
from normalizer.checking.reading import BOM, CARRIAGE_RETURN
from normalizer.checking.verdict import LintReport
from normalizer.errors import ChuanError
from normalizer.files import listing, sources
from normalizer.files.archive import read_members
from normalizer.files.formats.task import LINE_BREAK, TaskTable
from normalizer.files.reading import File
from normalizer.files.records import Record, Row
from normalizer.files.schema import BAD_NAME, LABEL_CASE
from normalizer.files.sources import Source, Upload, rereadable
from normalizer.files.writing import format_cells, format_row, format_zip
from normalizer.findings import Check, Flaw, Safety
from normalizer.messages import tr, visible
from normalizer.text.spans import Span

_CARRIAGE_RETURN = re.compile(r"\r\n?")


class Edit(NamedTuple):
    line: int
    old: str
    new: str


class Fixed(NamedTuple):
    before: LintReport
    after: LintReport
    applied: Safety | None = None
    """The fixes up to this safety were made. None where nothing can be fixed."""
    data: bytes = b""
    edits: Sequence[Edit] = ()


class Fingerprint:
    """Of the utterances in their order, with their labels and words."""

    def __init__(self) -> None:
        self._hash = sha256()
        self._recording: str | None = None

    @classmethod
    def of(cls, rows: Iterable[Row]) -> "Fingerprint":
        fingerprint = cls()
        for row in rows:
            fingerprint.add(row.name, row.label, [row.text])
        return fingerprint

    def add(self, name: str | None, label: str | None, texts: Sequence[str], *, timed: bool = False) -> None:
        if name is None:
            return
        # A recording's words may fall into other records than before.
        start = "" if timed and name == self._recording else f"\n{name}\t{label}\t"
        self._recording = name
        self._hash.update((start + "".join(("" if timed else "\0").join(texts).split())).encode(errors="replace"))

    def refuse_unless_same(self, inspection: Inspection) -> LintReport:
        """Reads what is about to be written, and gives its report."""
        again = Fingerprint()
        for record, _ in inspection:
            again.add(record.name, record.label, record.texts, timed=bool(record.segments))
        if again._hash.digest() != self._hash.digest():
            message = tr(
                "{file}: nothing was written, since the fixed rows would not read back as they should; "
                "mend the layout by hand",
                file=visible(inspection.report.filename),
            )
            raise ChuanError(message)
        return inspection.report


@dataclass(frozen=True)
class Fixer:
    linter: Linter
    safety: Safety
    unsafe: frozenset[Check] = frozenset()
    """Checks whose fixes are applied whatever their safety."""

    @cached_property
    def allowed(self) -> frozenset[tuple[Check, Safety]]:
        enabled = self.linter.selection.enabled
        return frozenset(
            (check, each) for check in enabled for each in Safety if each <= self.safety or check in self.unsafe
        )

    def may_fix(self, flaw: Flaw) -> bool:
        return flaw.fix is not None and (flaw.check, flaw.fix.safety) in self.allowed

    def texts(self, record: Record, found: list[list[Span]], *, sclite: bool) -> Sequence[str]:
        if not any(found):
            return record.texts
        pairs = zip(record.texts, found, strict=True)
        return [fix_spans(text, spans, self.linter.normalizer, self.allowed, sclite=sclite) for text, spans in pairs]

    def fix(self, source: Source, *, keep_edits: bool = False, renamed: Mapping[str, str] | None = None) -> Fixed:
        """The file in its own format: a table, or its zip."""
        source = rereadable(source)
        inspection, fingerprint = Inspection(self.linter, source), Fingerprint()
        text, edits, kept = bytearray(), [], None
        for record, found in inspection:
            file = inspection.reading.file
            assert file
            kept = self._other_members(file) if kept is None else kept
            name = (renamed or {}).get(record.name or "", record.name)
            stays = any(flaw.check == LINE_BREAK and not self.may_fix(flaw) for flaw in record.flaws)
            texts = record.texts if stays else self.texts(record, found, sclite=file.format.sclite)
            fingerprint.add(name, record.label, texts, timed=bool(record.segments))
            old = (sources.BOM if record.line in file.marked_lines else "") + record.source
            new = self._with_marks(
                record.source if stays else self._rewrite(file, record, name, texts), old, inspection
            )
            text += new.encode(errors="backslashreplace")
            if keep_edits and new != old:
                edits.append(Edit(record.line, old, new))
        report, altered = inspection.report, inspection.reading.renamed
        if report.blocking_lines or not report.is_rewritable or not report.fixable(self.safety):
            return Fixed(report, report)
        if altered and renamed is None and (ALTERED_NAME, Safety.UNSAFE) in self.allowed:
            return self.fix(source, keep_edits=keep_edits, renamed=altered)
        data = self._zipped(file, bytes(text), kept or {}) if file and file.is_zip else bytes(text)
        after = Inspection(replace(self.linter, encoding=None), Upload(report.filename, data))
        return Fixed(report, fingerprint.refuse_unless_same(after), self.safety, data, edits)

    def _with_marks(self, new: str, old: str, inspection: Inspection) -> str:
        strict, enabled = inspection.reading.is_strict, self.linter.selection.enabled
        if "\r" in new and strict and CARRIAGE_RETURN in enabled:
            new = _CARRIAGE_RETURN.sub("\n", new)
        return sources.BOM + new if new and old[0] == sources.BOM and not (strict and BOM in enabled) else new

    def _rewrite(self, file: File, record: Record, name: str | None, texts: Sequence[str]) -> str:
        format, table = file.format, self.linter.profile.table
        if not isinstance(format, TaskTable):
            return record.source if texts == record.texts else format.write(record, texts)
        if name == record.name and texts == record.texts and not record.flaws and not format.flaws:
            return record.source
        layout = [
            flaw for flaw in record.flaws if flaw.check not in (BAD_NAME, LABEL_CASE) and (flaw.fix or name is None)
        ]
        mendable, keeps_layout = all(map(self.may_fix, layout)), not all(map(self.may_fix, format.flaws))
        if name is None:
            if table.header and record.line == format.grid.header_line:
                is_kept = keeps_layout or not mendable
                return (
                    record.source
                    if is_kept
                    else format_cells(table.columns, table.delimiter, table.quoting) + record.ending
                )
            return "" if layout and mendable else record.source
        # A cell whose flaw may not be fixed stays as it was written.
        written = format.cells_of(record)
        left = {flaw.check for flaw in record.flaws if not self.may_fix(flaw)}
        is_same_name = BAD_NAME in left or (
            name == record.name and not any(flaw.check == BAD_NAME for flaw in record.flaws)
        )
        name = (
            written[table.name_index].strip()
            if is_same_name and format.flaws
            else written[table.name_index]
            if is_same_name
            else name
        )
        label = written[table.label_index or 0] if LABEL_CASE in left or not record.label else record.label
        if mendable and not keeps_layout and (layout or format.flaws):
            return format_row(Row(name, label, texts[0], cells=written), table) + record.ending
        fields = format.fields
        changes = {fields.name: name, fields.label: label, fields.texts[0]: texts[0]}
        return format.with_cells(record, {at: cell for at, cell in changes.items() if at is not None})

    def _other_members(self, file: File) -> dict[str, bytes]:
        """Read now, while the zip is open."""
        if not file.container or not file.container.zip_file or not (contents := file.container.contents):
            return {}
        is_strict = isinstance(file.format, TaskTable)
        kept = [] if is_strict and (listing.SYSTEM_FILES, Safety.SAFE) in self.allowed else contents.system
        kept = kept + ([] if is_strict and (listing.EXTRA_FILES, Safety.GUESS) in self.allowed else contents.extra)
        return read_members(file.container.zip_file, kept, file.name)

    def _zipped(self, file: File, table: bytes, others: dict[str, bytes]) -> bytes:
        assert file.container and file.container.contents and file.container.zip_file
        path = listing.member_path(name := file.container.contents.table)
        if isinstance(file.format, TaskTable):
            path = listing.member_path(path.name) if listing.FOLDER in self.linter.selected else path
            path = (
                path.with_name(self.linter.profile.archive.member)
                if listing.MEMBER_NAME in self.linter.selected
                else path
            )
        # With its own date, the zip is never taken for one that `pack` may replace.
        return format_zip({str(path): table} | others, file.container.zip_file.getinfo(name).date_time)
