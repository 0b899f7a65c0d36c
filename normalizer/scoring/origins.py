"""The kind of written form that each compared word came from."""

import re

from normalizer.scoring.aligner import Aligner
from normalizer.scoring.alternatives import parse_alternatives, reading_of
from normalizer.scoring.search import ChosenReadings
from normalizer.text.spans import Rule, Span

PLAIN = "plain"
ALTERNATIVES = "alternatives"
_COSMETIC = frozenset({Rule.UNICODE, Rule.CASE, Rule.PUNCTUATION, Rule.SPACING, Rule.TONE_STYLE})
_TOKEN = re.compile(r"\S+")


def kinds_of(
    text: str, words: list[str], aligner: Aligner, chosen: ChosenReadings | None, *, is_reference: bool
) -> list[str]:
    # Most transcripts are in spoken form already, and finding that out costs far less than placing spans.
    if not chosen and text.split() == (aligner.normalizer.defaults(text) if aligner.mode == "raw" else words):
        return [PLAIN] * len(words)
    kinds: list[str] = []
    for segment in parse_alternatives(text) if is_reference and aligner.alternatives else [text]:
        if not isinstance(segment, str):
            kinds += [ALTERNATIVES] * len(reading_of([segment], aligner.readings).split())
        elif aligner.mode == "raw":
            kinds += _written_kinds(segment, aligner.normalizer.spans(segment))
        else:
            kinds += _spoken_kinds(segment, aligner.normalizer.spans(segment))
    return _follow_choices(kinds, chosen) if chosen else kinds


def _written_kinds(text: str, spans: list[Span]) -> list[str]:
    """As submitted, a capital or a comma costs an error too, so those count as kinds."""
    kind_at = [PLAIN] * len(text)
    for span in spans:
        kind_at[span.start : span.end] = [span.rule.value] * (span.end - span.start)
    return [max(kind_at[slice(*token.span())], key=_weight) for token in _TOKEN.finditer(text)]


def _weight(kind: str) -> int:
    return 0 if kind == PLAIN else 1 if kind in _COSMETIC else 2


def _spoken_kinds(text: str, spans: list[Span]) -> list[str]:
    kinds: list[str] = []
    position = 0
    for span in spans:
        kinds += [PLAIN] * len(text[position : span.start].split())
        kinds += [PLAIN if span.rule in _COSMETIC else span.rule.value] * len(span.reading.split())
        position = span.end
    return kinds + [PLAIN] * len(text[position:].split())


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
