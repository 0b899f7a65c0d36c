"""How good each worker is, judged against the current belief and never against a truth."""

import numpy as np

from normalizer.aggregation.arrays import Array, group_mean, highest, shares, total
from normalizer.aggregation.ballots import Ballots
from normalizer.aggregation.contest import Contest

# A newcomer starts with this many average responses, so that one lucky answer does not make an expert.
PRIOR_RESPONSES = 3
ERROR_FLOOR = 0.02
HARD_SLOT_SHARE = 0.6


def error_rates(ballots: Ballots, belief: Array) -> Array:
    """Each response's expected word error rate, at most 1. `belief` is each candidate's probability."""
    lengths = total(ballots.slot_audio[ballots.candidate_slot], belief * (ballots.candidate_word > 0))
    errors = total(ballots.vote_response, 1 - belief[ballots.vote_candidate])
    return np.asarray(np.minimum(errors / np.maximum(lengths, 1)[ballots.response_audio], 1))


def worker_mean(workers: Array, values: Array) -> Array:
    """For each response, its worker's mean, drawn towards everyone's."""
    sums = total(workers, values) + PRIOR_RESPONSES * values.mean()
    return np.asarray((sums / (total(workers) + PRIOR_RESPONSES))[workers])


def rate_elsewhere(workers: Array, counts: Array, chances: Array) -> Array:
    """For each response, counts per chance in its worker's other responses, drawn towards everyone's."""
    chances = chances + 1e-4
    sums = total(workers, counts)[workers] - counts + PRIOR_RESPONSES * counts.mean()
    return np.asarray(sums / (total(workers, chances)[workers] - chances + PRIOR_RESPONSES * chances.mean()))


def vote_weights(ballots: Ballots, errors: Array) -> Array:
    """Each response's weight, with a mean of 1: half the errors earn twice the say."""
    weights = 1 / (worker_mean(ballots.response_worker, errors) + ERROR_FLOOR)
    return np.asarray(weights / weights.mean())


def voter_evidence(contest: Contest, belief: Array) -> dict[str, Array]:
    """Who votes for each contender, and how they do around it."""
    ballots, votes, silence = contest.ballots, contest.votes, ~contest.is_word
    workers, audios = ballots.response_worker, ballots.response_audio
    errors = error_rates(ballots, belief)
    weights = vote_weights(ballots, errors)
    weighted = contest.over_voters(weights)
    # Against the others on the same audios, so that hard audios do not count against a worker.
    relative_error = np.log(rate_elsewhere(workers, errors, group_mean(audios, errors) + 0.01) + 0.05)
    handicap = worker_mean(workers, np.sqrt(errors) - group_mean(audios, np.sqrt(errors)))
    right = belief[ballots.vote_candidate]
    divided = highest(ballots.candidate_slot, shares(ballots.candidate_slot, ballots.candidate_votes)) < HARD_SLOT_SHARE
    hard = (divided & (ballots.winners(belief) > 0))[ballots.vote_slot]
    hard_wins = rate_elsewhere(workers, total(ballots.vote_response, hard * right), total(ballots.vote_response, hard))
    surprise = right - shares(ballots.candidate_slot, ballots.tally(weights))[ballots.vote_candidate]
    around = contest.over_votes(ballots.beside(right, edge=1))
    return {
        "votes": votes,
        "log-votes": np.log(votes),
        "lone-vote": votes == 1,
        "weighted-votes": weighted,
        "silence": silence,
        "silence-log-votes": silence * np.log(votes),
        "silence-weighted-votes": silence * weighted,
        "voters-relative-error": contest.over_voters(relative_error),
        "voters-handicap": contest.over_voters(handicap),
        "voters-standing": contest.over_voters(weights / group_mean(audios, weights)) / votes,
        "voters-wins-in-hard-slots": contest.over_voters(hard_wins) / votes,
        "voters-error-here": contest.over_voters(np.sqrt(errors)) / votes,
        "best-voter-error": -contest.best_voter(-relative_error),
        "best-voter-error-here": -contest.best_voter(-np.sqrt(errors)),
        "right-next-door": around,
        "right-next-door-mean": around / votes,
        "upsets-next-door": contest.over_votes(ballots.beside(surprise)) / votes,
        "upsets-nearby": contest.over_votes(ballots.beside(ballots.beside(surprise))) / votes,
    }
