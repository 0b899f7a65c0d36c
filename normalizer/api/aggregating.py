"""From several transcripts of each audio to one submission."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, TypeAlias

from normalizer.aggregation.agreement import Agreement, Estimate, measure_agreement
from normalizer.aggregation.methods import VOTING_METHODS, Heard, baseline_text, vote_on_label, vote_on_texts
from normalizer.aggregation.revision.reviser import Reviser, load_reviser
from normalizer.aggregation.revision.rounds import Progress
from normalizer.api.outputs import check_outputs
from normalizer.checking.responses import Response, read_responses, refuse_ruined
from normalizer.errors import ChuanError, UsageError
from normalizer.files.records import Row
from normalizer.files.sources import Source, Upload, source_name
from normalizer.files.writing import (
    format_cells,
    format_submission,
    format_table,
    inert,
    refuse_misnaming,
    write_atomic,
)
from normalizer.messages import plural, quote, quote_some, shorten, tr, visible
from normalizer.tasks import Profile, Task, load_profile
from normalizer.text.engine import shared_normalizer
from normalizer.text.settings import TextSettings

DEFAULT_TASK = "crowd2021"
METHODS = (*VOTING_METHODS, "first")
_DIGITS = re.compile("([0-9]+)")

Output: TypeAlias = str | os.PathLike[str]


@dataclass(frozen=True, repr=False)
class Aggregation:
    texts: dict[str, str]
    """By audio, in the order of their names."""
    notes: list[str]
    profile: Profile
    _heard: Heard
    _label_votes: Mapping[str, list[tuple[str, str]]]

    @cached_property
    def labels(self) -> dict[str, str]:
        """Empty for a task without labels."""
        return {
            name: vote_on_label((label, self._agreement.reliability[worker].value) for worker, label in votes)
            for name in self.texts
            if (votes := self._label_votes.get(name))
        }

    @cached_property
    def confidence(self) -> dict[str, float]:
        """By audio, from 0 to 1. It ranks transcripts, and is not a probability."""
        return {name: self._agreement.confidence[name].value for name in self.texts}

    @cached_property
    def reliability(self) -> dict[str, float]:
        """By worker, from 0 to 1: word accuracy against the chosen transcripts."""
        found = self._agreement.reliability
        return {worker: found[worker].value for worker in _natural_order(found) if worker}

    @cached_property
    def _agreement(self) -> Agreement:
        return measure_agreement(self._heard, self.texts)

    def table(self) -> bytes:
        """The submission, in the task's format."""
        rows = (Row(name, self.labels.get(name), text) for name, text in self.texts.items())
        return format_table(rows, self.profile.table)

    def confidence_table(self) -> bytes:
        headings = self.profile.table.name_column, "confidence"
        return _format_estimates(headings, self.confidence, self._agreement.confidence)

    def reliability_table(self) -> bytes:
        return _format_estimates(("performer", "reliability"), self.reliability, self._agreement.reliability)

    def __repr__(self) -> str:
        return f"<Aggregation of {plural(len(self.texts), 'audio')}>"


def aggregate(
    responses: Source | Iterable[Source] | Iterable[Sequence[Any]],
    output: Output | None = None,
    *,
    method: str = "weighted",
    model: str | os.PathLike[str] | None = None,
    progress: Progress | None = None,
    task: Task | None = None,
    task_column: str | None = None,
    text_column: str | None = None,
    worker_column: str | None = None,
    confidence: Output | None = None,
    reliability: Output | None = None,
    format: str | None = None,
    encoding: str | None = None,
    settings: TextSettings | None = None,
) -> Aggregation:
    """Choose one transcript for each audio.

    `responses` is a table of responses, several submissions, or rows of (audio, text, worker), with the label last
    if the task has labels. `output`, `confidence` and `reliability` are files to write. `model` names a language
    model, and `progress` is called with how much of its work is done, and how much there is.
    """
    if method not in METHODS:
        raise UsageError(tr("unknown method {name}: give one of {names}", name=quote(method), names=", ".join(METHODS)))
    profile = load_profile(task or DEFAULT_TASK)
    given: list[Any] = [responses] if isinstance(responses, str | os.PathLike | Upload) else list(responses)
    if not given:
        raise ChuanError(tr("there are no responses"))
    sources = given if all(isinstance(item, str | os.PathLike | Upload) for item in given) else []
    _refuse_twice_given(sources)
    check_outputs([output, confidence, reliability], [*sources, profile, settings, model])
    if model is not None:
        _refuse_missing_folders([output, confidence, reliability])
    for path in filter(None, (confidence, reliability)):
        refuse_misnaming(os.fspath(path))
    if sources:
        columns = {"name": task_column, "hypothesis": text_column, "worker": worker_column}
        rows, notes = read_responses(sources, profile, columns, encoding, format)
    else:
        rows, notes = [_as_response(row, profile) for row in given], []
    if not sources:
        refuse_ruined([row.text for row in rows], profile, tr("the responses"))
    reviser = None if model is None else load_reviser(os.fspath(model), method, profile.language, progress)
    result = _combine(rows, notes, method, reviser, profile, settings)
    if output is not None:
        write_atomic(output, format_submission(result.table(), os.fspath(output), profile))
    if confidence is not None:
        write_atomic(confidence, result.confidence_table())
    if reliability is not None:
        write_atomic(reliability, result.reliability_table())
    return result


def normalize_responses(rows: Iterable[Response], profile: Profile, settings: TextSettings | None = None) -> Heard:
    normalize = shared_normalizer(settings, profile.language)
    heard = defaultdict(list)
    for audio, text, worker, _ in rows:
        heard[audio].append((worker, normalize(text)))
    return heard


def _combine(
    given: list[Response],
    notes: list[str],
    method: str,
    reviser: Reviser | None,
    profile: Profile,
    settings: TextSettings | None,
) -> Aggregation:
    # Rows without a worker may be different people who agree.
    rows = list({row if row.worker else place: row for place, row in enumerate(given)}.values())
    if len(rows) < len(given):
        notes.append(tr("ignored {rows} that a worker gave twice", rows=plural(len(given) - len(rows), "row")))
    heard = normalize_responses(rows, profile, settings)
    if method == "first":
        rows = list({row.audio: row for row in reversed(rows)}.values())
        english = profile.language == "en"
        texts = {row.audio: baseline_text(row.text) if english else heard[row.audio][0][1] for row in rows}
    else:
        texts = vote_on_texts(heard, profile.language, method, reviser)
    texts = {name: texts[name] for name in _natural_order(texts)}
    if empty := [name for name, text in texts.items() if not text.strip()]:
        notes.append(tr("no words for {audios}: {names}", audios=plural(len(empty), "audio"), names=quote_some(empty)))
    label_votes = defaultdict(list)
    for row in rows:
        if row.label:
            label_votes[row.audio].append((row.worker, row.label))
    return Aggregation(texts, notes, profile, heard, label_votes)


def _as_response(row: Any, profile: Profile) -> Response:
    labels = profile.table.labels
    if isinstance(row, tuple | list) and len(row) in ((4,) if labels else (2, 3)):
        # A data frame has NaN, which differs from itself, in an empty cell.
        audio, text, *rest = ("" if cell is None or cell != cell else str(cell) for cell in row)
        if audio and (not labels or rest[-1] in labels):
            return Response(audio, text, *rest)
    shape = "(audio, text, worker)"
    if labels:
        shape = tr("(audio, text, worker, label), the label one of {labels}", labels=", ".join(labels))
    raise ChuanError(tr("a response must be {shape}, and one is {row}", shape=shape, row=shorten(repr(row), 120)))


def _refuse_twice_given(sources: list[Source]) -> None:
    inputs: set[str] = set()
    for source in sources:
        if (name := source.name if isinstance(source, Upload) else os.path.realpath(source)) in inputs:
            raise UsageError(tr("{file} is given twice, and would vote twice", file=visible(source_name(source))))
        inputs.add(name)


def _refuse_missing_folders(outputs: list[Output | None]) -> None:
    """A model works for minutes, which a mistyped path would throw away."""
    for output in outputs:
        if output and not Path(output).parent.is_dir():
            raise UsageError(tr("cannot write {name}: its folder does not exist", name=visible(os.fspath(output))))


def _natural_order(names: Iterable[str]) -> list[str]:
    """2 comes before 10."""
    return sorted(names, key=lambda name: (_DIGITS.sub(lambda digits: digits[0].zfill(20), name), name))


def _format_estimates(headings: tuple[str, str], names: Iterable[str], estimates: Mapping[str, Estimate]) -> bytes:
    lines = [(*headings, "responses")]
    for name in names:
        lines.append((inert(name), f"{estimates[name].value:.4f}", str(estimates[name].responses)))
    return "".join(format_cells(cells, ",", quoting=True) + "\n" for cells in lines).encode()
