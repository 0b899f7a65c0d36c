"""The kind of written form that each compared word came from."""

import re
from itertools import repeat
from typing import TypeAlias

from normalizer.messages import translatable
from normalizer.scoring.aligner import Aligner
from normalizer.scoring.alternatives import parse_alternatives, reading_of
from normalizer.scoring.search import ChosenReadings
from normalizer.text.spans import Rule, Span

PLAIN = translatable("plain")
ALTERNATIVES = "alternatives"
_COSMETIC = frozenset({Rule.UNICODE, Rule.CASE, Rule.PUNCTUATION, Rule.SPACING, Rule.TONE_STYLE})
_TOKEN = re.compile(r"\S+")
_Origin: TypeAlias = tuple[str, str]
"""A word and its kind."""


def kinds_of(
    text: str, words: list[str], aligner: Aligner, chosen: ChosenReadings | None, *, is_reference: bool
) -> list[str]:
    # Most transcripts are in spoken form already, and finding that out costs far less than placing spans.
    if not chosen and text.split() == (aligner.normalizer.readings(text) if aligner.mode == "raw" else words):
        return [PLAIN] * len(words)
    origins: list[_Origin] = []
    for segment in parse_alternatives(text) if is_reference and aligner.alternatives else [text]:
        if not isinstance(segment, str):
            origins += [(word, ALTERNATIVES) for word in reading_of([segment], aligner.readings).split()]
        elif aligner.mode == "raw":
            origins += _written_origins(segment, aligner.normalizer.spans(segment))
        else:
            origins += _spoken_origins(segment, aligner.normalizer.spans(segment))
    # Lenient mode leaves some words out, so each is looked for in what remains.
    remaining = iter(origins)
    defaults = " ".join(chosen.defaults).split() if chosen else words
    kinds = [next((kind for found, kind in remaining if found == word), PLAIN) for word in defaults]
    return _follow_choices(kinds, chosen) if chosen else kinds


def _written_origins(text: str, spans: list[Span]) -> list[_Origin]:
    """As submitted, a capital or a comma costs an error too, so those count as kinds."""
    kind_at = [PLAIN] * len(text)
    for span in spans:
        kind_at[span.start : span.end] = [span.rule.value] * (span.end - span.start)
    return [(token[0], max(kind_at[slice(*token.span())], key=_weight)) for token in _TOKEN.finditer(text)]


def _weight(kind: str) -> int:
    return 0 if kind == PLAIN else 1 if kind in _COSMETIC else 2


def _spoken_origins(text: str, spans: list[Span]) -> list[_Origin]:
    origins: list[_Origin] = []
    position = 0
    for span in spans:
        origins += zip(text[position : span.start].split(), repeat(PLAIN))
        origins += zip(span.reading.split(), repeat(PLAIN if span.rule in _COSMETIC else span.rule.value))
        position = span.end
    return [*origins, *zip(text[position:].split(), repeat(PLAIN))]


def _follow_choices(default_kinds: list[str], chosen: ChosenReadings) -> list[str]:
    kinds: list[str] = []
    start = 0
    for part, wording in zip(chosen.defaults, chosen.wordings, strict=True):
        end = start + len(part.split())
        # A part that is silent by default, such as `mùng`, belongs to the form beside it.
        around = default_kinds[start:end] or default_kinds[max(start - 1, 0) : end + 1]
        kinds += [max(around, key=_weight, default=PLAIN)] * len(wording.split())
        start = end
    return kinds
