"""What runs on the platform. Participants read all that it prints or writes, so none of it may quote the reference."""

import json
import shutil
import sys
import traceback
from collections import Counter
from contextlib import chdir
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from normalizer.api.matching import ReferenceRejectedError, SubmissionRejectedError
from normalizer.platforms.references import doubtful_names
from normalizer.platforms.scorer import Scorer
from normalizer.reports.lint_terminal import render_full
from normalizer.reports.score_html import figures_html
from normalizer.scoring.result import Score
from normalizer.submission.checks import rows
from normalizer.submission.findings import Finding, Tally, plural
from normalizer.submission.linter import LintReport
from normalizer.submission.reader import read_submission

_UPLOAD = "upload"
_QUOTING_EXPECTED_NAMES = (rows.MISSING, rows.ALTERED_NAME, rows.OTHER_TEST_SET)


def evaluate(scorer_file: Path, input_folder: Path, output_folder: Path) -> int:
    """Score `res` against `ref`, and return the exit status. A failure leaves no scores."""
    try:
        scorer = Scorer.model_validate_json(scorer_file.read_bytes())
        return _evaluate(scorer, input_folder.resolve(), output_folder)
    except ReferenceRejectedError:
        print(
            "error: the organizers' reference cannot be read, so the upload was not checked. Please tell them: "
            "`chuan lint` on the reference shows them the cause.",
            file=sys.stderr,
        )
    except Exception as error:
        # Any message may quote the reference. The class and the lines of code cannot.
        print(f"error: scoring stopped on {type(error).__name__}. Please send this to the organizers:", file=sys.stderr)
        traceback.print_tb(error.__traceback__)
    return 2


def _evaluate(scorer: Scorer, input_folder: Path, output_folder: Path) -> int:
    reference = input_folder / "ref"
    try:
        result = _score_upload(scorer, reference, input_folder / "res")
    except SubmissionRejectedError as error:
        findings = error.findings
        if doubtful_names(read_submission(reference, scorer.profile, reference=True).rows):
            findings = list(map(_without_expected_names, findings))
        print(_explain(findings), file=sys.stderr)
        return 1
    figures = result.figures()
    scores = {column.key: figures[column.key] for column in scorer.columns}
    files = {
        "detailed_results.html": figures_html(result),
        "scores.txt": "".join(f"{key}: {value}\n" for key, value in scores.items()),
        "scores.json": json.dumps(scores),
    }
    output_folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (output_folder / name).write_text(text, encoding="utf-8")
    for key, value in (figures | {"missing": result.missing}).items():
        print(f"{key}: {value}")
    return 0


def _score_upload(scorer: Scorer, reference: Path, upload: Path) -> Score:
    """Both platforms put a file `metadata` beside the participant's, which must not count as an extra file."""

    def platform_files(folder: str, _: list[str]) -> list[str]:
        return ["metadata"] if Path(folder) == upload else []

    with TemporaryDirectory() as scratch, chdir(scratch):
        shutil.copytree(upload, _UPLOAD, symlinks=True, ignore=platform_files)
        return scorer.score(reference, _UPLOAD)


def _without_expected_names(finding: Finding) -> Finding:
    if finding.check not in _QUOTING_EXPECTED_NAMES:
        return finding
    return replace(finding, message=f"the names differ from the test set's ({finding.name})")


def _explain(findings: list[Finding]) -> str:
    counts = Counter(Tally(finding.check, finding.severity, None) for finding in findings)
    return "\n".join(
        [
            *render_full(LintReport(_UPLOAD, findings, counts)),
            f"The upload is rejected, and has no score: {plural(len(findings), 'error')}.",
            "Before you upload, `chuan lint FILE --ids AUDIO_FOLDER` checks a file and `chuan pack` mends it.",
        ]
    )
