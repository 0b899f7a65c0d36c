"""`chuan score`"""

import shutil
import sys
from pathlib import Path
from typing import Annotated

import typer

from normalizer.cli import score_options as shared
from normalizer.cli.options import DialectOption, EncodingOption, FormatOption, TaskOption
from normalizer.cli.output import print_json, print_lines, print_notes, wants_colour
from normalizer.errors import UsageError
from normalizer.messages import option, tr


def score(
    context: typer.Context,
    reference: shared.ReferenceArgument,
    submission: Annotated[
        Path | None,
        typer.Argument(
            metavar="[SUBMISSION]", help="The recognizer's file or folder, unless the first file holds both sides."
        ),
    ] = None,
    mode: shared.ModeOption = None,
    as_json: shared.JsonOption = False,
    html: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a report that shows the reference.")] = None,
    per_utterance: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a TSV row per utterance.")] = None,
    alignments: Annotated[bool, typer.Option("--alignments", help="Show each utterance with errors.")] = False,
    worst: Annotated[int, typer.Option(metavar="N", min=0, help="Show the N utterances with most errors.")] = 0,
    groups: shared.GroupsOption = None,
    resample_by: shared.ResampleByOption = None,
    keywords: Annotated[Path | None, typer.Option(metavar="FILE", help="Terms to count, one on each line.")] = None,
    alternatives: shared.AlternativesOption = False,
    task: TaskOption = None,
    dialect: DialectOption = None,
    format: FormatOption = None,
    submission_format: shared.SubmissionFormatOption = None,
    reference_field: shared.ReferenceFieldOption = None,
    hypothesis_field: shared.HypothesisFieldOption = None,
    encoding: EncodingOption = None,
    resamples: shared.ResamplesOption = 1000,
    seed: shared.SeedOption = 0,
) -> None:
    """Validate a submission and score it against a reference.

    \b
    Examples:
      chuan score reference.tsv whisper_output
      chuan score manifest_with_predictions.json
      chuan score reference.tsv results.zip --mode any-reading --html report.html
    """
    from normalizer.api import outputs, scoring
    from normalizer.reports.score_text import format_alignments, format_rows, format_score

    if as_json and (alignments or worst):
        message = tr(
            "{json} prints JSON alone; for single utterances add {rows} or {html}",
            json=option("json"),
            rows=option("per-utterance", "FILE"),
            html=option("html", "FILE"),
        )
        raise UsageError(message)
    options = shared.options_of(context)
    shared.check_outputs([html, per_utterance], [reference, submission or reference], options)
    result = scoring.score(reference, submission, mode, **options)
    print_notes(result.notes)
    if html:
        from normalizer.reports.score_html import score_html

        outputs.save_text(html, score_html(result))
    if per_utterance:
        outputs.save_text(per_utterance, format_rows(result))
    if alignments or worst:
        width = shutil.get_terminal_size((120, 24)).columns
        print_lines(format_alignments(result, worst, width, color=wants_colour(sys.stdout)), sys.stdout)
    if as_json:
        print_json(result.to_json())
    else:
        print(format_score(result))
