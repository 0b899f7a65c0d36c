"""A text's readings, cut as fine as they can be."""

from collections.abc import Iterable

from normalizer.text.readings import Chain, Choice, Reading


def words_and_choices(readings: Iterable[Reading]) -> list[Reading]:
    parts: list[Reading] = []
    for reading in readings:
        if type(reading) is Choice:
            parts.append(reading)
        else:
            parts += words_and_choices(reading.parts) if type(reading) is Chain else reading.split()
    return parts
