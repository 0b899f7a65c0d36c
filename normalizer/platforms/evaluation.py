"""What runs on the platform. Participants read all that it prints or writes, so none of it may quote the reference."""

import json
import shutil
import sys
import traceback
from collections import Counter
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from normalizer.api.matching import ReferenceRejectedError, SubmissionRejectedError
from normalizer.findings import Finding, Tally
from normalizer.platforms.references import doubtful_names
from normalizer.platforms.scorer import Scorer
from normalizer.reports.lint_terminal import render_full
from normalizer.reports.score_html import figures_html
from normalizer.submission.linter import LintReport
from normalizer.submission.reader import read_submission
from normalizer.tasks import Profile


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
    with _participants_files(input_folder / "res") as upload:
        try:
            result = scorer.score(reference, upload)
        except SubmissionRejectedError as error:
            print(*_explain(error.findings, reference, upload, scorer.profile), sep="\n", file=sys.stderr)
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


@contextmanager
def _participants_files(folder: Path) -> Iterator[str]:
    """A copy without `metadata`, which a platform puts beside the upload and which would count as an extra file."""

    def platform_files(parent: str, _: list[str]) -> list[str]:
        return ["metadata"] if Path(parent) == folder else []

    with TemporaryDirectory() as scratch, chdir(scratch):
        yield shutil.copytree(folder, "upload", symlinks=True, ignore=platform_files)


def _explain(findings: list[Finding], reference: Path, upload: str, profile: Profile) -> Iterator[str]:
    if doubtful_names(read_submission(reference, profile, reference=True).rows):
        # Those that are found without the reference cannot quote it.
        own = read_submission(upload, profile).rejections
        if len(own) < len(findings):
            yield f"{upload}: error: the names differ from the test set's\n"
        findings = own
    counts = Counter(Tally(finding.check, finding.severity, None) for finding in findings)
    yield from render_full(LintReport(upload, findings, counts))
    yield "The upload is rejected, and has no score."
    yield "Before you upload, `chuan lint FILE --ids AUDIO_FOLDER` checks a file and `chuan pack` mends it."
