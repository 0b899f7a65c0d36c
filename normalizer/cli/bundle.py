"""`chuan bundle`"""

import shlex
import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from normalizer.api.settings import load_settings
from normalizer.cli.options import DialectOption, EncodingOption, TaskOption
from normalizer.cli.output import print_lines, print_notes
from normalizer.cli.score_options import AlternativesOption, ModeOption
from normalizer.messages import tr, visible

if TYPE_CHECKING:
    from normalizer.api.bundling import Bundle


class Platform(StrEnum):
    CODABENCH = "codabench"
    CODALAB = "codalab"


def bundle(
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The zip to write.")],
    references: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="PHASE=REFERENCE...",
            help="Each phase's reference; just the file for a task with one phase. For CodaLab they are only checked.",
        ),
    ] = None,
    platform: Annotated[
        Platform, typer.Option(case_sensitive=False, help="A whole competition, or for CodaLab the scoring program.")
    ] = Platform.CODABENCH,
    start: Annotated[
        list[str] | None,
        typer.Option(metavar="DATE", help="Once for each phase, in order. [default: today, then every 30 days]"),
    ] = None,
    end: Annotated[str | None, typer.Option(metavar="DATE", help="The last phase's last day. [default: never]")] = None,
    split: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="For a task with a private part: lines of a name and public or private, or an earlier bundle.",
        ),
    ] = None,
    seed: Annotated[
        int | None,
        typer.Option(metavar="N", help="Draw the private part with this secret. [default: a digest of the reference]"),
    ] = None,
    mode: ModeOption = None,
    alternatives: AlternativesOption = False,
    task: TaskOption = None,
    dialect: DialectOption = None,
    encoding: EncodingOption = None,
) -> None:
    """Write a Codabench competition, or a CodaLab scoring program.

    \b
    Examples:
      chuan bundle public=public.tsv private=private.tsv -o competition.zip --start 2030-03-01 --start 2030-04-01
      chuan bundle gt.csv --task crowd2021 -o competition.zip --end 2030-04-07
      chuan bundle --platform codalab -o scoring_program.zip
    """
    from normalizer.api import bundling
    from normalizer.reports.competition import render_bundle

    settings = load_settings(task=task, dialect=dialect)
    written = bundling.bundle(
        bundling.parse_references(references or [], settings.task),
        output,
        platform=platform,
        start=start or (),
        end=end,
        split=split,
        seed=seed,
        task=settings.task,
        mode=mode,
        settings=settings,
        alternatives=alternatives,
        encoding=encoding,
    )
    print_notes(written.notes)
    print_lines(render_bundle(written), sys.stdout)
    if written.phases:
        command = _rank_command(written, {"task": task, "mode": mode, "dialect": dialect, "encoding": encoding})
        print(tr("For the final standings: {command}", command=visible(command)))


def _rank_command(written: "Bundle", options: dict[str, str | None]) -> str:
    final = written.phases[-1]
    start, end = (
        f"{moment:%Y-%m-%dT%H:%M:%S}" if moment else None for moment in (final.period.start, final.period.end)
    )
    options = options | {"split": written.output if written.split else None, "start": start, "end": end}
    words = ["chuan", "rank", final.reference, "DOWNLOADS"]
    words += [word for name, value in options.items() if value for word in (f"--{name}", value)]
    return shlex.join(words + ["--alternatives"] * written.scorer.alternatives)
