"""What the checks say of themselves, for `chuan rule` and docs/checks.md."""

from collections.abc import Iterator

from normalizer.checking.catalog import CHECKS, GROUPS, resolve_checks
from normalizer.findings import Check
from normalizer.messages import tr, visible

_INTRODUCTION = """\
# Checks

This page is the output of `chuan rule --markdown`. `--select` and `--ignore` take a code, the start of one, or a name.
Severities are those of `vlsp2023`, and a [task profile](tasks.md) can lower them. In examples, `→` stands for a tab."""


def render_checks(selector: str) -> Iterator[str]:
    """One check in full, or several in a line each."""
    checks = sorted(resolve_checks(selector), key=lambda check: check.code)
    if len(checks) == 1:
        return _render_check(checks[0])
    return (f"{check.code}  {check.name:<18} {tr(check.summary)}" for check in checks)


def render_page() -> Iterator[str]:
    yield _INTRODUCTION
    for letter, title in GROUPS.items():
        yield f"\n## {tr(title)}"
        yield from ("\n### " + "\n".join(_render_check(check)) for check in CHECKS if check.code.startswith(letter))


def _render_check(check: Check) -> Iterator[str]:
    yield from (f"{check.code} {check.name} ({check.severity.word})", "", f"{tr(check.summary)} {tr(check.why)}", "")
    if check.example:
        yield from (f"    {visible(line)}" for line in tr(check.example).split("\n"))
        yield ""
    yield tr(check.remedy)
