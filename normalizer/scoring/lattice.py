"""A text as the searches see it: a row of slots, each one word or a choice among shorter such rows."""

from collections.abc import Iterable, Mapping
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


def count_branches(lattice: Lattice) -> int:
    return list(map(type, lattice)).count(list)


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


def words_in_choices(lattice: Lattice) -> set[str]:
    words: set[str] = set()
    slots = [slot for slot in lattice if not is_plain(slot)]
    for slot in slots:
        if isinstance(slot, tuple):
            words.update(slot)
        else:
            for option in slot:
                slots += option
    return words


def reversed_without(lattice: Lattice, struck: set[str]) -> Lattice:
    """Every path of the lattice, backwards and with some words left out."""
    kept: Lattice = []
    for slot in reversed(lattice):
        options: list[Lattice]
        if isinstance(slot, list):
            options = [reversed_without(option, struck) for option in slot]
        elif struck.isdisjoint(slot):
            options = [[slot]]
        else:
            options = [[] if word in struck else [(word,)] for word in slot]
        kept += options[0] if options.count(options[0]) == len(options) else [options]
    return kept
