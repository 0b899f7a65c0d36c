"""What runs on the platform. Participants read all that it prints or writes, so none of it may quote the reference."""

import html
import json
import shutil
import sys
import traceback
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from normalizer.api.judging import Judge
from normalizer.api.rejections import ReferenceRejectedError, SubmissionRejectedError
from normalizer.messages import tr
from normalizer.reports.lint_terminal import render_full
from normalizer.reports.score_html import figures_html

# Named one by one, so that no figure reaches participants merely because a report has gained it.
_TOTALS = {
    "utterances",
    "reference_length",
    "correct",
    "substitutions",
    "deletions",
    "insertions",
    "errors",
    "signature",
}


def evaluate(scorer_file: Path, input_folder: Path, output_folder: Path) -> int:
    """Score `res` against `ref`, and return the exit status. A failure leaves no scores."""
    try:
        return _evaluate(Judge.on_platform(scorer_file, input_folder / "ref"), input_folder / "res", output_folder)
    except ReferenceRejectedError:
        message = tr(
            "error: the organizers' reference cannot be read, so the upload was not checked. Please tell them: "
            "`chuan lint` on the reference shows them the cause."
        )
        print(message, file=sys.stderr)
    except Exception as error:
        # Any message may quote the reference. The class and the lines of code cannot.
        message = tr(
            "error: scoring stopped on {error}. Please send this to the organizers:", error=type(error).__name__
        )
        print(message, file=sys.stderr)
        traceback.print_tb(error.__traceback__)
    return 2


def _evaluate(judge: Judge, upload_folder: Path, output_folder: Path) -> int:
    with _participants_files(upload_folder.resolve()) as upload:
        try:
            rows = judge.accept(upload)
        except SubmissionRejectedError as error:
            print(*_explain(judge, upload, error), sep="\n", file=sys.stderr)
            return 1
    if judge.truth.rows:
        result = judge.score(rows)
        figures = result.figures()
        scores = {column.key: figures[column.key] for column in judge.scorer.columns}
        _write(output_folder, scores, figures_html(result))
        print(*(f"{key}: {value}" for key, value in figures.items() if key in _TOTALS or key in scores), sep="\n")
    else:
        message = tr("The upload is accepted. This phase is private: the organizers score it when it has ended.")
        # A platform fails an upload without scores, and skips a key that is no column of its leaderboard.
        _write(output_folder, {"accepted": 1}, f'<!doctype html><meta charset="utf-8"><p>{html.escape(message)}</p>\n')
        print(message)
    print(f"missing: {judge.missing(rows)}")
    return 0


def _write(folder: Path, scores: dict[str, float], page: str) -> None:
    files = {
        "detailed_results.html": page,
        "scores.txt": "".join(f"{key}: {value}\n" for key, value in scores.items()),
        "scores.json": json.dumps(scores),
    }
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")


@contextmanager
def _participants_files(folder: Path) -> Iterator[str]:
    """A copy without `metadata`, which a platform puts beside the upload and which would count as an extra file."""

    def platform_files(parent: str, _: list[str]) -> list[str]:
        return ["metadata"] if Path(parent) == folder else []

    with TemporaryDirectory() as scratch, chdir(scratch):
        yield shutil.copytree(folder, "upload", symlinks=True, ignore=platform_files)


def _explain(judge: Judge, upload: str, error: SubmissionRejectedError) -> Iterator[str]:
    report, names_withheld = judge.explain(upload, error.findings)
    if names_withheld:
        yield tr("{file}: error: the names differ from the test set's\n", file=upload)
    yield from render_full(report)
    yield tr("The upload is rejected, and has no score.")
    yield tr("Before you upload, `chuan lint FILE --ids AUDIO_FOLDER` checks a file and `chuan pack` mends it.")
