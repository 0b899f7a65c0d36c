"""`chuan rank`"""

import sys
from pathlib import Path
from typing import Annotated

import typer

from normalizer.api.settings import load_settings
from normalizer.cli import score_options as shared
from normalizer.cli.options import DialectOption, EncodingOption, TaskOption
from normalizer.cli.output import print_json, print_lines, print_notes


def rank(
    reference: shared.ReferenceArgument,
    submissions: Annotated[
        Path,
        typer.Argument(metavar="FOLDER", help="A download from Codabench, zipped or not, or a folder for each team."),
    ],
    phase: Annotated[str | None, typer.Option(metavar="NAME", help="The phase to rank. [default: the last]")] = None,
    part: Annotated[
        str | None, typer.Option(metavar="public|private", help="Of a phase that has both. [default: private]")
    ] = None,
    split: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="For such a phase: its bundle, or lines of a name and public or private."),
    ] = None,
    start: Annotated[str | None, typer.Option(metavar="DATE", help="An earlier submission is void.")] = None,
    end: Annotated[str | None, typer.Option(metavar="DATE", help="A later submission is void.")] = None,
    exclude: Annotated[
        list[str] | None, typer.Option(metavar="TEAM", help="Leave out a team, such as your own. May be repeated.")
    ] = None,
    mode: shared.ModeOption = None,
    as_json: shared.JsonOption = False,
    alternatives: shared.AlternativesOption = False,
    task: TaskOption = None,
    dialect: DialectOption = None,
    encoding: EncodingOption = None,
    resamples: shared.ResamplesOption = 1000,
    seed: shared.SeedOption = 0,
) -> None:
    """Give a competition's standings, by the task's rules.

    A team's submissions are put in order only by their names: Codabench's own, or 1.zip, 2.zip and so on, or a leading
    time as in 2030-04-02T0930_results.zip.

    \b
    Examples:
      chuan rank private.tsv bulk_submissions.zip --start 2030-04-01 --end 2030-04-07
      chuan rank gt.csv teams/ --task crowd2021 --split competition.zip
    """
    from normalizer.api import ranking
    from normalizer.reports.competition import render_standings

    settings = load_settings(task=task, dialect=dialect)
    standings = ranking.rank(
        reference,
        submissions,
        phase=phase,
        part=part,
        split=split,
        start=start,
        end=end,
        exclude=exclude or (),
        task=settings.task,
        mode=mode,
        settings=settings,
        alternatives=alternatives,
        encoding=encoding,
        resamples=resamples,
        seed=seed,
    )
    print_notes(standings.notes)
    if as_json:
        print_json(standings.to_json())
    else:
        print_lines(render_standings(standings), sys.stdout)
