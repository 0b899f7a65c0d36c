"""`chuan score`"""

import heapq
import shutil
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from normalizer.cli import score_options as shared
from normalizer.cli.options import DialectOption, EncodingOption, TaskOption
from normalizer.cli.output import print_json, print_notes, wants_colour
from normalizer.errors import UsageError

if TYPE_CHECKING:
    from normalizer.scoring.result import Score


def score(
    reference: shared.ReferenceArgument,
    submission: Annotated[Path, typer.Argument(metavar="SUBMISSION", help="The recognizer's transcripts.")],
    mode: shared.ModeOption = None,
    as_json: shared.JsonOption = False,
    html: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a report that shows the reference.")] = None,
    per_utterance: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a TSV row per utterance.")] = None,
    alignments: Annotated[bool, typer.Option("--alignments", help="Show each utterance with errors.")] = False,
    worst: Annotated[int, typer.Option(metavar="N", min=0, help="Show the N utterances with most errors.")] = 0,
    groups: Annotated[Path | None, typer.Option(metavar="FILE", help="Lines of a name and its group.")] = None,
    alternatives: shared.AlternativesOption = False,
    task: TaskOption = None,
    dialect: DialectOption = None,
    format: shared.FormatOption = None,
    submission_format: shared.SubmissionFormatOption = None,
    encoding: EncodingOption = None,
    resamples: shared.ResamplesOption = 1000,
    seed: shared.SeedOption = 0,
) -> None:
    """Validate a submission and score it against a reference.

    \b
    Example:
      chuan score reference.tsv results.zip --mode any-reading --html report.html
    """
    from normalizer.api import scoring
    from normalizer.files.writing import refuse_overwrite, write_atomic
    from normalizer.reports.score_text import format_rows, format_score

    if as_json and (alignments or worst):
        raise UsageError("--json prints JSON alone; for single utterances add --per-utterance FILE or --html FILE")
    if html and per_utterance and html.resolve() == per_utterance.resolve():
        raise UsageError("--html and --per-utterance name one file")
    inputs = [path for path in (reference, submission, groups) if path]
    for output in filter(None, (html, per_utterance)):
        refuse_overwrite(output, [*inputs, *(folder / output.name for folder in inputs if folder.is_dir())])
    options = shared.task_and_rules(task, dialect)
    options |= {"alternatives": alternatives, "groups": groups, "resamples": resamples, "seed": seed}
    options |= {"format": format, "submission_format": submission_format, "encoding": encoding}
    result = scoring.score(reference, submission, mode, **options)
    print_notes(result.notes)
    if html:
        from normalizer.reports.score_html import score_html

        write_atomic(html, score_html(result).encode(errors="replace"))
    if per_utterance:
        write_atomic(per_utterance, format_rows(result).encode())
    if alignments or worst:
        _print_alignments(result, worst)
    if as_json:
        print_json(result.to_json())
    else:
        print(format_score(result))


def _print_alignments(result: "Score", worst: int) -> None:
    from normalizer.reports.score_text import format_alignment

    errors = {index: counts[0] for index, counts in enumerate(result.utterance_counts) if counts[0]}
    width = shutil.get_terminal_size((120, 24)).columns
    color = wants_colour(sys.stdout)
    for index in heapq.nlargest(worst, errors, key=errors.__getitem__) if worst else errors:
        print(format_alignment(result.row(index), width, color=color))
