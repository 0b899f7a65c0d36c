"""What each route takes. The models validate requests and describe them in the OpenAPI schema."""

import codecs
from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any, Literal, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, PlainValidator, ValidationError, WithJsonSchema
from pydantic_core import from_json

from normalizer.errors import UsageError
from normalizer.files.formats import FORMAT_NAMES
from normalizer.files.sources import MAX_LINE_LENGTH, Upload
from normalizer.findings import FIRST_FEW
from normalizer.messages import quote, shorten
from normalizer.service.config import LoadedTask, Tasks
from normalizer.tasks import Mode
from normalizer.text.settings import Dialect, ToneSetting

MAX_TEXTS = 1_000_000
MAX_FILE_NAME = 255


def _must_be_file(value: object) -> Upload:
    if not isinstance(value, Upload):
        raise ValueError("must be a file, and is plain text; with curl, put @ before the file's name")
    return value


def _must_have_short_name(upload: Upload) -> Upload:
    """Every finding repeats the name."""
    if len(upload.name) > MAX_FILE_NAME:
        raise ValueError(f"the file's name is past the limit of {MAX_FILE_NAME} characters")
    return upload


File = Annotated[
    Upload,
    PlainValidator(_must_be_file),
    AfterValidator(_must_have_short_name),
    WithJsonSchema({"type": "string", "format": "binary"}),
]
# Python has further codecs, such as punycode, that no editor writes and that are unfit for a stranger's bytes.
Encoding = Literal["utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1258", "cp1252", "latin-1"]


class Options(BaseModel):
    model_config = ConfigDict(extra="forbid")

    task: str | None = Field(None, description="A name from /v1/tasks. The first is the default.")
    dialect: Dialect | None = None
    tone_style: ToneSetting | None = None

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


class UploadOptions(Options):
    encoding: Encoding | None = Field(None, description="Of a file that is not UTF-8.")


class LintRequest(UploadOptions):
    file: File = Field(description="The table, or its zip.")


class PackRequest(LintRequest):
    unsafe_fixes: bool = Field(False, description="Also apply fixes that may be wrong.")


class ScoreRequest(UploadOptions):
    reference: File
    submission: File
    mode: Mode | None = Field(None, description="The task sets the default.")
    alternatives: bool = Field(False, description="Read { a / b } in the reference as sclite does.")
    format: Literal[FORMAT_NAMES] | None = Field(  # type: ignore[valid-type]
        None, description="Of both files. By default the files show it."
    )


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
