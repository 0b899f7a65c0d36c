"""A reference and a submission, validated and matched utterance by utterance."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from normalizer.api.notes import file_notes, pair_notes
from normalizer.api.rejections import (
    ReferenceRejectedError,
    SubmissionRejectedError,
    fault,
    find_ruin,
    mismatch,
    reject_if,
)
from normalizer.checking import completeness
from normalizer.checking.official import as_split_officially
from normalizer.checking.syntax import has_alternatives, optional_as_alternatives, without_optional
from normalizer.checking.transcripts import Transcripts, read_transcripts
from normalizer.errors import ChuanError, UsageError
from normalizer.files.formats.table import BROKEN_QUOTES
from normalizer.files.reading import open_file
from normalizer.files.recordings import spoken_in
from normalizer.files.records import Request, Row, Want
from normalizer.files.schema import COLUMN_COUNT
from normalizer.files.sources import Source
from normalizer.findings import Finding
from normalizer.messages import plural, quote, tr
from normalizer.scoring.alternatives import parse_alternatives
from normalizer.scoring.pairs import Pairs
from normalizer.tasks import Profile

_OPTIONS = {"reference": "reference-field", "hypothesis": "hypothesis-field", "format": "format"}
_LEADING_NUMBER = re.compile(r"^\d+(?=:? )")
_OF_NAMES = {*completeness.INCOMPLETE, completeness.UNKNOWN}


def both_sides(
    profile: Profile, format: str | None, encoding: str | None, fields: Mapping[str, str | None] | None = None
) -> Request:
    """`fields` names the `reference` and `hypothesis` columns or keys."""
    return Request(profile, Want.BOTH, format, encoding, fields or {}, _OPTIONS)


def has_both_sides(source: Source, request: Request) -> bool:
    try:
        with open_file(source, request):
            return True
    except ChuanError:
        return False


class Reference:
    def __init__(
        self, source: Source, request: Request, *, is_raw: bool, alternatives: bool, both: bool = False
    ) -> None:
        """`request` is from `both_sides`. With `both`, this file and those that it is matched with hold both."""
        self._request, self._is_raw, self._both = request, is_raw, both
        self.read = read = read_transcripts(source, self._side(Want.REFERENCE))
        reject_if(read.rejections, read, ReferenceRejectedError)
        sclite = read.format.sclite
        self.rows = (
            [row._replace(text=optional_as_alternatives(row.text)) for row in read.rows] if sclite else read.rows
        )
        texts = [row.text for row in self.rows]
        self.has_alternatives = alternatives or any(has_alternatives(text, sclite=sclite) for text in texts)
        faults = [*self._broken_alternatives(), *find_ruin(read, texts, is_raw=is_raw, is_reference=True)]
        reject_if(faults, read, ReferenceRejectedError)

    def own_side(self) -> tuple[Pairs, list[str]]:
        """The hypotheses that stand beside the references."""
        read = self.read
        reject_if(
            find_ruin(read, read.hypotheses, is_raw=self._is_raw, is_reference=False), read, SubmissionRejectedError
        )
        return pair_up(self.rows, _hypotheses(read), self._request.profile), list(file_notes(read))

    def match(self, source: Source, format: str | None) -> tuple[Pairs, list[str]]:
        """The utterances in the reference's order, and notes on both files."""
        read = self._read_submission(source, format)
        answers = _hypotheses(read) if self._both else read.rows
        if self._both:
            self._refuse_other_references(read)
        ruin = find_ruin(read, [row.text for row in answers], is_raw=self._is_raw, is_reference=False)
        reject_if(ruin, read, SubmissionRejectedError)
        if self._is_one_recording(read):
            name = self.rows[0].name
            heard = " ".join(self._heard(read, row, name) for row in answers)
            pairs = Pairs([" ".join(row.text for row in self.rows)], [heard], [name])
        else:
            rows = self.rows.copy()
            self._refuse_unless_matchable(read, rows, answers)
            if read.format.timed or read.format.sclite:
                answers = [row._replace(text=self._heard(read, row, row.name)) for row in answers]
            given = {row.name: row for row in answers}
            pairs = pair_up(rows, [given.pop(row.name, None) for row in rows], self._request.profile)
            pairs = replace(pairs, unknown=len(given))
        return pairs, [*file_notes(self.read), *file_notes(read), *pair_notes(pairs, self.read, read)]

    def _side(self, want: Want) -> Request:
        role = want.name.lower()
        return (
            self._request
            if self._both
            else replace(self._request, want=want, fields={role: self._request.fields.get(role)})
        )

    def _read_submission(self, source: Source, format: str | None) -> Transcripts:
        reference = self.read
        has_names = reference.format.named and not reference.file.is_one_recording
        names = dict.fromkeys(row.name for row in self.rows) if has_names else None
        request = replace(
            self._side(Want.HYPOTHESIS),
            format=format,
            options=_OPTIONS | {"format": "submission-format"},
            known=names or (),
            is_own_reference=source == reference.reading.source,
            # A faulty table must be rejected for its faults, and never pass as plain lines.
            fallback="task" if reference.reading.is_strict else None,
        )
        read = read_transcripts(source, request, expected=names, is_submission=True)
        if read.rejections and all(finding.check in _OF_NAMES for finding in read.rejections):
            raise mismatch(read.rejections, reference, read)
        reject_if(read.rejections, read, SubmissionRejectedError)
        return read

    def _is_one_recording(self, submission: Transcripts) -> bool:
        """One recording matches one transcript, or all the lines of a plain file, whatever they are called."""
        sides = self.read, submission
        return (
            all(len(side.rows) <= 1 or not side.format.named for side in sides)
            and any(side.format.timed for side in sides)
            and any(side.file.is_one_recording or not side.format.named for side in sides)
        )

    def _refuse_unless_matchable(self, read: Transcripts, rows: list[Row], answers: list[Row]) -> None:
        """Names have been checked, where both files have them."""
        reference = self.read
        if not read.format.named and not reference.format.named:
            # Blank lines at the end of the longer file are no utterances.
            longer, count = (answers, len(rows)) if len(answers) > len(rows) else (rows, len(answers))
            while len(longer) > count and not longer[-1].text.strip():
                longer.pop()
            _refuse_numbered_lines(read, rows, answers)
        if read.format.named != reference.format.named:
            named, plain = (read, reference) if read.format.named else (reference, read)
            message = tr(
                "{named} has names and {plain} has none, so their rows cannot be matched",
                named=named.name,
                plain=plain.name,
            )
        elif reference.file.is_one_recording:
            message = tr("{file} is one recording, and the other file has several", file=reference.name)
        elif not read.format.named and len(answers) != len(rows):
            message = tr(
                "the file has {lines} and the reference {count:,}; lines are matched by position, empty ones too",
                lines=plural(len(answers), "line"),
                count=len(rows),
            )
        else:
            return
        raise mismatch([fault(COLUMN_COUNT, message, read)], reference, read)

    def _heard(self, read: Transcripts, row: Row, name: str) -> str:
        """`name` is the reference's for this row."""
        segments = read.segments.get(row.name)
        text = spoken_in(segments, self.read.segments.get(name, ())) if segments else row.text
        return without_optional(text) if read.format.sclite else text

    def _broken_alternatives(self) -> Iterator[Finding]:
        for row in self.rows if self.has_alternatives or self.read.format.sclite else ():
            try:
                parse_alternatives(row.text)
            except ChuanError as error:
                yield fault(BROKEN_QUOTES, str(error), self.read, row.line)

    def _refuse_other_references(self, read: Transcripts) -> None:
        texts = {row.name: row.text for row in self.rows}
        for row in read.rows:
            if texts.get(row.name, row.text).split() != row.text.split():
                names = {"first": self.read.name, "file": read.name, "name": quote(row.name)}
                raise UsageError(
                    tr("{first} and {file} have different references for {name}, so they cannot be compared", **names)
                )


def pair_up(rows: Sequence[Row], answers: Sequence[Row | None], profile: Profile) -> Pairs:
    """The texts as the task's own scorer would take them, with the labels unless a side has none."""
    no_answer = frozenset(profile.rows.missing_words)
    references = [row.text for row in rows]
    hypotheses = ["" if row is None or row.text in no_answer else row.text for row in answers]
    if profile.rows.spaces_only:
        references, hypotheses = (list(map(as_split_officially, texts)) for texts in (references, hypotheses))
    labelled = all(answer.label for answer in answers if answer)
    labels = [
        (row.label, answer and answer.label)
        for row, answer in zip(rows, answers, strict=True)
        if labelled and row.label
    ]
    return Pairs(references, hypotheses, [row.name for row in rows], labels, missing=answers.count(None))


def _refuse_numbered_lines(read: Transcripts, rows: list[Row], answers: list[Row]) -> None:
    """In one file alone, a few such numbers may be amounts."""
    numbers = [[_LEADING_NUMBER.findall(row.text) for row in side] for side in (rows, answers)]
    if not read.reading.request.format and len(rows) > 1 and all(numbers[0]) and numbers[0] == numbers[1]:
        cause = tr("each line starts with a name, or with a word of its transcript")
        raise replace(read.file.opening, request=replace(read.reading.request, options=_OPTIONS)).doubt(
            cause, "kaldi", "lines"
        )


def _hypotheses(read: Transcripts) -> list[Row]:
    """A label in a file with both sides is the true one."""
    return [Row(row.name, None, text) for row, text in zip(read.rows, read.hypotheses, strict=True)]
