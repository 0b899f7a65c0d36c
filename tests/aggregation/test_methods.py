import math
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from normalizer import ChuanError
from normalizer.aggregation.election import Election, shipped_weights
from normalizer.aggregation.lexicon import english
from normalizer.aggregation.methods import MAX_WORDS, baseline_text, cast_ballots, vote_on_label, vote_on_texts

both_methods = pytest.mark.parametrize("method", ["weighted", "rover"])
NOUNS = ["river", "garden", "window", "teacher", "market", "engine", "forest", "letter", "bridge", "kitchen"]


def vote(texts, method="weighted", language="en"):
    return vote_on_texts({"x": [(f"w{n}", text) for n, text in enumerate(texts)]}, language, method)["x"]


@both_methods
@pytest.mark.parametrize(
    ("language", "texts", "expected"),
    [
        ("en", ["only one"], "only one"),
        ("en", ["", ""], ""),
        ("en", ["", "", "empty ones abstain"], "empty ones abstain"),
        ("en", ["he row home now", "we rode home now", "we row hum now"], "we row home now"),
        ("en", ["we row home", "we row home", "we do row home", "row home"], "we row home"),
        ("en", ["we row home"] * 160 + ["we rode home"] * 100 + [f"spam{n}" for n in range(90)], "we row home"),
        ("en", ["we row home", "we row home", "we row home", "spam " * 5000], "we row home"),
        ("vi", ["tôi chờ máy lâu", "tối chờ máy lâu", "tôi chờ mấy lâu"], "tôi chờ máy lâu"),
        ("vi", ["hòa bình", "hòa bình", "hoà bình", "hoà bình", "hoa bình", "hoa bình", "hoa bình"], "hòa bình"),
    ],
)
def test_the_majority_wins_each_slot(method, language, texts, expected):
    assert vote(texts, method, language) == expected


def test_a_spelling_that_nobody_gave_for_the_audio_is_not_written():
    heard = {"1": [("a", "hòa hòa hòa")], "2": [("a", "hoà"), ("b", "hoà")]}
    assert vote_on_texts(heard, "vi", "weighted") == {"1": "hòa hòa hòa", "2": "hoà"}


@pytest.mark.parametrize("language", ["en", "vi"])
def test_two_careful_workers_outweigh_three_careless_ones(language):
    chance = random.Random(1)
    heard = {}
    for audio in range(200):
        words = chance.sample(NOUNS, 6)
        heard[str(audio)] = [(f"careful{n}", " ".join(words)) for n in range(3)] + [
            (f"careless{n}", " ".join(word if chance.random() < 0.5 else chance.choice(NOUNS) for word in words))
            for n in range(3)
        ]
    heard["x"] = [(f"careful{n}", "the old bridge") for n in range(2)]
    heard["x"] += [(f"careless{n}", "the old market") for n in range(3)]
    assert vote_on_texts(heard, language, "rover")["x"] == "the old market"
    assert vote_on_texts(heard, language, "weighted")["x"] == "the old bridge"


def test_a_word_beats_its_misspelling_in_a_tie():
    assert vote(["we recieve mail", "we receive mail"]) == "we receive mail"


def test_long_transcripts_are_combined_and_longer_ones_refused():
    words = random.Random(2).choices(NOUNS, k=MAX_WORDS)
    flawed = [
        " ".join("oops" if n % 50 == 10 * worker else word for n, word in enumerate(words)) for worker in range(3)
    ]
    assert vote(flawed) == " ".join(words)
    with pytest.raises(ChuanError, match="`x` is past the limit of 20,000 words"):
        vote([" ".join([*words, "more"])])


@both_methods
@settings(max_examples=40)
@given(
    rows=st.lists(
        st.tuples(st.sampled_from("123"), st.sampled_from("abcd"), st.lists(st.sampled_from(NOUNS[:3]), max_size=4)),
        min_size=1,
    ),
    chance=st.randoms(),
)
def test_order_does_not_matter(method, rows, chance):
    def decide():
        heard = {}
        for audio, worker, words in rows:
            heard.setdefault(audio, []).append((worker, " ".join(words)))
        return vote_on_texts(heard, "en", method)

    before = decide()
    chance.shuffle(rows)
    assert decide() == before


def test_the_shipped_weights_name_all_the_evidence():
    _, ballots = cast_ballots({"x": [("a", "we row home"), ("b", "he rode")]}, "en")
    for lexicon, weights in ((english(), shipped_weights().english), (None, shipped_weights().other_languages)):
        election = Election(ballots, lexicon)
        evidence = election.evidence(election.opening)
        assert list(evidence) == list(weights)
        assert all(math.isfinite(value) for values in evidence.values() for value in values)


@pytest.mark.parametrize(
    ("votes", "expected"),
    [
        ([("neutral", 0.2), ("neutral", 0.2), ("negative", 0.9)], "neutral"),
        ([("neutral", 0.9), ("negative", 0.8)], "neutral"),
        ([("neutral", 0.8), ("negative", 0.9)], "negative"),
        ([("neutral", 0.5), ("negative", 0.5)], "negative"),
    ],
)
def test_labels_go_by_majority_then_reliability(votes, expected):
    assert vote_on_label(votes) == vote_on_label(votes[::-1]) == expected


def test_the_baseline_only_drops_characters():
    assert baseline_text(" It's 2 well-known cafés.\r\n") == "it's  wellknown cafs"
