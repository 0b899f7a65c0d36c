"""Accept or reject an upload, and score it, in the same way on a platform and in the standings."""

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from normalizer.api.matching import Reference, both_sides, pair_up
from normalizer.api.rejections import SubmissionRejectedError, find_ruin
from normalizer.api.scoring import Options, make_method
from normalizer.checking.transcripts import Transcripts, read_transcripts
from normalizer.checking.verdict import LintReport
from normalizer.competition.parts import PUBLIC
from normalizer.competition.references import NAMES_FILE, Truth
from normalizer.competition.scorer import Scorer
from normalizer.errors import UsageError
from normalizer.files.archive import OTHER_FORMAT
from normalizer.files.names import is_name_like
from normalizer.files.records import Request, Row, Want
from normalizer.files.sources import Source, source_name
from normalizer.findings import Finding, Kind, Severity
from normalizer.messages import option, tr, visible
from normalizer.scoring.result import Score
from normalizer.tasks import Task, load_profile
from normalizer.text.settings import TextSettings


def make_scorer(task: Task | None, mode: str | None, settings: TextSettings | None, alternatives: bool) -> Scorer:
    profile = load_profile(task)
    # The command's settings hold more than those of the text.
    text = settings.model_dump(include=set(TextSettings.model_fields)) if settings else {}
    mode = make_method(profile, mode, {}).aligner.mode
    return Scorer.model_validate({"profile": profile, "mode": mode, "settings": text, "alternatives": alternatives})


def read_truth(source: Source, scorer: Scorer, encoding: str | None = None) -> Truth:
    request = both_sides(scorer.profile, "task", encoding)
    reference = Reference(source, request, is_raw=scorer.mode == "raw", alternatives=scorer.alternatives)
    if reference.has_alternatives and not scorer.alternatives:
        message = tr(
            "{file} holds alternatives; give {option}", file=visible(source_name(source)), option=option("alternatives")
        )
        raise UsageError(message)
    return Truth.of(reference.rows)


def doubtful_names(names: Iterable[str]) -> list[str]:
    """A row with its cells out of order has a transcript for a name, and the linter quotes names that are missing."""
    return [name for name in names if not is_name_like(name)]


class Judge:
    """Whether an upload is accepted, and what it is told if not, depend on the test set's names alone."""

    def __init__(self, scorer: Scorer, truth: Truth, options: Options | None = None) -> None:
        self.scorer, self.truth = scorer, truth
        chosen: Options = {**(options or {}), "settings": scorer.settings, "alternatives": scorer.alternatives}
        variant = {"part": truth.part, "submission": "normalized" if scorer.normalizes_first else ""}
        self._method = replace(make_method(scorer.profile, scorer.mode, chosen), variant=tuple(variant.items()))

    @classmethod
    def on_platform(cls, scorer_file: Path, reference_data: Path) -> "Judge":
        scorer = Scorer.model_validate_json(scorer_file.read_bytes())
        if not (reference_data / NAMES_FILE).exists():
            return cls(scorer, read_truth(reference_data, scorer))
        table = reference_data / scorer.profile.archive.member
        rows = read_truth(table, scorer).rows if table.exists() else []
        return cls(scorer, Truth(json.loads((reference_data / NAMES_FILE).read_bytes()), rows, PUBLIC))

    def accept(self, upload: Source) -> dict[str, Row]:
        """Its rows by name. It must be the task's table: in a looser format it could drop its labels and be ranked."""
        read = self._read(upload, dict.fromkeys(self.truth.names))
        if faults := self._faults(read):
            raise SubmissionRejectedError(faults)
        return {row.name: row for row in read.rows}

    def explain(self, upload: Source, findings: list[Finding]) -> tuple[LintReport, bool]:
        """A rejection as its owner may see it, and whether findings on names are withheld."""
        shown = self._faults(self._read(upload, None)) if doubtful_names(self.truth.names) else findings
        counts = Counter(Kind(finding.check, finding.severity, None) for finding in shown)
        return LintReport(source_name(upload), shown, counts), len(shown) < len(findings)

    def missing(self, given: dict[str, Row]) -> int:
        """Of the whole test set, since a count in one part would tell which part an utterance is in."""
        return sum(name not in given for name in self.truth.names)

    def score(self, given: dict[str, Row], name: str = "") -> Score:
        answers = [given.get(row.name) for row in self.truth.rows]
        if self.scorer.normalizes_first:
            normalize = self._method.aligner.normalizer
            answers = [answer and answer._replace(text=normalize(answer.text)) for answer in answers]
        return Score(pair_up(self.truth.rows, answers, self.scorer.profile), self._method, name=name)

    def _read(self, upload: Source, expected: dict[str, None] | None) -> Transcripts:
        request = Request(self.scorer.profile, Want.HYPOTHESIS, "task")
        return read_transcripts(upload, request, expected=expected, is_submission=True)

    def _faults(self, read: Transcripts) -> list[Finding]:
        if read.reading.file and read.reading.file.is_workbook:
            message = tr("this is a workbook, which no platform takes; `chuan pack` converts it")
            return [Finding(OTHER_FORMAT, Severity.ERROR, message, read.reading.log.filename)]
        texts = [row.text for row in read.rows]
        return read.rejections or find_ruin(read, texts, is_raw=self.scorer.mode == "raw", is_reference=False)
