"""A comparison of systems for a terminal."""

from normalizer.messages import number, tr
from normalizer.reports.grids import Grid, format_grid
from normalizer.reports.score_sections import between, figure_cells, figure_names, percent, points
from normalizer.scoring.comparison import Comparison, Difference, Ranked
from normalizer.scoring.result import Score


def format_comparison(comparison: Comparison) -> str:
    best = comparison.ranking[0].result
    interval, (error_rate, *others) = tr("95% interval"), figure_names(best)
    ranking = Grid(
        [tr("Rank"), tr("Submission"), error_rate, interval, *others, *([interval] if best.score_name else [])],
        list(map(_ranked, comparison.ranking)),
        2,
    )
    pairs = Grid(
        [tr("Ahead"), tr("Behind"), tr("Lead"), interval, "p", tr("Corrected p"), tr("Significant")],
        [_pair(pair, best) for pair in comparison.pairs],
        2,
    )
    grids = [format_grid(grid) for grid in (ranking, pairs, _groups(comparison)) if grid.rows]
    signature = tr("Signature: {signature}", signature=comparison.signature)
    return "\n\n".join([*grids, f"{_method(comparison)}\n{signature}"])


def _ranked(ranked: Ranked) -> list[str]:
    score = ranked.result
    error_rate, *others = figure_cells(score.figures(), score)
    if score.score_name:
        others.append(between(points(bound, score.method.formula.scale) for bound in ranked.score_interval))
    return [str(ranked.rank), ranked.name, error_rate, between(map(percent, ranked.error_rate_interval)), *others]


def _pair(pair: Difference, best: Score) -> list[str]:
    if best.score_name:
        leads = [points(lead, best.method.formula.scale, "+") for lead in (pair.score_difference, *pair.score_interval)]
        p_values = pair.p_value, pair.corrected_p_value
    else:
        # The system ahead has the lower error rate. Subtracting from 0 avoids a negative zero.
        leads = [percent(0 - lead, "+") for lead in (pair.error_rate_difference, *reversed(pair.error_rate_interval))]
        p_values = pair.error_rate_p_value, pair.error_rate_corrected_p_value
    verdict = tr("yes") if pair.significant else tr("no")
    return [
        pair.better,
        pair.worse,
        leads[0],
        between(leads[1:]),
        *(number(max(p, 0.001), ".3f") for p in p_values),
        verdict,
    ]


def _groups(comparison: Comparison) -> Grid:
    best = comparison.ranking[0].result
    rows = []
    for group in best.parts:
        for ranked in comparison.ranking:
            part = ranked.result.parts[group]
            rows.append([group, ranked.name, number(part.utterances), *figure_cells(part.figures(), part)])
    return Grid([tr("Group"), tr("Submission"), tr("Utterances"), *figure_names(best)], rows, 2)


def _method(comparison: Comparison) -> str:
    facts = {"resamples": comparison.resamples, "seed": comparison.seed}
    if count := comparison.clusters:
        return tr("Paired bootstrap of {count:,} clusters, {resamples:,} resamples, seed {seed}", count=count, **facts)
    return tr("Paired bootstrap, {resamples:,} resamples, seed {seed}", **facts)
