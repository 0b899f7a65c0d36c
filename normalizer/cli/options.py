"""Options that several commands share."""

from typing import Annotated

import typer

TaskOption = Annotated[
    str | None,
    typer.Option("--task", metavar="NAME|FILE", help="vlsp2023, vietnamese, crowd2021, or a profile (.toml)."),
]
DialectOption = Annotated[
    str | None, typer.Option("--dialect", metavar="north|south", help="South says ngàn, lẻ and hai mươi bốn.")
]
ToneStyleOption = Annotated[
    str | None, typer.Option("--tone-style", metavar="keep|old|new", help="Write hòa (old), hoà (new) or as given.")
]
EncodingOption = Annotated[
    str | None, typer.Option("--encoding", metavar="NAME", help="Encoding of input that is not UTF-8, such as utf-16.")
]
IdsOption = Annotated[
    str | None,
    typer.Option("--ids", metavar="PATH", help="The test set's names: a list, a reference file or a folder of audio."),
]
IgnoreOption = Annotated[
    list[str] | None, typer.Option("--ignore", metavar="CODES", help="Leave out these checks, as in W,T202.")
]
UnsafeFixesOption = Annotated[bool, typer.Option("--unsafe-fixes", help="Also apply fixes that may be wrong.")]
FormatOption = Annotated[
    str | None,
    typer.Option(
        "--format",
        metavar="FORMAT",
        help="task, tsv, csv, xlsx, jsonl, json, whisper, kaldi, trn, stm, ctm, srt, vtt, recogs or lines. "
        "By default the files show it.",
    ),
]
FieldOption = Annotated[
    str | None, typer.Option("--field", metavar="NAME", help="The transcript's column, by name or number, or its key.")
]
LikeOption = Annotated[
    str | None,
    typer.Option("--like", metavar="FILE", help="Another transcript of the same audio. It chooses among readings."),
]
