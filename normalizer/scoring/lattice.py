"""A text as the searches see it: a row of slots, each a word or a choice among shorter such rows."""

from collections.abc import Iterable, Iterator, Mapping
from typing import TypeAlias

from normalizer.text.readings import Chain, Choice, Reading

Slot: TypeAlias = "str | list[Lattice]"
Lattice: TypeAlias = "list[Slot]"


def split_readings(readings: Iterable[Reading]) -> list[Reading]:
    """Single words and choices, in order."""
    pieces: list[Reading] = []
    for reading in readings:
        if isinstance(reading, Choice):
            pieces.append(reading)
        elif isinstance(reading, Chain):
            pieces += split_readings(reading.parts)
        else:
            pieces += reading.split()
    return pieces


def lattice_of(pieces: Iterable[Reading], same: Mapping[str, str]) -> Lattice:
    """One slot for each piece from `split_readings`. Spellings of one word become one through `same`."""
    return [
        [lattice_of(split_readings((option,)), same) for option in piece.options()]
        if isinstance(piece, Choice)
        else same.get(piece, piece)
        for piece in pieces
    ]


def first_path(lattice: Lattice) -> list[str]:
    words = []
    for slot in lattice:
        if isinstance(slot, str):
            words.append(slot)
        else:
            words += first_path(slot[0])
    return words


def longest_path(lattice: Lattice) -> int:
    return sum(1 if isinstance(slot, str) else max(map(longest_path, slot)) for slot in lattice)


def words_in_choices(lattice: Lattice, inside: bool = False) -> Iterator[str]:
    for slot in lattice:
        if not isinstance(slot, str):
            for option in slot:
                yield from words_in_choices(option, inside=True)
        elif inside:
            yield slot
