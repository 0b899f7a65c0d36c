"""A reference and a submission, validated and matched utterance by utterance."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from normalizer.checking import completeness
from normalizer.checking.legibility import RUINED, Cause, TextSample
from normalizer.checking.official import as_split_officially
from normalizer.checking.syntax import has_alternatives, optional_as_alternatives, without_optional
from normalizer.checking.transcripts import Transcripts, read_groups, read_transcripts
from normalizer.errors import ChuanError, UsageError
from normalizer.files.formats.table import BROKEN_QUOTES
from normalizer.files.reading import open_file
from normalizer.files.recordings import spoken_in
from normalizer.files.records import Request, Row, Want
from normalizer.files.schema import COLUMN_COUNT
from normalizer.files.sources import Source, source_name
from normalizer.findings import Check, Finding, Severity
from normalizer.messages import option, plural, quote, quote_some, tr, visible
from normalizer.scoring.alternatives import parse_alternatives
from normalizer.scoring.pairs import Pairs
from normalizer.tasks import Profile
from normalizer.text.runaways import is_overlong, is_runaway

_OF_NAMES = {*completeness.INCOMPLETE, completeness.UNKNOWN}
_WRITTEN = re.compile(r"[\d.,?!]")


class RejectedError(ChuanError):
    """A file cannot be scored. `findings` holds every reason, and `advice` what they suggest of the two files."""

    side = "file"

    def __init__(
        self, findings: Sequence[Finding], advice: Sequence[str] = (), fitting_task: str | None = None
    ) -> None:
        super().__init__(findings, advice, fitting_task)
        self.findings, self.advice, self.fitting_task = list(findings), list(advice), fitting_task

    @property
    def verdict(self) -> str:
        problems = plural(len(self.findings), "problem")
        if self.side == "reference":
            return tr("the reference is rejected, and there is no score: {problems}", problems=problems)
        if self.advice and not self.fitting_task:
            return tr("the two files do not match, and there is no score: {problems}", problems=problems)
        return tr("the submission is rejected, and there is no score: {problems}", problems=problems)

    def __str__(self) -> str:
        return "\n".join(
            [self.verdict, *self.advice, *map(str, self.findings), *(self.advice if len(self.findings) > 20 else ())]
        )


class ReferenceRejectedError(RejectedError):
    """Its message and findings quote the reference, so they are not for participants."""

    side = "reference"


class SubmissionRejectedError(RejectedError):
    """Of the reference, its findings hold utterance names at most."""

    side = "submission"


class Matcher:
    """Reads the files of one comparison. `fields` names the `reference` and `hypothesis` columns or keys."""

    def __init__(
        self, profile: Profile, fields: Mapping[str, str | None], encoding: str | None, *, is_raw: bool
    ) -> None:
        options = {"reference": "reference-field", "hypothesis": "hypothesis-field", "format": "format"}
        self._request = Request(profile, Want.REFERENCE, None, encoding, fields, options)
        self._profile, self._is_raw = profile, is_raw

    def has_both_sides(self, source: Source, format: str | None) -> bool:
        try:
            with open_file(source, replace(self._request, want=Want.BOTH, format=format)):
                return True
        except ChuanError:
            return False

    def read_reference(self, source: Source, format: str | None, *, alternatives: bool, both: bool = False) -> None:
        fields = self._request.fields if both else {"reference": self._request.fields.get("reference")}
        request = replace(self._request, want=Want.BOTH if both else Want.REFERENCE, format=format, fields=fields)
        self.reference = read = read_transcripts(source, request)
        self._name = visible(source_name(source))
        self._refuse(ReferenceRejectedError, read, read.rejections)
        sclite = read.format.sclite
        self._texts = [optional_as_alternatives(row.text) if sclite else row.text for row in read.rows]
        self.has_alternatives = alternatives or any(has_alternatives(text, sclite=sclite) for text in self._texts)
        self._notes = _format_note(read) + _variant_notes(read, is_submission=False)
        self._refuse(
            ReferenceRejectedError, read, self._broken_alternatives() + self._ruin(read, self._texts, self._notes)
        )

    def refuse_other_task(self) -> None:
        if self.reference.reading.file and (task := self.reference.reading.file.fitting_task()):
            raise UsageError(
                tr("{file} is a table of another task; give {option}", file=self._name, option=option("task", task))
            )

    def read_groups(self, source: Source) -> list[str]:
        return read_groups(source, [row.name for row in self.reference.rows], self._request.encoding)

    def own_side(self) -> tuple[Pairs, list[str]]:
        """Of a reference that was read with both its sides."""
        read, notes = self.reference, self._notes.copy()
        self._refuse(SubmissionRejectedError, read, self._ruin(read, read.hypotheses, notes))
        return self._pairs(
            [Row(row.name, None, text) for row, text in zip(read.rows, read.hypotheses, strict=True)]
        ), notes

    def match(self, source: Source, format: str | None, *, both: bool = False) -> tuple[Pairs, list[str]]:
        """The utterances in the reference's order, and notes on both files."""
        reference, expected = self.reference, dict.fromkeys(row.name for row in self.reference.rows)
        request = replace(
            self._request,
            want=Want.BOTH if both else Want.HYPOTHESIS,
            format=format,
            fields=self._request.fields if both else {"hypothesis": self._request.fields.get("hypothesis")},
            options={**self._request.options, "format": "submission-format"},
            known=expected if reference.format.named else (),
            # A faulty table must be rejected for its faults, and never pass as plain lines.
            fallback="task" if reference.reading.is_strict else None if reference.format.named else "lines",
        )
        is_comparable = reference.format.named and not (
            reference.format.timed and len(expected) == 1 and not reference.format.sclite
        )
        read = read_transcripts(source, request, expected=expected if is_comparable else None, is_submission=True)
        self._refuse(
            SubmissionRejectedError,
            read,
            read.rejections,
            self._counts(read) if read.rejections and all(each.check in _OF_NAMES for each in read.rejections) else [],
        )
        if both:
            self._refuse_other_reference(read)
            read.rows = [
                row._replace(label=None, text=text) for row, text in zip(read.rows, read.hypotheses, strict=True)
            ]
        notes = [*self._notes, *_format_note(read), *read.reading.notes, *_variant_notes(read, is_submission=True)]
        pairs = self._join(read) or self._pairs(
            self._answers(read, notes),
            unknown=sum(row.name not in expected for row in read.rows) if read.format.named else 0,
        )
        self._refuse(SubmissionRejectedError, read, self._ruin(read, [row.text for row in read.rows], notes))
        return pairs, notes + self._match_notes(pairs, read)

    def _join(self, read: Transcripts) -> Pairs | None:
        """One recording matches one transcript, or the lines of a plain file, whatever they are called."""
        sides = self.reference, read
        is_one = [len(side.rows) <= 1 or not side.format.named for side in sides]
        is_nameless = any(
            not side.format.named
            or (side.format.timed and not side.format.sclite and side.reading.file and side.reading.file.container)
            for side in sides
        )
        if not (all(is_one) and is_nameless and any(side.format.timed for side in sides)):
            return None
        name = self.reference.rows[0].name
        heard = " ".join(self._heard(read, row, name) for row in read.rows)
        return Pairs([" ".join(self._texts)], [heard], [name])

    def _answers(self, read: Transcripts, notes: list[str]) -> list[Row | None]:
        reference, rows = self.reference, read.rows
        if read.format.named != reference.format.named:
            named, plain = (read, reference) if read.format.named else (reference, read)
            message = tr(
                "{named} has names and {plain} has none, so their rows cannot be matched",
                named=visible(named.reading.log.filename),
                plain=visible(plain.reading.log.filename),
            )
            self._refuse(SubmissionRejectedError, read, [_finding(COLUMN_COUNT, message, read)], self._counts(read))
        if not read.format.named:
            while len(rows) > len(reference.rows) and not rows[-1].text.strip():
                rows.pop()
            if len(rows) != len(reference.rows):
                message = tr(
                    "the file has {lines} and the reference {count:,}; lines are matched by position, empty ones too",
                    lines=plural(len(rows), "line"),
                    count=len(reference.rows),
                )
                self._refuse(SubmissionRejectedError, read, [_finding(COLUMN_COUNT, message, read)], self._counts(read))
        elif read.reading.expected is None:
            message = tr("{file} is one recording, and the other file has several", file=self._name)
            self._refuse(SubmissionRejectedError, read, [_finding(COLUMN_COUNT, message, read)], self._counts(read))
        if read.format.timed or read.format.sclite:
            rows = [row._replace(text=self._heard(read, row, row.name)) for row in rows]
        if not read.segments and any(
            each.text is None for segments in reference.segments.values() for each in segments
        ):
            notes.append(
                tr(
                    "{file} has no times, so its words in the stretches that the reference leaves out count as errors",
                    file=visible(read.reading.log.filename),
                )
            )
        given = {row.name: row for row in rows}
        return [given.get(row.name) for row in reference.rows]

    def _heard(self, read: Transcripts, row: Row, name: str) -> str:
        segments = read.segments.get(row.name)
        text = spoken_in(segments, self.reference.segments.get(name, ())) if segments else row.text
        return without_optional(text) if read.format.sclite else text

    def _pairs(self, answers: Sequence[Row | None], unknown: int = 0) -> Pairs:
        rows = (
            [row._replace(text=text) for row, text in zip(self.reference.rows, self._texts, strict=True)]
            if self.reference.format.sclite
            else self.reference.rows
        )
        return pair_up(
            rows, answers, self._profile, labelled=any(answer and answer.label for answer in answers), unknown=unknown
        )

    def _refuse(
        self, error: type[RejectedError], read: Transcripts, faults: list[Finding], advice: Sequence[str] = ()
    ) -> None:
        if not faults:
            return
        task = read.reading.file.fitting_task() if read.reading.file and not advice else None
        hint = [tr("it is a table of another task: give {option}", option=option("task", task))] if task else []
        raise error(faults, [*advice, *hint], task)

    def _counts(self, read: Transcripts) -> list[str]:
        """Where names differ, either file may be the wrong one."""
        values = {"reference": self._name, "submission": visible(read.reading.log.filename)}
        advice = [
            tr(
                "{reference} has {rows} and {submission} has {count:,}",
                rows=plural(len(self.reference.rows), "row"),
                count=len(read.rows),
                **values,
            )
        ]
        if (
            len(read.rows) > len(self.reference.rows)
            and {row.name for row in self.reference.rows} <= read.reading.names.keys()
        ):
            advice.append(
                tr(
                    "all its names are in {submission}, so {reference} is probably cut short, or the two are swapped",
                    **values,
                )
            )
        return advice

    def _ruin(self, read: Transcripts, texts: Sequence[str], notes: list[str]) -> list[Finding]:
        return find_ruin(read, texts, notes, is_raw=self._is_raw, is_reference=texts is self._texts)

    def _broken_alternatives(self) -> list[Finding]:
        findings = []
        for row, text in (
            zip(self.reference.rows, self._texts, strict=True)
            if self.has_alternatives or self.reference.format.sclite
            else ()
        ):
            try:
                parse_alternatives(text)
            except ChuanError as error:
                findings.append(_finding(BROKEN_QUOTES, str(error), self.reference, row.line))
        return findings

    def _refuse_other_reference(self, read: Transcripts) -> None:
        texts = {row.name: row.text.split() for row in self.reference.rows}
        if other := next((row for row in read.rows if texts.get(row.name, row.text.split()) != row.text.split()), None):
            values = {"first": self._name, "file": visible(read.reading.log.filename), "name": quote(other.name)}
            raise UsageError(
                tr("{first} and {file} have different references for {name}, so they cannot be compared", **values)
            )

    def _match_notes(self, pairs: Pairs, read: Transcripts) -> list[str]:
        notes, profile, name = [], self._profile, visible(read.reading.log.filename)
        if profile.rows.missing != "reject" or profile.rows.unknown != "reject" or pairs.missing:
            notes.append(
                tr(
                    "{file}: {missing:,} missing and {empty:,} empty answers count as wholly wrong; "
                    "{unknown} that the reference lacks ignored",
                    file=name,
                    missing=pairs.missing,
                    empty=pairs.empty,
                    unknown=plural(pairs.unknown, "row"),
                )
            )
        present = sorted({truth for truth, _ in pairs.labels})
        if 0 < len(present) < len(profile.table.labels):
            notes.append(
                tr(
                    "the reference has only {labels}, so the labels' accuracy averages over that alone",
                    labels=quote_some(present),
                )
            )
        if self.reference.format.labelled and not present:
            notes.append(tr("{file} has no labels, so there is an error rate and no score", file=name))
        if read.reading.source != self.reference.reading.source and _look_swapped(pairs):
            notes.append(
                tr(
                    "the files look swapped: {reference} reads like a recognizer's output, and {file} like a reference",
                    reference=self._name,
                    file=name,
                )
            )
        return notes


def pair_up(
    rows: Sequence[Row], answers: Sequence[Row | None], profile: Profile, *, labelled: bool, unknown: int = 0
) -> Pairs:
    """The texts as the task's own scorer would take them."""
    no_answer = frozenset(profile.rows.missing_words)
    references = [row.text for row in rows]
    hypotheses = ["" if row is None or row.text in no_answer else row.text for row in answers]
    if profile.rows.spaces_only:
        references, hypotheses = (list(map(as_split_officially, texts)) for texts in (references, hypotheses))
    labels = [
        (row.label, answer and answer.label)
        for row, answer in zip(rows, answers, strict=True)
        if labelled and row.label
    ]
    return Pairs(
        references, hypotheses, [row.name for row in rows], labels, missing=answers.count(None), unknown=unknown
    )


def find_ruin(
    read: Transcripts, texts: Sequence[str], notes: list[str], *, is_raw: bool, is_reference: bool
) -> list[Finding]:
    ruin, message = TextSample(texts).ruin(read.reading.request.profile.language) or (None, "")
    if ruin is Cause.EMPTY and is_reference:
        message = tr("the reference has no words: every transcript is empty")
    elif ruin is Cause.FOREIGN and not is_raw:
        notes.append(f"{visible(read.reading.log.filename)}: {message}")
    # Raw counts need no language, and in one audio a recognizer may hear nothing.
    harmless = {
        None,
        Cause.FOREIGN,
        *([Cause.VIETNAMESE] * is_raw),
        *([Cause.EMPTY] * (len(texts) < 2 and not is_reference)),
    }
    return [] if ruin in harmless else [_finding(RUINED, message, read)]


def _look_swapped(pairs: Pairs) -> bool:
    """A reference has no runaways, and is in spoken form if its submission is."""
    if any(map(_WRITTEN.search, pairs.hypotheses)):
        return False
    written = sum(bool(_WRITTEN.search(text)) for text in pairs.references)
    sides = zip(pairs.references, pairs.hypotheses, strict=True)
    overlong = (text for text, heard in sides if is_overlong(heard.count(" ") + 1, text.count(" ") + 1))
    return 100 * written > len(pairs.references) or any(map(is_runaway, overlong))


def _finding(check: Check, message: str, read: Transcripts, line: int | None = None) -> Finding:
    return Finding(check, Severity.ERROR, message, read.reading.log.filename, line, line and 1)


def _format_note(read: Transcripts) -> list[str]:
    name, title = visible(read.reading.log.filename), tr(read.format.title)
    if read.reading.file and read.reading.file.is_workbook:
        title = tr("an Excel workbook")
    return [] if read.reading.is_strict else [tr("{file}: read as {format}", file=name, format=title)]


def _variant_notes(read: Transcripts, *, is_submission: bool) -> list[str]:
    by_check = defaultdict(list)
    for finding in read.findings:
        if finding.check not in (completeness.MISSING, completeness.UNKNOWN):
            by_check[finding.check].append(finding)
    notes = []
    for first, *others in by_check.values():
        note = visible(":".join(map(str, filter(None, (first.filename, first.line)))) + f": {first.message}")
        note = tr("{message} (and {more})", message=note, more=plural(len(others), "more line")) if others else note
        if is_submission and first.severity is Severity.ERROR:
            note = tr("{note}; it is scored all the same, but a platform may reject it", note=note)
        notes.append(note)
    return notes
