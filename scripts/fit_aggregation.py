"""Fit rules/aggregation.toml, and print the AWAcc of audios whose truth was held out.

    python scripts/fit_aggregation.py DATA [--output FILE]

DATA holds responses.csv with gt.csv, and any crowdspeech-NAME-crowd.tsv with crowdspeech-NAME-gt.txt.
"""

import argparse
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Levenshtein

from normalizer import ChuanError
from normalizer.aggregation.arrays import Array, highest, softmax, starts, total
from normalizer.aggregation.election import ROUNDS, WEIGHTS_FILE, Election
from normalizer.aggregation.lexicon import english
from normalizer.aggregation.methods import Heard, cast_ballots
from normalizer.api.aggregating import normalize_responses
from normalizer.checking.responses import read_responses
from normalizer.checking.transcripts import read_transcripts
from normalizer.files.records import Request, Want
from normalizer.tasks import load_profile

FOLDS = 5
CHALLENGE = "gt.csv"
CHALLENGE_EMPHASIS = 2
RIDGE = 0.4
# The chance that a slot's truth is beyond any evidence. Without it, such slots would flatten every weight.
NOISE = 0.1
NEWTON_STEPS = 15
# Elsewhere the responses are mostly those of a few recognizers.
PANELS = (3, 7)
HEADING = """\
# The weights of `chuan aggregate`, written by scripts/fit_aggregation.py. See docs/aggregation.md.
# A word's score in its slot is the sum of weight * evidence. Related weights offset one another.
"""


class Examples(NamedTuple):
    """One row for each contender in a slot where the choice changes the score."""

    evidence: Array
    is_best: Array
    stake: Array
    slot: Array


class Trial:
    """One set of responses, with the truth of some of its audios."""

    def __init__(self, name: str, heard: Heard, truth: dict[str, str], *, lexicon: bool) -> None:
        audios, ballots = cast_ballots(heard, "en" if lexicon else "vi")
        assert ballots is not None
        self.name, self.size = name, len(truth)
        self.election = Election(ballots, english() if lexicon else None)
        self.truths = [truth.get(audio, "").split() for audio in audios]
        self.folds = np.array([zlib.crc32(audio.encode()) % FOLDS for audio in audios])

    def accuracies(self, weights: dict[str, float]) -> Array:
        """Each audio's share of the AWAcc."""
        texts = self.election.ballots.texts(self.election.decide(weights))
        errors = [error_rate(text.split(), truth) for text, truth in zip(texts, self.truths, strict=True)]
        return np.array([100 * (1 - error) / self.size for error in errors])

    def examples(self, belief: Array, evidence: dict[str, Array], held_out: int | None) -> Examples:
        ballots, contest = self.election.ballots, self.election.contest
        audios = ballots.slot_audio[contest.slot]
        chosen = [ballots.words[word] for word in ballots.winners(belief).tolist()]
        firsts = starts(ballots.audio_width)
        errors = np.ones(len(audios))
        for row in np.flatnonzero(self.folds[audios] != held_out).tolist():
            if truth := self.truths[audio := audios[row]]:
                words = chosen[firsts[audio] : firsts[audio] + ballots.audio_width[audio]]
                words[contest.slot[row] - firsts[audio]] = ballots.words[contest.word[row]]
                errors[row] = error_rate(list(filter(None, words)), truth)
        regret = errors + highest(contest.slot, -errors)[contest.slot]
        stake = -highest(contest.slot, np.where(regret > 0, -regret, -np.inf))[contest.slot]
        kept = np.isfinite(stake)
        emphasis = CHALLENGE_EMPHASIS if self.name == CHALLENGE else 1
        table = np.stack([values[kept] for values in evidence.values()], axis=1)
        return Examples(table, regret[kept] == 0, emphasis * stake[kept], contest.slot[kept])


def error_rate(words: list[str], truth: list[str]) -> float:
    return min(Levenshtein.distance(words, truth) / len(truth), 1) if truth else 1


def fit(trials: list[Trial], held_out: int | None = None) -> dict[str, float]:
    """Each round is fitted on the beliefs that the round before it leads to."""
    beliefs = [trial.election.opening for trial in trials]
    weights: dict[str, float] = {}
    for _ in range(ROUNDS):
        evidence = [trial.election.evidence(belief) for trial, belief in zip(trials, beliefs, strict=True)]
        states = list(zip(trials, beliefs, evidence, strict=True))
        found = solve([trial.examples(belief, seen, held_out) for trial, belief, seen in states])
        weights = dict(zip(evidence[0], found.round(3).tolist(), strict=True))
        beliefs = [trial.election.revise(belief, seen, weights) for trial, belief, seen in states]
    return weights


def solve(parts: list[Examples]) -> Array:
    """Maximize the sum of stake * log(NOISE + the probability of a best contender), by Fisher scoring."""
    evidence, is_best, stake, slots = map(np.concatenate, zip(*parts, strict=True))
    opens = np.diff(slots, prepend=-1) != 0
    slots, firsts = np.cumsum(opens) - 1, np.flatnonzero(opens)
    weights = np.zeros(evidence.shape[1])
    spread = evidence - (np.add.reduceat(evidence, firsts) / total(slots)[:, None])[slots]
    ridge = RIDGE * (spread.var(axis=0) + 1e-3)
    for _ in range(NEWTON_STEPS):
        chance = softmax(slots, evidence @ weights)
        right = total(slots, chance * is_best)[slots]
        pull = stake * chance / (right + NOISE)
        centred = evidence - np.add.reduceat(evidence * chance[:, None], firsts)[slots]
        curvature = (centred.T * (pull * right)) @ centred + np.diag(ridge)
        weights += np.linalg.solve(curvature, (pull * (is_best - right)) @ evidence - ridge * weights)
    return weights


def read_sets(folder: Path) -> Iterator[tuple[str, Heard, dict[str, str]]]:
    profile = load_profile("crowd2021")
    found = [
        (CHALLENGE, folder / "responses.csv", read_transcripts(folder / CHALLENGE, Request(profile, Want.REFERENCE)))
    ]
    for path in sorted(folder.glob("crowdspeech-*-crowd.tsv")):
        name = path.name.removesuffix("-crowd.tsv")
        truth = read_transcripts(folder / f"{name}-gt.txt", Request(profile, Want.REFERENCE))
        found.append((name, path, truth))
    for name, path, truth in found:
        if truth.rejections:
            raise ChuanError(str(truth.rejections[0]))
        rows, _ = read_responses([path], profile)
        yield name, normalize_responses(rows, profile), {row.name: row.text for row in truth.rows}


def panel(heard: Heard, size: int) -> Heard:
    """An arbitrary but fixed few of each audio's responses."""
    return {
        audio: sorted(responses, key=lambda response: zlib.crc32(f"{audio} {response}".encode()))[:size]
        for audio, responses in heard.items()
    }


def report(trials: list[Trial], weights: dict[str, float]) -> None:
    by_fold = [fit(trials, fold) for fold in range(FOLDS)]
    print(f"{'AWAcc':24}{'cross-validated':>17}{'fitted on all':>17}{'on the other sets':>19}")
    for trial in trials:
        validated = sum(trial.accuracies(by_fold[fold])[trial.folds == fold].sum() for fold in range(FOLDS))
        others = [other for other in trials if other is not trial]
        apart = f"{trial.accuracies(fit(others)).sum():19.2f}" if others else ""
        print(f"{trial.name:24}{validated:17.2f}{trial.accuracies(weights).sum():17.2f}{apart}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--output", type=Path, default=WEIGHTS_FILE)
    arguments = parser.parse_args()
    try:
        sets = list(read_sets(arguments.data))
    except ChuanError as error:
        parser.error(str(error))
    trials = [Trial(*found, lexicon=True) for found in sets]
    plain = [Trial(name, panel(heard, size), truth, lexicon=False) for name, heard, truth in sets for size in PANELS]
    tables = {"english": fit(trials), "other-languages": fit(plain)}
    lines = [HEADING + f"# Fitted on: {', '.join(trial.name for trial in trials)}."]
    for title, weights in tables.items():
        lines += ["", f"[{title}]", *(f"{name} = {weight}" for name, weight in weights.items())]
    arguments.output.write_text("\n".join(lines) + "\n", encoding="utf-8")
    report(trials, tables["english"])


if __name__ == "__main__":
    main()
