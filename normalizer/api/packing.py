"""From a recognizer's results to the file that is uploaded."""

import os
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from normalizer.api.hearing import Heard, nearest_spans
from normalizer.api.linting import make_linter
from normalizer.checking.catalog import CHECKS, unsafe_checks
from normalizer.checking.completeness import ALTERED_NAME
from normalizer.checking.fixer import Fingerprint, Fixer
from normalizer.checking.linter import Chooser, Inspection, Linter
from normalizer.checking.syntax import without_optional
from normalizer.checking.transcripts import Ids, read_labels
from normalizer.checking.verdict import LintReport
from normalizer.errors import ChuanError, UsageError
from normalizer.files.formats.task import TaskTable
from normalizer.files.records import Record, Row, TextLocator
from normalizer.files.sources import Source, Upload, source_name
from normalizer.files.writing import (
    format_submission,
    format_table,
    is_packed,
    refuse_misnaming,
    refuse_overwrite,
    write_atomic,
)
from normalizer.findings import FIRST_FEW, Finding, Safety, Severity
from normalizer.messages import option, quote, tr, visible
from normalizer.tasks import Profile, Task
from normalizer.text.settings import TextSettings
from normalizer.text.spans import Span


class Packed(NamedTuple):
    data: bytes
    fixed: int
    guesses: list[Finding]
    """The fixes that were applied without certainty, at their lines in the source."""
    report: LintReport
    """Of the packed file. It has no errors."""


class PackError(ChuanError):
    """Errors remain that no fix can mend. `findings` holds them, as `report` does."""

    def __init__(self, report: LintReport) -> None:
        super().__init__(report)
        self.report = report
        self.findings = [finding for finding in report.findings if finding.severity is Severity.ERROR]

    def __str__(self) -> str:
        verdict = f"{visible(self.report.filename)}: {self.report.verdict}"
        return "\n".join([verdict, *map(str, self.findings[:FIRST_FEW])])


def pack(
    source: Source,
    output: str | os.PathLike[str] | None = None,
    *,
    task: Task | None = None,
    ids: Ids | None = None,
    labels: Source | None = None,
    like: Source | None = None,
    ignore: Iterable[str] = (),
    encoding: str | None = None,
    format: str | None = None,
    field: str | None = None,
    settings: TextSettings | None = None,
    unsafe_fixes: bool = False,
) -> Packed:
    """Write a fixed copy of `source` as the task's zip. While errors remain, raise PackError and write nothing.

    `labels` is a table of names and labels, and `like` another transcript of the same audio, which chooses readings.
    """
    linter = make_linter(task, ids=ids, ignore=ignore, encoding=encoding, format=format, field=field, settings=settings)
    target = os.fspath(output) if output is not None else _beside(source)
    refuse_overwrite(target, [source, ids, labels, like, linter.profile, settings])
    if output is None and os.path.lexists(target) and not is_packed(Path(target), linter.profile.archive.member):
        message = tr(
            "{name} exists, and `pack` did not write it; name the output with {option}",
            name=visible(target),
            option=option("output"),
        )
        raise UsageError(message)
    packed = pack_bytes(linter, source, target, labels=labels, like=like, unsafe_fixes=unsafe_fixes)
    write_atomic(target, packed.data)
    return packed


def pack_bytes(
    linter: Linter,
    source: Source,
    name: str = "results.zip",
    *,
    labels: Source | None = None,
    like: Source | None = None,
    readings: Mapping[tuple[int, int], str] | None = None,
    unsafe_fixes: bool | Iterable[str] = False,
) -> Packed:
    """`pack` in memory. The result is a zip if `name` says so, and otherwise the bare table.

    `readings` are the user's own choices, by the line and column of a finding. `unsafe_fixes` may name checks.
    """
    profile = linter.profile
    _check_name(name, profile)
    # Whatever the user ignores, the platform will not.
    linter = replace(linter, selected=linter.selected | {check for check in CHECKS if check.is_format_error})
    fixer = Fixer(linter, Safety.GUESS, unsafe_checks(unsafe_fixes))
    heard = None if like is None else Heard(like, profile, linter.encoding)
    given = None if labels is None else read_labels(labels, profile, linter.encoding)
    inspection = Inspection(linter, source, packing=True, labels=given, choose=_chooser(linter, heard, readings or {}))
    rows = _fixed_rows(inspection, fixer)
    before = inspection.report
    applied = {kind for kind in before.counts if (kind.check, kind.safety) in fixer.allowed}
    if lasting := {kind for kind in before.counts.keys() - applied if kind.severity is Severity.ERROR}:
        # Told at the source's own lines, which fixing would shift.
        counts = Counter({kind: before.counts[kind] for kind in lasting})
        raise PackError(
            replace(before, findings=[each for each in before.findings if each.kind in lasting], counts=counts)
        )
    data = format_submission(format_table(rows, profile.table), name, profile)
    as_written = replace(linter, encoding=None, format="tsv" if profile.table.any_format else "task", field=None)
    after = Fingerprint.of(rows).refuse_unless_same(Inspection(as_written, Upload(name, data)))
    if not after.ok:
        raise PackError(after)
    guessed = {kind for kind in applied if kind.safety in (Safety.GUESS, Safety.UNSAFE)}
    guesses = [finding for finding in before.findings if finding.kind in guessed]
    return Packed(data, sum(before.counts[kind] for kind in applied), guesses, replace(after, notes=before.notes))


def _check_name(name: str, profile: Profile) -> None:
    if name.lower().endswith(".zip"):
        return
    if profile.archive.required:
        values = {"task": profile.name, "name": visible(name)}
        raise UsageError(tr("{task} takes a zip, so the output's name must end with .zip: {name}", **values))
    refuse_misnaming(name)


def _fixed_rows(inspection: Inspection, fixer: Fixer) -> list[Row]:
    rows = []
    for record, found in inspection:
        if record.name is not None:
            format = inspection.file.format
            text = fixer.texts(record, found, sclite=format.sclite)[0]
            text = " ".join((without_optional(text) if format.sclite else text).split())
            cells = format.cells_of(record) if isinstance(format, TaskTable) else ()
            rows.append(Row(record.name, record.label, text, cells=cells))
    renamed = inspection.reading.renamed if (ALTERED_NAME, Safety.UNSAFE) in fixer.allowed else {}
    return [row._replace(name=renamed[row.name]) if row.name in renamed else row for row in rows]


def _beside(source: Source) -> str:
    path = Path(source_name(source))
    if path.is_dir():
        return f"{path if path.name not in ('', '..') else path.resolve()}.zip"
    return str(path.parent / f"{path.stem}.zip")


def _chooser(linter: Linter, heard: Heard | None, readings: Mapping[tuple[int, int], str]) -> Chooser | None:
    lines = {line for line, _ in readings}

    def own_choice(span: Span, locate: TextLocator) -> Span:
        place = locate(span.start, span.end)
        if (reading := readings.get((place.line, place.start - place.line_start + 1))) is None:
            return span
        if reading not in span.readings():
            raise UsageError(
                tr("{reading} is not a reading of {text}", reading=quote(reading), text=quote(span.written))
            )
        return span._replace(reading=reading)

    def choose(record: Record, spans: list[Span]) -> list[Span]:
        if not lines.isdisjoint(range(record.line, record.line + record.source.count("\n") + 1)):
            locate = TextLocator(record, record.texts[0])
            spans = [own_choice(span, locate) for span in spans]
        if heard:
            said = heard.text_of(record.name or "", is_recording=bool(record.segments) and not record.filename)
            spans = nearest_spans(linter.normalizer, record.texts, [spans], said)[0]
        return spans

    return choose if heard or readings else None
