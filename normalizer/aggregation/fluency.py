"""What a lexicon says of each contender: whether it is a word, how rare, and how well it fits its neighbours."""

import numpy as np

from normalizer.aggregation.arrays import Array, group_mean, total
from normalizer.aggregation.contest import Contest
from normalizer.aggregation.lexicon import END, START, UNKNOWN, English
from normalizer.aggregation.workers import rate_elsewhere


class Fluency:
    def __init__(self, contest: Contest, lexicon: English) -> None:
        self._contest, self._lexicon = contest, lexicon
        words = contest.ballots.words
        self._frequency = np.array([0.0, *lexicon.log_probabilities([word] for word in words[1:])])
        self._misspelled = np.array([bool(word) and not lexicon.is_word(word) for word in words])
        self._spellings = np.array([*words, START, END], object)
        self._context = np.full((4, len(contest.word)), -1)
        self._in_context = np.zeros(len(contest.word))

    def evidence(self, belief: Array, context: Array) -> dict[str, Array]:
        """Listeners turn rare words into common ones, so rarity speaks for a word, as long as it is one."""
        contest, ballots = self._contest, self._contest.ballots
        frequency, misspelled, votes = self._frequency[contest.word], self._misspelled[contest.word], contest.votes
        in_context = self._sentence_odds(context)
        own_belief = belief[contest.candidate] + 1e-9
        fit = in_context - frequency
        expected_fit, expected_odds = (
            group_mean(contest.slot, values * own_belief) / group_mean(contest.slot, own_belief)
            for values in (fit, in_context)
        )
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
            "unknown-word": frequency == UNKNOWN,
            "misspelled": misspelled,
            "misspelled-log-votes": misspelled * np.log(votes),
            "misspelled-by-poor-spellers": misspelled * contest.over_voters(typist - typist.mean()) / votes,
            "voters-prefer-common-words": contest.over_voters(simplifier - simplifier.mean()),
            "common-next-door": contest.over_votes(ballots.beside(commonness)) / votes,
            "misspelled-next-door": contest.over_votes(ballots.beside(typos)) / votes,
            "fit": fit - expected_fit,
            "fit-among-homophones": (fit - expected_fit) * homophony,
            "sentence-odds": np.tanh((in_context - expected_odds) / 8),
        }

    def _sentence_odds(self, context: Array) -> Array:
        """The log probability of each contender and the two words after it. Only a changed context is asked again."""
        changed = np.flatnonzero((context != self._context).any(axis=0))
        start, end = len(self._spellings) - 2, len(self._spellings) - 1
        word = self._contest.word[changed]
        padded = np.where(context[:, changed] > 0, context[:, changed], [[start], [start], [end], [end]])
        far_before, before, after, far_after = padded
        said = word > 0
        trigrams = [
            (said, (word, before, far_before)),
            (np.ones_like(said), (after, np.where(said, word, before), np.where(said, before, far_before))),
            (after != end, (far_after, after, np.where(said, word, before))),
        ]
        self._in_context[changed] = 0
        for exists, columns in trigrams:
            ngrams = zip(*(self._spellings[column[exists]].tolist() for column in columns), strict=True)
            self._in_context[changed[exists]] += self._lexicon.log_probabilities(ngrams)
        self._context = context
        return self._in_context
