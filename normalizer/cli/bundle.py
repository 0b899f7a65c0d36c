"""`chuan bundle`"""

from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from normalizer.cli.options import DialectOption, EncodingOption, TaskOption
from normalizer.cli.output import print_notes
from normalizer.cli.score_options import AlternativesOption, ModeOption
from normalizer.cli.settings import load_settings
from normalizer.datafiles import validate
from normalizer.errors import UsageError
from normalizer.text.settings import TextSettings

if TYPE_CHECKING:
    from normalizer.platforms.references import CheckedReference
    from normalizer.platforms.scorer import Scorer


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
      chuan bundle --platform codalab -o scoring_program.zip
    """
    from normalizer.platforms.scorer import Scorer
    from normalizer.tasks import load_profile

    if output.suffix.lower() != ".zip":
        raise UsageError(f"{output}: the platforms take a file whose name ends in .zip")
    settings = load_settings(task=task, dialect=dialect)
    profile = load_profile(settings.task)
    choices = {
        "profile": profile,
        "mode": mode or profile.metric.default_mode,
        "settings": settings.model_dump(include=set(TextSettings.model_fields)),
        "alternatives": alternatives,
    }
    scorer = validate(Scorer, choices, "option")
    if platform is Platform.CODABENCH:
        _write_competition(output, scorer, references or [], encoding, start or [], end)
    elif start or end or encoding:
        raise UsageError("--start, --end and --encoding are for Codabench; CodaLab gets no phases or references")
    else:
        _write_program(output, scorer, references or [])


def _write_competition(
    output: Path, scorer: "Scorer", arguments: list[str], encoding: str | None, starts: list[str], end: str | None
) -> None:
    from normalizer.files.writing import write_atomic
    from normalizer.messages import plural, visible
    from normalizer.platforms.codabench import competition_zip
    from normalizer.platforms.program import program_zip
    from normalizer.platforms.references import assign_references
    from normalizer.platforms.schedule import phases_of, schedule

    phases = phases_of(scorer.profile)
    periods = schedule(phases, starts, end)
    paths = assign_references(arguments, phases)
    references = dict(zip(paths, _check(paths.values(), output, scorer, encoding), strict=True))
    if len({reference.table for reference in references.values()}) < len(references):
        print_notes(["two phases have the same reference, so scores in the earlier give away those in the later"])
    write_atomic(output, competition_zip(scorer, program_zip(scorer), periods, references))
    for period in periods:
        name = period.phase.name
        print(f"{name}: {visible(str(paths[name]))}, {plural(references[name].utterances, 'utterance')}")
        print(f"  from {period.start} UTC {f'to {period.end}' if period.end else 'with no end'}; {period.limits}")
    print(f"signature: {references[phases[0].name].signature}")
    print(f"wrote {visible(str(output))} for Codabench. It holds the references, so keep it private.")


def _write_program(output: Path, scorer: "Scorer", arguments: list[str]) -> None:
    from normalizer.files.writing import write_atomic
    from normalizer.messages import visible
    from normalizer.platforms.program import program_zip
    from normalizer.platforms.references import assign_references
    from normalizer.platforms.schedule import phases_of
    from normalizer.platforms.wheels import IMAGE

    if arguments:
        _check(assign_references(arguments, phases_of(scorer.profile)).values(), output, scorer, None)
    write_atomic(output, program_zip(scorer))
    print(f"wrote {visible(str(output))} for CodaLab: {scorer.profile.name} in {scorer.mode} mode. Set there:")
    print(f"  Docker image: {IMAGE}")
    print(f"  leaderboard keys: {', '.join(column.key for column in scorer.columns)}")
    print("  reference data: for each phase, a zip of its reference")


def _check(paths: Iterable[Path], output: Path, scorer: "Scorer", encoding: str | None) -> "list[CheckedReference]":
    from normalizer.files.writing import refuse_overwrite
    from normalizer.platforms.references import check_reference

    references = []
    for path in paths:
        refuse_overwrite(output, [path])
        references.append(check_reference(path, scorer, encoding))
        print_notes(references[-1].notes)
    return references
