"""A score as one page that loads nothing."""

from collections import Counter
from functools import cache
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from normalizer.reports.score_sections import breakdowns, headlines, totals
from normalizer.scoring.aligner import Aligner
from normalizer.scoring.diagnosis.details import COMMONEST
from normalizer.scoring.result import Score
from normalizer.scoring.utterances import Utterance

_MOST_BARS = 30
_PLOTTED_SHARE = 0.98


class _Bar(NamedTuple):
    """Utterances with `fewest` to `most` errors."""

    fewest: int
    most: int
    utterances: int


def score_html(score: Score) -> str:
    """The full report. It holds the reference's text and labels."""
    aligner = score.method.aligner
    return _template().render(
        name=score.name,
        signature=score.signature,
        headlines=headlines(score),
        tables=[totals(score), *breakdowns(score, COMMONEST)],
        notes=score.notes,
        bars=_histogram([errors for errors, *_ in score.utterance_counts]),
        utterances=[_utterance_data(utterance, aligner) for utterance in score.rows()],
    )


def figures_html(score: Score) -> str:
    """A page for participants, with the totals of `Score.figures` and no name, word or label of the reference."""
    return _template().render(
        name="",
        signature=score.signature,
        headlines=headlines(score, totals_only=True),
        tables=[totals(score, totals_only=True)],
        notes=[],
        bars=[],
        utterances=[],
    )


@cache
def _template() -> Template:
    environment = Environment(
        loader=PackageLoader("normalizer.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    return environment.get_template("score.html")


def _histogram(errors: list[int]) -> list[_Bar]:
    """A few runaway utterances share the last bar, so that they do not flatten the rest."""
    errors = sorted(errors)
    usual = errors[int(_PLOTTED_SHARE * len(errors))]
    step = usual // _MOST_BARS + 1
    last = min(usual // step + 1, errors[-1] // step)
    counts = Counter(min(count // step, last) for count in errors)
    return [
        _Bar(bar * step, errors[-1] if bar == last else (bar + 1) * step - 1, counts[bar]) for bar in range(last + 1)
    ]


def _utterance_data(utterance: Utterance, aligner: Aligner) -> list[Any]:
    """In the order that score.js unpacks."""
    runs = []
    for edit, left, right in utterance.runs:
        reference, hypothesis = " ".join(utterance.reference_words[left]), " ".join(utterance.hypothesis_words[right])
        runs.append(reference if reference == hypothesis else [edit, reference, hypothesis])
    return [
        utterance.name,
        utterance.counts.errors,
        utterance.counts.reference_length,
        utterance.reference_label,
        utterance.hypothesis_label,
        utterance.group,
        runs,
        _as_written(utterance.reference, utterance.reference_words, aligner),
        _as_written(utterance.hypothesis, utterance.hypothesis_words, aligner),
    ]


def _as_written(text: str, compared: list[str], aligner: Aligner) -> list[str | list[str]]:
    """The original text, with each place that normalizing rewrote. Nothing where it was compared as it stands."""
    if text.split() == compared:
        return []
    parts: list[str | list[str]] = []
    position = 0
    for span in [] if aligner.mode == "raw" else aligner.normalizer.spans(text):
        parts += [text[position : span.start], [span.written, span.rule.value, span.default]]
        position = span.end
    return [*filter(None, parts), text[position:]]
