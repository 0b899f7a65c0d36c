"""The ways to say one written form, as a small graph of choices.

A reading is a string: its default wording, zero or more words with single spaces between them. `Chain` and
`Choice` are strings that also carry the graph. So joining defaults costs nothing extra, and the default is always
the graph's first path. String methods and equality see the default alone.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeAlias

Reading: TypeAlias = str


class Chain(str):
    """Readings said one after another. Build it with `chain`."""

    __slots__ = ("parts",)
    parts: tuple[Reading, ...]

    def __reduce__(self) -> tuple[Any, ...]:
        return chain, self.parts


class Choice(str):
    """One of several readings. Build it with `either` or `or_else`."""

    __slots__ = ("_arguments", "_make_others", "first")
    first: Reading
    _make_others: Callable[..., Iterable[Reading]]
    _arguments: tuple[Any, ...]

    def others(self) -> tuple[Reading, ...]:
        return tuple(self._make_others(*self._arguments))

    def options(self) -> tuple[Reading, ...]:
        return (self.first, *self.others())

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle holds the readings themselves, since what makes them holds the whole grammar."""
        return or_else, (self.first, iter, self.others())


def chain(*parts: Reading) -> Reading:
    default = " ".join(filter(None, parts))
    for part in parts:
        if type(part) is not str:
            reading = Chain(default)
            reading.parts = parts
            return reading
    return default


def linked(link: Reading, parts: Iterable[Reading]) -> Reading:
    """The parts, with `link` between each two."""
    return chain(*[each for part in parts for each in (link, part)][1:])


def or_else(first: Reading, make_others: Callable[..., Iterable[Reading]], *arguments: Any) -> Reading:
    """A choice whose other readings, `make_others(*arguments)`, are computed only when somebody asks for them."""
    reading = Choice(first)
    reading.first = first
    reading._make_others = make_others
    reading._arguments = arguments
    return reading


def either(first: Reading, *others: Reading) -> Reading:
    return or_else(first, _listed, *others) if others else first


def _listed(*readings: Reading) -> tuple[Reading, ...]:
    return readings


def paths(reading: Reading) -> Iterator[str]:
    """Every wording, the default first. There may be millions, and one may come twice."""
    # Each entry holds what has been said and a linked list of what is left to say.
    stack: list[tuple[list[str], _Rest]] = [([], (reading, None))]
    while stack:
        said, rest = stack.pop()
        while rest:
            node, rest = rest
            while isinstance(node, Choice):
                stack.extend((said.copy(), (other, rest)) for other in reversed(node.others()))
                node = node.first
            if isinstance(node, Chain):
                for part in reversed(node.parts):
                    rest = (part, rest)
            elif node:
                said.append(node)
        yield " ".join(said)


def variants(reading: Reading) -> Iterator[str]:
    """Wordings that leave the default in one place, those of the outermost choices first."""
    queue = deque([("", reading, "")])
    while queue:
        before, node, after = queue.popleft()
        if isinstance(node, Choice):
            options = node.options()
            yield from (" ".join(f"{before} {other} {after}".split()) for other in options[1:])
            queue.extend((before, option, after) for option in options)
        elif isinstance(node, Chain):
            parts = before, *node.parts, after
            for at in range(len(node.parts), 0, -1):
                queue.appendleft((" ".join(parts[:at]), parts[at], " ".join(parts[at + 1 :])))


_Rest: TypeAlias = "tuple[Reading, _Rest] | None"
