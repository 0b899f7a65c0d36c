"""Scores, comparisons and aligned utterances for a terminal, and utterances as a table for a spreadsheet."""

import csv
import io
from collections.abc import Iterator

from rich.cells import cell_len
from rich.style import Style

from normalizer.files.writing import inert
from normalizer.messages import plural, shorten, visible
from normalizer.reports.score_tables import Table, breakdowns, comparison_tables, count_table, headlines, percent
from normalizer.scoring.comparison import Comparison
from normalizer.scoring.result import Score
from normalizer.scoring.utterances import Utterance

_COMMONEST = 5
_LONGEST_CELL = 200
_MARKS = {"correct": "", "substitution": "S", "deletion": "D", "insertion": "I"}
_STYLES = {"S": Style(color="yellow"), "D": Style(color="red"), "I": Style(color="cyan")}
_SIDES = ("REF  ", "HYP  ", "     ")


def format_score(score: Score) -> str:
    shown = 4 if score.raw else 3
    headline = Table(
        ["", score.mode, "95% interval", "raw, as submitted"][:shown], [list(line[:shown]) for line in headlines(score)]
    )
    tables = [headline, count_table(score), *breakdowns(score, _COMMONEST)]
    return "\n\n".join([*map(_lay_out, tables), f"Signature: {score.signature}"])


def format_comparison(comparison: Comparison) -> str:
    method = f"Paired bootstrap, {comparison.resamples:,} resamples, seed {comparison.seed}"
    return "\n\n".join([*map(_lay_out, comparison_tables(comparison)), f"{method}\nSignature: {comparison.signature}"])


def format_alignment(utterance: Utterance, width: int, *, color: bool = False) -> str:
    counts = utterance.counts
    title = f"{visible(utterance.name)}: {plural(counts.errors, 'error')} in {counts.reference_length:,}"
    title += f" ({percent(counts.error_rate)})"
    if utterance.reference_label != utterance.hypothesis_label:
        title += f", {utterance.reference_label} labelled {utterance.hypothesis_label or 'nothing'}"
    lines = [title]
    for columns in _wrap(utterance, width - len(_SIDES[0]), color):
        lines += [(side + " ".join(cells)).rstrip() for side, *cells in zip(_SIDES, *columns, strict=True)]
    return "\n".join(lines) + "\n"


def format_rows(score: Score) -> str:
    """Tab-separated, with a header."""
    output = io.StringIO()
    writer = csv.writer(output, delimiter="\t", lineterminator="\n")
    for index, utterance in enumerate(score.rows()):
        fields = utterance.to_json()
        if not index:
            writer.writerow(fields)
        writer.writerow(inert(cell) if isinstance(cell, str) else cell for cell in fields.values())
    return output.getvalue()


def _wrap(utterance: Utterance, width: int, color: bool) -> Iterator[list[list[str]]]:
    columns: list[list[str]] = []
    used = 0
    for edit, reference, hypothesis in utterance.alignment:
        cells = visible(reference), visible(hypothesis)
        size = max(1, *map(cell_len, cells))
        if columns and used + size > width:
            yield columns
            columns, used = [], 0
        mark = _MARKS[edit]
        column = [_pad(cell or "*" * size, size) for cell in cells] + [_pad(mark, size)]
        columns.append([_STYLES[mark].render(cell) for cell in column] if color and mark else column)
        used += size + 1
    if columns:
        yield columns


def _lay_out(table: Table) -> str:
    rows = [[visible(shorten(cell, _LONGEST_CELL)) for cell in row] for row in (table.headings, *table.rows)]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join(
            _pad(cell, width, right=place >= table.text_columns)
            for place, (cell, width) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in rows
    )


def _pad(text: str, width: int, *, right: bool = False) -> str:
    gap = " " * (width - cell_len(text))
    return gap + text if right else text + gap
