"""sclite's `{ a / b / @ }` or `{a/b/@}` in a reference: either wording is right, and `@` is no word at all."""

import re
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from normalizer.errors import ChuanError
from normalizer.messages import tr
from normalizer.text.readings import Reading, chain, either

MAX_DEPTH = 20
MAX_LENGTH = 1000
_BRACE = re.compile(r"([{}])")
_SPACED_SLASH = re.compile(r"\s/\s")
_SLASH_OUTSIDE_WORD = re.compile(r"(?<!\S)/|/(?!\S)")
_SLASH = re.compile("/")
_NO_WORD = re.compile(r"(?<!\S)@(?!\S)")


class Alternatives(NamedTuple):
    options: "list[list[Segment]]"


Segment: TypeAlias = str | Alternatives


def parse_alternatives(text: str) -> list[Segment]:
    groups: list[list[Segment]] = [[]]
    length = 0
    for part in _BRACE.split(text):
        inside = len(groups) > 1
        length = length + len(part) if inside else 0
        if length > MAX_LENGTH:
            raise ChuanError(tr("a `{{` is not closed within the limit of {limit:,} characters", limit=MAX_LENGTH))
        if part == "{":
            if len(groups) > MAX_DEPTH:
                raise ChuanError(tr("alternatives are nested past the limit of {limit}", limit=MAX_DEPTH))
            groups.append([])
        elif part == "}":
            if not inside:
                raise ChuanError(tr("a `}` closes no `{`"))
            closed = _cut_at_slashes(groups.pop())
            groups[-1].append(closed)
        else:
            groups[-1].append(part)
    if len(groups) > 1:
        raise ChuanError(tr("a `{` is not closed"))
    return groups[0]


def _cut_at_slashes(group: list[Segment]) -> Alternatives:
    """Where the writer puts spaces around a separator, a slash inside a word is text: `{ km/h / mét }`."""
    is_spaced = any(isinstance(segment, str) and _SPACED_SLASH.search(segment) for segment in group)
    separator = _SLASH_OUTSIDE_WORD if is_spaced else _SLASH
    options: list[list[Segment]] = [[]]
    for segment in group:
        if isinstance(segment, str):
            first, *others = (_NO_WORD.sub("", text) for text in separator.split(segment))
            options[-1].append(first)
            options += ([text] for text in others)
        else:
            options[-1].append(segment)
    return Alternatives(options)


def reading_of(segments: list[Segment], read: Callable[[str], list[Reading]]) -> Reading:
    return chain(
        *(
            chain(*read(segment))
            if isinstance(segment, str)
            else either(*(reading_of(option, read) for option in segment.options))
            for segment in segments
        )
    )
