"""What `score`, `compare` and `table` share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast

import typer

from normalizer.api.settings import load_settings

if TYPE_CHECKING:
    from normalizer.api.scoring import Options

_READ = ("task", "settings", "groups", "resample_by", "keywords")

ReferenceArgument = Annotated[Path, typer.Argument(metavar="REFERENCE", help="The true transcripts.")]
ModeOption = Annotated[
    str | None,
    typer.Option(
        "--mode",
        metavar="raw|normalized|any-reading|lenient",
        help="Compare as submitted, after normalizing, through the closest readings, or also forgiving hesitations,"
        " spellings and ways to say a number. The task sets the default.",
    ),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
AlternativesOption = Annotated[
    bool, typer.Option("--alternatives", help="Read all braces in the reference as sclite does, {1/2} too.")
]
ReferenceFieldOption = Annotated[
    str | None, typer.Option("--reference-field", metavar="NAME", help="The reference's column or key.")
]
HypothesisFieldOption = Annotated[
    str | None, typer.Option("--hypothesis-field", metavar="NAME", help="The recognizer's column or key.")
]
SubmissionFormatOption = Annotated[
    str | None, typer.Option("--submission-format", metavar="FORMAT", help="Where it is not the reference's.")
]
GroupsOption = Annotated[
    Path | None, typer.Option("--groups", metavar="FILE", help="Lines of a name and its group, for figures by group.")
]
ResampleByOption = Annotated[
    Path | None,
    typer.Option(
        "--resample-by", metavar="FILE", help="Lines of a name and its speaker or conversation, to draw whole."
    ),
]
ResamplesOption = Annotated[int, typer.Option("--resamples", metavar="N", help="Bootstrap resamples.")]
SeedOption = Annotated[int, typer.Option("--seed", metavar="N", help="Seed of the bootstrap.")]


def options_of(context: typer.Context) -> "Options":
    """Each flag of the command that the API takes under the same name, with the settings file's task and rules."""
    from normalizer.api.scoring import Options

    flags = context.params
    settings = load_settings(task=flags["task"], dialect=flags["dialect"])
    options = {name: value for name, value in flags.items() if name in Options.__optional_keys__}
    return cast("Options", options | {"task": settings.task, "settings": settings})


def check_outputs(outputs: list[Path | None], files: list[Path], options: "Options") -> None:
    from normalizer.api import outputs as api

    api.check_outputs(outputs, [*files, *(value for name, value in options.items() if name in _READ)])
