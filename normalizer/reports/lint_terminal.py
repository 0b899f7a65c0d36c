"""Findings for a person to read. A user's text is escaped, so it cannot steer the terminal."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from normalizer.findings import FIRST_FEW, Finding, Safety
from normalizer.messages import plural, quote, visible
from normalizer.submission.checks.check import Check, Severity
from normalizer.submission.fixer import Edit
from normalizer.submission.linter import LintReport

_COLOURS = {Severity.ERROR: "\x1b[1;31m", Severity.WARNING: "\x1b[1;33m"}
_APPLIED_BY = {
    Safety.SAFE: "",
    Safety.GUESS: " (by `pack` or `--unsafe-fixes`)",
    Safety.UNSAFE: " (by `--unsafe-fixes`)",
}


def render_full(report: LintReport, *, colour: bool = False) -> Iterator[str]:
    for item in _summarized(report):
        if isinstance(item, str):
            yield from (item, "")
            continue
        yield _headline(item, colour)
        gutter = " " * len(str(item.line or ""))
        if item.excerpt:
            before, marked, after = (visible(part.replace("\t", " → ")) for part in item.excerpt)
            yield f" {item.line} | {before}{marked}{after}"
            yield f" {gutter} | {' ' * display_width(before)}{_paint('^' * (display_width(marked) or 1), item, colour)}"
        if item.fix:
            yield f" {gutter} = fix: {item.fix.description}{_APPLIED_BY[item.fix.safety]}"
        else:
            yield f" {gutter} = help: {_help(item)}"
        yield ""


def render_concise(report: LintReport, *, colour: bool = False, summarize: bool = False) -> Iterator[str]:
    for item in _summarized(report) if summarize else report.findings:
        yield item if isinstance(item, str) else _headline(item, colour) + (" [*]" if item.fixable else "")


def render_statistics(reports: Sequence[LintReport]) -> Iterator[str]:
    totals = _totals(reports)
    fixable = {tally.check for report in reports for tally in report.counts if tally.safety is Safety.SAFE}
    width = len(str(max(totals.values(), default=0)))
    for check, count in totals.most_common():
        yield f"{count:>{width}}  {check.code}  {'[*]' if check in fixable else '[ ]'} {check.name}"


def render_verdict(report: LintReport) -> Iterator[str]:
    yield f"{visible(report.filename)}: {report.verdict}"
    safe, guessed, unsafe = map(report.fixable, Safety)
    offers = [
        (safe, "`--fix` mends {:,}"),
        (guessed - safe and guessed, "`chuan pack` mends {:,} in its copy"),
        (unsafe - safe and unsafe, "`--fix --unsafe-fixes` mends {:,}"),
    ]
    if unsafe:
        yield "; ".join(offer.format(count) for count, offer in offers if count)
    if report.ok and report.needs_packing:
        yield "The task takes a zip: `chuan pack` makes it."


def render_packed(report: LintReport, fixed: int, guesses: Iterable[Finding]) -> Iterator[str]:
    for guess in guesses:
        assert guess.fix is not None
        written = quote(guess.excerpt.marked) if guess.excerpt and not guess.check.is_format_error else guess.message
        yield f"{guess.where}: guess {guess.code} {written}: {guess.fix.description}"
    yield f"wrote {visible(report.filename)} with {plural(fixed, 'finding')} fixed: {report.verdict}"
    if report.counts:
        yield "`chuan lint` on it shows the warnings."


def render_diff(report: LintReport, edits: Iterable[Edit], safety: Safety) -> Iterator[str]:
    """A unified diff without context lines. What has no line, such as a zip's members, is told above it."""
    name = visible(report.filename)
    for finding in report.findings:
        if finding.line is None and finding.fix and finding.fix.safety <= safety:
            yield f"# {name}: {finding.message}: {finding.fix.description}"
    shift = 0
    for number, edit in enumerate(edits):
        if not number:
            yield from (f"--- {name}", f"+++ {name}")
        old, new = (text.removesuffix("\n").split("\n") if text else [] for text in (edit.old, edit.new))
        yield f"@@ -{edit.line},{len(old)} +{edit.line + shift - (not new)},{len(new)} @@"
        shift += len(new) - len(old)
        for sign, lines in (("-", old), ("+", new)):
            yield from (sign + "\t".join(map(visible, line.split("\t"))) for line in lines)
            if lines and not edit.old.endswith(("\n", "\r")):
                yield "\\ No newline at end of file"


def display_width(text: str) -> int:
    """Terminal cells: a combining tone mark takes none, and a Chinese character two."""
    spacing = (char for char in text if unicodedata.category(char) not in ("Mn", "Me"))
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in spacing)


def _totals(reports: Sequence[LintReport]) -> Counter[Check]:
    totals: Counter[Check] = Counter()
    for report in reports:
        for tally, count in report.counts.items():
            totals[tally.check] += count
    return totals


def _summarized(report: LintReport) -> Iterator[Finding | str]:
    """The first few findings of each kind, then one line for the rest of it."""
    totals = _totals([report])
    shown: Counter[Check] = Counter()
    for finding in report.findings:
        if shown[finding.check] < FIRST_FEW or totals[finding.check] <= 2 * FIRST_FEW:
            shown[finding.check] += 1
            yield finding
    for check, count in (totals - shown).items():
        yield (
            f"{visible(report.filename)}: and {plural(count, 'more finding')} of {check.code} ({check.name}); "
            "`--output-format json` lists them"
        )


def _help(finding: Finding) -> str:
    """A remedy that promises a fix would mislead where this finding has none."""
    remedy = finding.check.remedy
    return f"mend it by hand; see `chuan rule {finding.code}`" if remedy.startswith("`--fix`") else remedy


def _headline(finding: Finding, colour: bool) -> str:
    return f"{finding.where}: {_paint(f'{finding.severity} {finding.code}', finding, colour)} {finding.message}"


def _paint(text: str, finding: Finding, colour: bool) -> str:
    return f"{_COLOURS[finding.severity]}{text}\x1b[0m" if colour else text
