"""The wordings of two texts that are fewest edits apart. Exact, without listing the wordings.

One text is walked slot by slot, carrying a row of the edit-distance table over the other. At a choice every option
starts from the same row and the results are merged. Walking the rows backwards then shows which options were taken.
"""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol, TypeAlias, TypeVar, cast

from rapidfuzz.distance import Levenshtein

from normalizer.scoring.bit_rows import BitRows
from normalizer.scoring.lattice import Lattice, Word, first_path, has_branches, is_plain, lattice_of
from normalizer.text.readings import Reading

BLOCK_SLOTS = 64
KEPT_ROW_BYTES = 96 << 20
"""Past this, a block keeps only its first row and is walked again on the way back."""

Row = TypeVar("Row")
Trail: TypeAlias = "list[tuple[Any, Word | list[Trail]]]"
"""The row before a lattice, then for each slot the row after it, with its word or the trails of its options."""


class Rows(Protocol[Row]):
    start: Row
    end: int
    bytes_made: int

    def enter(self, row: Row, block: int) -> Row: ...
    def advance(self, row: Row, word: Word) -> Row: ...
    def merge(self, one: Row, other: Row) -> Row: ...
    def cost(self, row: Row, column: int) -> int: ...
    def back(self, before: Row, word: Word, after: Row, column: int) -> tuple[int, str]: ...


def closest_wordings(
    reference: Sequence[Reading], hypothesis: Sequence[Reading], same: Mapping[str, str]
) -> tuple[list[str], list[str]]:
    """A wording for each piece (see `split_readings`) of both sides. Defaults stay unless others give fewer errors."""
    wordings = list(reference), list(hypothesis)
    head = _shared_words(reference, hypothesis)
    tail = _shared_words(reference[head:][::-1], hypothesis[head:][::-1])
    lattices = [lattice_of(side[head : len(side) - tail], same) for side in wordings]
    # Once the reference is settled, the hypothesis is searched against plain words.
    for side, wording in enumerate(wordings):
        settled: Lattice = []
        chosen = _improve(lattices[side], lattices[1 - side])
        for place, slot in enumerate(lattices[side]):
            if is_plain(slot):
                settled.append(slot)
                continue
            default = first_path([slot])
            if (words := chosen.get(place, default)) != default:
                wording[head + place] = " ".join(words)
            settled += zip(words)
        lattices[side] = settled
    return wordings


def _shared_words(one: Sequence[Reading], other: Sequence[Reading]) -> int:
    """Equal plain words at one end are matched in some best alignment. Equal choices need not be."""
    for count, (word, other_word) in enumerate(zip(one, other, strict=False)):
        if word != other_word or type(word) is not str or type(other_word) is not str:
            return count
    return min(len(one), len(other))


def _improve(lattice: Lattice, other: Lattice) -> dict[int, list[str]]:
    """The words for each choice in `lattice`, by place, or nothing where the defaults of both are as good."""
    if all(map(is_plain, lattice)):
        return {}
    default_errors = Levenshtein.distance(first_path(lattice), first_path(other))
    if not default_errors:
        return {}
    blocks = [lattice[start : start + BLOCK_SLOTS] for start in range(0, len(lattice), BLOCK_SLOTS)]
    if not has_branches(other):
        return _search(blocks, BitRows(cast(list[Word], other)), default_errors)
    from normalizer.scoring.graph_rows import GraphRows  # numpy is slow to import, and most inputs do without it

    return _search(blocks, GraphRows(other, blocks, default_errors), default_errors)


def _search(blocks: list[Lattice], rows: Rows[Row], errors_to_beat: int) -> dict[int, list[str]]:
    walked: list[tuple[Row, Trail | None]] = []
    row = rows.start
    for number, block in enumerate(blocks):
        trail = _walk(block, rows, rows.enter(row, number))
        walked.append((row, trail if rows.bytes_made < KEPT_ROW_BYTES else None))
        row = trail[-1][0]
    if rows.cost(row, rows.end) >= errors_to_beat:
        return {}
    chosen = {}
    column = rows.end
    for number, block in reversed(list(enumerate(blocks))):
        row, kept = walked.pop()
        trail = kept or _walk(block, rows, rows.enter(row, number))
        for place in reversed(range(len(block))):
            words: list[str] = []
            column = _retrace(trail[place : place + 2], rows, column, words)
            if not is_plain(block[place]):
                chosen[number * BLOCK_SLOTS + place] = words[::-1]
    return chosen


def _walk(lattice: Lattice, rows: Rows[Row], row: Row) -> Trail:
    trail: Trail = [(row, ())]
    for slot in lattice:
        if isinstance(slot, tuple):
            row = rows.advance(row, slot)
            trail.append((row, slot))
        else:
            options = [_walk(option, rows, row) for option in slot]
            row = options[0][-1][0]
            for option in options[1:]:
                row = rows.merge(row, option[-1][0])
            trail.append((row, options))
    return trail


def _retrace(trail: Trail, rows: Rows[Row], column: int, words: list[str]) -> int:
    """Add the words of a cheapest path that ends in `column`, last first, and give the column where it starts."""
    for place in range(len(trail) - 1, 0, -1):
        row, step = trail[place]
        if isinstance(step, tuple):
            column, word = rows.back(trail[place - 1][0], step, row, column)
            words.append(word)
        else:
            cost = rows.cost(row, column)
            taken = next(option for option in step if rows.cost(option[-1][0], column) == cost)
            column = _retrace(taken, rows, column, words)
    return column
