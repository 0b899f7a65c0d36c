"""Fit rules/aggregation-revision.toml, and print the AWAcc with a language model, of audios whose truth was held out.

    python scripts/fit_revision.py DATA MODEL [--sample N] [--scores FILE] [--output FILE]

DATA is as for fit_aggregation.py. Of each CrowdSpeech set, N audios are revised, the same ones in every run.
The model's scores are kept in the --scores file, which makes a second run with that model quick.
"""

import argparse
import json
import zlib
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np
from fit_aggregation import CHALLENGE, CHALLENGE_EMPHASIS, FOLDS, Trial, error_rate, fit, read_sets
from fit_network import Lesson, fit_network
from rapidfuzz.distance import Levenshtein

from normalizer import ChuanError
from normalizer.aggregation.revision.evidence import Record
from normalizer.aggregation.revision.judging import WEIGHTS_FILE, Weights
from normalizer.aggregation.revision.language_model import LanguageModel
from normalizer.aggregation.revision.passages import Passage, cut_passages, spoken
from normalizer.aggregation.revision.rounds import ROUNDS, Model, Question, answer, ask, consult, revise, screen

SCREEN_UNITS, JUDGE_UNITS = 8, 16
HEADING = """\
# The weights of `chuan aggregate --model`, written by scripts/fit_revision.py. See docs/aggregation.md.
# Each list is what one kind of evidence adds to each sum of a small network.
"""


class Case(NamedTuple):
    """A passage as an election left it that had not seen its truth."""

    trial: Trial
    fold: int
    record: Record
    passage: Passage
    before: list[str]
    after: list[str]
    """The rest of its audio."""

    def lesson(self, question: Question) -> Lesson:
        passage, edits, evidence = question
        truth = self.trial.truths[passage.audio]
        now, *edited = (
            Levenshtein.distance(self.before + spoken(slots) + self.after, truth)
            for slots in (passage.chosen, *map(passage.edited, edits))
        )
        stake = (CHALLENGE_EMPHASIS if self.trial.name == CHALLENGE else 1) / len(truth) ** 0.5
        return Lesson(evidence, list(map(passage.reach, edits)), now - np.array(edited), stake, self.fold)


def held_out_cases(trials: list[Trial], sample: int) -> Iterator[Case]:
    for fold in range(FOLDS):
        weights = fit(trials, fold)
        for trial in trials:
            known = [audio for audio, truth in enumerate(trial.truths) if truth]
            known.sort(key=lambda audio: zlib.crc32(f"sample {audio}".encode()))
            wanted = set(known if trial.name == CHALLENGE else known[:sample])
            passages = cut_passages(trial.election.ballots, trial.election.decide(weights))
            record = Record(passages)
            for audio, group in groupby(passages, lambda passage: passage.audio):
                if audio in wanted and trial.folds[audio] == fold:
                    parts = list(group)
                    for place, part in enumerate(parts):
                        yield Case(trial, fold, record, part, words(parts[:place]), words(parts[place + 1 :]))


def words(passages: Sequence[Passage]) -> list[str]:
    return [word for passage in passages for word in spoken(passage.chosen)]


def fit_folds(lessons: list[Lesson], units: int) -> list[dict[str, list[float]]]:
    """Without each fold, and last with all of them."""
    return [fit_network([lesson for lesson in lessons if lesson.fold != fold], units) for fold in range(FOLDS + 1)]


def fit_revision(cases: list[Case], model: Model) -> list[Weights]:
    """The judge learns from the questions of every round, as the judge so far leads to them."""
    asked = [(case, ask(case.passage, case.passage, case.record)) for case in cases]
    screens = fit_folds([case.lesson(question) for case, question in asked if question.edits], SCREEN_UNITS)
    lessons: list[Lesson] = []
    for _ in range(ROUNDS):
        asked = [(case, kept) for case, question in asked if (kept := screen(question, screens[case.fold])).edits]
        questions = consult([question for _, question in asked], model)
        asked = [(case, question) for (case, _), question in zip(asked, questions, strict=True)]
        lessons += [case.lesson(question) for case, question in asked]
        judges = fit_folds(lessons, JUDGE_UNITS)
        asked = [
            (case, ask(revised, case.passage, case.record))
            for case, question in asked
            if (revised := answer(question, judges[case.fold])).chosen != question.passage.chosen
        ]
    return [Weights(screen=screen, judge=judge) for screen, judge in zip(screens, judges, strict=True)]


def report(cases: list[Case], model: Model, by_fold: list[Weights]) -> None:
    errors: dict[str, list[list[float]]] = {}
    for (trial, fold, record), group in groupby(cases, lambda case: case[:3]):
        passages = [case.passage for case in group]
        pairs = zip(passages, revise(passages, record, model, by_fold[fold]), strict=True)
        for audio, parts in groupby(pairs, lambda pair: pair[0].audio):
            rates = [error_rate(words(side), trial.truths[audio]) for side in zip(*parts, strict=True)]
            errors.setdefault(trial.name, []).append(rates)
    print(f"{'AWAcc, cross-validated':24}{'audios':>8}{'default':>10}{'with the model':>16}{'error of the gain':>19}")
    for name, rates in errors.items():
        default, revised = 100 - 100 * np.array(rates).T
        error = (revised - default).std() / len(rates) ** 0.5
        print(f"{name:24}{len(rates):8}{default.mean():10.2f}{revised.mean():16.2f}{error:19.2f}")


def remembering(model: Model, path: Path) -> Model:
    known = dict(map(json.loads, path.read_text("utf-8").splitlines())) if path.exists() else {}

    def score(texts: Sequence[str]) -> list[float]:
        new = sorted(set(texts) - known.keys())
        for first in range(0, len(new), 5000):
            scores = list(zip(part := new[first : first + 5000], model(part), strict=True))
            known.update(scores)
            with path.open("a", encoding="utf-8") as file:
                file.writelines(json.dumps(pair) + "\n" for pair in scores)
        return [known[text] for text in texts]

    return score


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("model")
    parser.add_argument("--sample", type=int, default=600)
    parser.add_argument("--scores", type=Path)
    parser.add_argument("--output", type=Path, default=WEIGHTS_FILE)
    arguments = parser.parse_args()
    try:
        trials = [Trial(*found, lexicon=True) for found in read_sets(arguments.data)]
        model: Model = LanguageModel(arguments.model)
    except ChuanError as error:
        parser.error(str(error))
    if arguments.scores:
        model = remembering(model, arguments.scores)
    cases = list(held_out_cases(trials, arguments.sample))
    *by_fold, weights = fit_revision(cases, model)
    lines = [HEADING + f"# Fitted with {arguments.model} on: {', '.join(trial.name for trial in trials)}."]
    for title, table in weights:
        lines += ["", f"[{title}]", *(f"{name} = {row}" for name, row in table.items())]
    arguments.output.write_text("\n".join(lines) + "\n", encoding="utf-8")
    report(cases, model, by_fold)


if __name__ == "__main__":
    main()
