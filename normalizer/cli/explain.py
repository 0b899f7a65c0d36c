"""`chuan explain`."""

import json
from typing import Annotated

import typer

from normalizer.cli import options as shared


def explain(
    text: Annotated[list[str], typer.Argument(metavar="TEXT", help="A sentence.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print the spans as JSON.")] = False,
    task: shared.TaskOption = None,
    dialect: shared.DialectOption = None,
    tone_style: shared.ToneStyleOption = None,
) -> None:
    """Show each span of a sentence, with its rule and its readings.

    \b
    Example:
      chuan explain "Lúc 9h30 ngày 2/9, giá tăng 1,5%"
    """
    from normalizer.api import normalizing
    from normalizer.api.settings import load_settings
    from normalizer.reports.explanation import render_explanation

    settings = load_settings(task=task, dialect=dialect, tone_style=tone_style)
    explanation = normalizing.explain(normalizing.normalizer_for(settings.task, settings), " ".join(text))
    print(json.dumps(explanation, ensure_ascii=False) if as_json else render_explanation(explanation))
