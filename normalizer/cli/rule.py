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
    from normalizer.reports.check_reference import render_checks, render_page

    print(*(render_page() if markdown else render_checks(code or "ALL")), sep="\n")
