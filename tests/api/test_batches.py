import pickle

import numpy as np
import pytest

from normalizer import ChuanError, Upload, compare, score, score_texts

SAID, HEARD = ["xin chào", "tôi đi học", "vâng"], ["xin chào", "tôi đi", "dạ"]
LABELS = ["neutral", "negative", "neutral"]


def test_names_groups_and_labels():
    result = score_texts(
        SAID,
        HEARD,
        names=["a", "b", "c"],
        groups=np.array([7, 7, 12]),
        reference_labels=LABELS,
        hypothesis_labels=["Neutral", "negative", "negative"],
    )
    assert [row.name for row in result.rows()] == ["a", "b", "c"]
    assert {group: totals["error_rate"] for group, totals in result.groups.items()} == {"7": 0.2, "12": 1}
    assert (result.score_name, result.score) == ("Score", pytest.approx(0.7 * 4 / 6 + 0.3 * 0.75))
    fields = result.to_json()
    assert pickle.loads(pickle.dumps(result)).to_json() == fields


def test_texts_get_the_figures_of_their_files():
    files = (Upload("texts.txt", "\n".join(side).encode()) for side in (SAID, HEARD))
    from_files = score(*files, keywords=iter(["học"]))
    assert from_files.figures() == score_texts(SAID, HEARD).figures()
    assert from_files.keywords["total"] == 1


def test_a_system_without_labels_gets_its_error_rate():
    result = score_texts(SAID, HEARD, reference_labels=LABELS)
    assert (result.error_rate, result.emotion_accuracy, result.score_name) == (2 / 6, None, None)


@pytest.mark.parametrize(
    ("systems", "names"),
    [
        ((HEARD, SAID), ["system 2", "system 1"]),
        (([HEARD, np.array(SAID)],), ["system 2", "system 1"]),
        ((iter(HEARD), tuple(SAID)), ["system 2", "system 1"]),
        (({"old": HEARD, "new": SAID},), ["new", "old"]),
    ],
)
def test_compare_takes_lists_of_texts(systems, names):
    ranking = compare(SAID, *systems, groups=["a", "a", "b"]).ranking
    assert [(ranked.name, ranked.result.errors) for ranked in ranking] == list(zip(names, [0, 2], strict=True))
    assert ranking[1].result.groups["b"]["errors"] == 1


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: score_texts(SAID, ["a", None, "b"]), r"hypotheses\[1\] is None"),
        (lambda: score_texts(SAID, HEARD, groups=["a", "b", float("nan")]), r"groups\[2\] is float"),
        (lambda: score_texts(SAID, HEARD, resample_by=["a", " ", "b"]), r"resample_by\[1\] is empty"),
        (lambda: score_texts(SAID, HEARD, names=["a", "b", "a"]), r"names\[2\] repeats names\[0\]"),
        (lambda: score_texts(SAID, HEARD, names=["a"]), "3 references and 1 names"),
        (lambda: score_texts(SAID, dict(zip("abc", HEARD, strict=True))), "hypotheses is dict"),
        (lambda: score_texts(SAID, HEARD, reference_labels=["neutral", "sad", ""]), r"labels\[1\] is `sad`"),
        (lambda: score_texts(SAID, HEARD, hypothesis_labels=LABELS), "without reference_labels"),
        (lambda: score_texts(SAID, HEARD, reference_labels=LABELS, task="crowd2021"), "has no labels"),
        (lambda: compare(SAID, {"old": HEARD, "new": ["a", "b", None]}), r"`new`\[2\] is None"),
        (lambda: compare(SAID, HEARD, set(SAID)), "is set"),
        (lambda: compare(SAID, HEARD, "results.tsv"), "files throughout"),
        (lambda: compare(["vâng"], {"a": "a.tsv", "b": "b.tsv"}), "files throughout"),
        (lambda: compare("reference.tsv", {"old": HEARD, "new": SAID}), "files throughout"),
    ],
)
def test_a_fault_names_its_place(call, cause):
    with pytest.raises(ChuanError, match=cause):
        call()
