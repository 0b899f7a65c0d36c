"""What formats are recognized by."""

import re
from collections.abc import Callable, Sequence
from typing import TypeVar

MEASUREMENT = re.compile(r"-?\d+[.,]\d+(?:e-?\d+)?|\d+:\d\d(?::\d\d)?[.,]\d+|\d+:\d\d:\d\d")
"""Such as a duration, a confidence or a time."""

T = TypeVar("T")


def most(items: Sequence[T], test: Callable[[T], object]) -> bool:
    """A damaged file is still of its format, whose reader then names the faulty lines."""
    return 2 * sum(1 for item in items if test(item)) > len(items)
