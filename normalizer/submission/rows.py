"""One utterance of a table, and the schema that its cells must meet."""

from functools import lru_cache
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field, TypeAdapter

from normalizer.tasks import Table

_NAME = Annotated[str, Field(pattern=r'^[^\s\p{Cc}\p{Cf}"](?:[^\p{Cc}\p{Cf}]*[^\s\p{Cc}\p{Cf}"])?$')]


class Row(NamedTuple):
    name: str
    label: str | None
    """None where the task has no labels."""
    text: str
    line: int = 0


@lru_cache(maxsize=16)
def row_schema(table: Table) -> TypeAdapter[tuple[str, ...]]:
    """Validates the cells of one row, in the task's column order."""
    types: list[Any] = [str] * len(table.columns)
    types[table.name_index] = _NAME
    if table.label_index is not None:
        types[table.label_index] = Literal[table.labels]
    return TypeAdapter(tuple[*types])  # type: ignore[valid-type]
