"""What `score` and `compare` share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from normalizer.cli.settings import load_settings

if TYPE_CHECKING:
    from normalizer.api.scoring import Options

_FORMATS = "task|tsv|kaldi|trn|nemo|lines"

ReferenceArgument = Annotated[Path, typer.Argument(metavar="REFERENCE", help="The true transcripts.")]
ModeOption = Annotated[
    str | None,
    typer.Option(
        "--mode",
        metavar="raw|normalized|any-reading",
        help="Compare as submitted, after normalizing, or through the closest readings. The task sets the default.",
    ),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
AlternativesOption = Annotated[
    bool, typer.Option("--alternatives", help="Read { a / b } in the reference as sclite does.")
]
FormatOption = Annotated[
    str | None, typer.Option("--format", metavar=_FORMATS, help="Of all files. By default the files show it.")
]
SubmissionFormatOption = Annotated[
    str | None, typer.Option("--submission-format", metavar="FORMAT", help="Where it is not the reference's.")
]
ResamplesOption = Annotated[int, typer.Option("--resamples", metavar="N", help="Bootstrap resamples.")]
SeedOption = Annotated[int, typer.Option("--seed", metavar="N", help="Seed of the bootstrap.")]


def task_and_rules(task: str | None, dialect: str | None) -> "Options":
    settings = load_settings(task=task, dialect=dialect)
    return {"task": settings.task, "settings": settings}
