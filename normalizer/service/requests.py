"""What each route takes. The models validate requests and describe them in the OpenAPI schema."""

import codecs
from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any, Literal, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    GetPydanticSchema,
    Json,
    PlainValidator,
    ValidationError,
    WithJsonSchema,
)
from pydantic_core import from_json

from normalizer.api.loaded_tasks import LoadedTask, Tasks
from normalizer.api.types import FIRST_FEW, FORMAT_NAMES, MAX_LINE_LENGTH, Dialect, Mode, ToneSetting, Upload
from normalizer.errors import UsageError
from normalizer.messages import Lang, Reader, quote, shorten, tr

MAX_TEXTS = 1_000_000
MAX_FILE_NAME = 255


def _must_be_file(value: object) -> Upload:
    if not isinstance(value, Upload):
        raise ValueError("must be a file, and is plain text; with curl, put @ before the file's name")
    return value


def _must_have_short_name(upload: Upload) -> Upload:
    """Every finding repeats the name."""
    if len(upload.name) > MAX_FILE_NAME:
        raise ValueError(tr("the file's name is past the limit of {most} characters", most=MAX_FILE_NAME))
    return upload


File = Annotated[
    Upload,
    PlainValidator(_must_be_file),
    AfterValidator(_must_have_short_name),
    WithJsonSchema({"type": "string", "format": "binary"}),
]
# Python has further codecs, such as punycode, that no editor writes and that are unfit for a stranger's bytes.
Encoding = Literal["utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1258", "cp1252", "latin-1"]
Format = Annotated[str, GetPydanticSchema(lambda _, schema_of: schema_of(Literal[FORMAT_NAMES]))]
Codes = Annotated[str, Field(pattern=r"^[A-Z][0-9]{3}(,[A-Z][0-9]{3})*$")]


def _as_control(name: str, value: str) -> str:
    """Between Unicode's annotation marks, which messages escape in a user's text."""
    return f"\ufff9{name}={value}\ufffb"


class Options(BaseModel):
    model_config = ConfigDict(extra="forbid")

    task: str | None = Field(None, description="A name from /v1/tasks. The first is the default.")
    dialect: Dialect | None = None
    tone_style: ToneSetting | None = None
    lang: Lang = Field("en", description="The language of messages and of the report.")
    controls: bool = Field(False, description="Name an option as U+FFF9 `name=value` U+FFFB, and not as a flag.")

    @property
    def reader(self) -> Reader:
        return Reader(self.lang, _as_control) if self.controls else Reader(self.lang)

    def choose(self, tasks: Tasks) -> LoadedTask:
        name = self.task or next(iter(tasks))
        if name not in tasks:
            raise UsageError(f"task: this server has no task {quote(name)}; give {' or '.join(tasks)}")
        changes = self.model_dump(include={"dialect", "tone_style"}, exclude_none=True)
        return replace(tasks[name], settings=tasks[name].settings.model_copy(update=changes))


class NormalizeRequest(Options):
    texts: list[Annotated[str, Field(max_length=MAX_LINE_LENGTH)]] = Field(
        max_length=MAX_TEXTS, fail_fast=True, examples=[["Ngày 2/9, NATO lên YouTube"]]
    )
    spans: bool = Field(False, description="Add each text's spans, with their rules and readings.")


class LintRequest(Options):
    file: File = Field(description="The table, its zip, a workbook, or transcripts in another format.")
    encoding: Encoding | None = Field(None, description="Of a file that is not UTF-8.")
    format: Format | None = Field(None, description="By default the file shows it.")
    field: str | None = Field(None, description="The transcript's column, by name or number, or its key.")
    ids: File | None = Field(None, description="The test set's names, in place of the server's: a list or a reference.")
    ids_encoding: Encoding | None = None
    audio_names: File | None = Field(None, description="Or the names of the files in its folder, one a line.")

    @property
    def submission(self) -> Upload:
        return self.file._replace(encoding=self.encoding)


class SummaryRequest(LintRequest):
    labels: File | None = Field(None, description="A table of names and labels, in place of the file's own.")
    unsafe_fixes: bool | Codes = Field(
        False, union_mode="left_to_right", description="Also apply fixes that may be wrong: all, or as in `R007,T202`."
    )


class PackRequest(SummaryRequest):
    readings: Json[list[tuple[int, int, str]]] | None = Field(
        None, description="JSON: `[line, column, reading]` for each guess that is to be read in another of its ways."
    )
    bare: bool = Field(False, description="Give the table itself, where the task needs no zip.")


class ScoreRequest(Options):
    reference: File
    submission: File | None = Field(None, description="Without it, the reference must hold both sides.")
    mode: Mode | None = Field(None, description="The task sets the default.")
    alternatives: bool = Field(False, description="Read all braces in the reference as sclite does, {1/2} too.")
    format: Format | None = Field(None, description="Of both files. By default the files show it.")
    reference_format: Format | None = None
    submission_format: Format | None = None
    encoding: Encoding | None = Field(None, description="Of whichever file is not UTF-8.")
    reference_encoding: Encoding | None = None
    submission_encoding: Encoding | None = None
    reference_field: str | None = Field(None, description="The column or key, where it has no usual name.")
    hypothesis_field: str | None = None


RequestT = TypeVar("RequestT", bound=Options)
Fields = list[tuple[str, Any]]


def parse_fields(model: type[RequestT], fields: Fields) -> RequestT:
    """The fields of the query and of the body count alike, so that neither is silently ignored."""
    given: dict[str, Any] = {}
    for name, value in fields:
        if name in given:
            raise UsageError(f"{shorten(name, 60)}: given twice")
        if name not in model.model_fields:
            raise UsageError(f"{shorten(name, 60)}: unknown field; give any of {', '.join(model.model_fields)}")
        given[name] = value
    try:
        return model.model_validate(given)
    except ValidationError as error:
        raise UsageError("; ".join(map(_describe, error.errors()[:FIRST_FEW]))) from error


def json_fields(body: bytes) -> Fields:
    try:
        value = from_json(body.removeprefix(codecs.BOM_UTF8), cache_strings=False)
    except ValueError as error:
        raise UsageError(f"the body is not JSON in UTF-8: {error}") from error
    if not isinstance(value, dict):
        raise UsageError('the body must be a JSON object, such as {"texts": ["ngày 2/9"]}')
    return list(value.items())


def _describe(problem: Mapping[str, Any]) -> str:
    return f"{'.'.join(map(str, problem['loc']))}: {problem['msg'].removeprefix('Value error, ')}"
