"""Which word of the hypothesis stands against which of the reference."""

from collections.abc import Sequence
from itertools import repeat
from typing import Literal, NamedTuple

from rapidfuzz.distance.Levenshtein import editops

from normalizer.scoring.counts import LONG_TEXT, long_editops

Edit = Literal["correct", "substitution", "deletion", "insertion"]
_EDITS: dict[str, Edit] = {"equal": "correct", "replace": "substitution", "delete": "deletion", "insert": "insertion"}


class Run(NamedTuple):
    """Neighbouring words with one outcome, as slices of the two sides."""

    edit: Edit
    reference: slice
    hypothesis: slice


class Step(NamedTuple):
    """The missing side of a deletion or insertion is an empty string."""

    edit: Edit
    reference: str
    hypothesis: str


def align(reference: Sequence[str], hypothesis: Sequence[str]) -> list[Run]:
    """The alignment that `count_edits` counts."""
    edits = (editops if len(reference) < LONG_TEXT else long_editops)(reference, hypothesis)
    return [
        Run(_EDITS[tag], slice(start, end), slice(other_start, other_end))
        for tag, start, end, other_start, other_end in edits.as_opcodes().as_list()
    ]


def steps_of(runs: list[Run], reference: Sequence[str], hypothesis: Sequence[str]) -> list[Step]:
    """Lay words, or anything else that is known of each word, along an alignment."""
    steps: list[Step] = []
    for edit, left, right in runs:
        steps += map(Step, repeat(edit), reference[left] or repeat(""), hypothesis[right] or repeat(""))
    return steps
