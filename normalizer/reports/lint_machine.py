"""Findings for a program to read: JSON, GitHub annotations and SARIF."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

from normalizer.findings import Finding, Severity
from normalizer.messages import plural, tr, visible
from normalizer.version import __version__

# JSON allows these unescaped, and a terminal that shows it would obey them.
_TERMINAL_CONTROLS = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
# GitHub refuses a run with more.
_MOST_SARIF_RESULTS = 25_000
_GITHUB_DATA = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_GITHUB_PROPERTY = _GITHUB_DATA | str.maketrans({":": "%3A", ",": "%2C"})


def render_json(findings: Sequence[Finding]) -> Iterator[str]:
    """A list with one finding a line."""
    if not findings:
        yield "[]"
        return
    yield "["
    for number, finding in enumerate(findings, 1):
        yield f"  {_dump(finding.to_json())}{',' if number < len(findings) else ''}"
    yield "]"


def render_github(findings: Sequence[Finding]) -> Iterator[str]:
    for finding in findings:
        properties = {
            "title": f"chuan {finding.code} ({finding.name})",
            "file": visible(finding.filename),
            "line": finding.line,
            "col": finding.column,
            "endColumn": finding.end_column,
        }
        listed = ",".join(
            f"{key}={str(value).translate(_GITHUB_PROPERTY)}" for key, value in properties.items() if value
        )
        yield f"::{finding.severity} {listed}::{f'{finding.where}: {_with_fix(finding)}'.translate(_GITHUB_DATA)}"


def render_sarif(findings: Sequence[Finding]) -> Iterator[str]:
    rules = [
        {
            "id": check.code,
            "name": check.name,
            "shortDescription": {"text": tr(check.summary)},
            "fullDescription": {"text": tr(check.why)},
            "help": {"text": tr(check.remedy)},
            "defaultConfiguration": {"level": check.severity.value},
        }
        for check in dict.fromkeys(finding.check for finding in findings)
    ]
    run = {
        "tool": {"driver": {"name": "chuan", "version": __version__, "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "results": _within_limit(findings),
    }
    yield _dump({"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]})


RENDERERS = {"json": render_json, "github": render_github, "sarif": render_sarif}


def _within_limit(findings: Sequence[Finding]) -> Sequence[Finding]:
    """Errors come first. For each check that is cut short, one result stands for the rest."""
    if len(findings) <= _MOST_SARIF_RESULTS:
        return findings
    ordered = sorted(findings, key=lambda finding: (finding.severity is Severity.WARNING, finding.fixable))
    kept, rest = ordered[: _MOST_SARIF_RESULTS - 200], ordered[_MOST_SARIF_RESULTS - 200 :]
    last = {finding.check: finding for finding in rest}
    for check, count in Counter(finding.check for finding in rest).items():
        message = tr(
            "and {more} of this kind, past the {most:,} that are listed",
            more=plural(count, "more finding"),
            most=len(ordered) - len(rest),
        )
        kept.append(Finding(check, last[check].severity, message, last[check].filename))
    return kept


def _sarif_result(finding: Finding) -> dict[str, Any]:
    path = Path(finding.filename)
    location: dict[str, Any] = {
        "artifactLocation": {"uri": path.as_uri() if path.is_absolute() else quote(bytes(path).replace(b"\\", b"/"))}
    }
    region = {"startLine": finding.line, "startColumn": finding.column, "endColumn": finding.end_column}
    if finding.line:
        location["region"] = {key: value for key, value in region.items() if value}
    # SARIF reads {0} as a placeholder and [text](target) as a link.
    text = _with_fix(finding).replace("{", "{{").replace("}", "}}").replace("](", "] (")
    return {
        "ruleId": finding.code,
        "level": finding.severity.value,
        "message": {"text": text},
        "locations": [{"physicalLocation": location}],
    }


def _with_fix(finding: Finding) -> str:
    return (
        tr("{message}; fix: {fix}", message=finding.message, fix=finding.fix.description)
        if finding.fix
        else finding.message
    )


def _dump(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False, default=_sarif_result)
    return _TERMINAL_CONTROLS.sub(lambda match: f"\\u{ord(match[0]):04x}", text)
