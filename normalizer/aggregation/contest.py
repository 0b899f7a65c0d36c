"""The candidates that have a chance, which are the only ones worth weighing, and their rivals."""

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cpdist

from normalizer.aggregation.arrays import Array, highest, ranges, starts, total
from normalizer.aggregation.ballots import Ballots

MIN_SHARE_OF_LEADER = 0.12
MAX_CONTENDERS = 8


class Contest:
    """A contender has a fair part of the leader's support, in a slot where it is not alone in that.

    A pair is a contender and one other candidate of its slot, its rival.
    """

    def __init__(self, ballots: Ballots, support: Array) -> None:
        self.ballots = ballots
        slots = ballots.candidate_slot
        sizes = np.bincount(slots)
        place = np.empty(len(slots), int)
        place[np.lexsort((-support, slots))] = np.arange(len(slots)) - starts(sizes)[slots]
        self.likely = (support > MIN_SHARE_OF_LEADER * highest(slots, support)[slots]) & (place < MAX_CONTENDERS)
        """Of each candidate: it is a contender, or has won already."""

        self.candidate = np.flatnonzero(self.likely & (total(slots, self.likely)[slots] > 1))
        self.slot = slots[self.candidate]
        self.word = ballots.candidate_word[self.candidate]
        self.votes = ballots.candidate_votes[self.candidate]
        self.is_word = self.word > 0

        # Slots that are won already count too, as examples of how a word is misheard.
        likely = np.flatnonzero(self.likely)
        owners, others = ranges(starts(sizes)[slots[likely]], sizes[slots[likely]])
        differ = likely[owners] != others
        self.all_pairs = likely[owners][differ], others[differ]
        contended = np.isin(self.all_pairs[0], self.candidate)
        self.pair_candidate, self.pair_rival = (side[contended] for side in self.all_pairs)
        self.pair_words = ballots.candidate_word[self.pair_candidate], ballots.candidate_word[self.pair_rival]
        self.both_words = (self.pair_words[0] > 0) & (self.pair_words[1] > 0)
        self.rival_votes = ballots.candidate_votes[self.pair_rival]
        self.spelling_likeness = self._likeness(ballots.spellings)
        self.sound_likeness = self._likeness(ballots.sounds)

    def over_rivals(self, pair_values: Array) -> Array:
        """For each contender, the sum over its pairs."""
        return np.asarray(total(self.pair_candidate, pair_values, len(self.likely))[self.candidate])

    def over_votes(self, vote_values: Array) -> Array:
        """For each contender, the sum over its votes."""
        return np.asarray(total(self.ballots.vote_candidate, vote_values)[self.candidate])

    def over_voters(self, response_values: Array) -> Array:
        return np.asarray(self.ballots.tally(response_values)[self.candidate])

    def best_voter(self, response_values: Array) -> Array:
        ballots = self.ballots
        return np.asarray(highest(ballots.vote_candidate, response_values[ballots.vote_response])[self.candidate])

    def context(self, winners: Array) -> Array:
        """For each contender, the winning word before its slot and the one after. Past the audio's edge, 0."""
        filled = np.concatenate([[-1], np.flatnonzero(winners), [-1]])
        before = np.searchsorted(filled[1:-1], self.slot) + 1
        after = before + (winners[self.slot] > 0)
        slots = filled[np.stack([before - 1, after])]
        audios = self.ballots.slot_audio
        neighbours: Array = np.where((slots >= 0) & (audios[slots] == audios[self.slot]), winners[slots], 0)
        return neighbours

    def _likeness(self, forms: list[str]) -> Array:
        table = np.array(forms, object)
        own, rival = (table[words].tolist() for words in self.pair_words)
        return np.asarray(cpdist(own, rival, scorer=Indel.normalized_similarity) * self.both_words)
