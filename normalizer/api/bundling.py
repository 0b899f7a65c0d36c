"""Write a Codabench competition, or a CodaLab scoring program."""

import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from normalizer.api.judging import Judge, doubtful_names, make_scorer, read_truth
from normalizer.api.linting import make_linter
from normalizer.competition.codabench import Bundle as Bundle
from normalizer.competition.codabench import BundledPhase, competition_zip
from normalizer.competition.parts import Split, draw_split, read_split
from normalizer.competition.program import program_zip
from normalizer.competition.references import Truth
from normalizer.competition.schedule import phases_of, schedule
from normalizer.competition.scorer import Scorer
from normalizer.errors import UsageError
from normalizer.files.sources import Source, Upload, source_name
from normalizer.files.writing import format_table, refuse_overwrite, write_atomic
from normalizer.messages import option, plural, quote, tr, visible
from normalizer.tasks import Phase, Task, load_profile
from normalizer.text.settings import TextSettings

PLATFORMS = ("codabench", "codalab")


def bundle(
    references: Source | Mapping[str, Source] | None,
    output: str | os.PathLike[str],
    *,
    platform: str = "codabench",
    start: str | Sequence[str] = (),
    end: str | None = None,
    split: Source | None = None,
    seed: int | None = None,
    task: Task | None = None,
    mode: str | None = None,
    settings: TextSettings | None = None,
    alternatives: bool = False,
    encoding: str | None = None,
) -> Bundle:
    """`references` are by phase; a task with one phase takes just the file. For CodaLab they are only checked.

    `start` has an ISO date or time for each phase. `split` says which utterances are private, and else they are drawn.
    """
    if Path(output).suffix.lower() != ".zip":
        raise UsageError(
            tr("{file}: the platforms take a file whose name ends in .zip", file=visible(os.fspath(output)))
        )
    if platform not in PLATFORMS:
        raise UsageError(tr("unknown platform {platform}: give codabench or codalab", platform=quote(platform)))
    if platform == "codalab" and (start or end or encoding or split or seed is not None):
        names = ", ".join(map(option, ("start", "end", "split", "seed", "encoding")))
        raise UsageError(tr("{options} are for Codabench; CodaLab gets no phases or references", options=names))
    scorer = make_scorer(task, mode, settings, alternatives)
    phases = phases_of(scorer.profile)
    periods = schedule(phases, [start] if isinstance(start, str) else start, end)
    sources = _by_phase(references, phases) if references or platform == "codabench" else []
    refuse_overwrite(output, [*sources, split, task, settings])
    truths = [read_truth(source, scorer, encoding) for source in sources]
    notes = [
        visible(f"{source_name(source)}: {note}")
        for source, truth in zip(sources, truths, strict=True)
        for note in _reference_notes(truth, scorer)
    ]
    if platform == "codalab":
        write_atomic(output, program_zip(scorer))
        return Bundle(os.fspath(output), scorer, [], {}, notes)
    parts = _split(phases[-1], truths[-1], split, seed)
    bundled = []
    for period, source, truth in zip(periods, sources, truths, strict=True):
        shown = truth.shown_in(period.phase, parts)
        if shown.rows:
            # The platform checks its reference data anew, and a part may fail where the whole passed.
            name = tr("{file} (as bundled)", file=source_name(source))
            read_truth(Upload(name, format_table(shown.rows, scorer.profile.table)), scorer)
        signature = Judge(scorer, shown if shown.rows else truth).score({}).signature
        bundled.append(BundledPhase(period, source_name(source), shown, signature))
    written = Bundle(os.fspath(output), scorer, bundled, parts, notes)
    notes.extend(_phase_notes(written, truths))
    write_atomic(output, competition_zip(written))
    return written


def parse_references(arguments: Sequence[str], task: Task | None) -> dict[str, Source]:
    """From `PHASE=FILE`. Order decides nothing: `*.tsv` would put private before public."""
    phases = phases_of(load_profile(task))
    if len(phases) == len(arguments) == 1:
        return {phases[0].name: Path(arguments[0].removeprefix(f"{phases[0].name}="))}
    given = {name: file for name, _, file in (argument.partition("=") for argument in arguments) if file}
    if len(given) < len(arguments):
        raise _one_for_each(phases)
    return {name: Path(file).expanduser() for name, file in given.items()}


def _by_phase(references: Source | Mapping[str, Source] | None, phases: Sequence[Phase]) -> list[Source]:
    given = references if isinstance(references, Mapping) else {phases[0].name: references} if references else {}
    if given.keys() != {phase.name for phase in phases}:
        raise _one_for_each(phases)
    return [given[phase.name] for phase in phases]


def _one_for_each(phases: Sequence[Phase]) -> UsageError:
    example = " ".join(f"{phase.name}=FILE" for phase in phases) if len(phases) > 1 else "FILE"
    count = plural(len(phases), "phase")
    return UsageError(
        tr("the task has {phases}; give one reference for each, as `{example}`", phases=count, example=example)
    )


def _split(phase: Phase, truth: Truth, split: Source | None, seed: int | None) -> Split:
    choices = {"split": option("split"), "seed": option("seed")}
    if not phase.private_part:
        if split or seed is not None:
            raise UsageError(tr("{split} and {seed} are for a task with a private part, and this has none", **choices))
        return {}
    if split and seed is not None:
        raise UsageError(tr("give {split} or {seed}, and not both", **choices))
    if split:
        return read_split(split, truth.names)
    return draw_split({row.name: row.text for row in truth.rows}, phase.private_part.share, seed)


def _reference_notes(truth: Truth, scorer: Scorer) -> Iterator[str]:
    profile = scorer.profile
    if scorer.mode == "raw":
        table = Upload(profile.archive.member, format_table(truth.rows, profile.table))
        if not make_linter(profile, settings=scorer.settings).check(table).ok:
            yield tr("`chuan lint` finds errors in the transcripts, and in raw mode participants will pay for them")
    if absent := [label for label in profile.table.labels if all(row.label != label for row in truth.rows)]:
        yield tr("no row has the label {label}, so the labels' accuracy leaves it out", label=quote(absent[0]))
    if doubtful := set(doubtful_names(truth.names)):
        row = next(row for row in truth.rows if row.name in doubtful)
        yield tr(
            "the name {name} on line {line} could be a transcript or a label, "
            "so participants will not be told which utterances they lack",
            name=quote(row.name),
            line=row.line,
        )


def _phase_notes(written: Bundle, truths: Sequence[Truth]) -> Iterator[str]:
    earlier: set[tuple[str, str]] = set()
    for bundled, truth in zip(written.phases, truths, strict=True):
        phase = bundled.period.phase
        if repeated := sum((row.name, row.text) in earlier for row in truth.rows):
            yield tr(
                "two phases have the same reference for {utterances}, so earlier scores give away those of {phase}",
                utterances=plural(repeated, "utterance"),
                phase=quote(phase.name),
            )
        earlier.update((row.name, row.text) for row in bundled.truth.rows)
        if bundled.truth.rows and phase.keep != written.board_keeps:
            yield tr(
                "Codabench keeps one rule for all phases, which is not that of {phase}: `chuan rank` applies it",
                phase=quote(phase.name),
            )
