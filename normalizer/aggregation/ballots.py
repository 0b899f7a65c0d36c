"""Every response's vote in every slot, as flat arrays, so that all audios are decided at once."""

from collections.abc import Callable, Sequence
from itertools import chain, pairwise

import numpy as np

from normalizer.aggregation.alignment import align, most_typical_first
from normalizer.aggregation.arrays import Array, highest, ranges, starts, total

MAX_COMPARED_LETTERS = 30


class Ballots:
    """Audios have responses and slots. A vote is one response's word in one slot; word 0 is no word.

    A candidate is a word that has a vote in a slot. An array `x_y` holds the number of each x's y.
    """

    def __init__(self, audios: Sequence[Sequence[tuple[int, str]]], sound: Callable[[str], str]) -> None:
        """Each audio is its responses: a worker's number and a text that is not empty."""
        texts = [[text for _, text in responses] for responses in audios]
        self.words = ["", *sorted(set(" ".join(chain.from_iterable(texts)).split()))]
        self.spellings = [word[:MAX_COMPARED_LETTERS] for word in self.words]
        self.sounds = [sound(spelling) for spelling in self.spellings]
        numbers = {word: number for number, word in enumerate(self.words)}
        forms = [word + heard for word, heard in zip(self.spellings, self.sounds, strict=True)]
        votes: list[int] = []
        ranks, widths = [], []
        for heard in texts:
            distinct = most_typical_first(heard)
            rows = align([[numbers[word] for word in text.split()] for text in distinct], forms)
            rank_of = {text: rank for rank, text in enumerate(distinct)}
            for text in heard:
                votes += rows[rank_of[text]]
                ranks.append(rank_of[text])
            widths.append(len(rows[0]))

        self.response_rank = np.array(ranks)
        """0 for the audio's most typical text."""
        self.response_worker = np.array([worker for responses in audios for worker, _ in responses])
        self.response_audio = np.repeat(np.arange(len(audios)), [len(responses) for responses in audios])
        self.audio_width = np.array(widths)
        self.slot_audio = np.repeat(np.arange(len(audios)), widths)
        self.vote_word = np.array(votes)
        self.vote_response, self.vote_slot = ranges(
            starts(self.audio_width)[self.response_audio], self.audio_width[self.response_audio]
        )
        keys, self.vote_candidate = np.unique(self.vote_slot * len(self.words) + self.vote_word, return_inverse=True)
        self.candidate_slot, self.candidate_word = np.divmod(keys, len(self.words))
        self.candidate_votes = total(self.vote_candidate)
        self._adjacent = self.vote_response[1:] == self.vote_response[:-1]

    def tally(self, response_values: Array) -> Array:
        """For each candidate, the sum over the responses that vote for it."""
        return total(self.vote_candidate, response_values[self.vote_response])

    def beside(self, vote_values: Array, edge: float = 0.0) -> Array:
        """For each vote, the mean of its response's values one slot before and one after."""
        found = np.full(len(vote_values), edge, float)
        found[1:] += self._adjacent * (vote_values[:-1] - edge) / 2
        found[:-1] += self._adjacent * (vote_values[1:] - edge) / 2
        return found

    def winners(self, scores: Array) -> Array:
        """Each slot's word: that of its first candidate with the highest score."""
        best = np.flatnonzero(scores == highest(self.candidate_slot, scores)[self.candidate_slot])
        return np.asarray(self.candidate_word[best[np.diff(self.candidate_slot[best], prepend=-1) > 0]])

    def texts(self, scores: Array) -> list[str]:
        chosen = [self.words[word] for word in self.winners(scores).tolist()]
        bounds = [0, *np.cumsum(self.audio_width).tolist()]
        return [" ".join(filter(None, chosen[start:end])) for start, end in pairwise(bounds)]
