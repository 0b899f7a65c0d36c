"""A table of systems as text, Markdown, LaTeX, CSV or JSON."""

import json
import re
from collections.abc import Callable
from pathlib import Path

from normalizer.errors import UsageError
from normalizer.messages import option, quote, tr, visible
from normalizer.reports import latex
from normalizer.reports.grids import Grid, format_grid, format_sheet
from normalizer.reports.score_sections import decimals
from normalizer.scoring.tabulation import Cell, Column, SystemTable


def as_text(table: SystemTable) -> str:
    grid = _grid(table, str, lambda value, interval, best: f"{'*' if best else ''}{value} {interval}".strip())
    return f"{format_grid(grid)}\n\n{visible(_caption(table, tr('A star marks the best.')))}\n{_signed(table)}\n"


def as_markdown(table: SystemTable) -> str:
    grid = _grid(
        table, _markdown, lambda value, interval, best: f"{f'**{value}**' if best else value} {interval}".strip()
    )
    rows = [grid.headings, ["---", *["--:"] * len(table.columns)], *grid.rows]
    caption = _markdown(_caption(table, tr("The best is in bold.")))
    return "".join(f"| {' | '.join(row)} |\n" for row in rows) + f"\n{caption} {_signed(table, '`')}\n"


def as_latex(table: SystemTable) -> str:
    """A float to `\\input`. It needs no package, and takes booktabs' rules where the paper loads that."""

    def show(value: str, interval: str, best: bool) -> str:
        value = rf"\textbf{{{value}}}" if best else value
        return (rf"{value} {{\scriptsize {interval}}}" if interval else value).replace("-", "$-$")

    grid = _grid(table, latex.escape, show)
    headings, *rows = (" & ".join(row) + r" \\" for row in (grid.headings, *grid.rows))
    signature = latex.escape(_signed(table)).replace(r"\textbar{}", r"\textbar\allowbreak{}")
    body = [
        r"\centering",
        *(rf"\providecommand{{\{rule}rule}}{{\hline}}" for rule in ("top", "mid", "bottom")),
        rf"\caption{{{latex.escape(_caption(table, tr('The best is in bold.')))}}}",
        rf"\begin{{tabular}}{{l{'r' * len(table.columns)}}}",
        *(r"\toprule", headings, r"\midrule", *rows, r"\bottomrule"),
        r"\end{tabular}",
        rf"\par\smallskip{{\scriptsize {signature}\par}}",
    ]
    text = "\n  ".join([r"\begin{table}", *body]) + "\n\\end{table}\n"
    return text if text.isascii() else f"% pdfLaTeX: \\usepackage[T5]{{fontenc}}\n{text}"


def as_csv(table: SystemTable) -> str:
    """Unrounded, with error rates as fractions."""
    fields = ("", " low", " high", " best")
    rows: list[list[object]] = [
        ["system", *(_heading(column, table) + field for column in table.columns for field in fields), "signature"]
    ]
    for system in table.systems:
        values = (value for column in table.columns for value in _values(column.cells.get(system)))
        rows.append([system, *values, table.signature])
    return format_sheet(rows, ",")


def as_json(table: SystemTable) -> str:
    return json.dumps(table.to_json(), ensure_ascii=False, indent=2) + "\n"


_RENDERERS = {"text": as_text, "markdown": as_markdown, "latex": as_latex, "csv": as_csv, "json": as_json}
_BY_SUFFIX = {".txt": "text", ".md": "markdown", ".tex": "latex", ".csv": "csv", ".json": "json"}


def format_table(table: SystemTable, format: str = "text", *, standalone: bool = False) -> str:
    """As text, markdown, latex, csv or json. `standalone` makes a whole LaTeX document."""
    return renderer(format, standalone=standalone)(table)


def renderer(format: str | None, output: Path | None = None, *, standalone: bool) -> Callable[[SystemTable], str]:
    """By the format's name, or else by the output's."""
    suffix = output.suffix.lower() if output else ""
    if suffix and suffix not in _BY_SUFFIX and not format:
        known, choice = ", ".join(_BY_SUFFIX), option("output-format")
        raise UsageError(tr("end the output's name in one of {known}, or give {option}", known=known, option=choice))
    format = format or _BY_SUFFIX.get(suffix, "latex" if standalone else "text")
    if format not in _RENDERERS:
        known = ", ".join(_RENDERERS)
        raise UsageError(tr("unknown output format {name}: give one of {known}", name=quote(format), known=known))
    if standalone and format != "latex":
        raise UsageError(tr("{option} is for LaTeX only", option=option("standalone")))
    return (lambda table: latex.document(as_latex(table))) if standalone else _RENDERERS[format]


def _grid(table: SystemTable, escape: Callable[[str], str], show: Callable[[str, str, bool], str]) -> Grid:
    def number(value: float) -> str:
        """With a decimal point in any language, since commas part an interval's bounds."""
        return f"{value:.{decimals(table.scale)}f}" if table.figure == "score" else f"{100 * value:.2f}"

    def shown(cell: Cell | None) -> str:
        if cell is None:
            return ""
        return show(
            number(cell.value), f"({', '.join(map(number, cell.interval))})" if cell.interval else "", cell.best
        )

    headings = [tr("System"), *(_heading(column, table) for column in table.columns)]
    rows = [
        [escape(system), *(shown(column.cells.get(system)) for column in table.columns)] for system in table.systems
    ]
    return Grid(list(map(escape, headings)), rows)


def _heading(column: Column, table: SystemTable) -> str:
    if len(table.columns) == 1:
        return column.data_set or table.figure_name
    if column.group is None:
        return column.data_set or tr("All")
    return f"{column.data_set}: {column.group}" if column.data_set else column.group


def _values(cell: Cell | None) -> list[object]:
    return [cell.value, *(cell.interval or ("", "")), int(cell.best)] if cell else [""] * 4


def _caption(table: SystemTable, marking: str) -> str:
    figure = tr(table.figure_name) if table.figure == "score" else f"{table.figure_name} (%)"
    facts = {"figure": figure, "resamples": table.resamples, "seed": table.seed}
    method = (
        tr("{figure}, with 95% intervals from {resamples:,} resamples of whole clusters, seed {seed}.", **facts)
        if table.by_cluster
        else tr("{figure}, with 95% intervals from {resamples:,} resamples of utterances, seed {seed}.", **facts)
    )
    return f"{method} {marking}" if len(table.systems) > 1 else method


def _signed(table: SystemTable, mark: str = "") -> str:
    return tr("Signature: {signature}", signature=f"{mark}{table.signature}{mark}")


def _markdown(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|&~$@:#!{}]", r"\\\g<0>", visible(text))
