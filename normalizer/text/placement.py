"""Puts rewrites back at their offsets in the original text."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, count
from operator import add, itemgetter
from typing import TypeAlias

from normalizer.text.characters import original_offsets
from normalizer.text.phrases import merged_phrases
from normalizer.text.scanner import CERTAIN, GUESS, OPTIONAL, Grammar, Scan
from normalizer.text.spans import Rule, Span

Expression: TypeAlias = tuple[int, int, Scan]
"""The tokens `start:end`, and how they are read."""

_CASE, _SPACING = Rule.CASE, Rule.SPACING
_TOKENS = re.compile(r"\S+").finditer


def place_spans(grammar: Grammar, text: str, tokens: list[str], expressions: list[Expression]) -> list[Span]:
    """The spans that change `text`. A token outside every expression is a word that stays."""
    has_phrases = any(scan.may_hold_phrase for _, _, scan in expressions)
    is_single_spaced = " ".join(tokens) == text
    if is_single_spaced:
        starts = list(map(add, accumulate(map(len, tokens), initial=0), count()))
    else:
        starts = [match.start() for match in _TOKENS(text)]
    spans: list[Span] = []
    done = 0
    for first, last, scan in [*sorted(expressions, key=itemgetter(0)), (len(tokens), len(tokens), None)]:
        # Words that stay are one span, unless a phrase or an odd space may fall among them.
        step = 1 if has_phrases or not is_single_spaced else max(first - done, 1)
        for index in range(done, first, step):
            start, end = starts[index], starts[index + step - 1] + len(tokens[index + step - 1])
            words = text[start:end]
            spans.append(Span(start, end, words, _CASE, words, CERTAIN))
        if scan:
            _place_rewrites(spans, text, _offsets(text, tokens[first:last], starts[first:last], scan), scan)
        done = last
    return list(_changes(text, _with_phrases(grammar, text, spans) if has_phrases else spans))


def _offsets(text: str, tokens: list[str], starts: list[int], scan: Scan) -> Sequence[int]:
    """For each position in what was scanned, its end included, the position in `text`."""
    start, end = starts[0], starts[-1] + len(tokens[-1])
    if text[start:end] == scan.text:
        return range(start, end + 1)
    return [offset for token, start in zip(tokens, starts, strict=True) for offset in original_offsets(token, start)]


def _place_rewrites(spans: list[Span], text: str, offsets: Sequence[int], scan: Scan) -> None:
    start = offsets[0]
    for rewrite in scan.rewrites:
        end = offsets[rewrite.end]
        if rewrite.reading or rewrite.rule is not _SPACING:
            spans.append(Span(start, end, text[start:end], rewrite.rule, rewrite.reading, rewrite.certainty))
        start = end


def _with_phrases(grammar: Grammar, text: str, spans: list[Span]) -> list[Span]:
    while True:
        said = [index for index, span in enumerate(spans) if span.reading]
        merges = merged_phrases(grammar, [spans[index].reading for index in said])
        if not merges:
            return spans
        merged: list[Span] = []
        position = 0
        for phrase in merges:
            first, last = said[phrase.start], said[phrase.end - 1]
            start, end = spans[first].start, spans[last].end
            written = text[start:end]
            covered = spans[first : last + 1]
            certainty = phrase.certainty
            # A rewrite is optional only if the text may stay as it is.
            must_change = certainty is OPTIONAL and written != " ".join(span.reading for span in covered)
            if must_change or any(span.certainty is GUESS for span in covered):
                certainty = GUESS
            merged += [*spans[position:first], Span(start, end, written, phrase.rule, phrase.reading, certainty)]
            position = last + 1
        spans = merged + spans[position:]


def _changes(text: str, spans: list[Span]) -> Iterator[Span]:
    position = 0
    follows_kept = False
    for span in spans:
        gap = text[position : span.start]
        if gap and (gap != " " or position == 0):
            yield _gap(position, gap)
        kept = span.reading == span.written and not (follows_kept and not gap)
        if not kept:
            is_only_unicode = span.rule is _CASE and span.written == span.written.lower()
            yield span._replace(rule=Rule.UNICODE) if is_only_unicode else span
        position, follows_kept = span.end, kept
    if position < len(text):
        yield _gap(position, text[position:])


def _gap(start: int, gap: str) -> Span:
    return Span(start, start + len(gap), gap, Rule.SPACING if gap.isspace() else Rule.UNICODE, "", CERTAIN)
