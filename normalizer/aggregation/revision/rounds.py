"""Propose edits, ask the language model about those with a chance, make the best, and look again at what changed."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeAlias

import numpy as np

from normalizer.aggregation.arrays import Array
from normalizer.aggregation.revision.evidence import Record, edit_evidence
from normalizer.aggregation.revision.judging import Weights, choose, log_odds
from normalizer.aggregation.revision.passages import Edit, Passage, spoken
from normalizer.aggregation.revision.proposals import propose

ROUNDS = 3
# Nearly all the time goes to the model, and these three bound it.
MIN_LOG_ODDS = -7.0
MAX_EDITS = 24
WORDS_AHEAD = 12
BATCH = 32
_PRONOUN = re.compile(r"\bi\b")

Model: TypeAlias = Callable[[Sequence[str]], Sequence[float]]
"""For each text, the log probability that a document begins with it."""
Progress: TypeAlias = Callable[[int, int], None]
"""Is told how much is done, and of how much."""


class Question(NamedTuple):
    passage: Passage
    edits: list[Edit]
    evidence: dict[str, Array]


def revise(
    passages: Sequence[Passage], record: Record, model: Model, weights: Weights, progress: Progress | None = None
) -> list[Passage]:
    revised = list(passages)
    # A batch goes through all its rounds before the next, so that progress is even and memory stays flat.
    for first in range(0, len(passages), BATCH):
        if progress:
            progress(first, len(passages))
        unsettled: Sequence[int] = range(len(passages))[first : first + BATCH]
        for _ in range(ROUNDS):
            asked = {
                number: screen(ask(revised[number], passages[number], record), weights.screen) for number in unsettled
            }
            asked = {number: question for number, question in asked.items() if question.edits}
            for number, question in zip(asked, consult(list(asked.values()), model), strict=True):
                revised[number] = answer(question, weights.judge)
            unsettled = [number for number in asked if revised[number].chosen != asked[number].passage.chosen]
    if progress:
        progress(len(passages), len(passages))
    return revised


def ask(passage: Passage, elected: Passage, record: Record) -> Question:
    edits = propose(passage)
    return Question(passage, edits, edit_evidence(passage, edits, elected, record) if edits else {})


def screen(question: Question, weights: Mapping[str, list[float]]) -> Question:
    passage, edits, evidence = question
    if not edits:
        return question
    odds = log_odds(evidence, weights)
    kept = np.argsort(-odds, kind="stable")[: min(MAX_EDITS, (odds > MIN_LOG_ODDS).sum())]
    return Question(passage, [edits[row] for row in kept], {name: values[kept] for name, values in evidence.items()})


def consult(questions: Sequence[Question], model: Model) -> list[Question]:
    """Adds to the evidence how much likelier each edit makes the text."""
    texts = [
        _written(passage, slots, edit.end)
        for passage, edits, _ in questions
        for edit in edits
        for slots in (passage.edited(edit), passage.chosen)
    ]
    scores = np.array(model(texts))
    gains = np.split(scores[::2] - scores[1::2], np.cumsum([len(question.edits) for question in questions], dtype=int))
    return [
        Question(passage, edits, evidence | {"model": gain, "model-capped": np.tanh(gain / 5)})
        for (passage, edits, evidence), gain in zip(questions, gains[:-1], strict=True)
    ]


def answer(question: Question, weights: Mapping[str, list[float]]) -> Passage:
    passage, edits, evidence = question
    return replace(passage, chosen=choose(passage, edits, log_odds(evidence, weights)))


def _written(passage: Passage, slots: list[str], end: int) -> str:
    """The words up to a slot and some more, with the capitals and the full stop that a model expects."""
    rest = spoken(slots[end:])
    text = _PRONOUN.sub("I", " ".join(spoken(slots[:end]) + rest[:WORDS_AHEAD]))
    if passage.opens:
        text = text[:1].upper() + text[1:]
    return text + "." if passage.closes and len(rest) < WORDS_AHEAD else text
