"""A corrected copy of a file. Every row stays, in its place, and a line with nothing to fix stays as it is."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import sha256
from typing import NamedTuple
from zipfile import ZipFile

from normalizer.checking.completeness import ALTERED_NAME
from normalizer.checking.conventions import fix_spans
from normalizer.checking.linter import Inspection, Linter
from normalizer.checking.reading import BOM, CARRIAGE_RETURN
from normalizer.checking.verdict import LintReport
from normalizer.errors import ChuanError
from normalizer.files import listing, sources
from normalizer.files.archive import read_members
from normalizer.files.formats.task import TaskTable
from normalizer.files.line_breaks import LINE_BREAK
from normalizer.files.reading import File
from normalizer.files.records import Record, Row
from normalizer.files.sources import Source, Upload, open_source, rereadable
from normalizer.files.writing import format_zip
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
        if name is None or (timed and not any(texts)):
            return
        # A recording's words may fall into other records than before.
        start = "" if timed and name == self._recording else f"\n{name}\t{label}\t"
        self._recording = name
        self._hash.update((start + "".join(("" if timed else "\0").join(texts).split())).encode(errors="replace"))

    def refuse_unless_same(self, inspection: Inspection) -> LintReport:
        """Reads what is about to be written, and gives its report."""
        again = Fingerprint()
        for record, _ in inspection:
            again.add(record.name, record.label, record.texts, timed=inspection.file.format.timed)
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
        text, edits = bytearray(), []
        for record, found in inspection:
            file = inspection.file
            name = renamed.get(record.name, record.name) if renamed and record.name else record.name
            # Until its lines are joined, a broken transcript is none.
            stays = any(flaw.check == LINE_BREAK and not self.may_fix(flaw) for flaw in record.flaws)
            texts = record.texts if stays else self.texts(record, found, sclite=file.format.sclite)
            fingerprint.add(name, record.label, texts, timed=file.format.timed)
            old = (sources.BOM if record.line in file.marked_lines else "") + record.source
            new = record.source if stays else self._rewrite(file, record, name, texts)
            new = self._with_marks(new, old, is_strict=inspection.reading.is_strict)
            text += new.encode(errors="backslashreplace")
            if keep_edits and new != old:
                edits.append(Edit(record.line, old, new))
        report, altered = inspection.report, inspection.reading.renamed
        if report.blocking_lines or not report.is_rewritable or not report.fixable(self.safety):
            return Fixed(report, report)
        # Which names are altered shows only after the last row.
        if altered and renamed is None and (ALTERED_NAME, Safety.UNSAFE) in self.allowed:
            return self.fix(source, keep_edits=keep_edits, renamed=altered)
        data = self._zipped(source, inspection.file, bytes(text)) if inspection.file.is_zip else bytes(text)
        after = Inspection(replace(self.linter, encoding=None), Upload(report.filename, data))
        return Fixed(report, fingerprint.refuse_unless_same(after), self.safety, data, edits)

    def _rewrite(self, file: File, record: Record, name: str | None, texts: Sequence[str]) -> str:
        if isinstance(file.format, TaskTable):
            return file.format.mend(record, name, texts, self.may_fix)
        # A recording that was joined cannot be written back, and its file is never rewritten.
        return record.source if texts == record.texts or record.parts is None else file.format.write(record, texts)

    def _with_marks(self, new: str, old: str, *, is_strict: bool) -> str:
        """Line ends and byte order marks stay, unless they are findings."""
        enabled = self.linter.selection.enabled if is_strict else ()
        if "\r" in new and CARRIAGE_RETURN in enabled:
            new = _CARRIAGE_RETURN.sub("\n", new)
        return sources.BOM + new if new and old[0] == sources.BOM and BOM not in enabled else new

    def _zipped(self, source: Source, file: File, table: bytes) -> bytes:
        assert file.container and file.container.contents
        contents = file.container.contents
        flaws = contents.flaws if isinstance(file.format, TaskTable) else []
        fixed = {flaw.check for flaw in flaws if self.may_fix(flaw)}
        path = listing.member_path(contents.table)
        path = listing.member_path(path.name) if listing.FOLDER in fixed else path
        path = path.with_name(self.linter.profile.archive.member) if listing.MEMBER_NAME in fixed else path
        kept = [] if listing.SYSTEM_FILES in fixed else contents.system
        kept = kept if listing.EXTRA_FILES in fixed else kept + contents.extra
        with open_source(source) as stream, ZipFile(stream) as archive:
            # With its own date, the zip is never taken for one that `pack` may replace.
            date = archive.getinfo(contents.table).date_time
            return format_zip({str(path): table} | read_members(archive, kept, file.name), date)
