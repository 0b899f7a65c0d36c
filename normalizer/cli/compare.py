"""`chuan compare`"""

from pathlib import Path
from typing import Annotated

import typer

from normalizer.cli import score_options as shared
from normalizer.cli.options import DialectOption, EncodingOption, FormatOption, TaskOption
from normalizer.cli.output import print_json, print_notes


def compare(
    context: typer.Context,
    reference: shared.ReferenceArgument,
    submissions: Annotated[
        list[Path],
        typer.Argument(metavar="A B [...]", help="Two or more submissions; or give only files that hold both sides."),
    ],
    mode: shared.ModeOption = None,
    as_json: shared.JsonOption = False,
    groups: shared.GroupsOption = None,
    resample_by: shared.ResampleByOption = None,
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
    """Rank submissions, and test which differences are significant.

    \b
    Example:
      chuan compare reference.tsv baseline.zip tuned.zip
    """
    from normalizer.api import scoring
    from normalizer.reports.comparison_text import format_comparison

    comparison = scoring.compare(reference, *submissions, mode=mode, **shared.options_of(context))
    print_notes(comparison.notes)
    if as_json:
        print_json(comparison.to_json())
    else:
        print(format_comparison(comparison))
