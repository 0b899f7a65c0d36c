"""The election's result in pieces of about a sentence."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from normalizer.aggregation.arrays import Array, highest, starts, total
from normalizer.aggregation.ballots import MAX_COMPARED_LETTERS, Ballots
from normalizer.aggregation.workers import error_rates, vote_weights

# Bounds that keep the work linear in the number and the length of the transcripts.
MAX_SLOTS = 80
MAX_RESPONSES = 12


class Edit(NamedTuple):
    """New words for the slots from `start`. An empty word empties its slot."""

    start: int
    words: tuple[str, ...]

    @property
    def end(self) -> int:
        return self.start + len(self.words)


@dataclass
class Passage:
    audio: int
    opens: bool
    closes: bool
    """Whether it has the audio's start, and its end."""
    chosen: list[str]
    beliefs: list[dict[str, float]]
    """For each slot: the word that stands there now, and the election's probability of each word."""
    rows: list[list[str]]
    weights: Array
    errors: Array
    """For each response: its word in each slot, its worker's weight, and its error rate in this audio."""

    def edited(self, *edits: Edit) -> list[str]:
        slots = list(self.chosen)
        for edit in edits:
            slots[edit.start : edit.end] = edit.words
        return slots

    def reach(self, edit: Edit) -> range:
        """The chosen words that an edit replaces, and the next. Two edits that share any cannot be judged apart."""
        return range(len(spoken(self.chosen[: edit.start])), len(spoken(self.chosen[: edit.end])) + 1)


def spoken(slots: Iterable[str]) -> list[str]:
    return list(filter(None, slots))


def cut_passages(ballots: Ballots, belief: Array) -> list[Passage]:
    words = np.array(ballots.words, object)
    chosen = words[ballots.winners(belief)].tolist()
    beliefs: list[dict[str, float]] = [{} for _ in chosen]
    for slot, word, chance in zip(
        ballots.candidate_slot.tolist(), words[ballots.candidate_word], belief.tolist(), strict=True
    ):
        beliefs[slot][word] = chance
    errors = error_rates(ballots, belief)
    weights = vote_weights(ballots, errors)
    agreement = highest(ballots.candidate_slot, ballots.candidate_votes * (ballots.candidate_word > 0))
    sizes = total(ballots.response_audio).astype(int)
    typed = np.array([word if len(word) <= MAX_COMPARED_LETTERS else "" for word in ballots.words], object)
    votes = np.split(typed[ballots.vote_word], np.cumsum(sizes * ballots.audio_width)[:-1])
    passages = []
    for audio, (first_slot, first_response) in enumerate(zip(starts(ballots.audio_width), starts(sizes), strict=True)):
        width = ballots.audio_width[audio]
        best = np.argsort(errors[first_response : first_response + sizes[audio]], kind="stable")[:MAX_RESPONSES]
        rows, responses = votes[audio].reshape(-1, width)[best], first_response + best
        for start, end in pairwise(_cuts(agreement[first_slot : first_slot + width])):
            slots = slice(first_slot + start, first_slot + end)
            heard = rows[:, start:end].tolist(), weights[responses], errors[responses]
            passages.append(Passage(audio, start == 0, end == width, chosen[slots], beliefs[slots], *heard))
    return passages


def _cuts(agreement: Array) -> Iterator[int]:
    """A long audio is cut where the responses agree most."""
    yield (cut := 0)
    while len(agreement) - cut > MAX_SLOTS:
        cut += MAX_SLOTS // 2
        cut += int(np.convolve(agreement[cut - 2 : cut + MAX_SLOTS // 3], np.ones(4), "valid").argmax())
        yield cut
    yield len(agreement)
