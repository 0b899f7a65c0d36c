import pickle
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein

from normalizer import ChuanError, Normalizer, score_texts
from normalizer.text.readings import chain, paths
from normalizer.text.spelling import fold_spelling

MODES = ("raw", "normalized", "any-reading")
SPOKEN = "hai mươi tư bốn lăm năm một trăm linh lẻ không ngày tháng mùng giờ rưỡi hoà hòa"
NORMALIZER = Normalizer()


@pytest.mark.parametrize(
    ("reference", "hypothesis", "errors"),
    [
        ("xin chào", "Xin chào!", (2, 0, 0)),
        ("hòa bình kỹ thuật", "hoà bình kĩ thuật", (2, 0, 0)),
        ("tai thúi", "tay thúy", (2, 2, 2)),
        ("năm hai không hai hai", "năm 2022", (4, 3, 0)),
        ("năm 2022", "năm hai không hai hai", (4, 3, 0)),
        ("hai mươi bốn ngàn", "24.000", (4, 2, 0)),
        ("một trăm năm", "105", (3, 1, 1)),
        ("hai sáu", "25", (2, 2, 1)),
        ("hai ngàn", "hai nghìn", (1, 1, 1)),
        ("105", "150", (1, 2, 1)),
        ("ừ", "", (1, 1, 1)),
        ("", "ừ à", (2, 2, 2)),
    ],
)
def test_errors_in_each_mode(reference, hypothesis, errors):
    assert tuple(score_texts([reference], [hypothesis], mode=mode).errors for mode in MODES) == errors


def test_length_is_that_of_the_reference_as_aligned():
    assert score_texts("năm 2022", "năm hai không hai hai", mode="any-reading").reference_length == 5
    assert score_texts("năm 2022", "năm 2022", mode="any-reading").reference_length == 8


@pytest.mark.parametrize(("limit", "cause"), [("closest.MAX_WORDS", "over 20"), ("closest.MAX_CELLS", "unlike")])
def test_a_search_past_a_limit_is_refused(monkeypatch, limit, cause):
    monkeypatch.setattr(f"normalizer.scoring.search.{limit}", 20)
    with pytest.raises(ChuanError, match=f"utterance 2 .*{cause}"):
        score_texts(["ừ", "có 125 và " * 200], ["ừ", "có 2024 và " * 200], mode="any-reading")


def test_a_score_with_chosen_readings_pickles():
    result = pickle.loads(pickle.dumps(score_texts("lúc 9h30", "lúc chín rưỡi", mode="any-reading")))
    assert result.row(0).reference_words == ["lúc", "chín", "rưỡi"]


def test_english_keeps_y_and_i_apart():
    assert score_texts("by my", "bi mi", mode="normalized", task="crowd2021").errors == 2


spoken = st.sampled_from(SPOKEN.split())
written = st.sampled_from(["24", "25", "105", "7", "2/9", "9h30", "1,5", "HPG", "5kg"])


def texts(most_written):
    words = st.tuples(st.lists(spoken, max_size=6), st.lists(written, max_size=most_written))
    return words.flatmap(lambda both: st.permutations(both[0] + both[1])).map(", ".join)


@given(texts(1), texts(2))
def test_any_reading_equals_brute_force(reference, hypothesis):
    wordings = [
        [fold_spelling(path.split()) for path in set(paths(chain(*NORMALIZER.readings(text))))]
        for text in (reference, hypothesis)
    ]
    fewest = min(Levenshtein.distance(*pair) for pair in product(*wordings))
    assert score_texts(reference, hypothesis, mode="any-reading").errors == fewest


@given(texts(0), texts(5))
def test_spans_in_a_hypothesis_never_make_it_worse(reference, hypothesis):
    by_default, at_best = (score_texts(reference, hypothesis, mode=mode) for mode in MODES[1:])
    assert at_best.reference_length == by_default.reference_length
    assert at_best.error_rate <= by_default.error_rate


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize(
    ("reference", "hypothesis", "errors", "length"),
    [
        ("tôi { đi / về } nhà", "tôi về nhà", 0, 3),
        ("tôi {đi / quay về} nhà", "tôi quay về nhà", 0, 4),
        ("tôi { ờ / @ } đi", "tôi đi", 0, 2),
        ("tôi { @ / ờ } đi", "tôi ờ đi", 0, 3),
        ("{ tôi / { anh / em } ấy } đi", "em ấy đi", 0, 3),
        ("tôi { đi / về } nhà", "tôi đi về nhà", 1, 3),
        ("{ km/h / mét }", "km/h", 0, None),
        ("tôi {đi/quay về} nhà", "tôi quay về nhà", 0, 4),
        ("tôi {ờ/@} đi", "tôi đi", 0, 2),
        ("{tôi/{anh/em}/{cô / chú}} đi", "em đi", 0, 2),
        ("{đi/về} 2/9", "về 2/9", 0, None),
        ("{ an@ba.vn / thư }", "an@ba.vn", 0, None),
    ],
)
def test_alternatives(mode, reference, hypothesis, errors, length):
    result = score_texts(reference, hypothesis, mode=mode, alternatives=True)
    assert result.errors == errors == sum(kind["errors"] for kind in result.errors_by_kind.values())
    assert length in (None, result.reference_length)
    assert "alternatives:yes" in result.signature


def test_alternatives_need_no_option_unless_they_may_be_mathematics():
    result = score_texts("tôi { đi / về } nhà", "tôi về nhà")
    assert (result.errors, result.reference_length) == (0, 3)
    assert score_texts("tập {1/2}", "tập một phần hai").errors == 0
    assert score_texts("tập {1/2}", "tập hai", alternatives=True).errors == 0


@pytest.mark.parametrize(
    ("text", "cause"),
    [("{ a / b", "not closed"), ("a }", "closes no"), ("{" * 99, "nested"), ("{" + "a " * 600 + "}", "limit")],
)
def test_unbalanced_alternatives_are_refused(text, cause):
    with pytest.raises(ChuanError, match=cause):
        score_texts(text, "a", alternatives=True)


@pytest.mark.parametrize("mode", ["normalized", "any-reading", "lenient"])
def test_counts_survive_a_new_vocabulary_and_many_different_words(monkeypatch, mode):
    monkeypatch.setattr("normalizer.scoring.aligner._MOST_WORDS", 5)
    names = ["a" + "".join(letters) for letters in product("aeiou", repeat=7)][:56_000]
    result = score_texts(["ba xe", "ba nhà", " ".join(names)], ["3 xe", "ba xe", " ".join([*names[1:], "xe"])], mode)
    assert [counts[0] for counts in result.utterance_counts] == [0, 1, 2]
