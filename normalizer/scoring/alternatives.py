"""sclite's `{ a / b / @ }` in a reference: either wording is right, and `@` is no word at all."""

import re
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from normalizer.errors import ChuanError
from normalizer.text.readings import Reading, chain, either

MAX_DEPTH = 20
MAX_LENGTH = 1000
# A slash inside a word, as in 2/9 or km/h, is text.
_MARK = re.compile(r"([{}]|(?<![^\s{}])[/@](?![^\s{}]))")


class Alternatives(NamedTuple):
    options: "list[list[Segment]]"


Segment: TypeAlias = str | Alternatives


def parse_alternatives(text: str) -> list[Segment]:
    groups = [Alternatives([[]])]
    length = 0
    for part in _MARK.split(text):
        segments = groups[-1].options[-1]
        inside = len(groups) > 1
        length = length + len(part) if inside else 0
        if length > MAX_LENGTH:
            raise ChuanError(f"a `{{` is not closed within the limit of {MAX_LENGTH:,} characters")
        if part == "{":
            if len(groups) > MAX_DEPTH:
                raise ChuanError(f"alternatives are nested past the limit of {MAX_DEPTH}")
            groups.append(Alternatives([[]]))
            segments.append(groups[-1])
        elif part == "}":
            if not inside:
                raise ChuanError("a `}` closes no `{`")
            groups.pop()
        elif inside and part == "/":
            groups[-1].options.append([])
        elif inside and part == "@":
            continue
        elif segments and isinstance(segments[-1], str):
            segments[-1] += part
        else:
            segments.append(part)
    if len(groups) > 1:
        raise ChuanError("a `{` is not closed")
    return groups[0].options[0]


def reading_of(segments: list[Segment], read: Callable[[str], list[Reading]]) -> Reading:
    return chain(
        *(
            chain(*read(segment))
            if isinstance(segment, str)
            else either(*(reading_of(option, read) for option in segment.options))
            for segment in segments
        )
    )
