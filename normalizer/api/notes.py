"""What a score's reader should know of the two files."""

import re
from collections import defaultdict
from collections.abc import Iterator

from normalizer.checking import completeness
from normalizer.checking.transcripts import Transcripts
from normalizer.findings import Severity
from normalizer.messages import plural, quote_some, tr, visible
from normalizer.scoring.pairs import Pairs
from normalizer.text.runaways import is_overlong, is_runaway

_WRITTEN = re.compile(r"[\d.,?!]")


def file_notes(read: Transcripts) -> Iterator[str]:
    """How it was read, and each harmless way in which it departs from the task's format."""
    reading = read.reading
    if not reading.is_strict:
        title = tr("an Excel workbook") if read.file.is_workbook else tr(read.format.title)
        yield tr("{file}: read as {format}", file=read.name, format=title)
    yield from reading.notes
    by_check = defaultdict(list)
    for finding in read.findings:
        if finding.check not in (completeness.MISSING, completeness.UNKNOWN):
            by_check[finding.check].append(finding)
    for first, *others in by_check.values():
        note = visible(":".join(map(str, filter(None, (first.filename, first.line)))) + f": {first.message}")
        if others:
            note = tr("{message} (and {more})", message=note, more=plural(len(others), "more line"))
        if reading.is_submission and first.severity is Severity.ERROR:
            note = tr("{note}; it is scored all the same, but a platform may reject it", note=note)
        yield note


def pair_notes(pairs: Pairs, reference: Transcripts, submission: Transcripts) -> Iterator[str]:
    profile, name = reference.reading.request.profile, submission.name
    if profile.rows.missing != "reject" or profile.rows.unknown != "reject" or pairs.missing:
        yield tr(
            "{file}: {missing:,} missing and {empty:,} empty answers count as wholly wrong; "
            "{unknown} that the reference lacks ignored",
            file=name,
            missing=pairs.missing,
            empty=pairs.empty,
            unknown=plural(pairs.unknown, "row"),
        )
    present = sorted({truth for truth, _ in pairs.labels})
    if 0 < len(present) < len(profile.table.labels):
        yield tr(
            "the reference has only {labels}, so the labels' accuracy averages over that alone",
            labels=quote_some(present),
        )
    if reference.format.labelled and not present:
        yield tr("{file} has no labels, so there is an error rate and no score", file=name)
    if not submission.segments and any(
        each.text is None for segments in reference.segments.values() for each in segments
    ):
        yield tr(
            "{file} has no times, so its words in the stretches that the reference leaves out count as errors",
            file=name,
        )
    if submission.reading.source != reference.reading.source and _look_swapped(pairs):
        yield tr(
            "the files look swapped: {reference} reads like a recognizer's output, and {file} like a reference",
            reference=reference.name,
            file=name,
        )


def _look_swapped(pairs: Pairs) -> bool:
    """A reference has no runaways, and is in spoken form if its submission is."""
    if any(map(_WRITTEN.search, pairs.hypotheses)):
        return False
    written = sum(bool(_WRITTEN.search(text)) for text in pairs.references)
    sides = zip(pairs.references, pairs.hypotheses, strict=True)
    overlong = (text for text, heard in sides if is_overlong(heard.count(" ") + 1, text.count(" ") + 1))
    return 100 * written > len(pairs.references) or any(map(is_runaway, overlong))
