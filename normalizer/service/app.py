"""The application: the API, the page, and one shape for every refusal."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI, Request, Response

from normalizer.api.loaded_tasks import Tasks
from normalizer.errors import ChuanError
from normalizer.service.config import Limits
from normalizer.service.guard import Guard
from normalizer.service.replies import problem
from normalizer.service.routes import api_routes
from normalizer.service.site import page_routes
from normalizer.service.workers import Workers
from normalizer.version import __version__


def create_app(tasks: Tasks, limits: Limits) -> FastAPI:
    workers = Workers(limits)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        await workers.warm_up(tasks)
        yield

    app = FastAPI(
        title="chuan",
        summary="Normalize, lint, pack and score speech recognition transcripts. Nothing is stored.",
        version=__version__,
        lifespan=lifespan,
        # Both viewers load their scripts from other hosts.
        docs_url=None,
        redoc_url=None,
        # OpenTelemetry would record query strings and the messages of errors.
        telemetry={"tracing": False, "logs": False},
        exception_handlers={ChuanError: _refuse_input},
    )
    app.include_router(api_routes(tasks, workers))
    app.include_router(page_routes(limits))
    app.add_middleware(Guard, limits=limits)
    return app


async def _refuse_input(_: Request, error: ChuanError) -> Response:
    return Response(*problem(422, str(error)))
