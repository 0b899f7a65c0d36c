"""What the checks say of themselves, for `chuan rule` and docs/checks.md."""

from collections.abc import Iterable, Iterator

from normalizer.messages import visible
from normalizer.submission.checks import CHECKS, GROUPS
from normalizer.submission.checks.check import Check

_INTRODUCTION = """\
# Checks

This page is the output of `chuan rule --markdown`. `--select` and `--ignore` take a code, the start of one, or a name.
Severities are those of `vlsp2023`, and a [task profile](tasks.md) can lower them. In examples, `→` stands for a tab."""


def render_list(checks: Iterable[Check]) -> Iterator[str]:
    return (f"{check.code}  {check.name:<18} {check.summary}" for check in checks)


def render_check(check: Check) -> Iterator[str]:
    yield from (f"{check.code} {check.name} ({check.severity})", "", f"{check.summary} {check.why}", "")
    if check.example:
        yield from (f"    {visible(line)}" for line in check.example.split("\n"))
        yield ""
    yield check.remedy


def render_page() -> Iterator[str]:
    yield _INTRODUCTION
    for letter, title in GROUPS.items():
        yield f"\n## {title}"
        yield from ("\n### " + "\n".join(render_check(check)) for check in CHECKS if check.code.startswith(letter))
