"""A text as the search sees it: a row of slots, each one word or a branch into shorter such rows."""

from itertools import accumulate
from typing import NamedTuple, TypeAlias

from normalizer.scoring.vocabulary import Vocabulary
from normalizer.text.readings import Chain, Choice, Reading

Word: TypeAlias = str
"""Any one of these codes, the default first. `nghìn` or `ngàn` then costs no more to search than a plain word."""
Slot: TypeAlias = "Word | list[Lattice]"
Lattice: TypeAlias = "list[Slot]"
_MOST_LAYOUTS = 50_000


class Layout(NamedTuple):
    """One reading as a lattice. Layouts share slots, so no slot may be changed."""

    reading: Reading
    lattice: Lattice
    words: str
    """Of all its options together, with spaces between them."""
    codes: str
    """The same words."""


def lay_out(reading: Reading, vocabulary: Vocabulary) -> Layout:
    # The engine hands out one object for one choice, and equal strings may be different choices.
    layout: Layout | None = vocabulary.layouts.get(id(reading))
    if layout:
        return layout
    if isinstance(reading, Chain | Choice):
        parts = reading.parts if isinstance(reading, Chain) else reading.options()
        _, lattices, words, codes = zip(*[lay_out(part, vocabulary) for part in parts], strict=True)
        lattice = [slot for part in lattices for slot in part] if isinstance(reading, Chain) else _branch(lattices)
        layout = Layout(reading, lattice, " ".join(words), "".join(codes))
    else:
        layout = Layout(reading, list(vocabulary[reading]), reading, vocabulary[reading])
    if len(vocabulary.layouts) >= _MOST_LAYOUTS:
        vocabulary.layouts.clear()
    vocabulary.layouts[id(reading)] = layout
    return layout


def _branch(options: tuple[Lattice, ...]) -> Lattice:
    """As few options as say the same, the default still first: each costs a walk and a merge."""
    distinct: list[Lattice] = []
    words, place = "", 0
    for option in options:
        for each in option[0] if len(option) == 1 and isinstance(option[0], list) else [option]:
            if len(each) == 1 and isinstance(each[0], str):
                place = place if words else len(distinct)
                words += each[0]
            elif each not in distinct:
                distinct.append(each)
    if words:
        distinct.insert(place, ["".join(dict.fromkeys(words))])
    return distinct[0] if len(distinct) == 1 else [distinct]


def is_plain(slot: Slot) -> bool:
    return len(slot) == 1 and type(slot) is str


def count_options(lattice: Lattice) -> int:
    return sum(len(slot) + sum(map(count_options, slot)) for slot in lattice if isinstance(slot, list))


def shortest_before(lattice: Lattice) -> list[int]:
    """The fewest words on a path to each slot, and to the end."""
    return [0, *accumulate(1 if isinstance(slot, str) else min(map(_shortest, slot)) for slot in lattice)]


def longest_before(lattice: Lattice) -> list[int]:
    return [0, *accumulate(1 if isinstance(slot, str) else max(map(longest, slot)) for slot in lattice)]


def _shortest(lattice: Lattice) -> int:
    return shortest_before(lattice)[-1]


def longest(lattice: Lattice) -> int:
    return longest_before(lattice)[-1]
