"""A score and its aligned utterances for a terminal, and its utterances for a spreadsheet."""

import heapq
from collections.abc import Iterator
from itertools import chain, compress

from rich.cells import cell_len
from rich.style import Style

from normalizer.messages import plural, tr, visible
from normalizer.reports.grids import Grid, format_grid, format_sheet, pad
from normalizer.reports.score_sections import breakdowns, headlines, percent, remarks, totals
from normalizer.scoring.result import Score
from normalizer.scoring.utterances import Utterance

_COMMONEST = 5
_MARKS = {"correct": "", "substitution": "S", "deletion": "D", "insertion": "I"}
_STYLES = {"S": Style(color="yellow"), "D": Style(color="red"), "I": Style(color="cyan")}
_SIDES = ("REF  ", "HYP  ", "     ")


def format_score(score: Score) -> str:
    headings, lines = ["", score.mode, tr("95% interval"), tr("raw, as submitted")], headlines(score)
    filled = [True, *lines[0][1:]]
    headline = Grid(list(compress(headings, filled)), [list(compress(line, filled)) for line in lines])
    sections = [
        format_grid(headline),
        "\n".join(map(visible, remarks(score))),
        *map(format_grid, [totals(score), *breakdowns(score, _COMMONEST)]),
        tr("Signature: {signature}", signature=score.signature),
    ]
    return "\n\n".join(filter(None, sections))


def format_alignments(score: Score, worst: int, width: int, *, color: bool = False) -> Iterator[str]:
    """The `worst` utterances or, for 0, every one with errors."""
    errors = {index: counts[0] for index, counts in enumerate(score.utterance_counts) if counts[0]}
    for index in heapq.nlargest(worst, errors, key=errors.__getitem__) if worst else errors:
        utterance = score.row(index)
        lines = [_title(utterance)]
        for columns in _wrap(utterance, width - len(_SIDES[0]), color):
            lines += [(side + " ".join(cells)).rstrip() for side, *cells in zip(_SIDES, *columns, strict=True)]
        yield "\n".join(lines) + "\n"


def format_rows(score: Score) -> str:
    """Tab-separated, with a header."""
    rows = (utterance.to_json().values() for utterance in score.rows())
    return format_sheet(chain([score.row(0).to_json()], rows), "\t")


def _title(utterance: Utterance) -> str:
    counts, truth, answer = utterance.counts, utterance.reference_label, utterance.hypothesis_label
    title = tr(
        "{name}: {errors} in {length:,} ({rate})",
        name=visible(utterance.name),
        errors=plural(counts.errors, "error"),
        length=counts.reference_length,
        rate=percent(counts.error_rate),
    )
    if truth == answer:
        return title
    return f"{title}, " + tr("{truth} labelled {answer}", truth=truth, answer=answer or tr("nothing"))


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
        column = [pad(cell or "*" * size, size) for cell in cells] + [pad(mark, size)]
        columns.append([_STYLES[mark].render(cell) for cell in column] if color and mark else column)
        used += size + 1
    if columns:
        yield columns
