"""The API. Each route reads its request and hands it to a job."""

import sys
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from fastapi import APIRouter, Request, Response
from starlette.datastructures import UploadFile
from starlette.exceptions import HTTPException
from starlette.formparsers import MultiPartParser

from normalizer.api.loaded_tasks import LoadedTask, Tasks
from normalizer.api.types import Upload
from normalizer.messages import reader
from normalizer.service import jobs, responses
from normalizer.service.replies import Reply, json_reply
from normalizer.service.requests import (
    Fields,
    LintRequest,
    NormalizeRequest,
    Options,
    PackRequest,
    RequestT,
    ScoreRequest,
    SummaryRequest,
    parse_fields,
)
from normalizer.service.workers import QUICK_BYTES, Workers
from normalizer.version import __version__

# Starlette would move an upload past 1 MB to a temporary file. The guard bounds what memory holds instead.
MultiPartParser.spool_max_size = sys.maxsize

_FORM = "multipart/form-data"
_MOST_FIELDS = 32
_PROBLEMS: dict[int | str, dict[str, Any]] = {
    status: {"model": responses.Problem, "description": description}
    for status, description in {
        400: "The form is malformed.",
        408: "The body came too slowly.",
        413: "The body, or the work, is past a limit.",
        415: "An upload is not sent as a form.",
        422: "A field is wrong, or a file is rejected.",
        429: "Too many uploads are waiting.",
        503: "The server is stopping, or lost a worker.",
    }.items()
}


def api_routes(tasks: Tasks, workers: Workers) -> APIRouter:
    router = APIRouter()
    # Normalizing needs no names, and a long list would take longer to send to a worker than a sentence to read.
    tasks_without_ids = {name: replace(task, ids=None) for name, task in tasks.items()}

    @router.get("/healthz", response_model=responses.Health, operation_id="health", summary="Whether the server is up")
    async def health() -> Response:
        return Response(*json_reply({"status": "ok", "version": __version__}))

    @router.get("/v1/tasks", response_model=list[responses.Task], operation_id="tasks", summary="The loaded tasks")
    async def list_tasks() -> Response:
        return Response(*json_reply([task.to_json() for task in tasks.values()]))

    described = _describe(NormalizeRequest, "application/json", responses.Normalized, tasks)

    @router.post("/v1/normalize", operation_id="normalize", summary="Texts in spoken form", **described)
    async def normalize(request: Request) -> Response:
        body = await request.body()
        arguments = tasks_without_ids, request.query_params.multi_items(), body
        if len(body) <= QUICK_BYTES:
            return Response(*await workers.run_quick(jobs.normalize, *arguments))
        return Response(*await workers.run_large(request, jobs.normalize, *arguments))

    def add_upload(
        path: str, model: type[RequestT], job: Callable[[LoadedTask, RequestT], Reply], answer: Any, summary: str
    ) -> None:
        @router.post(path, operation_id=job.__name__, summary=summary, **_describe(model, _FORM, answer, tasks))
        async def upload(request: Request) -> Response:
            given = parse_fields(model, [*request.query_params.multi_items(), *await _form_fields(request)])
            reader.set(given.reader)
            return Response(*await workers.run_large(request, job, given.choose(tasks), given))

    add_upload("/v1/lint", LintRequest, jobs.lint, list[responses.Finding], "The findings in a submission")
    add_upload(
        "/v1/lint/summary", SummaryRequest, jobs.lint_summary, responses.LintSummary, "A verdict, and findings by kind"
    )
    add_upload("/v1/pack", PackRequest, jobs.pack, "application/zip", "A fixed copy, zipped for upload")
    add_upload("/v1/score", ScoreRequest, jobs.score, responses.Score, "The score of a submission")
    add_upload("/v1/score/summary", ScoreRequest, jobs.score_summary, responses.ScoreSummary, "A score, in words")
    add_upload("/v1/score/report", ScoreRequest, jobs.score_report, "text/html", "The score report, as one page")
    return router


async def _form_fields(request: Request) -> Fields:
    if not request.headers.get("content-type", "").lower().startswith(_FORM):
        raise HTTPException(415, f"send files as {_FORM}, as `curl -F file=@results.zip` does")
    async with request.form(max_files=_MOST_FIELDS, max_fields=_MOST_FIELDS, max_part_size=sys.maxsize) as form:
        return [
            (name, Upload(value.filename or name, await value.read()) if isinstance(value, UploadFile) else value)
            for name, value in form.multi_items()
        ]


def _describe(model: type[Options], media_type: str, answer: Any, tasks: Tasks) -> dict[str, Any]:
    """A route's part of the OpenAPI schema. `answer` is a JSON shape, or another media type."""
    schema = model.model_json_schema()
    schema["properties"]["task"]["anyOf"][0]["enum"] = list(tasks)
    if media_type == _FORM:
        # A form has no null: an option is left out.
        for field in schema["properties"].values():
            if {"type": "null"} in field.get("anyOf", ()):
                field |= field.pop("anyOf")[0]
                del field["default"]
    body = {"requestBody": {"required": True, "content": {media_type: {"schema": schema}}}}
    if isinstance(answer, str):
        file = {200: {"content": {answer: {"schema": {"type": "string", "format": "binary"}}}}}
        return {"openapi_extra": body, "responses": _PROBLEMS | file, "response_class": Response}
    return {"openapi_extra": body, "responses": _PROBLEMS, "response_model": answer}
