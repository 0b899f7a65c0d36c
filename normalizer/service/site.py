"""The page's own files, under a policy that lets the browser load nothing else."""

import base64
import hashlib
from collections.abc import Iterable
from contextvars import Context
from importlib.resources import files

from fastapi import APIRouter, Response
from jinja2 import Template
from starlette.exceptions import HTTPException

from normalizer.api.types import FORMAT_NAMES, Certainty, Rule
from normalizer.messages import Reader, reader, tr
from normalizer.reports.markup import messages_in
from normalizer.reports.score_html import inline_script
from normalizer.service.config import Limits

# Not from `mimetypes`, which on Windows asks a registry that may call a script plain text.
_MEDIA_TYPES = {"css": "text/css", "js": "text/javascript"}


def page_routes(limits: Limits) -> APIRouter:
    router = APIRouter(include_in_schema=False)
    folder = files("normalizer.service") / "page"
    sources = {file.name: file.read_text("utf-8") for file in folder.iterdir() if not file.name.startswith(".")}
    messages = [*messages_in("\n".join(sources.values())), *Rule, *Certainty]
    html = Template(sources["index.html"], autoescape=True).render(
        body_bytes=limits.body_bytes, formats=FORMAT_NAMES, vietnamese=Context().run(_in_vietnamese, messages)
    )
    policy = {"Content-Security-Policy": _content_policy()}

    @router.api_route("/", methods=["GET", "HEAD"])
    async def page() -> Response:
        return Response(html, headers=policy, media_type="text/html")

    @router.get("/page/{name}")
    async def asset(name: str) -> Response:
        if name not in sources or not (media_type := _MEDIA_TYPES.get(name.rpartition(".")[2])):
            raise HTTPException(404)
        return Response(sources[name], media_type=media_type)

    return router


def _in_vietnamese(messages: Iterable[str]) -> dict[str, str]:
    reader.set(Reader("vi"))
    return {message: tr(message) for message in messages}


def _content_policy() -> str:
    """The frame that shows a score report inherits this, so the report's one inline script is allowed by its hash."""
    digest = base64.b64encode(hashlib.sha256(inline_script().encode()).digest()).decode()
    return (
        f"default-src 'none'; script-src 'self' 'sha256-{digest}'; style-src 'self' 'unsafe-inline'; img-src data:; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    )
