"""A score as headlines, remarks and grids of text, which the terminal and the HTML page both lay out."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from normalizer.messages import number, plural, tr, translatable
from normalizer.reports.grids import Grid
from normalizer.scoring.result import Score

RUNAWAY_CAUSES = {
    "loop": translatable("loops"),
    "stock_phrase": translatable("stock phrase"),
    "overlong": translatable("far too long"),
}
_MOST_KEYWORDS = 30
_PARTS = {
    "tone": translatable("Tone only"),
    "onset": translatable("Onset only"),
    "rhyme": translatable("Rhyme only"),
    "more": translatable("More than one part"),
    "other": translatable("Foreign word or spelling"),
}
_COMMONEST = {
    "substitutions": translatable("Commonest substitutions"),
    "deletions": translatable("Commonest deletions"),
    "insertions": translatable("Commonest insertions"),
}


class Headline(NamedTuple):
    name: str
    value: str
    interval: str = ""
    raw: str = ""


def percent(fraction: float, sign: str = "") -> str:
    return number(fraction, f"{sign}.2%")


def decimals(scale: float) -> int:
    return 4 if scale < 10 else 2


def points(score: float, scale: float, sign: str = "") -> str:
    return number(score, f"{sign}.{decimals(scale)}f")


def between(bounds: Iterable[str]) -> str:
    low, high = bounds
    return tr("{low} to {high}", low=low, high=high)


def headlines(score: Score, *, totals_only: bool = False) -> list[Headline]:
    formula = score.method.formula
    raw = None if totals_only else score.raw
    interval = None if totals_only or score.pairs.independent == 1 else score.interval
    lines = [
        Headline(
            formula.error_rate_name,
            percent(score.error_rate),
            between(map(percent, interval["error_rate"])) if interval else "",
            percent(raw["error_rate"]) if raw else "",
        )
    ]
    if score.emotion_accuracy is not None:
        lines.append(
            Headline(tr("{label} accuracy", label=tr(score.method.label_name)), percent(score.emotion_accuracy))
        )
    if score.score_name:
        lines.append(
            Headline(
                tr(score.score_name),
                points(score.score, formula.scale),
                between(points(bound, formula.scale) for bound in interval["score"]) if interval else "",
                points(raw["score"], formula.scale) if raw else "",
            )
        )
    return lines


def remarks(score: Score) -> list[str]:
    """What a reader of the headline figures must also know."""
    sentences = []
    runaways = score.runaways
    if runaways["utterances"]:
        sentences.append(
            tr(
                "Runaways: {count:,} of {utterances}, with {share} of the errors.",
                count=runaways["utterances"],
                utterances=plural(score.utterances, "utterance"),
                share=percent(runaways["share_of_errors"]),
            )
        )
        if (without := runaways["error_rate_without"]) is not None:
            name = score.method.formula.error_rate_name
            sentences[-1] += " " + tr("Without them, {name} is {rate}.", name=name, rate=percent(without))
    if (numbers := score.numbers)["total"]:
        sentences.append(tr("Numbers, dates and codes: {correct:,} of {total:,} right ({accuracy:.2%}).", **numbers))
    if keywords := score.keywords:
        sentences.append(
            tr("Keywords: {correct:,} of {total:,} right ({accuracy:.2%}).", **keywords)
            if keywords["total"]
            else tr("No keyword is in the reference.")
        )
    if clusters := score.pairs.cluster_count:
        sentences.append(tr("Intervals draw {count:,} clusters whole.", count=clusters))
    return sentences


def totals(score: Score, *, totals_only: bool = False) -> Grid:
    counts = {
        tr("Utterances"): score.utterances,
        tr("Reference {unit}s", unit=tr(score.method.formula.unit)): score.reference_length,
        tr("Correct"): score.correct,
        tr("Errors"): score.errors,
        tr("Substitutions"): score.substitutions,
        tr("Deletions"): score.deletions,
        tr("Insertions"): score.insertions,
    }
    rows = [[name, number(count)] for name, count in counts.items()]
    if not totals_only:
        rows.append([tr("Sentence error rate"), percent(score.sentence_error_rate)])
        rows.append([tr("Character error rate"), percent(score.character_error_rate)])
    return Grid([tr("Totals"), ""], rows)


def breakdowns(score: Score, commonest: int) -> list[Grid]:
    grids = [_confusions(score), _groups(score), _runaways(score), _keywords(score), _parts(score), _kinds(score)]
    for edit, errors in score.common_errors.items():
        rows = [
            [" → ".join(filter(None, (error["reference"], error["hypothesis"]))), number(error["count"])]
            for error in errors[:commonest]
        ]
        grids.append(Grid([tr(_COMMONEST[edit]), ""], rows))
    return [grid for grid in grids if grid.rows]


def figure_names(score: Score) -> list[str]:
    names = (
        score.method.formula.error_rate_name,
        score.method.label_name if score.pairs.labels else "",
        score.score_name,
    )
    return [tr(name) for name in names if name]


def figure_cells(figures: dict[str, Any], score: Score) -> list[str]:
    """Under `figure_names`."""
    rates = [percent(figures[name]) for name in ("error_rate", "emotion_accuracy") if name in figures]
    return [*rates, points(figures["score"], score.method.formula.scale)] if score.score_name else rates


def _confusions(score: Score) -> Grid:
    matrix = score.confusion_matrix or {}
    rows = [[truth, *(number(count) for count in answers.values())] for truth, answers in matrix.items()]
    return Grid([tr("True \\ submitted"), *next(iter(matrix.values()), ())], rows)


def _groups(score: Score) -> Grid:
    rows = [
        [group, number(figures["utterances"]), number(figures["reference_length"]), *figure_cells(figures, score)]
        for group, figures in (score.groups or {}).items()
    ]
    length = tr("Reference {unit}s", unit=tr(score.method.formula.unit))
    return Grid([tr("Group"), tr("Utterances"), length, *figure_names(score)], rows)


def _runaways(score: Score) -> Grid:
    rows = [
        [tr(RUNAWAY_CAUSES[cause]), number(len(names))] for cause, names in score.runaways["names"].items() if names
    ]
    return Grid([tr("Runaways"), tr("Utterances")], rows)


def _keywords(score: Score) -> Grid:
    """Those with most misses come first."""
    terms = (score.keywords or {}).get("terms", {})
    order = sorted(terms, key=lambda term: (terms[term]["correct"] - terms[term]["total"], -terms[term]["total"]))
    rows = [[term, number(terms[term]["correct"]), number(terms[term]["total"])] for term in order[:_MOST_KEYWORDS]]
    return Grid([tr("Keyword"), tr("Right"), tr("In the reference")], rows)


def _parts(score: Score) -> Grid:
    parts = (score.substitutions and score.substitutions_by_part) or {}
    rows = [[tr(_PARTS[part]), number(count), percent(count / score.substitutions)] for part, count in parts.items()]
    return Grid([tr("Substitutions differ in"), "", ""], rows)


def _kinds(score: Score) -> Grid:
    kinds = score.errors_by_kind
    rows = [[tr(kind), number(counts["errors"]), number(counts["aligned_words"])] for kind, counts in kinds.items()]
    return Grid([tr("Kind of span"), tr("Errors"), tr("Aligned")], rows if len(rows) > 1 else [])
