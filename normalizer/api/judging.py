"""Accept or reject an upload, and score it, in the same way on a platform and in the standings."""

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from normalizer.api.matching import Reference, SubmissionRejectedError
from normalizer.api.scoring import Options, make_method
from normalizer.competition.parts import PUBLIC
from normalizer.competition.references import NAMES_FILE, Truth
from normalizer.competition.scorer import Scorer
from normalizer.errors import ChuanError
from normalizer.files.sources import Source, source_name
from normalizer.findings import Finding, Tally
from normalizer.messages import tr, visible
from normalizer.scoring.result import Pairs, Score
from normalizer.submission.layout import is_name_like
from normalizer.submission.linter import LintReport
from normalizer.submission.reader import read_submission
from normalizer.submission.rows import Row
from normalizer.tasks import Task, load_profile
from normalizer.text.settings import TextSettings


def make_scorer(task: Task | None, mode: str | None, settings: TextSettings | None, alternatives: bool) -> Scorer:
    profile = load_profile(task)
    # The command's settings hold more than those of the text.
    text = settings.model_dump(include=set(TextSettings.model_fields)) if settings else {}
    mode = make_method(profile, mode, {}).aligner.mode
    return Scorer.model_validate({"profile": profile, "mode": mode, "settings": text, "alternatives": alternatives})


def read_truth(source: Source, scorer: Scorer, encoding: str | None = None) -> Truth:
    reference = Reference(
        source, scorer.profile, format="task", encoding=encoding, groups=None, alternatives=scorer.alternatives
    )
    truth = Truth.of(list(reference._rows.values()))
    if not any(row.text.strip() for row in truth.rows):
        raise ChuanError(tr("{file}: every transcript is empty", file=visible(source_name(source))))
    return truth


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
        read = read_submission(upload, self.scorer.profile, expected=self.truth.names)
        if read.rejections:
            raise SubmissionRejectedError(read.rejections)
        return {row.name: row for row in read.rows}

    def explain(self, upload: Source, findings: list[Finding]) -> tuple[LintReport, bool]:
        """A rejection as its owner may see it, and whether findings on names are withheld."""
        shown = (
            read_submission(upload, self.scorer.profile).rejections if doubtful_names(self.truth.names) else findings
        )
        counts = Counter(Tally(finding.check, finding.severity, None) for finding in shown)
        return LintReport(source_name(upload), shown, counts), len(shown) < len(findings)

    def missing(self, given: dict[str, Row]) -> int:
        """Of the whole test set, since a count in one part would tell which part an utterance is in."""
        return sum(name not in given for name in self.truth.names)

    def score(self, given: dict[str, Row], name: str = "") -> Score:
        profile, rows = self.scorer.profile, self.truth.rows
        answers = [given.get(row.name) for row in rows]
        texts = [answer.text if answer else "" for answer in answers]
        if self.scorer.normalizes_first:
            texts = self._method.aligner.normalizer(texts)
        else:
            texts = ["" if text in profile.rows.missing_words else text for text in texts]
        labels = [(row.label or "", answer and answer.label) for row, answer in zip(rows, answers, strict=True)]
        pairs = Pairs(
            [row.text for row in rows],
            texts,
            [row.name for row in rows],
            labels if profile.table.labels else (),
            missing=answers.count(None),
        )
        return Score(pairs, self._method, name=name)
