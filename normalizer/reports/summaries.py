"""A check and a score as data for a page. The sentences and figures are final, so that the page only lays them out."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from normalizer.checking.catalog import unsafe_checks
from normalizer.checking.legibility import RUINED
from normalizer.checking.verdict import LintReport, Status
from normalizer.findings import Check, Finding, Kind, Safety, Severity
from normalizer.messages import option, plural, tr
from normalizer.reports.score_sections import headlines, remarks
from normalizer.scoring.result import Score

LISTED_OF_A_KIND = 100
_NAMED_LINES = 5
_FACTS = ("filename ok status verdict utterances completeness_checked all_checks needs_packing missing notes").split()
_NAMES_A_COMMAND = re.compile("`(--|chuan |pack`)")


def lint_summary(report: LintReport, unsafe_fixes: bool | Iterable[str] = False) -> dict[str, Any]:
    """`unsafe_fixes` is what `pack` will be given."""
    unsafe = unsafe_checks(unsafe_fixes)
    fixed = {kind for kind in report.counts if kind.safety and (kind.safety <= Safety.GUESS or kind.check in unsafe)}
    left = {kind for kind in report.counts if kind.severity is Severity.ERROR} - fixed
    return {
        **{name: getattr(report, name) for name in _FACTS},
        **{f"{severity}s": report.count(severity) for severity in Severity},
        "next_step": _next_step(report, left, has_fixes=bool(fixed)),
        "offers_fixes": (offers_fixes := report.is_sound and not report.lacks_columns),
        "can_pack": offers_fixes and not left,
        "kinds": kinds(report.findings, report.counts),
    }


def _next_step(report: LintReport, left: set[Kind], *, has_fixes: bool) -> str:
    if report.fitting_task:
        return tr("This is a table of another task: give {option}.", option=option("task", report.fitting_task))
    if by_hand := {kind for kind in left if kind.safety is None}:
        count = sum(report.counts[kind] for kind in by_hand)
        causes = [finding for finding in report.findings if finding.kind in by_hand]
        if not report.is_sound:
            return min(causes, key=lambda cause: (not cause.fatal, cause.check != RUINED, cause.check.harmless)).message
        if count == 1 and causes[0].line is None:
            return causes[0].message
        lines = ", ".join(dict.fromkeys(str(cause.line) for cause in causes))
        if has_fixes and count <= _NAMED_LINES and all(cause.line for cause in causes):
            return tr("Mend line {lines}; the download then fixes the rest.", lines=lines)
        return tr("Mend {errors} by hand, then check the file again.", errors=plural(count, "error"))
    if report.lacks_columns:
        return ""
    if left:
        codes = ", ".join(sorted({kind.check.code for kind in left}))
        return tr("If the fix under {codes} is right, tick its box; the download then mends every error.", codes=codes)
    if not report.ok:
        return tr("The download mends every error. Your own file stays as it is.")
    if report.status is Status.READY and report.is_for_upload:
        return tr("Ready to upload.")
    return tr("The task takes a zip: upload the download, and not this file.") if report.needs_packing else ""


def kinds(findings: list[Finding], counts: Counter[Kind] | None = None) -> list[dict[str, Any]]:
    """Errors first. With `counts`, the totals are exact however many findings were kept."""
    safeties: dict[tuple[Check, Severity], Counter[Safety | None]] = defaultdict(Counter)
    for (check, severity, safety), count in (counts or Counter(finding.kind for finding in findings)).items():
        safeties[check, severity][safety] = count
    listed: dict[tuple[Check, Severity], list[dict[str, Any]]] = defaultdict(list)
    for finding in sorted(findings, key=lambda finding: finding.fixable):
        others = listed[finding.check, finding.severity]
        if len(others) < LISTED_OF_A_KIND or (finding.fix and finding.fix.readings):
            others.append(finding.to_json())
    return [
        {
            "code": check.code,
            "name": check.name,
            "severity": severity,
            "summary": tr(check.summary),
            "why": tr(check.why),
            "remedy": "" if _NAMES_A_COMMAND.search(check.remedy) else tr(check.remedy),
            "count": safeties[check, severity].total(),
            "label": _counted(safeties[check, severity].total(), severity),
            "fixes": {safety.name.lower(): safeties[check, severity][safety] for safety in Safety},
            "findings": listed[check, severity],
        }
        for check, severity in sorted(safeties, key=lambda kind: (kind[1] is Severity.WARNING, kind[0].code))
    ]


def _counted(count: int, severity: Severity) -> str:
    return plural(count, "error") if severity is Severity.ERROR else plural(count, "warning")


def score_summary(score: Score) -> dict[str, Any]:
    counts = tr(
        "{utterances}: {correct:,} correct, {substitutions}, {deletions}, {insertions}.",
        utterances=plural(score.utterances, "utterance"),
        correct=score.correct,
        substitutions=plural(score.substitutions, "substitution"),
        deletions=plural(score.deletions, "deletion"),
        insertions=plural(score.insertions, "insertion"),
    )
    return {
        "headlines": [line._asdict() for line in headlines(score)],
        "remarks": [counts, *remarks(score)],
        "notes": score.notes,
        "signature": score.signature,
    }
