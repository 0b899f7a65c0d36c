"""The page's own files, under a policy that lets the browser load nothing else."""

import base64
import hashlib
from importlib.resources import files

from fastapi import APIRouter, Response
from starlette.exceptions import HTTPException

from normalizer.service.config import Limits

# Not from `mimetypes`, which on Windows asks a registry that may call a script plain text.
_MEDIA_TYPES = {"css": "text/css", "js": "text/javascript"}


def page_routes(limits: Limits) -> APIRouter:
    router = APIRouter(include_in_schema=False)
    folder = files("normalizer.service") / "page"
    html = (folder / "index.html").read_text("utf-8").replace("{{ body_bytes }}", str(limits.body_bytes))
    assets = {
        file.name: (file.read_bytes(), media_type)
        for file in folder.iterdir()
        if (media_type := _MEDIA_TYPES.get(file.name.rpartition(".")[2]))
    }
    policy = {"Content-Security-Policy": _content_policy()}

    @router.api_route("/", methods=["GET", "HEAD"])
    async def page() -> Response:
        return Response(html, headers=policy, media_type="text/html")

    @router.get("/page/{name}")
    async def asset(name: str) -> Response:
        if name not in assets:
            raise HTTPException(404)
        content, media_type = assets[name]
        return Response(content, media_type=media_type)

    return router


def _content_policy() -> str:
    """The frame that shows a score report inherits this, so the report's one inline script is allowed by its hash."""
    # Jinja drops a template's last line end.
    script = (files("normalizer.reports") / "templates" / "score.js").read_text("utf-8").removesuffix("\n")
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    return (
        f"default-src 'none'; script-src 'self' 'sha256-{digest}'; style-src 'self' 'unsafe-inline'; img-src data:; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    )
