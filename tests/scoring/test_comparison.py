import random

import pytest

from normalizer import compare, score_texts


def system(wrong, utterances=200):
    return ["x" if index in wrong else "a" for index in range(utterances)]


def test_drawing_clusters_equals_drawing_their_joined_texts():
    generator = random.Random(0)
    heard = [generator.choice("aax") for _ in range(120)]
    by_cluster = score_texts(["a"] * 120, heard, "raw", resample_by=[index // 4 for index in range(120)])
    joined = score_texts(["a a a a"] * 30, [" ".join(heard[start : start + 4]) for start in range(0, 120, 4)], "raw")
    assert by_cluster.interval == joined.interval | {"clusters": 30}


def test_a_mean_over_utterances_is_kept_when_clusters_differ_in_size():
    clusters = [min(index // 2, 20) for index in range(100)]
    result = score_texts(["a b"] * 100, ["a x"] * 100, task="crowd2021", resample_by=clusters)
    assert result.interval["score"] == pytest.approx((50, 50))


def test_a_lead_that_one_speaker_makes_is_not_significant_by_speaker():
    texts = system(()), system(()), system(range(10))
    assert compare(*texts, mode="raw").pairs[0].significant
    assert not compare(*texts, mode="raw", resample_by=[index // 10 for index in range(200)]).pairs[0].significant


def test_among_equal_systems_the_correction_removes_chance_leads():
    generator = random.Random(1)
    systems = [system({index for index in range(200) if generator.random() < 0.3}) for _ in range(14)]
    pairs = compare(system(()), systems, mode="raw").pairs
    assert all(pair.corrected_p_value >= pair.p_value for pair in pairs)
    assert any(pair.p_value < 0.05 for pair in pairs)
    assert not any(pair.significant for pair in pairs)


def test_a_clear_lead_stays_significant_among_many_pairs():
    pairs = compare(system(()), [system(range(10 * step)) for step in range(15)], mode="raw").pairs
    assert (len(pairs), pairs[13].worse, pairs[13].significant) == (105, "system 15", True)


def test_one_pair_needs_no_correction():
    (pair,) = compare(system(()), system(range(20)), system(range(10, 35)), mode="raw").pairs
    assert 0.05 < pair.p_value == pair.corrected_p_value < 1
    assert pair.error_rate_interval[0] < pair.error_rate_difference < 0 < pair.error_rate_interval[1]


@pytest.mark.parametrize(("utterances", "p_value"), [(1, 1), (5, 1 / 16)])
def test_a_few_recordings_prove_nothing(utterances, p_value):
    (pair,) = compare(["a"] * utterances, ["a"] * utterances, ["x"] * utterances).pairs
    assert (pair.p_value, pair.significant) == (p_value, False)
