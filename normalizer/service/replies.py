"""An answer as bytes. Workers encode their own, so that the event loop only passes them on."""

import traceback
from collections.abc import Mapping
from typing import Any, NamedTuple

from pydantic_core import to_json


class Reply(NamedTuple):
    """The arguments of Starlette's `Response`, which workers need not import."""

    content: bytes
    status_code: int = 200
    headers: Mapping[str, str] | None = None
    media_type: str = "application/json"


def json_reply(value: Any, status: int = 200) -> Reply:
    return Reply(to_json(value, inf_nan_mode="null"), status)


def problem(status: int, detail: str, **more: Any) -> Reply:
    return json_reply({"detail": detail, **more}, status)


def describe_fault(error: BaseException) -> str:
    """The kind of error and where it arose. Its message is left out, because it may quote a transcript."""
    return f"{type(error).__name__}\n{''.join(traceback.format_tb(error.__traceback__))}".rstrip()
