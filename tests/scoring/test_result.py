import json

import jiwer
import pytest
from hypothesis import given
from hypothesis import strategies as st

from normalizer import score_texts


def test_sentence_and_character_rates():
    references, hypotheses = ["xin chào bạn", "ừ", "cảm ơn"], ["xin chao", "ừ", "cám ơn nhé"]
    result = score_texts(references, hypotheses)
    assert result.sentence_error_rate == 2 / 3
    assert result.character_error_rate == pytest.approx(jiwer.cer(references, hypotheses))


def test_commonest_errors_come_first():
    result = score_texts(["a x b", "a x b", "c y d", "ờ đi", "đi"], ["a z b", "a z b", "c t d", "đi", "đi à"], "raw")
    assert result.common_errors == {
        "substitutions": [
            {"reference": "x", "hypothesis": "z", "count": 2},
            {"reference": "y", "hypothesis": "t", "count": 1},
        ],
        "deletions": [{"reference": "ờ", "hypothesis": "", "count": 1}],
        "insertions": [{"reference": "", "hypothesis": "à", "count": 1}],
    }


@pytest.mark.parametrize(
    ("mode", "errors"),
    [
        ("raw", {"case": 1, "number": 2, "plain": 2}),
        ("normalized", {"number": 2, "plain": 1}),
        ("any-reading", {"number": 1, "plain": 1}),
    ],
)
def test_errors_by_kind_of_span(mode, errors):
    result = score_texts(["có hai sáu người", "đi học"], ["Có 25 người", "đi chơi"], mode)
    found = {kind: counts["errors"] for kind, counts in result.errors_by_kind.items()}
    assert found == errors | ({"number": 1} if mode == "raw" else {})


messy = st.lists(
    st.sampled_from(
        ["Ngày", "2/9", "10h30,", "N.A.T.O.", "n", "a", "t", "o", "phây", "búc", "-", "hoà", "$5", "<unk>"]
    ),
    max_size=8,
).map(" ".join)


@given(messy, messy, st.sampled_from(["raw", "normalized", "any-reading"]))
def test_kinds_account_for_every_aligned_word(reference, hypothesis, mode):
    result = score_texts(reference, hypothesis, mode)
    kinds = result.errors_by_kind.values()
    assert sum(kind["errors"] for kind in kinds) == result.errors
    assert sum(kind["aligned_words"] for kind in kinds) == result.errors + result.correct


def test_rows_show_the_readings_that_were_chosen():
    (row,) = score_texts("hai mươi bốn ngàn đồng", "24.000 đô", mode="any-reading").rows()
    assert row.hypothesis_words == ["hai", "mươi", "bốn", "ngàn", "đô"]
    assert row.alignment[-1] == ("substitution", "đồng", "đô")


def test_the_interval_is_seeded_and_near_the_normal_approximation():
    texts = ["a"] * 400, ["a"] * 300 + ["b"] * 100
    interval = score_texts(*texts, mode="raw").interval
    margin = 1.96 * (0.25 * 0.75 / 400) ** 0.5
    assert interval["error_rate"] == pytest.approx((0.25 - margin, 0.25 + margin), abs=0.006)
    assert interval == score_texts(*texts, mode="raw").interval


def test_every_json_field_is_an_attribute():
    result = score_texts(["Xin chào"], ["xin chào bạn"])
    fields = result.to_json()
    assert fields == {name: getattr(result, name) for name in fields}
    assert json.loads(json.dumps(fields, allow_nan=False))["raw"]["errors"] == 2
