"""A reference and a submission, validated and matched utterance by utterance."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import partial

from normalizer.errors import ChuanError, UsageError
from normalizer.files.sources import Source, rereadable, source_name
from normalizer.findings import Finding, UnreadableError
from normalizer.messages import plural, quote_some, visible
from normalizer.scoring.alternatives import parse_alternatives
from normalizer.scoring.result import Pairs
from normalizer.submission.checks import file, rows
from normalizer.submission.checks.check import Severity
from normalizer.submission.corpora import read_corpus, read_groups
from normalizer.submission.formats import FORMATS, detect_format, format_by_suffix
from normalizer.submission.reader import Submission, read_submission
from normalizer.tasks import Profile


class RejectedError(ChuanError):
    """A file cannot be scored. `findings` holds every reason."""

    side = "file"

    def __init__(self, findings: Sequence[Finding]) -> None:
        super().__init__(findings)
        self.findings = list(findings)

    def __str__(self) -> str:
        verdict = f"the {self.side} is rejected, and there is no score: {plural(len(self.findings), 'problem')}"
        return "\n".join([verdict, *map(str, self.findings)])


class ReferenceRejectedError(RejectedError):
    """Its message and findings quote the reference, so they are not for participants."""

    side = "reference"


class SubmissionRejectedError(RejectedError):
    """Of the reference, its message and findings hold utterance names at most."""

    side = "submission"


class Reference:
    def __init__(
        self,
        source: Source,
        profile: Profile,
        *,
        format: str | None,
        encoding: str | None,
        groups: Source | None,
        alternatives: bool,
    ) -> None:
        self._profile, self._encoding = profile, encoding
        source = rereadable(source)
        self._format, read = self._read(source, format, expected=None)
        self._rows = {row.name: row for row in read.rows}
        faults = read.rejections + (_broken_alternatives(read, source_name(source)) if alternatives else [])
        if faults:
            raise ReferenceRejectedError(faults)
        self._notes = _format_note(source, self._format) + _variant_notes(read.notes, "")
        self._groups = self.read_groups(groups) if groups is not None else []

    def match(self, source: Source, format: str | None) -> tuple[Pairs, list[str]]:
        """The utterances in the reference's order, and notes on both files."""
        source = rereadable(source)
        # A faulty table must be rejected, and never pass as some looser format.
        if self._format in ("task", "lines"):
            format = format or format_by_suffix(source) or self._format
        format, read = self._read(source, format, expected=self._rows)
        if read.rejections:
            raise SubmissionRejectedError(read.rejections)
        given = {row.name: row for row in read.rows}
        answers = [given.get(name) for name in self._rows]
        no_answer = frozenset(self._profile.rows.missing_words)
        labelled = self._profile.table.labels and format == self._format == "task"
        missing = answers.count(None)
        pairs = Pairs(
            references=[row.text for row in self._rows.values()],
            hypotheses=["" if row is None or row.text in no_answer else row.text for row in answers],
            names=list(self._rows),
            labels=[
                (truth.label or "", answer.label if answer else None)
                for truth, answer in zip(self._rows.values(), answers, strict=True)
                if labelled
            ],
            groups=self._groups,
            missing=missing,
            unknown=len(given) - (len(answers) - missing),
        )
        variants = _variant_notes(read.notes, "; it is scored all the same, but a platform may reject it")
        return pairs, [*self._notes, *_format_note(source, format), *variants, *self._match_notes(pairs, source)]

    def _read(self, source: Source, format: str | None, expected: Collection[str] | None) -> tuple[str, Submission]:
        """The encoding is for whichever files are not UTF-8."""
        if format is not None and format not in FORMATS:
            raise UsageError(f"unknown format {format!r}: give one of {', '.join(FORMATS)}")
        for encoding in dict.fromkeys([None, self._encoding]):
            found = format or detect_format(source, self._profile.table, encoding)
            if found == "lines" and format is None and expected is not None:
                found = self._format
            read = partial(read_submission, reference=expected is None) if found == "task" else _corpus_reader(found)
            submission = read(source, profile=self._profile, expected=expected, encoding=encoding)
            if all(finding.check is not file.ENCODING for finding in submission.rejections):
                break
        return found, submission

    def read_groups(self, source: Source) -> list[str]:
        source = rereadable(source)
        try:
            return read_groups(source, list(self._rows), None)
        except UnreadableError:
            return read_groups(source, list(self._rows), self._encoding)

    def _match_notes(self, pairs: Pairs, source: Source) -> list[str]:
        notes = []
        profile = self._profile
        if profile.rows.missing != "reject" or profile.rows.unknown != "reject":
            notes.append(
                f"{visible(source_name(source))}: {pairs.missing:,} missing and {pairs.empty:,} empty answers count "
                f"as wholly wrong; {plural(pairs.unknown, 'row')} that the reference lacks ignored"
            )
        if not any(map(str.strip, pairs.references)):
            notes.append("every transcript of the reference is empty, so the error rate is a count of insertions")
        present = sorted({truth for truth, _ in pairs.labels})
        if 0 < len(present) < len(profile.table.labels):
            notes.append(f"the reference has only {quote_some(present)}, so emotion accuracy averages over that alone")
        if profile.table.labels and not present:
            notes.append("without labels on both sides there is no emotion figure, and the score is of the text only")
        return notes


def _corpus_reader(format: str) -> "partial[Submission]":
    return partial(read_corpus, format=format)


def _format_note(source: Source, format: str) -> list[str]:
    return [] if format == "task" else [f"{visible(source_name(source))}: read as {FORMATS[format]}"]


def _variant_notes(findings: list[Finding], consequence: str) -> list[str]:
    by_check = defaultdict(list)
    for finding in findings:
        if finding.check not in (rows.MISSING, rows.UNKNOWN):
            by_check[finding.check].append(finding)
    return [
        visible(":".join(map(str, filter(None, (first.filename, first.line)))) + f": {first.message}")
        + (f" (and {len(others):,} more)" if others else "")
        + (consequence if first.severity is Severity.ERROR else "")
        for first, *others in by_check.values()
    ]


def _broken_alternatives(reference: Submission, filename: str) -> list[Finding]:
    findings = []
    for row in reference.rows:
        try:
            parse_alternatives(row.text)
        except ChuanError as error:
            findings.append(Finding(file.BROKEN_QUOTES, Severity.ERROR, str(error), filename, row.line, 1))
    return findings
