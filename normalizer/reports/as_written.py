"""A transcript as it was written, with the words that each rewritten place became in the alignment."""

from collections.abc import Iterator
from itertools import takewhile

from normalizer.messages import tr
from normalizer.scoring.aligner import Aligner
from normalizer.scoring.alignment import align
from normalizer.scoring.search import ChosenReadings
from normalizer.text.spans import Span

_READINGS_SEARCHED = 200


def as_written(
    text: str, compared: list[str], chosen: ChosenReadings | None, aligner: Aligner
) -> list[str | list[str]]:
    """Plain stretches, and [written, rule, reading] for the rest. Nothing where the text was compared as it stands."""
    if text.split() == compared:
        return []
    spans = [] if aligner.mode == "raw" else aligner.normalizer.spans(text)
    is_default = not chosen or chosen.defaults == chosen.wordings
    readings = _aligned_readings(text, spans, chosen) if chosen and not is_default else (span.default for span in spans)
    parts: list[str | list[str]] = []
    position = 0
    for span, reading in zip(spans, readings, strict=True):
        parts += [text[position : span.start], [span.written, tr(span.rule.value), reading]]
        position = span.end
    return [*filter(None, parts), text[position:]]


def _aligned_readings(text: str, spans: list[Span], chosen: ChosenReadings) -> Iterator[str]:
    words: list[str] = []
    extents = []
    position = 0
    for span in spans:
        words += text[position : span.start].split()
        extents.append(slice(len(words), len(words) + len(span.default.split())))
        words += span.default.split()
        position = span.end
    choice_of = _choices_of(words + text[position:].split(), chosen)
    for span, extent in zip(spans, extents, strict=True):
        choices = [choice for choice in choice_of[extent] if choice is not None]
        if not choices:
            yield span.default
            continue
        first = choices[0] - _silent_neighbours(span, range(choices[0] - 1, -1, -1), chosen)
        last = choices[-1] + _silent_neighbours(span, range(choices[-1] + 1, len(chosen.defaults)), chosen)
        yield " ".join(filter(None, chosen.wordings[first : last + 1]))


def _choices_of(words: list[str], chosen: ChosenReadings) -> list[int | None]:
    """The choice that holds each default word. A word of an alternative other than the first has none."""
    owners = [choice for choice, default in enumerate(chosen.defaults) for _ in default.split()]
    choice_of: list[int | None] = [None] * len(words)
    for edit, left, right in align(words, " ".join(chosen.defaults).split()):
        if edit == "correct":
            choice_of[left] = owners[right]
    return choice_of


def _silent_neighbours(span: Span, beside: range, chosen: ChosenReadings) -> int:
    """How many of the choices beside a span are words such as `mùng`, which only its other readings have."""

    def belongs(choice: int) -> bool:
        wording = chosen.wordings[choice]
        if chosen.defaults[choice]:
            return False
        return not wording or any(f" {wording} " in f" {each} " for each in span.readings(_READINGS_SEARCHED))

    return len(list(takewhile(belongs, beside)))
