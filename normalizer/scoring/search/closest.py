"""The wordings of two texts that are fewest edits apart. Exact, without listing the wordings."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from normalizer.errors import ChuanError
from normalizer.scoring.search.bit_rows import BitRows
from normalizer.scoring.search.lattice import (
    Lattice,
    LatticeMaker,
    Word,
    count_branches,
    first_path,
    is_plain,
    size,
    split_readings,
    unbranched,
    words_in_choices,
)
from normalizer.scoring.search.walk import cheapest_path, row_after
from normalizer.text.readings import Reading

BLOCK_SLOTS = 64
FEW_WAYS = 12
MAX_WORDS = 150_000


class ChosenReadings(NamedTuple):
    """One side of an utterance, cut into words and choices: the default of each, and the wording that it took."""

    defaults: list[str]
    wordings: list[str]

    def words(self) -> list[str]:
        return " ".join(self.wordings).split()


def closest_readings(
    reference: Sequence[Reading], hypothesis: Sequence[Reading], same: Mapping[str, str]
) -> tuple[ChosenReadings, ChosenReadings]:
    """Defaults stay unless others give fewer errors. `same` maps the spellings of a word to one of them."""
    parts = split_readings(reference), split_readings(hypothesis)
    left, right = (
        ChosenReadings(list(map(str, side)), list(map(str, wordings)))
        for side, wordings in zip(parts, _closest_wordings(*parts, LatticeMaker(same)), strict=True)
    )
    return left, right


def _closest_wordings(
    reference: Sequence[Reading], hypothesis: Sequence[Reading], lattice_of: LatticeMaker
) -> tuple[list[str], list[str]]:
    wordings = list(reference), list(hypothesis)
    head = _shared_words(reference, hypothesis)
    tail = _shared_words(reference[head:][::-1], hypothesis[head:][::-1])
    lattices = [lattice_of(side[head : len(side) - tail]) for side in wordings]
    if _defaults_are_best(*lattices):
        return wordings
    if max(map(size, lattices)) > MAX_WORDS:
        raise ChuanError(f"it is past the limit of {MAX_WORDS:,} words, counting those of every reading")
    # The side with more branches is settled first. The other is then searched against plain words.
    for side in sorted((0, 1), key=lambda side: -count_branches(lattices[side])):
        lattice = lattices[side]
        places = [place for place, slot in enumerate(lattice) if not is_plain(slot)]
        if not places:
            continue
        chosen = _improve(lattice, lattices[1 - side])
        if not chosen:
            break
        for place, words in zip(reversed(places), reversed(chosen), strict=True):
            if words != first_path([lattice[place]]):
                wordings[side][head + place] = " ".join(words)
            lattice[place : place + 1] = zip(words)
    return wordings


def _shared_words(one: Sequence[Reading], other: Sequence[Reading]) -> int:
    """Equal plain words at one end are matched in some best alignment. Equal choices need not be."""
    for count, (word, other_word) in enumerate(zip(one, other, strict=False)):
        if word != other_word or type(word) is not str or type(other_word) is not str:
            return count
    return min(len(one), len(other))


def _defaults_are_best(one: Lattice, other: Lattice) -> bool:
    """Striking out every word of every choice leaves the errors that no reading can mend."""
    struck = words_in_choices(one + other)
    defaults = first_path(one), first_path(other)
    left, right = ([word for word in words if word not in struck] for words in defaults)
    return Levenshtein.distance(left, right) == Levenshtein.distance(*defaults)


def _improve(lattice: Lattice, other: Lattice) -> list[list[str]]:
    """The words for each choice in `lattice`, or nothing where the defaults of both are as good."""
    other_words = first_path(other)
    default_errors = Levenshtein.distance(first_path(lattice), other_words)
    blocks = [lattice[start : start + BLOCK_SLOTS] for start in range(0, len(lattice), BLOCK_SLOTS)]
    # A few walks against plain words cost less than one against a graph, most of all on a short text.
    if ways := unbranched(other, FEW_WAYS if len(blocks) <= 4 else FEW_WAYS // 4):
        best = min(ways, key=lambda way: _fewest_errors(blocks, way)) if ways[1:] else ways[0]
        return cheapest_path(blocks, BitRows(best), default_errors)

    from normalizer.scoring.search.graph_rows import GraphRows  # numpy is slow to import, and most inputs do without it

    # The closer a known path is to the best, the less of the table is filled. Against mostly spoken words, this
    # side's other readings make most of the difference.
    lopsided = count_branches(lattice) > 2 * count_branches(other)
    known_errors = _fewest_errors(blocks, list(zip(other_words))) if lopsided else default_errors
    return cheapest_path(blocks, GraphRows(other, blocks, known_errors), default_errors)


def _fewest_errors(blocks: list[Lattice], words: list[Word]) -> int:
    rows = BitRows(words)
    row = rows.start
    for block in blocks:
        row = row_after(block, rows, row)
    return rows.cost(row, rows.end)
