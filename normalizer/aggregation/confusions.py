"""What the responses themselves say of a word: how it fares in other slots, and what it is mistaken for."""

import numpy as np

from normalizer.aggregation.arrays import Array, shares, total, total_by_key
from normalizer.aggregation.contest import Contest

# A word that is new is taken to have been said twice, and heard by three listeners in four.
PRIOR_USES = 2
PRIOR_HEARD = 0.75


def record_evidence(contest: Contest, belief: Array) -> dict[str, Array]:
    """A word that few catch when it is said, and few write when it is not, needs few votes."""
    ballots = contest.ballots
    votes = ballots.candidate_votes

    def elsewhere(values: Array) -> Array:
        return np.asarray(
            np.maximum(total(ballots.candidate_word, values)[contest.word] - values[contest.candidate], 0)
        )

    said = elsewhere(belief)
    caught = elsewhere(belief * shares(ballots.candidate_slot, votes))
    heard = (caught + PRIOR_USES * PRIOR_HEARD) / (said + PRIOR_USES)
    audio_words = ballots.slot_audio[ballots.candidate_slot] * len(ballots.words) + ballots.candidate_word
    found = {
        "proposed-elsewhere": np.log1p(elsewhere(np.ones(len(votes)))),
        "chosen-elsewhere": np.log(said + 0.5),
        "heard-when-said": np.log(heard / (1 - heard)),
        "right-when-written": np.log((elsewhere(belief * votes) + 4) / (elsewhere((1 - belief) * votes) + 1)),
        "in-another-slot": np.log1p(total_by_key(audio_words, votes, audio_words[contest.candidate]) - contest.votes),
    }
    return {name: values * contest.is_word for name, values in found.items()}


def confusion_evidence(contest: Contest, belief: Array) -> dict[str, Array]:
    """Mishearing has a direction: `she'd` is often written `she`, and seldom the other way."""
    ballots, size = contest.ballots, len(contest.ballots.words)
    votes, words = ballots.candidate_votes, ballots.candidate_word
    said, written = contest.all_pairs
    own, rival = contest.pair_words
    candidate, other = contest.pair_candidate, contest.pair_rival
    keys = np.concatenate([own * size + rival, rival * size + own])
    counts = total_by_key(words[said] * size + words[written], belief[said] * votes[written], keys).reshape(2, -1)
    as_rival = np.maximum(counts[0] - belief[candidate] * votes[other], 0)
    for_rival = np.maximum(counts[1] - belief[other] * votes[candidate], 0)
    uses = total(words, belief)
    own_uses, rival_uses = uses[own] - belief[candidate], uses[rival] - belief[other]
    direction = np.log((as_rival + 1) / (for_rival + 1))
    word_votes = contest.both_words * contest.rival_votes
    return {
        "misheard-this-way": contest.over_rivals(contest.both_words * belief[other] * direction),
        "dropped-this-way": contest.over_rivals(
            (rival == 0) * shares(ballots.candidate_slot, votes)[other] * direction
        ),
        "written-as-rival": contest.over_rivals(word_votes * np.log((as_rival + 0.05) / (own_uses + 1))),
        "written-for-rival": contest.over_rivals(word_votes * np.log1p(20 * for_rival / (rival_uses + 3))),
    }


def likeness_evidence(contest: Contest, context: Array) -> dict[str, Array]:
    """The word that was said tends to lie between its mishearings, so a rival's votes count for it in part."""
    ballots = contest.ballots
    lengths = np.array([len(spelling) for spelling in ballots.spellings])
    sounds = np.array([len(sound) for sound in ballots.sounds])
    own, rival = contest.pair_words
    rival_share = contest.both_words * shares(ballots.candidate_slot, ballots.candidate_votes)[contest.pair_rival]
    letters_apart = (lengths[own] + lengths[rival]) * (1 - contest.spelling_likeness)
    sounds_apart = (sounds[own] + sounds[rival]) * (1 - contest.sound_likeness)
    before, after = context
    return {
        "letters": np.minimum(lengths[contest.word], 20),
        "tiny": contest.is_word & (lengths[contest.word] < 3),
        "rivals-spelled-alike": contest.over_rivals(contest.spelling_likeness * contest.rival_votes),
        "rivals-sound-alike": contest.over_rivals(contest.sound_likeness * contest.rival_votes),
        "letters-from-rivals": contest.over_rivals(letters_apart * rival_share),
        "sounds-from-rivals": contest.over_rivals(sounds_apart * rival_share),
        "stutter": np.where(
            contest.is_word, (before == contest.word) | (after == contest.word), (before == after) & (before > 0)
        ),
    }
