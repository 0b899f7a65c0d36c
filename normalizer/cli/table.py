"""`chuan table`"""

from pathlib import Path
from typing import Annotated, Any

import typer

from normalizer.cli import score_options as shared
from normalizer.cli.options import DialectOption, EncodingOption, FormatOption, TaskOption
from normalizer.cli.output import print_notes
from normalizer.errors import UsageError
from normalizer.messages import option, quote, tr


def table(
    context: typer.Context,
    arguments: Annotated[
        list[str],
        typer.Argument(
            metavar="[SET:] [SYSTEM=]FILE...",
            help="Files as `compare` takes them. `SET:` starts a data set, and `SYSTEM=` names a row.",
        ),
    ],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write here: .txt, .md, .tex, .csv or .json.")
    ] = None,
    output_format: Annotated[
        str | None,
        typer.Option(metavar="text|markdown|latex|csv|json", help="By default from the output's name, or else text."),
    ] = None,
    standalone: Annotated[bool, typer.Option("--standalone", help="Make a whole LaTeX document.")] = False,
    figure: Annotated[str, typer.Option(metavar="error-rate|score", help="What the cells show.")] = "error-rate",
    mode: shared.ModeOption = None,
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
    """Tabulate systems by data sets or groups, with intervals, for a paper.

    \b
    Examples:
      chuan table reference.tsv Baseline=a.tsv Tuned=b.tsv --groups regions.tsv -o table.tex
      chuan table News: news/ref.tsv news/a.tsv news/b.tsv Calls: calls/ref.tsv calls/a.tsv calls/b.tsv
    """
    from normalizer.api import outputs, tabulating
    from normalizer.reports.system_table import renderer

    if format in ("markdown", "latex"):
        right = option("output-format", format)
        raise UsageError(tr("{wrong} is for the inputs; give {right}", wrong=option("format"), right=right))
    data_sets, files = _read_arguments(arguments)
    options = shared.options_of(context)
    shared.check_outputs([output], files, options)
    render = renderer(output_format, output, standalone=standalone)
    chosen: Any = figure
    result = tabulating.table(data_sets=data_sets, figure=chosen, mode=mode, **options)
    print_notes(result.notes)
    if output:
        outputs.save_text(output, render(result))
    else:
        print(render(result), end="")


def _read_arguments(arguments: list[str]) -> tuple[dict[str, list[Any]], list[Path]]:
    """Each data set's arguments for `compare`, and every file. What exists as a file is never split."""
    data_sets: dict[str, list[Any]] = {}
    files = []
    data_set = ""
    for argument in arguments:
        system, _, path = argument.partition("=")
        is_file = Path(argument).exists()
        if argument.endswith(":") and not is_file:
            data_set = argument[:-1]
            if data_set in data_sets or "" in data_sets:
                raise UsageError(tr("{name}: give each data set one name, before its files", name=quote(argument)))
            data_sets[data_set] = []
        else:
            is_named = system and path and not is_file
            files.append(Path(path if is_named else argument))
            data_sets.setdefault(data_set, []).append({system: files[-1]} if is_named else files[-1])
    return data_sets, files
