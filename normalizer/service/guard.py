"""What holds for every request: bounded bodies, safe headers, and a log line without the user's text."""

import asyncio
import logging
import time

import anyio
from starlette.datastructures import Headers, MutableHeaders, QueryParams
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from normalizer.messages import Reader, reader, tr
from normalizer.service.config import MIB, Limits
from normalizer.service.replies import describe_fault, problem

_HEADERS = {"X-Content-Type-Options": "nosniff", "Cache-Control": "no-store", "Referrer-Policy": "no-referrer"}
_OVERHEAD = 2**16
"""Charged for each body, so that a crowd of tiny ones is bounded too."""

_log = logging.getLogger(__name__)


class Guard:
    def __init__(self, app: ASGIApp, limits: Limits) -> None:
        self._app, self.limits = app, limits
        self.free_bytes = limits.held_bytes

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        # A refusal may come before the body is read, so only the query can give its language.
        reader.set(Reader("vi" if QueryParams(scope["query_string"]).get("lang") == "vi" else "en"))
        body = _Body(self, scope, receive)
        started, status = time.perf_counter(), 0

        async def send_with_headers(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        try:
            await self._app(scope, body.receive, send_with_headers)
        except ClientDisconnect:
            status = 499
        except asyncio.CancelledError:
            # Only uvicorn cancels a request, when the time to stop has run out. It would log a traceback.
            if not status:
                await Response(*problem(503, tr("the server is stopping")))(scope, receive, send_with_headers)
        except Exception as error:
            _log.error("a request failed: %s", describe_fault(error))
            if not status:
                await Response(*problem(500, tr("the server failed")))(scope, receive, send_with_headers)
        finally:
            self.free_bytes += body.charged
        # The route's own pattern: a path or query as it was sent may hold a transcript.
        route = getattr(scope.get("route"), "path", "(no route)")
        if scope["method"] == "POST":
            _log.info("POST %s %d %d bytes %.0f ms", route, status, body.size, 1000 * (time.perf_counter() - started))
        return None


class _Body:
    """Counts bytes as they arrive, since a client need not declare their number."""

    def __init__(self, guard: Guard, scope: Scope, receive: Receive) -> None:
        self._guard, self._receive = guard, receive
        self._declared = int(Headers(scope=scope).get("content-length", 0))
        self._deadline = anyio.current_time() + guard.limits.upload_seconds
        self._complete = False
        self.size = self.charged = 0

    async def receive(self) -> Message:
        if self._complete:
            return await self._receive()
        self._check_size(self._declared)
        try:
            with anyio.fail_after(self._deadline - anyio.current_time()):
                message = await self._receive()
        except TimeoutError:
            cause = tr("the body took over {seconds:g} seconds", seconds=self._guard.limits.upload_seconds)
            raise HTTPException(408, cause, {"Connection": "close"}) from None
        self.size += len(message.get("body", b""))
        self._check_size(self.size)
        self._charge(self.size + _OVERHEAD - self.charged)
        self._complete = not message.get("more_body")
        return message

    def _check_size(self, size: int) -> None:
        if size > (limit := self._guard.limits.body_bytes):
            raise HTTPException(413, tr("the body is past this server's limit of {most:g} MiB", most=limit / MIB))

    def _charge(self, size: int) -> None:
        if size > self._guard.free_bytes:
            raise HTTPException(429, tr("the server has too many uploads waiting; try again"), {"Retry-After": "5"})
        self._guard.free_bytes -= size
        self.charged += size
