"""Why a file gets no score, and which of the two is likely at fault."""

import re
from collections.abc import Sequence

from normalizer.checking.legibility import RUINED, Cause, TextSample
from normalizer.checking.transcripts import Transcripts
from normalizer.errors import ChuanError
from normalizer.files.names import is_name_like
from normalizer.findings import FIRST_FEW, Check, Finding, Severity
from normalizer.messages import option, plural, tr

_WORD = re.compile(r"(?<![<\[\w])\w")
"""Outside a tag such as `<unk>`."""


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
        # After a long list, only the end is in view.
        again = self.advice if len(self.findings) > FIRST_FEW else []
        return "\n".join([self.verdict, *self.advice, *map(str, self.findings), *again])


class ReferenceRejectedError(RejectedError):
    """Its message and findings quote the reference, so they are not for participants."""

    side = "reference"


class SubmissionRejectedError(RejectedError):
    """Of the reference, its findings hold utterance names at most."""

    side = "submission"


def reject_if(faults: list[Finding], read: Transcripts, error: type[RejectedError]) -> None:
    if faults:
        task = read.file.fitting_task() if read.reading.file else None
        hint = [tr("it is a table of another task: give {option}", option=option("task", task))] if task else []
        raise error(faults, hint, task)


def mismatch(faults: list[Finding], reference: Transcripts, submission: Transcripts) -> SubmissionRejectedError:
    """Where the rows differ, either file may be the wrong one."""
    names = {"reference": reference.name, "submission": submission.name}
    counts = {"rows": plural(len(reference.rows), "row"), "count": len(submission.rows)}
    advice = [tr("{reference} has {rows} and {submission} has {count:,}", **names, **counts)]
    expected, given = reference.reading.names.keys(), submission.reading.names.keys()
    if reference.format.named and expected < given and any(map(is_name_like, given - expected)):
        advice.append(
            tr(
                "all its names are in {submission}, so {reference} is probably cut short, or the two are swapped",
                **names,
            )
        )
    return SubmissionRejectedError(faults, advice)


def fault(check: Check, message: str, read: Transcripts, line: int | None = None) -> Finding:
    return Finding(check, Severity.ERROR, message, read.reading.log.filename, line, line and 1)


def find_ruin(read: Transcripts, texts: Sequence[str], *, is_raw: bool, is_reference: bool) -> list[Finding]:
    """Text that only is not Vietnamese can be scored, and gets a note."""
    worded = texts if not is_reference or any(map(_WORD.search, texts)) else ()
    ruin = TextSample(worded).ruin(read.reading.request.profile.language)
    if ruin is None:
        return []
    if ruin.cause is Cause.FOREIGN and not is_raw:
        read.reading.notes.append(f"{read.name}: {ruin.message}")
    if ruin.cause is Cause.EMPTY and is_reference:
        return [fault(RUINED, tr("the reference has no words: every transcript is empty"), read)]
    # In one audio a recognizer may hear nothing, and raw counts need no language.
    is_harmless = {Cause.FOREIGN: True, Cause.EMPTY: len(texts) < 2, Cause.VIETNAMESE: is_raw}.get(ruin.cause)
    return [] if is_harmless else [fault(RUINED, ruin.message, read)]
