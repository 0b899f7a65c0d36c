"""Revision with a stand-in for the language model. tests/lm has the tests with a real one."""

import math
import random

import numpy as np
import pytest

from normalizer import aggregate
from normalizer.aggregation.election import Election
from normalizer.aggregation.methods import cast_ballots, vote_on_texts
from normalizer.aggregation.revision import reviser
from normalizer.aggregation.revision.evidence import Record
from normalizer.aggregation.revision.judging import choose, shipped_weights
from normalizer.aggregation.revision.passages import MAX_SLOTS, Edit, cut_passages, spoken
from normalizer.aggregation.revision.proposals import propose
from normalizer.aggregation.revision.reviser import Reviser
from normalizer.aggregation.revision.rounds import ask, consult
from normalizer.aggregation.revision.token_trees import grow_trees
from normalizer.errors import UsageError

NOUNS = ["river", "garden", "window", "teacher", "market", "engine", "forest", "letter", "bridge", "kitchen"]


def audio(texts):
    return [(f"w{number}", text) for number, text in enumerate(texts)]


def passages(texts):
    _, ballots = cast_ballots({"x": audio(texts)}, "en")
    return cut_passages(ballots, Election(ballots, None).opening)


def expecting(sentence):
    """A model that is surprised by every word which the sentence lacks."""
    known = sentence.split()
    return lambda texts: [
        sum(-3 if word in known else -14 for word in text.lower().strip(".").split()) for text in texts
    ]


def revised(texts, sentence):
    return vote_on_texts({"x": audio(texts)}, "en", "weighted", Reviser(expecting(sentence)))["x"]


@pytest.mark.parametrize("sentence", ["they sold an ice cream there", "they sold a nice dream there"])
def test_the_model_chooses_between_whole_phrases(sentence):
    assert revised(["they sold an ice cream there", "they sold a nice dream there"] * 2, sentence) == sentence


def test_the_model_does_not_overrule_everyone():
    assert revised(["the tail was long"] * 5, "the tale was long") == "the tail was long"


@pytest.mark.parametrize(
    ("texts", "wanted"),
    [
        (["a rowing boat sank", "a rowing boat sank", "arrow in both sank"], "arrow in both sank"),
        (["the night rode in", "the nite rode in", "the night rode in"], "the knight rode in"),
        (["a wind mill turns", "a wind mill turns", "a wind meal turns"], "a windmill turns"),
    ],
)
def test_phrases_soundalikes_and_compounds_are_proposed(texts, wanted):
    (passage,) = passages(texts)
    assert wanted in [" ".join(spoken(passage.edited(edit))) for edit in propose(passage)]


@pytest.mark.parametrize(
    ("odds", "expected"),
    [
        ([-1, -1, -1], "we row home now"),
        ([2, -5, 2], "he row home new"),
        ([4, 2, -5], "he row home now"),
        ([2, 4, -5], "we rode home now"),
    ],
)
def test_edits_that_touch_are_rivals(odds, expected):
    (passage,) = passages(["we row home now"])
    edits = [Edit(0, ("he",)), Edit(1, ("rode",)), Edit(3, ("new",))]
    assert choose(passage, edits, np.array(odds, float)) == expected.split()


def test_a_long_audio_is_cut_and_joined_again():
    words = random.Random(3).choices(NOUNS, k=500)
    texts = [" ".join("oops" if n % 50 == 10 * worker else word for n, word in enumerate(words)) for worker in range(5)]
    assert max(len(passage.chosen) for passage in passages(texts)) <= MAX_SLOTS
    assert revised(texts, " ".join(NOUNS)) == " ".join(words)


@pytest.mark.parametrize("texts", [["", ""], ["alone"], ["x" * 100_000] * 2 + ["y"], ["日本 語", "日本 語", "日本"]])
def test_odd_responses_are_left_as_elected(texts):
    assert revised(texts, texts[0]) == texts[0]


def test_progress_runs_from_nothing_to_everything():
    reports = []
    heard = {str(number): audio(["we row home", "we rode home"]) for number in range(70)}
    vote_on_texts(heard, "en", "weighted", Reviser(expecting("we row home"), lambda *report: reports.append(report)))
    assert reports == [(0, 70), (32, 70), (64, 70), (70, 70)]


def test_the_model_reads_sentences_and_the_weights_name_all_the_evidence():
    (passage,) = passages(["so i row home", "so i row home", "so i rode"])
    question, read = ask(passage, passage, Record([passage])), []
    (consulted,) = consult([question], lambda texts: read.extend(texts) or [-len(text) for text in texts])
    assert {"So I row home.", "So I rode."} <= set(read)
    assert list(question.evidence) == list(shipped_weights().screen)
    assert list(consulted.evidence) == list(shipped_weights().judge)
    assert all(math.isfinite(value) for values in consulted.evidence.values() for value in values)


def test_a_tree_holds_a_shared_start_once():
    (tree,) = grow_trees([[5, 6, 8], [], [5, 6, 7], [5]], root=1)
    assert (tree.tokens, tree.depths) == ([1, 5, 6, 7, 8], [0, 1, 2, 3, 3])
    assert tree.totals(tree.tokens) == {0: 19, 1: 0, 2: 18, 3: 5}


@pytest.mark.parametrize(
    ("options", "message"),
    [({}, r"pip install '\.\[lm\]'"), ({"method": "rover"}, "only with"), ({"task": "vlsp2023"}, "only for English")],
)
def test_a_model_that_cannot_be_used_is_never_ignored(monkeypatch, options, message):
    monkeypatch.setattr(reviser, "find_spec", lambda name: None)
    row = ("1", "xin chào", "w", "neutral") if "task" in options else ("1", "hello", "w")
    with pytest.raises(UsageError, match=message):
        aggregate([row], model="any", **options)


def test_outputs_are_checked_before_the_model_works(tmp_path):
    (tmp_path / "config.json").write_text("{}")
    for output, message in [("config.json", "part of an input folder"), ("typo/out.csv", "folder does not exist")]:
        with pytest.raises(UsageError, match=message):
            aggregate([("1", "hello", "w")], tmp_path / output, model=tmp_path)
