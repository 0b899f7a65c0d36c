"""An e-mail or web address has no diacritics and no spaces, so `minhtran` in one is `minh trần` in another."""

import unicodedata
from collections import defaultdict

from normalizer.scoring.lenient.lists import Lists
from normalizer.scoring.parts import words_and_choices
from normalizer.text.readings import Reading, chain, either

_LONGEST_ADDRESS = 16
"""In words, before a mark such as `a còng`. A name may be spelled out."""


def with_reference_names(reference: list[Reading], hypothesis: list[Reading], lists: Lists) -> list[Reading]:
    """The hypothesis, where a name in an address may also be spelled as in an address of the reference."""
    names: dict[str, list[str]] = defaultdict(list)
    words = " ".join(reference).split()
    inside = _places_in_addresses(words, lists)
    for start in sorted(inside):
        for end in _ends(start, inside):
            name = " ".join(words[start:end])
            if name not in names[_bare(name)]:
                names[_bare(name)].append(name)
    parts = words_and_choices(hypothesis)
    inside = _places_in_addresses(parts, lists)
    result: list[Reading] = []
    start = 0
    while start < len(parts):
        reading, next_start = parts[start], start + 1
        for end in _ends(start, inside):
            heard = " ".join(parts[start:end])
            if same := [name for name in names.get(_bare(heard), ()) if _may_be_one(name, heard)]:
                if same != [heard]:
                    reading, next_start = either(chain(*parts[start:end]), *same), end
                break
        result.append(reading)
        start = next_start
    return result


def _places_in_addresses(parts: list[Reading], lists: Lists) -> set[int]:
    inside: set[int] = set()
    marks = tuple(f" {mark}" for mark in lists.addresses.marks)
    for last in range(len(parts)):
        if " ".join(["", *parts[max(last - 2, 0) : last + 1]]).endswith(marks):
            for place in range(last, max(last - _LONGEST_ADDRESS, -1), -1):
                if parts[place] in lists.addresses.introductions:
                    break
                inside.add(place)
    return inside


def _ends(start: int, inside: set[int]) -> range:
    end = start
    while end in inside and end - start < _LONGEST_ADDRESS:
        end += 1
    return range(start + 1, end + 1)


def _bare(text: str) -> str:
    return unicodedata.normalize("NFD", text.replace("đ", "d").replace(" ", "")).encode("ascii", "ignore").decode()


def _may_be_one(name: str, other: str) -> bool:
    """`trần` may be `tran`, but not `trấn`."""
    return name.isascii() or other.isascii() or name.replace(" ", "") == other.replace(" ", "")
