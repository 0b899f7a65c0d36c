"""The work behind each route. It runs in a worker process, and turns a request into its finished reply."""

import signal
from collections.abc import Callable
from typing import Any
from urllib.parse import quote

from normalizer.api import scoring
from normalizer.api.loaded_tasks import LoadedTask, Tasks, check_with_labels
from normalizer.api.normalizing import explain
from normalizer.api.packing import PackError, pack_bytes
from normalizer.api.rejections import RejectedError
from normalizer.api.types import Score
from normalizer.errors import ChuanError
from normalizer.messages import Reader, reader, tr
from normalizer.reports import summaries
from normalizer.reports.score_html import score_html
from normalizer.service.replies import Reply, describe_fault, json_reply, problem
from normalizer.service.requests import (
    Fields,
    LintRequest,
    NormalizeRequest,
    PackRequest,
    ScoreRequest,
    SummaryRequest,
    json_fields,
    parse_fields,
)

MAX_SPANS = 500_000
"""A span of two characters can take a thousand bytes to describe, so the limit on the body is not enough."""


class JobError(Exception):
    """A fault of the program, described without the user's text."""


class _IdsError(ChuanError):
    """The fault is in the names that the submission is checked against."""


def run(asker: Reader, job: Callable[..., Reply], *arguments: Any) -> Reply:
    # Ctrl-C and systemd signal the whole group. The server alone decides when a job is cut short.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    reader.set(asker)
    try:
        return job(*arguments)
    except RejectedError as error:
        return _rejection(error, error.verdict, side=error.side, advice=error.advice)
    except PackError as error:
        return _rejection(error, error.report.verdict)
    except _IdsError as error:
        return problem(422, str(error), side="ids")
    except ChuanError as error:
        return problem(422, str(error))
    except Exception as error:
        raise JobError(describe_fault(error)) from None


def _rejection(error: RejectedError | PackError, verdict: str, **more: Any) -> Reply:
    first_cause = "; ".join(str(error).split("\n", 2)[:2])
    findings = [finding.to_json() for finding in error.findings]
    return problem(422, first_cause, verdict=verdict, findings=findings, kinds=summaries.kinds(error.findings), **more)


def warm_up(tasks: Tasks) -> Reply:
    return json_reply([task.normalizer("1") for task in tasks.values()])


def normalize(tasks: Tasks, query: Fields, body: bytes) -> Reply:
    """Parsing a large body would hold up the event loop, so that too is done here."""
    request = parse_fields(NormalizeRequest, query + json_fields(body))
    reader.set(request.reader)
    normalizer = request.choose(tasks).normalizer
    if not request.spans:
        return json_reply({"texts": normalizer(request.texts)})
    texts, spans, count = [], [], 0
    for text in request.texts:
        explained = explain(normalizer, text)
        texts.append(explained["text"])
        spans.append(explained["spans"])
        if (count := count + len(explained["spans"])) > MAX_SPANS:
            message = tr("the texts are past the limit of {most:,} spans; send fewer at a time", most=MAX_SPANS)
            return problem(413, message)
    return json_reply({"texts": texts, "spans": spans})


def lint(task: LoadedTask, request: LintRequest) -> Reply:
    report = _with_names(task, request).linter(request.format, request.field).check(request.submission)
    return json_reply([finding.to_json() for finding in report.findings])


def lint_summary(task: LoadedTask, request: SummaryRequest) -> Reply:
    linter = _with_names(task, request).linter(request.format, request.field)
    report = check_with_labels(linter, request.submission, request.labels)
    return json_reply(summaries.lint_summary(report, request.unsafe_fixes))


def pack(task: LoadedTask, request: PackRequest) -> Reply:
    name = task.output_name(bare=request.bare)
    packed = pack_bytes(
        _with_names(task, request).linter(request.format, request.field),
        request.submission,
        name,
        labels=request.labels,
        readings={(line, column): reading for line, column, reading in request.readings or ()},
        unsafe_fixes=request.unsafe_fixes,
    )
    headers = {
        "Content-Disposition": f'attachment; filename="{quote(name)}"',
        "Chuan-Fixed": str(packed.fixed),
        "Chuan-Guesses": str(len(packed.guesses)),
    }
    return Reply(packed.data, headers=headers, media_type="text/plain" if request.bare else "application/zip")


def _with_names(task: LoadedTask, request: LintRequest) -> LoadedTask:
    try:
        if request.ids:
            return task.with_ids(request.ids._replace(encoding=request.ids_encoding))
        return task.with_audio(request.audio_names) if request.audio_names else task
    except ChuanError as error:
        raise _IdsError(str(error)) from error


def score(task: LoadedTask, request: ScoreRequest) -> Reply:
    return json_reply(_score(task, request).to_json())


def score_summary(task: LoadedTask, request: ScoreRequest) -> Reply:
    return json_reply(summaries.score_summary(_score(task, request)))


def score_report(task: LoadedTask, request: ScoreRequest) -> Reply:
    # The report runs its own script, so it gets no part of this origin.
    headers = {"Content-Security-Policy": "sandbox allow-scripts"}
    return Reply(score_html(_score(task, request)).encode(), headers=headers, media_type="text/html")


def _score(task: LoadedTask, request: ScoreRequest) -> Score:
    return scoring.score(
        request.reference._replace(encoding=request.reference_encoding),
        request.submission and request.submission._replace(encoding=request.submission_encoding),
        request.mode,
        task=task.profile if task.is_named or request.task else None,
        settings=task.settings,
        alternatives=request.alternatives,
        format=request.format,
        reference_format=request.reference_format,
        submission_format=request.submission_format,
        reference_field=request.reference_field,
        hypothesis_field=request.hypothesis_field,
        encoding=request.encoding,
    )
