"""A bundle and a phase's standings for a terminal."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from normalizer.competition.codabench import Bundle, BundledPhase
from normalizer.competition.schedule import format_time, phases_of
from normalizer.competition.standings import Standings
from normalizer.competition.wheels import IMAGE
from normalizer.messages import plural, tr, visible
from normalizer.reports.comparison_text import format_comparison
from normalizer.scoring.comparison import Comparison, Difference

_FEW_TEAMS = 6


def render_bundle(bundle: Bundle) -> Iterator[str]:
    if not bundle.phases:
        yield from _render_program(bundle)
        return
    for bundled in bundle.phases:
        period = bundled.period
        yield f"{period.phase.name}: {visible(bundled.reference)}, {plural(len(bundled.truth.names), 'utterance')}"
        times = {"start": format_time(period.start), "limits": period.limits}
        if period.end:
            yield "  " + tr("from {start} UTC to {end}; {limits}", end=format_time(period.end), **times)
        else:
            yield "  " + tr("from {start} UTC with no end; {limits}", **times)
        yield "  " + _what_is_shown(bundled)
    for signature in dict.fromkeys(bundled.signature for bundled in bundle.phases):
        yield tr("signature: {signature}", signature=signature)
    yield tr(
        "wrote {file} for Codabench. It holds what is scored there, so keep it private.", file=visible(bundle.output)
    )


def render_standings(standings: Standings) -> Iterator[str]:
    where = ", ".join(filter(None, [standings.phase, standings.part]))
    if standings.keep == "last":
        yield tr("Standings ({phase}), by each team's last valid submission", phase=where)
    else:
        yield tr("Standings ({phase}), by each team's best valid submission", phase=where)
    comparison = standings.comparison
    if len(comparison.ranking) > _FEW_TEAMS:
        comparison = replace(comparison, pairs=list(_telling_pairs(comparison)))
        yield tr("Each team's lead is shown over the next, and over the first that it leads significantly.")
    yield from ("", format_comparison(comparison))
    outcomes = standings.submissions
    sections = {
        tr("Submissions that stand"): [outcome.submission for outcome in outcomes if outcome.stands],
        tr("Void submissions"): [f"{outcome.submission}: {outcome.cause}" for outcome in outcomes if outcome.cause],
        tr("Teams without a valid submission"): standings.unranked,
    }
    for title, lines in sections.items():
        if lines:
            yield from ("", title, *(f"  {visible(line)}" for line in lines))


def _telling_pairs(comparison: Comparison) -> Iterator[Difference]:
    for _, leads in groupby(comparison.pairs, lambda pair: pair.better):
        nearest, *others = leads
        yield nearest
        if not nearest.significant and (clear := next((pair for pair in others if pair.significant), None)):
            yield clear


def _what_is_shown(bundled: BundledPhase) -> str:
    shown, names = len(bundled.truth.rows), len(bundled.truth.names)
    if not shown:
        return tr("private: the platform has only the names, checks each upload and shows no figure")
    if shown < names:
        return tr(
            "the platform scores {public:,}, and has only the names of the {private:,} private ones",
            public=shown,
            private=names - shown,
        )
    return tr("public: anyone can see the figures")


def _render_program(bundle: Bundle) -> Iterator[str]:
    scorer = bundle.scorer
    yield tr(
        "wrote {file} for CodaLab: {task} in {mode} mode. Set there:",
        file=visible(bundle.output),
        task=scorer.profile.name,
        mode=scorer.mode,
    )
    yield "  " + tr("Docker image: {image}", image=IMAGE)
    yield "  " + tr("leaderboard keys: {keys}", keys=", ".join(column.key for column in scorer.columns))
    for phase in phases_of(scorer.profile):
        if phase.is_private or phase.private_part:
            yield "  " + tr(
                "reference data of {phase}: reference_{phase}.zip of a Codabench bundle, which withholds private rows",
                phase=phase.name,
            )
        else:
            yield "  " + tr("reference data of {phase}: a zip of its reference", phase=phase.name)
