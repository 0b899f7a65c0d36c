"""What a lexicon says of each contender: whether it is a word, how rare, and how well it fits its neighbours."""

import numpy as np

from normalizer.aggregation.arrays import Array, group_mean, total
from normalizer.aggregation.contest import Contest
from normalizer.aggregation.lexicon import UNKNOWN, English
from normalizer.aggregation.workers import rate_elsewhere


class Fluency:
    def __init__(self, contest: Contest, lexicon: English) -> None:
        self._contest, self._lexicon = contest, lexicon
        words = contest.ballots.words
        self._frequency = np.array([0.0, *map(lexicon.frequency, words[1:])])
        self._misspelled = self._frequency == UNKNOWN
        self._apostrophe = np.array(["'" in word for word in words])

    def evidence(self, belief: Array, context: Array) -> dict[str, Array]:
        """Listeners turn rare words into common ones, so rarity speaks for a word, as long as it is one."""
        contest, ballots = self._contest, self._contest.ballots
        frequency, misspelled, votes = self._frequency[contest.word], self._misspelled[contest.word], contest.votes
        fit = self._fit(*context)
        homophony = contest.over_rivals(contest.sound_likeness**4 * contest.rival_votes)
        homophony /= contest.over_rivals(contest.rival_votes)

        workers, responses = ballots.response_worker, ballots.vote_response
        typos, written = self._misspelled[ballots.vote_word], ballots.vote_word > 0
        wrong = written * (1 - belief[ballots.vote_candidate])
        typo_rates = total(responses, typos * wrong) / total(responses, written)
        typist = np.log(rate_elsewhere(workers, typo_rates, np.ones(len(workers))) + 0.002)
        winner = ballots.winners(belief)[ballots.vote_slot]
        comparable = ~typos & (winner > 0) & ~self._misspelled[winner]
        commoner = comparable * wrong * (self._frequency[ballots.vote_word] - self._frequency[winner])
        simplifier = rate_elsewhere(workers, total(responses, commoner), total(responses, wrong))
        commonness = self._frequency[ballots.vote_word] * ~typos
        commonness -= group_mean(ballots.vote_slot, commonness)
        return {
            "frequency": frequency,
            "frequency-squared": frequency**2 / 100,
            "frequency-among-homophones": frequency * homophony,
            "misspelled": misspelled,
            "misspelled-log-votes": misspelled * np.log(votes),
            "misspelled-by-poor-spellers": misspelled * contest.over_voters(typist - typist.mean()) / votes,
            "voters-prefer-common-words": contest.over_voters(simplifier - simplifier.mean()),
            "common-next-door": contest.over_votes(ballots.beside(commonness)) / votes,
            "misspelled-next-door": contest.over_votes(ballots.beside(typos)) / votes,
            "apostrophe": self._apostrophe[contest.word],
            "fit": np.clip(fit, -3, 3),
            "fit-among-homophones": fit * homophony,
        }

    def _fit(self, before: Array, after: Array) -> Array:
        """How well each contender goes with the words on either side, or no word lets those two go together."""
        word, words = self._contest.word, self._contest.ballots.words
        pairs = np.concatenate([before, word]) * len(words) + np.concatenate([np.where(word, word, after), after])
        distinct, places = np.unique(pairs, return_inverse=True)
        known = self._lexicon.affinities(
            (words[pair // len(words)], words[pair % len(words)]) for pair in distinct.tolist()
        )
        return np.asarray(np.array(known)[places].reshape(2, -1).sum(axis=0))
