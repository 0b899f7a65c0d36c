"""The standings of a phase, from the submissions that an organizer has downloaded."""

import os
from collections.abc import Collection
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from normalizer.api.judging import Judge, make_scorer, read_truth
from normalizer.api.rejections import RejectedError
from normalizer.competition.downloads import Download
from normalizer.competition.entries import Entry, team_entries
from normalizer.competition.parts import PRIVATE, PUBLIC, read_split
from normalizer.competition.references import Truth
from normalizer.competition.schedule import check_order, parse_time, phases_of
from normalizer.competition.standings import Outcome, Referee, Standings
from normalizer.errors import ChuanError, UsageError
from normalizer.files.sources import Source
from normalizer.findings import FIRST_FEW
from normalizer.messages import option, plural, quote, quote_some, tr, visible
from normalizer.scoring.comparison import compare_scores
from normalizer.scoring.method import RESAMPLES, SEED
from normalizer.tasks import Phase, Profile, Task
from normalizer.text.settings import TextSettings


def rank(
    reference: Source,
    submissions: str | os.PathLike[str],
    *,
    phase: str | None = None,
    part: str | None = None,
    split: Source | None = None,
    start: str | None = None,
    end: str | None = None,
    exclude: Collection[str] = (),
    task: Task | None = None,
    mode: str | None = None,
    settings: TextSettings | None = None,
    alternatives: bool = False,
    encoding: str | None = None,
    resamples: int = RESAMPLES,
    seed: int = SEED,
) -> Standings:
    """By default those of the last phase, on its private part if it has one. `split` may be the bundle itself.

    `submissions` is a download from Codabench, or holds a folder for each team. `start` and `end` are ISO dates.
    """
    scorer = make_scorer(task, mode, settings, alternatives)
    ranked = _phase(scorer.profile, phase)
    first, last = parse_time(start).first if start else None, parse_time(end).last if end else None
    check_order(first, last)
    truth = _part(read_truth(reference, scorer, encoding), ranked, part, split)
    judge = Judge(scorer, truth, {"resamples": resamples, "seed": seed})
    keep = ranked.private_part.keep if ranked.private_part and truth.part == PRIVATE else ranked.keep
    referee = Referee(ranked, keep, first, last, partial(_score, judge))
    outcomes: list[Outcome] = []
    scores, notes = [], []
    with ExitStack() as stack:
        teams = _without(exclude, _teams(Path(submissions), ranked, stack))
        for team, entries in sorted(teams.items()):
            decided = referee.decide(entries)
            outcomes += decided
            for entry in (entry for entry, outcome in zip(entries, decided, strict=True) if outcome.stands):
                rows = judge.accept(entry.load())
                scores.append(judge.score(rows, team))
                if missing := judge.missing(rows):
                    notes.append(_missing_note(entry, missing))
    if not scores:
        verdict = tr("there is no valid submission for the phase {phase}", phase=quote(ranked.name))
        causes = (visible(f"{outcome.submission}: {outcome.cause}") for outcome in outcomes[:FIRST_FEW])
        raise ChuanError("\n".join([verdict, *causes]))
    if not (start and end) and any(entry.time for entries in teams.values() for entry in entries):
        options = {"start": option("start"), "end": option("end")}
        notes.append(tr("an early or late submission is void only with {start} and {end}", **options))
    comparison = compare_scores(scores)
    unranked = sorted(teams.keys() - {score.name for score in scores})
    return Standings(ranked.name, truth.part or None, keep, comparison, outcomes, unranked, notes + comparison.notes)


def _phase(profile: Profile, name: str | None) -> Phase:
    phases = {phase.name: phase for phase in phases_of(profile)}
    if name is None:
        return phases.popitem()[1]
    if name not in phases:
        raise UsageError(
            tr("the task has no phase {name}, only {names}", name=quote(name), names=quote_some(phases, 10))
        )
    return phases[name]


def _part(truth: Truth, phase: Phase, part: str | None, split: Source | None) -> Truth:
    names = {"phase": quote(phase.name), "split": option("split"), "part": option("part")}
    if not phase.private_part:
        if part or split:
            raise UsageError(
                tr("{split} and {part} are for a phase with a private part, and {phase} has none", **names)
            )
        return truth
    if part not in (None, PUBLIC, PRIVATE):
        raise UsageError(tr("{part} takes `public` or `private`", **names))
    if not split:
        raise UsageError(
            tr(
                "the phase {phase} has a public and a private part: give {split} the bundle that ran it, "
                "or a file with each utterance's name, a tab and its part",
                **names,
            )
        )
    return truth.select(read_split(split, truth.names), part or PRIVATE)


def _teams(path: Path, phase: Phase, stack: ExitStack) -> dict[str, list[Entry]]:
    if download := Download(path, stack):
        return download.entries(phase.name)
    if not path.is_dir():
        raise UsageError(tr("{path} is neither a folder nor a download from Codabench", path=quote(str(path), 200)))
    return team_entries(path)


def _without(excluded: Collection[str], teams: dict[str, list[Entry]]) -> dict[str, list[Entry]]:
    names = {excluded} if isinstance(excluded, str) else set(excluded)
    if unknown := names - teams.keys():
        raise UsageError(tr("there is no team {names} to exclude", names=quote_some(sorted(unknown))))
    return {team: entries for team, entries in teams.items() if team not in names}


def _missing_note(entry: Entry, missing: int) -> str:
    utterances = plural(missing, "utterance")
    return tr("{file} lacks {utterances}, scored as empty answers", file=visible(entry.name), utterances=utterances)


def _score(judge: Judge, entry: Entry) -> float | str:
    try:
        return judge.score(judge.accept(entry.load())).score
    except RejectedError as error:
        first = error.findings[0]
        fault = tr("line {line}: {message}", line=first.line, message=first.message) if first.line else first.message
        return tr(
            "rejected for {problems}, first {code} {fault}",
            problems=plural(len(error.findings), "problem"),
            code=first.code,
            fault=fault,
        )
    except UsageError:
        raise  # A damaged download is no fault of the team's.
    except ChuanError as error:
        return str(error)
