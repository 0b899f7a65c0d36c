"""Findings for a person to read. A user's text is escaped, so it cannot steer the terminal."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from normalizer.checking.fixer import Fixed
from normalizer.checking.verdict import LintReport
from normalizer.findings import FIRST_FEW, Check, Finding, Safety, Severity
from normalizer.messages import option, plural, quote, quote_some, tr, translatable, visible

_COLOURS = {Severity.ERROR: "\x1b[1;31m", Severity.WARNING: "\x1b[1;33m"}
_FIXES = {
    Safety.SAFE: translatable("fix: {fix}"),
    Safety.COPY: translatable("fix: {fix} (by `pack`)"),
    Safety.GUESS: translatable("fix: {fix} (by `pack` or `--unsafe-fixes`)"),
    Safety.UNSAFE: translatable("fix: {fix} (by `--unsafe-fixes`)"),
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
            yield f" {gutter} | {' ' * _width(before)}{_paint('^' * (_width(marked) or 1), item, colour)}"
        yield f" {gutter} = {tr(_FIXES[item.fix.safety], fix=item.fix.description) if item.fix else _help(item)}"
        yield ""


def render_concise(report: LintReport, *, colour: bool = False, summarize: bool = False) -> Iterator[str]:
    for item in _summarized(report) if summarize else report.findings:
        yield item if isinstance(item, str) else _headline(item, colour) + (" [*]" if item.fixable else "")


def render_statistics(reports: Sequence[LintReport]) -> Iterator[str]:
    totals = _totals(reports)
    fixable = {kind.check for report in reports for kind in report.counts if kind.safety is Safety.SAFE}
    width = len(str(max(totals.values(), default=0)))
    for check, count in totals.most_common():
        yield f"{count:>{width}}  {check.code}  {'[*]' if check in fixable else '[ ]'} {check.name}"


def render_verdict(report: LintReport) -> Iterator[str]:
    yield f"{visible(report.filename)}: {report.verdict}"
    if report.fitting_task:
        yield tr("This is a table of another task: give {option}.", option=option("task", report.fitting_task))
    safe, _, packed, unsafe = map(report.fixable, Safety)
    offers = [
        safe and tr("`--fix` mends {count:,}", count=safe),
        packed > safe and tr("`chuan pack` mends {count:,} in its copy", count=packed),
        unsafe > safe and report.is_rewritable and tr("`--fix --unsafe-fixes` mends {count:,}", count=unsafe),
    ]
    if offered := "; ".join(offer for offer in offers if offer):
        lines = quote_some([str(line) for line in report.blocking_lines]).replace("`", "")
        yield tr("Mend line {lines} first. Then {offers}", lines=lines, offers=offered) if lines else offered
    if report.ok and report.needs_packing:
        yield tr("The task takes a zip: `chuan pack` makes it.")


def render_packed(report: LintReport, fixed: int, guesses: Iterable[Finding]) -> Iterator[str]:
    for guess in guesses:
        assert guess.fix is not None
        written = quote(guess.excerpt.marked) if guess.excerpt and not guess.check.is_format_error else guess.message
        yield tr(
            "{where}: guess {code} {written}: {fix}",
            where=guess.where,
            code=guess.code,
            written=written,
            fix=guess.fix.description,
        )
    yield tr(
        "wrote {file} with {findings} fixed: {verdict}",
        file=visible(report.filename),
        findings=plural(fixed, "finding"),
        verdict=report.verdict,
    )
    if report.counts:
        yield tr("`chuan lint` on it shows the warnings.")


def render_diff(fixed: Fixed) -> Iterator[str]:
    """A unified diff without context lines. What has no line, such as a zip's members, is told above it."""
    name, edits = visible(fixed.before.filename), fixed.edits
    for finding in fixed.before.findings:
        if finding.line is None and finding.fix and fixed.applied and finding.fix.safety <= fixed.applied:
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


def _width(text: str) -> int:
    from rich.cells import cell_len  # A file without findings does not pay for the import.

    return cell_len(text)


def _totals(reports: Sequence[LintReport]) -> Counter[Check]:
    totals: Counter[Check] = Counter()
    for report in reports:
        for kind, count in report.counts.items():
            totals[kind.check] += count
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
        yield tr(
            "{file}: and {more} of {code} ({name}); {option} lists them",
            file=visible(report.filename),
            more=plural(count, "more finding"),
            code=check.code,
            name=check.name,
            option=option("output-format", "json"),
        )


def _help(finding: Finding) -> str:
    """A remedy that promises a fix would mislead where this finding has none."""
    if finding.check.remedy.startswith("`--fix`"):
        return tr("help: mend it by hand; see `chuan rule {code}`", code=finding.code)
    return tr("help: {remedy}", remedy=tr(finding.check.remedy))


def _headline(finding: Finding, colour: bool) -> str:
    return f"{finding.where}: {_paint(f'{finding.severity.word} {finding.code}', finding, colour)} {finding.message}"


def _paint(text: str, finding: Finding, colour: bool) -> str:
    return f"{_COLOURS[finding.severity]}{text}\x1b[0m" if colour else text
