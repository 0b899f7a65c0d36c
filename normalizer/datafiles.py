"""Validated TOML: rules, settings and task profiles all report a mistake with its file and key."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from normalizer.errors import UsageError
from normalizer.messages import tr

_PACKAGE = Path(__file__).parent
RULES = _PACKAGE / "rules" if (_PACKAGE / "rules").is_dir() else _PACKAGE.parent / "rules"
"""Inside the package once it is built, and beside it in a checkout."""


class Schema(BaseModel):
    """Frozen, closed to unknown keys, and keyed in kebab-case."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        populate_by_name=True,
        alias_generator=lambda name: name.replace("_", "-"),
        defer_build=True,
    )


class Stored(Schema):
    """Remembers the file that it was read from, which no command may then write over."""

    _file: Path | None = None

    @property
    def file(self) -> Path | None:
        return self._file

    def read_from(self, file: Path | None) -> Self:
        self._file = file
        return self


SchemaT = TypeVar("SchemaT", bound=BaseModel)


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise UsageError(f"{path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise UsageError(tr("{file}: not UTF-8; save it as UTF-8", file=path)) from error
    except tomllib.TOMLDecodeError as error:
        raise UsageError(tr("{file}: not valid TOML: {cause}", file=path, cause=error)) from error


def validate(schema: type[SchemaT], data: Mapping[str, Any], source: object) -> SchemaT:
    try:
        return schema.model_validate(data)
    except ValidationError as error:
        problems = (
            ": ".join(filter(None, (str(source), ".".join(map(str, problem["loc"])), _describe(problem))))
            for problem in error.errors()
        )
        raise UsageError("\n".join(problems)) from error


def load(schema: type[SchemaT], path: Path) -> SchemaT:
    return validate(schema, read_toml(path), path)


def _describe(problem: Mapping[str, Any]) -> str:
    return (
        tr("unknown key") if problem["type"] == "extra_forbidden" else str(problem["msg"]).removeprefix("Value error, ")
    )
