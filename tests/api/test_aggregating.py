from pathlib import Path

import pytest

from normalizer import ChuanError, UsageError, aggregate

ROOT = Path(__file__).parents[2]
RESPONSES = ROOT / "examples/responses.csv"


def test_rows_in_memory():
    result = aggregate([(10, "Two boats!", "a"), (2, None, "a"), (10, "2 boats", "b"), (2, float("nan"), "b")])
    assert list(result.texts.items()) == [("2", ""), ("10", "two boats")]
    assert result.confidence["2"] == 0
    assert result.notes == ["no words for 1 audio: `2`"]


def test_a_repeated_row_votes_once_unless_its_worker_is_unknown():
    others = [("1", "we row", "b"), ("1", "we row", "c")]
    assert aggregate([("1", "we rode", "a")] * 3 + others).texts == {"1": "we row"}
    assert aggregate([("1", "we rode")] * 3 + others, method="rover").texts == {"1": "we rode"}


def test_reliability_ranks_the_workers():
    reliability = aggregate(RESPONSES).reliability
    assert 1 > reliability["w1"] > reliability["w3"] > reliability["w4"] > 0


def test_confidence_grows_with_agreement_and_numbers():
    heard = {"agreed": ["we row"] * 3, "alone": ["we row"], "split": ["we row", "he rode", "key road"]}
    confidence = aggregate([(audio, text, n) for audio in heard for n, text in enumerate(heard[audio])]).confidence
    assert 1 > confidence["agreed"] > confidence["alone"] > confidence["split"] > 0


def test_a_name_is_no_formula_in_a_spreadsheet():
    assert aggregate([("1", "row", "=1+1")]).reliability_table().splitlines()[1] == b"'=1+1,1.0000,1"


def test_first_keeps_vietnamese_letters_and_the_first_label():
    rows = [("1", "Chờ 2 phút", "b", "negative"), ("1", "chờ", "a", "neutral"), ("1", "chờ", "c", "neutral")]
    result = aggregate(rows, task="vlsp2023", method="first")
    assert (result.texts, result.labels) == ({"1": "chờ hai phút"}, {"1": "negative"})


@pytest.mark.parametrize(
    ("rows", "options", "error", "message"),
    [
        ([], {}, ChuanError, "no responses"),
        ([("1",)], {}, ChuanError, "a response must be"),
        ([{"task": "1", "output": "row"}], {}, ChuanError, "a response must be"),
        ([("1", "một", "a", "sad")], {"task": "vlsp2023"}, ChuanError, "one of neutral, negative"),
        ([("1", "row")], {"method": "best"}, UsageError, "weighted, rover, first"),
    ],
)
def test_bad_input(rows, options, error, message):
    with pytest.raises(error, match=message):
        aggregate(rows, **options)
