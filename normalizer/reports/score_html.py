"""A score as one page that loads nothing."""

from collections import Counter, defaultdict
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from normalizer.messages import number, reader, shorten, tr
from normalizer.reports.as_written import as_written
from normalizer.reports.score_sections import RUNAWAY_CAUSES, breakdowns, headlines, remarks, totals
from normalizer.scoring.diagnosis.details import COMMONEST
from normalizer.scoring.result import Score
from normalizer.text.spelling import SAME_SYLLABLE

_TEMPLATES = files("normalizer.reports") / "templates"
_MOST_BARS = 30
_LONGEST_LIST = 300
_PLOTTED_SHARE = 0.98


class _Bar(NamedTuple):
    """Utterances with `fewest` to `most` errors."""

    fewest: int
    most: int
    utterances: int


def score_html(score: Score) -> str:
    """The full report. It holds the reference's text and labels."""
    missed = defaultdict(list)
    for mention in (*score.number_mentions, *score.keyword_mentions):
        if not mention.is_right:
            missed[mention.utterance].append(mention.name)
    return _template().render(
        name=score.name,
        signature=score.signature,
        headlines=headlines(score),
        remarks=remarks(score),
        grids=[totals(score), *breakdowns(score, COMMONEST)],
        notes=score.notes,
        bars=_histogram([errors for errors, *_ in score.utterance_counts]),
        utterances=[_utterance_data(score, index, missed.get(index, [])) for index in range(score.utterances)],
        has_runaways=bool(score.runaways["utterances"]),
        has_missed=bool(missed),
        same_syllable=SAME_SYLLABLE if score.method.aligner.language == "vi" else {},
        phrases=_phrases(),
        script=inline_script(),
    )


def figures_html(score: Score) -> str:
    """A page for participants, with the totals of `Score.figures` and no name, word or label of the reference."""
    return _template().render(
        name="",
        signature=score.signature,
        headlines=headlines(score, totals_only=True),
        remarks=[],
        grids=[totals(score, totals_only=True)],
        notes=[],
        utterances=[],
    )


def inline_script() -> str:
    """The report's one script, exactly, for a content policy that allows it by its hash."""
    return "\n".join(['"use strict";', *((_TEMPLATES / name).read_text("utf-8") for name in ("search.js", "score.js"))])


@cache
def _template() -> Template:
    environment = Environment(
        loader=PackageLoader("normalizer.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {"tr": tr, "number": number, "reader": reader}
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    return environment.get_template("score.html")


def _phrases() -> dict[str, str]:
    """What the page's script says. It fills in the fields itself."""
    return {
        "count": tr("{count} of {total} utterances."),
        "filteredCount": tr("{count} of {total} utterances: {filters}."),
        "byErrors": tr("errors {count}"),
        "byChange": tr("changed by normalization"),
        "byRunaway": tr("runaways"),
        "byMissed": tr("wrong numbers or keywords"),
        "missed": tr("missed: {words}"),
        "byWords": tr("with “{query}”"),
        "byNearWords": tr("with “{query}” or something near it"),
        "near": tr("Near matches too ({count})"),
        "oneError": tr("1 error in {length} ({rate})"),
        "errors": tr("{count} errors in {length} ({rate})"),
        "labelled": tr("{truth} labelled {answer}"),
        "nothing": tr("nothing"),
        "runaway": tr("runaway: {cause}"),
        "more": tr("{count} more"),
        "reference": tr("Reference as written:"),
        "hypothesis": tr("Submission as written:"),
        "dropped": tr("dropped"),
    }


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


def _utterance_data(score: Score, index: int, missed: list[str]) -> list[Any]:
    """In the order that score.js unpacks."""
    utterance, aligner, cause = score.row(index), score.method.aligner, score.runaway_cause(index)
    said, heard = utterance.chosen or (None, None)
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
        cause and tr(RUNAWAY_CAUSES[cause]),
        shorten(", ".join(missed), _LONGEST_LIST),
        runs,
        as_written(utterance.reference, utterance.reference_words, said, aligner),
        as_written(utterance.hypothesis, utterance.hypothesis_words, heard, aligner),
    ]
