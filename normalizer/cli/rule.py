"""`chuan rule`."""

from typing import Annotated

import typer


def rule(
    code: Annotated[str | None, typer.Argument(metavar="[CODE]", help="A code, the start of one, or a name.")] = None,
    markdown: Annotated[bool, typer.Option("--markdown", help="Print every check as one reference page.")] = False,
) -> None:
    """Say what a check does and why, with an example, or list the checks.

    \b
    Example:
      chuan rule F002
    """
    from normalizer.reports.check_reference import render_check, render_list, render_page
    from normalizer.submission.checks import resolve_checks

    checks = sorted(resolve_checks(code or "ALL"), key=lambda check: check.code)
    lines = render_page() if markdown else render_check(checks[0]) if len(checks) == 1 else render_list(checks)
    print(*lines, sep="\n")
