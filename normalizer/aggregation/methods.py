"""The ways of choosing one transcript, and one label, for each audio."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain

from normalizer.aggregation.arrays import Array
from normalizer.aggregation.ballots import Ballots
from normalizer.aggregation.election import Election, shipped_weights
from normalizer.aggregation.lexicon import english
from normalizer.aggregation.revision.reviser import Reviser
from normalizer.aggregation.sounds import bare_letters, english_sound
from normalizer.errors import ChuanError
from normalizer.messages import quote, tr
from normalizer.text.settings import Language
from normalizer.text.spelling import fold_spelling

MAX_WORDS = 20_000
_NOT_IN_BASELINE = re.compile("[^a-z' ]")

# By audio, each response's worker and normalized text.
Heard = Mapping[str, Sequence[tuple[str, str]]]


def baseline_text(text: str) -> str:
    """All the cleaning that the challenge's baseline does."""
    return _NOT_IN_BASELINE.sub("", text.lower().strip())


def cast_ballots(heard: Heard, language: Language) -> tuple[list[str], Ballots | None]:
    """The audios that have any words, and their ballots. An empty response abstains.

    Everything is sorted here, so that nothing after it can depend on the order of the input.
    """
    if language == "vi":
        heard = _pool_spellings(heard)
    workers = sorted({worker for responses in heard.values() for worker, _ in responses})
    numbers = {worker: number for number, worker in enumerate(workers)}
    audios = {}
    for name in sorted(heard):
        if responses := sorted((numbers[worker], text) for worker, text in heard[name] if text):
            audios[name] = responses
            if any(text.count(" ") >= MAX_WORDS for _, text in responses):
                raise ChuanError(
                    tr(
                        "a response to {audio} is past the limit of {limit:,} words; shorten or drop it",
                        audio=quote(name),
                        limit=MAX_WORDS,
                    )
                )
    sound = english_sound if language == "en" else bare_letters
    return list(audios), Ballots(list(audios.values()), sound) if audios else None


def rover(ballots: Ballots, language: Language) -> list[str]:
    """One vote each. A tie goes to the more typical response."""
    return ballots.texts(ballots.candidate_votes + ballots.tally(1e-6 / (1 + ballots.response_rank)))


def weighted(ballots: Ballots, language: Language) -> list[str]:
    return ballots.texts(_elect(ballots, language))


VOTING_METHODS: dict[str, Callable[[Ballots, Language], list[str]]] = {"weighted": weighted, "rover": rover}


def vote_on_texts(heard: Heard, language: Language, method: str, reviser: Reviser | None = None) -> dict[str, str]:
    names, ballots = cast_ballots(heard, language)
    texts = []
    if ballots:
        texts = reviser(ballots, _elect(ballots, language)) if reviser else VOTING_METHODS[method](ballots, language)
    return dict.fromkeys(heard, "") | dict(zip(names, texts, strict=True))


def vote_on_label(votes: Iterable[tuple[str, float]]) -> str:
    """Each vote is a label and its worker's reliability, which settles a tie."""
    voters = defaultdict(list)
    for label, reliability in sorted(votes):
        voters[label].append(reliability)
    return max(voters, key=lambda label: (len(voters[label]), sum(voters[label])))


def _elect(ballots: Ballots, language: Language) -> Array:
    weights = shipped_weights()
    lexicon, table = (english(), weights.english) if language == "en" else (None, weights.other_languages)
    return Election(ballots, lexicon).decide(table)


def _pool_spellings(heard: Heard) -> Heard:
    """Where an audio has both `hòa` and `hoà`, write the one that is commoner overall, so that they vote together."""
    words = {name: " ".join([text for _, text in responses]).split() for name, responses in heard.items()}
    counts = Counter(chain.from_iterable(words.values()))
    pooled = {}
    for name, responses in heard.items():
        written = sorted(set(words[name]), key=lambda word: (counts[word], word))
        folded = fold_spelling(written)
        commonest = dict(zip(folded, written, strict=True))
        if len(commonest) < len(written):
            respell = {word: commonest[key] for word, key in zip(written, folded, strict=True)}
            responses = [(worker, " ".join([respell[word] for word in text.split()])) for worker, text in responses]
        pooled[name] = responses
    return pooled
