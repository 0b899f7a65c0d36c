"""sclite's syntax inside a transcript, which is never rewritten or scored as words: `{ đi / về / @ }` and `(ờ)`."""

import re
from collections.abc import Iterator, Sequence

from normalizer.errors import ChuanError
from normalizer.scoring.alternatives import Segment, parse_alternatives
from normalizer.text.engine import Normalizer
from normalizer.text.spans import Span, rewrite

# Outside sclite's own formats, `{1/2}` is more likely mathematics.
_ALTERNATIVES = re.compile(r"\{[^{}]{0,1000}?(?:[\s}]/[\s{@]|[^\W\d]/(?:[^\W\d]|@))|\}\s*/\s")
_SCLITE_ALTERNATIVES = re.compile(r"[{}][^{}]{0,1000}?/")
_OPTIONAL = re.compile(r"(?<!\S)\(([^(){}/]{1,1000})\)(?!\S)")


def has_alternatives(text: str, *, sclite: bool) -> bool:
    return "{" in text and bool((_SCLITE_ALTERNATIVES if sclite else _ALTERNATIVES).search(text))


def optional_as_alternatives(text: str) -> str:
    return _OPTIONAL.sub(r"{ \1 / @ }", text)


def without_optional(text: str) -> str:
    return _OPTIONAL.sub("", text)


def speech_in(text: str, *, sclite: bool) -> list[tuple[int, int]] | None:
    """Where the stretches between the syntax stand. None for a text without syntax."""
    grouped = has_alternatives(text, sclite=sclite)
    if not grouped and not (sclite and _OPTIONAL.search(text)):
        return None
    try:
        leaves = list(_leaves(parse_alternatives(text))) if grouped else [text]
    except ChuanError:
        return []
    stretches, position = [], 0
    for leaf in leaves:
        for index, part in enumerate(_OPTIONAL.split(leaf) if sclite else [leaf]):
            if (speech := part.strip()) and (start := text.find(speech, position)) >= 0:
                position = start + len(speech)
                stretches += [] if index % 2 else [(start, position)]
    return stretches


def speech_spans(text: str, normalizer: Normalizer, *, sclite: bool) -> list[Span]:
    """As in scoring, each stretch is normalized alone."""
    if (stretches := speech_in(text, sclite=sclite)) is None:
        return normalizer.spans(text)
    return [shifted(span, start) for start, end in stretches for span in normalizer.spans(text[start:end])]


def rewrite_speech(text: str, spans: Sequence[Span], *, sclite: bool) -> str:
    if (stretches := speech_in(text, sclite=sclite)) is None:
        return rewrite(text, spans)
    parts, position, waiting = [], 0, list(reversed(spans))
    for start, end in stretches:
        inside = []
        while waiting and waiting[-1].end <= end:
            inside.append(shifted(waiting.pop(), -start))
        parts += [text[position:start], rewrite(text[start:end], inside)]
        position = end
    return " ".join(("".join(parts) + text[position:]).split())


def shifted(span: Span, offset: int) -> Span:
    return span._replace(start=span.start + offset, end=span.end + offset)


def _leaves(segments: list[Segment]) -> Iterator[str]:
    for segment in segments:
        if isinstance(segment, str):
            yield segment
        else:
            yield from (leaf for option in segment.options for leaf in _leaves(option))
