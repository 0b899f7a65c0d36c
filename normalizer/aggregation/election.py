"""The default method: weigh the evidence for each contender, revise who is reliable, and weigh again."""

from collections.abc import Mapping
from functools import cache

import numpy as np

from normalizer.aggregation.arrays import Array, shares, softmax
from normalizer.aggregation.ballots import Ballots
from normalizer.aggregation.confusions import confusion_evidence, likeness_evidence, record_evidence
from normalizer.aggregation.contest import Contest
from normalizer.aggregation.fluency import Fluency
from normalizer.aggregation.lexicon import English
from normalizer.aggregation.workers import error_rates, vote_weights, voter_evidence
from normalizer.datafiles import RULES, Schema, load

WEIGHTS_FILE = RULES / "aggregation.toml"
OPENING_ROUNDS = 2
SHARPNESS = 4
ROUNDS = 4
# Neighbouring slots are revised at once, and would swing back and forth if each forgot the last round.
INERTIA = 0.3
# The weights were fitted on thousands of audios. With few, little is known of workers and words, and counting is safer.
AUDIOS_FOR_HALF_TRUST = 20
COUNTING = {"votes": 2.0, "voters-error-here": -4.0, "rivals-sound-alike": 0.3, "misspelled": -1.0}


class Weights(Schema):
    english: dict[str, float]
    other_languages: dict[str, float]


@cache
def shipped_weights() -> Weights:
    return load(Weights, WEIGHTS_FILE)


class Election:
    """A belief gives each candidate its probability within its slot."""

    def __init__(self, ballots: Ballots, lexicon: English | None) -> None:
        support = ballots.candidate_votes
        for _ in range(OPENING_ROUNDS):
            errors = error_rates(ballots, shares(ballots.candidate_slot, support**SHARPNESS))
            support = ballots.tally(vote_weights(ballots, errors))
        self.opening = shares(ballots.candidate_slot, support**SHARPNESS)
        self.ballots = ballots
        self.contest = Contest(ballots, support)
        self._trust = len(ballots.audio_width) / (len(ballots.audio_width) + AUDIOS_FOR_HALF_TRUST)
        self._fluency = Fluency(self.contest, lexicon) if lexicon else None

    def decide(self, weights: Mapping[str, float]) -> Array:
        belief = self.opening
        for _ in range(ROUNDS):
            belief = self.revise(belief, self.evidence(belief), weights)
        return belief

    def evidence(self, belief: Array) -> dict[str, Array]:
        """By name, one figure for each contender."""
        contest = self.contest
        context = contest.context(self.ballots.winners(belief))
        return {
            **voter_evidence(contest, belief),
            **record_evidence(contest, belief),
            **confusion_evidence(contest, belief),
            **likeness_evidence(contest, context),
            **(self._fluency.evidence(belief, context) if self._fluency else {}),
        }

    def revise(self, belief: Array, evidence: Mapping[str, Array], weights: Mapping[str, float]) -> Array:
        scores = np.where(self.contest.likely, 0.0, -np.inf)
        for table, trust in ((weights, self._trust), (COUNTING, 1 - self._trust)):
            scores[self.contest.candidate] += trust * sum(table.get(name, 0) * evidence[name] for name in evidence)
        revised: Array = INERTIA * belief + (1 - INERTIA) * softmax(self.ballots.candidate_slot, scores)
        return revised
