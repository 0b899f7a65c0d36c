"""What formats are recognized by."""

import re
from collections.abc import Callable, Sequence
from typing import TypeVar

MEASUREMENT = re.compile(
    r"-?\d+[.,]\d+(?:e-?\d+)?|\d+:\d\d(?::\d\d)?[.,]\d+|(?:[\d-]{10}[ T])?\d+:\d\d:\d\d|[\d-]{10}[ T]\d\d:\d\d"
)
"""Such as a duration, a confidence or a time."""
COUNT_OR_CODE = re.compile(r"\d+|[A-Za-z]+[_-]?\d+|nan")
"""Such as a class, a count or a speaker. A whole column of them is seldom speech, as one of `9h30` and `2/9` is."""

T = TypeVar("T")


def most(items: Sequence[T], test: Callable[[T], object]) -> bool:
    """A damaged file is still of its format, whose reader then names the faulty lines."""
    return 2 * sum(1 for item in items if test(item)) > len(items)
