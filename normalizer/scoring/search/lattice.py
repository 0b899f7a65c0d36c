"""A text as the searches see it: a row of slots, each one word or a choice among shorter such rows."""

from collections.abc import Iterable, Mapping
from typing import TypeAlias

from normalizer.text.readings import Chain, Choice, Reading

Word: TypeAlias = tuple[str, ...]
"""Any one of these, the default first. `nghìn` or `ngàn` then costs no more to search than a plain word."""
Slot: TypeAlias = "Word | list[Lattice]"
Lattice: TypeAlias = "list[Slot]"
_MOST_SLOTS = 20_000


def split_readings(readings: Iterable[Reading]) -> list[Reading]:
    """Single words and choices, in order."""
    parts: list[Reading] = []
    for reading in readings:
        if type(reading) is Choice:
            parts.append(reading)
        elif type(reading) is Chain:
            parts += split_readings(reading.parts)
        else:
            parts += reading.split()
    return parts


class LatticeMaker:
    """Spellings of one word become one through `same`. Lattices share slots, so no slot may be changed."""

    def __init__(self, same: Mapping[str, str]) -> None:
        self._same = same
        # The engine hands out one object for one choice, and equal strings may be different choices.
        self._slots: dict[int, tuple[Choice, Slot]] = {}

    def __call__(self, parts: Iterable[Reading]) -> Lattice:
        """One slot for each part from `split_readings`."""
        fold = self._same.get
        return [self._slot(part) if type(part) is Choice else (fold(part, part),) for part in parts]

    def _slot(self, choice: Choice) -> Slot:
        if known := self._slots.get(id(choice)):
            return known[1]
        options = [self(split_readings((option,))) for option in choice.options()]
        words = [option[0] for option in options if len(option) == 1 and isinstance(option[0], tuple)]
        slot: Slot = sum(words, ()) if len(words) == len(options) else options
        if len(self._slots) >= _MOST_SLOTS:
            self._slots.clear()
        self._slots[id(choice)] = choice, slot
        return slot


def count_branches(lattice: Lattice) -> int:
    return list(map(type, lattice)).count(list)


def is_plain(slot: Slot) -> bool:
    return len(slot) == 1 and type(slot) is tuple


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


def unbranched(lattice: Lattice, most: int) -> list[list[Word]]:
    """Every way through the branches, the default first, or nothing if there are more than `most`."""
    ways: list[list[Word]] = [[]]
    for slot in lattice:
        if isinstance(slot, tuple):
            for way in ways:
                way.append(slot)
            continue
        options = [unbranched(option, most) for option in slot]
        if not all(options) or len(ways) * sum(map(len, options)) > most:
            return []
        ways = [way + rest for way in ways for option in options for rest in option]
    return ways


def size(lattice: Lattice) -> int:
    """The words of all options together."""
    return len(lattice) + sum(sum(map(size, slot)) - 1 for slot in lattice if isinstance(slot, list))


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
