"""A score as titled tables of text, which the terminal and the HTML page both lay out."""

from typing import Any, NamedTuple

from normalizer.scoring.comparison import Comparison
from normalizer.scoring.formula import Formula
from normalizer.scoring.result import Score


class Table(NamedTuple):
    """The first of `headings` is the title. Columns after the first `text_columns` hold numbers."""

    headings: list[str]
    rows: list[list[str]]
    text_columns: int = 1


class Headline(NamedTuple):
    name: str
    value: str
    interval: str = ""
    raw: str = ""


def percent(fraction: float) -> str:
    return f"{fraction:.2%}"


def points(score: float, formula: Formula, sign: str = "") -> str:
    return f"{score:{sign}.{4 if formula.scale < 10 else 2}f}"


def headlines(score: Score, *, totals_only: bool = False) -> list[Headline]:
    formula = score.method.formula
    raw = None if totals_only else score.raw
    interval = None if totals_only else score.interval
    lines = [
        Headline(
            formula.error_rate_name,
            percent(score.error_rate),
            " to ".join(map(percent, interval["error_rate"])) if interval else "",
            percent(raw["error_rate"]) if raw else "",
        )
    ]
    if score.emotion_accuracy is not None:
        lines.append(Headline("Emotion accuracy", percent(score.emotion_accuracy)))
    lines.append(
        Headline(
            _score_name(score),
            points(score.score, formula),
            " to ".join(points(bound, formula) for bound in interval["score"]) if interval else "",
            points(raw["score"], formula) if raw else "",
        )
    )
    return lines


def count_table(score: Score, *, totals_only: bool = False) -> Table:
    counts = {
        "Utterances": score.utterances,
        f"Reference {score.method.formula.unit}s": score.reference_length,
        "Correct": score.correct,
        "Errors": score.errors,
        "Substitutions": score.substitutions,
        "Deletions": score.deletions,
        "Insertions": score.insertions,
    }
    rows = [[name, f"{count:,}"] for name, count in counts.items()]
    if not totals_only:
        rows.append(["Sentence error rate", percent(score.sentence_error_rate)])
        rows.append(["Character error rate", percent(score.character_error_rate)])
    return Table(["Totals", ""], rows)


def breakdowns(score: Score, commonest: int) -> list[Table]:
    tables = []
    if matrix := score.confusion_matrix:
        rows = [[truth, *(f"{count:,}" for count in answers.values())] for truth, answers in matrix.items()]
        tables.append(Table(["True \\ submitted", *next(iter(matrix.values()))], rows))
    if groups := score.groups:
        rows = [
            [group, f"{totals['utterances']:,}", f"{totals['reference_length']:,}", *_figures(totals, score)]
            for group, totals in groups.items()
        ]
        unit = score.method.formula.unit.capitalize()
        tables.append(Table(["Group", "Utterances", f"{unit}s", *_figure_names(score)], rows))
    kinds = [
        [kind, f"{counts['errors']:,}", f"{counts['aligned_words']:,}"] for kind, counts in score.errors_by_kind.items()
    ]
    if len(kinds) > 1:
        tables.append(Table(["Kind of span", "Errors", "Aligned"], kinds))
    for edit, errors in score.common_errors.items():
        rows = [
            [" → ".join(filter(None, (error["reference"], error["hypothesis"]))), f"{error['count']:,}"]
            for error in errors[:commonest]
        ]
        if rows:
            tables.append(Table([f"Commonest {edit}", ""], rows))
    return tables


def comparison_tables(comparison: Comparison) -> list[Table]:
    best = comparison.ranking[0].result
    formula = best.method.formula
    ranking = [
        [
            str(ranked.rank),
            ranked.name,
            *_figures(ranked.result.figures(), best),
            " to ".join(points(bound, formula) for bound in ranked.score_interval),
        ]
        for ranked in comparison.ranking
    ]
    pairs = [
        [
            pair.better,
            pair.worse,
            points(pair.score_difference, formula, "+"),
            " to ".join(points(bound, formula, "+") for bound in pair.score_interval),
            f"{pair.p_value:.3f}",
            "yes" if pair.significant else "no",
        ]
        for pair in comparison.pairs
    ]
    return [
        Table(["Rank", "Submission", *_figure_names(best), "95% interval"], ranking, 2),
        Table(["Ahead", "Behind", "Lead", "95% interval", "p", "Significant"], pairs, 2),
    ]


def _score_name(score: Score) -> str:
    formula = score.method.formula
    return formula.score_name + (" (text only)" if formula.label_weight and not score.pairs.labels else "")


def _figure_names(score: Score) -> list[str]:
    emotion = ["Emotion"] if score.pairs.labels else []
    return [score.method.formula.error_rate_name, *emotion, _score_name(score)]


def _figures(totals: dict[str, Any], score: Score) -> list[str]:
    rates = [percent(totals[name]) for name in ("error_rate", "emotion_accuracy") if name in totals]
    return [*rates, points(totals["score"], score.method.formula)]
