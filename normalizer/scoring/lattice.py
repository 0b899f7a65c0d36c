"""A text as the searches see it: a row of slots, each one word or a choice among shorter such rows."""

from collections.abc import Iterable, Iterator, Mapping
from typing import TypeAlias

from normalizer.text.readings import Chain, Choice, Reading

Word: TypeAlias = tuple[str, ...]
"""Any one of these, the default first. `nghìn` or `ngàn` then costs no more to search than a plain word."""
Slot: TypeAlias = "Word | list[Lattice]"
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
    return [_slot_of(piece, same) if isinstance(piece, Choice) else (same.get(piece, piece),) for piece in pieces]


def _slot_of(choice: Choice, same: Mapping[str, str]) -> Slot:
    options = [lattice_of(split_readings((option,)), same) for option in choice.options()]
    words = [option[0] for option in options if len(option) == 1 and isinstance(option[0], tuple)]
    return sum(words, ()) if len(words) == len(options) else options


def has_branches(lattice: Lattice) -> bool:
    return list in map(type, lattice)


def is_plain(slot: Slot) -> bool:
    return isinstance(slot, tuple) and len(slot) == 1


def first_path(lattice: Lattice) -> list[str]:
    words = []
    for slot in lattice:
        if isinstance(slot, tuple):
            words.append(slot[0])
        else:
            words += first_path(slot[0])
    return words


def longest_path(lattice: Lattice) -> int:
    return sum(1 if isinstance(slot, tuple) else max(map(longest_path, slot)) for slot in lattice)


def all_words(lattice: Lattice) -> Iterator[str]:
    for slot in lattice:
        if isinstance(slot, tuple):
            yield from slot
        else:
            for option in slot:
                yield from all_words(option)
