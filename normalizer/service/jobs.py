"""The work behind each route. It runs in a worker process, and turns a request into its finished reply."""

import signal
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from pathlib import PurePath
from typing import Any
from urllib.parse import quote

from normalizer.api import scoring
from normalizer.api.normalizing import explain
from normalizer.api.packing import PackError, pack_bytes
from normalizer.api.rejections import RejectedError
from normalizer.checking.verdict import LintReport
from normalizer.errors import ChuanError
from normalizer.findings import Check, Finding, Safety, Severity
from normalizer.reports.score_html import score_html
from normalizer.scoring.result import Score
from normalizer.service.config import LoadedTask, Tasks
from normalizer.service.replies import Reply, describe_fault, json_reply, problem
from normalizer.service.requests import (
    Fields,
    LintRequest,
    NormalizeRequest,
    PackRequest,
    ScoreRequest,
    json_fields,
    parse_fields,
)
from normalizer.text.engine import shared_normalizer

LISTED_OF_A_KIND = 100
MAX_SPANS = 500_000
"""A span of two characters can take a thousand bytes to describe, so the limit on the body is not enough."""


class JobError(Exception):
    """A fault of the program, described without the user's text."""


def run(job: Callable[..., Reply], *arguments: Any) -> Reply:
    # Ctrl-C and systemd signal the whole group. The server alone decides when a job is cut short.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    try:
        return job(*arguments)
    except RejectedError as error:
        return problem(422, _first_cause(error), side=error.side, findings=_listed(error.findings))
    except PackError as error:
        return problem(422, _first_cause(error), findings=_listed(error.report.findings))
    except ChuanError as error:
        return problem(422, str(error))
    except Exception as error:
        raise JobError(describe_fault(error)) from None


def warm_up(tasks: Tasks) -> Reply:
    return json_reply([shared_normalizer(task.settings, task.profile.language)("1") for task in tasks.values()])


def normalize(tasks: Tasks, query: Fields, body: bytes) -> Reply:
    """Parsing a large body would hold up the event loop, so that too is done here."""
    request = parse_fields(NormalizeRequest, query + json_fields(body))
    task = request.choose(tasks)
    normalizer = shared_normalizer(task.settings, task.profile.language)
    if not request.spans:
        return json_reply({"texts": normalizer(request.texts)})
    texts, spans, count = [], [], 0
    for text in request.texts:
        explained = explain(normalizer, text)
        texts.append(explained["text"])
        spans.append(explained["spans"])
        if (count := count + len(explained["spans"])) > MAX_SPANS:
            return problem(413, f"the texts are past the limit of {MAX_SPANS:,} spans; send fewer at a time")
    return json_reply({"texts": texts, "spans": spans})


def lint(task: LoadedTask, request: LintRequest) -> Reply:
    return json_reply(_listed(task.linter(request.encoding).check(request.file).findings))


def lint_summary(task: LoadedTask, request: LintRequest) -> Reply:
    report = task.linter(request.encoding).check(request.file)
    facts = ("filename", "ok", "verdict", "utterances", "completeness_checked", "all_checks", "needs_packing")
    counts = {f"{severity}s": report.count(severity) for severity in Severity}
    return json_reply({name: getattr(report, name) for name in facts} | counts | {"kinds": _kinds(report)})


def pack(task: LoadedTask, request: PackRequest) -> Reply:
    name = f"{PurePath(task.profile.archive.member).stem}.zip"
    packed = pack_bytes(task.linter(request.encoding), request.file, name, unsafe_fixes=request.unsafe_fixes)
    headers = {
        "Content-Disposition": f'attachment; filename="{quote(name)}"',
        "Chuan-Fixed": str(packed.fixed),
        "Chuan-Guesses": str(len(packed.guesses)),
    }
    return Reply(packed.data, headers=headers, media_type="application/zip")


def score(task: LoadedTask, request: ScoreRequest) -> Reply:
    return json_reply(_score(task, request).to_json())


def score_report(task: LoadedTask, request: ScoreRequest) -> Reply:
    # The report runs its own script, so it gets no part of this origin.
    headers = {"Content-Security-Policy": "sandbox allow-scripts"}
    return Reply(score_html(_score(task, request)).encode(), headers=headers, media_type="text/html")


def _score(task: LoadedTask, request: ScoreRequest) -> Score:
    return scoring.score(
        request.reference,
        request.submission,
        request.mode,
        task=task.profile,
        settings=task.settings,
        alternatives=request.alternatives,
        format=request.format,
        encoding=request.encoding,
    )


def _listed(findings: Iterable[Finding]) -> list[dict[str, Any]]:
    return [finding.to_json() for finding in findings]


def _first_cause(error: ChuanError) -> str:
    """The verdict and the first finding. The rest are in the list."""
    return "; ".join(str(error).split("\n", 2)[:2])


def _kinds(report: LintReport) -> list[dict[str, Any]]:
    """Errors first. Counts are exact, however many findings are listed."""
    safeties: dict[tuple[Check, Severity], Counter[Safety | None]] = defaultdict(Counter)
    for (check, severity, safety), count in report.counts.items():
        safeties[check, severity][safety] = count
    findings = defaultdict(list)
    for finding in sorted(report.findings, key=lambda finding: finding.fixable):
        findings[finding.check, finding.severity].append(finding)
    return [
        {
            "code": check.code,
            "name": check.name,
            "severity": severity,
            "summary": check.summary,
            "why": check.why,
            "count": safeties[check, severity].total(),
            "fixes": {safety.name.lower(): safeties[check, severity][safety] for safety in Safety},
            "findings": _listed(findings[check, severity][:LISTED_OF_A_KIND]),
        }
        for check, severity in sorted(safeties, key=lambda kind: (kind[1] is Severity.WARNING, kind[0].code))
    ]
