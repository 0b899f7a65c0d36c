import pickle
import zipfile

import pytest

from normalizer import (
    ChuanError,
    ReferenceRejectedError,
    SubmissionRejectedError,
    Upload,
    UsageError,
    compare,
    lint,
    score,
    score_texts,
)
from normalizer.datafiles import RULES
from normalizer.text.settings import TextSettings

REFERENCE = "1.wav\tneutral\txin chào các bạn\n2.wav\tnegative\ttôi sẽ kiện\n3.wav\tneutral\tvâng ạ vâng\n"
RESULTS = "3.wav\tnegative\tvâng ạ vâng\n1.wav\tneutral\txin chào bạn\n2.wav\tnegative\ttôi sẽ kiến\n"


def upload(text, name="results.tsv"):
    return Upload(name, text.encode())


def score_uploads(reference=REFERENCE, results=RESULTS, **options):
    return score(upload(reference, "reference.tsv"), upload(results), **options)


def test_the_tasks_formula_with_rows_in_any_order():
    result = score_uploads()
    assert (result.substitutions, result.deletions, result.insertions, result.correct) == (1, 1, 0, 8)
    assert (result.error_rate, result.emotion_accuracy) == (0.2, 0.75)
    assert result.score == pytest.approx(0.7 * 0.8 + 0.3 * 0.75)
    assert result.confusion_matrix == {
        "neutral": {"neutral": 1, "negative": 1},
        "negative": {"neutral": 0, "negative": 1},
    }
    assert result.notes == []


def test_a_zip_and_its_unpacked_folder_score_as_the_table(tmp_path):
    with zipfile.ZipFile(tmp_path / "results.zip", "w") as archive:
        archive.writestr("results.tsv", RESULTS)
        archive.extractall(tmp_path / "unpacked")
    for name in ("results.zip", "unpacked"):
        assert score(upload(REFERENCE), tmp_path / name).figures() == score_uploads().figures()


@pytest.mark.parametrize(
    "variant",
    [
        "\ufeff" + RESULTS,
        RESULTS.replace("\n", "\r\n"),
        RESULTS.replace("\n", "\n\n"),
        "utterance_name\temotion_label\trecognized_text\n" + RESULTS,
        RESULTS.replace("negative", "Negative"),
    ],
)
def test_a_harmless_variant_scores_the_same_with_one_note(variant):
    result = score_uploads(results=variant)
    assert result.figures() == score_uploads().figures()
    (note,) = result.notes
    assert "a platform may reject it" in note


@pytest.mark.parametrize(
    ("results", "problems"),
    [
        (RESULTS + "1.wav\tneutral\tlại\n", [("duplicate-name", 4)]),
        (RESULTS + "9.wav\tneutral\tthừa\n", [("unknown-utterance", 4)]),
        (RESULTS.partition("\n")[2], [("missing-utterance", None)]),
        (RESULTS.replace("negative", "angry"), [("unknown-label", 1), ("unknown-label", 3)]),
        (RESULTS.replace("xin chào", "xin\tchào"), [("column-count", 2)]),
        (RESULTS.replace("\n", "\t0.9\n"), [("column-count", 1)]),
    ],
)
def test_a_rejection_carries_every_problem(results, problems):
    with pytest.raises(SubmissionRejectedError) as rejection:
        score_uploads(results=results)
    assert [(finding.name, finding.line) for finding in rejection.value.findings] == problems
    assert str(pickle.loads(pickle.dumps(rejection.value))) == str(rejection.value)


@pytest.mark.parametrize(
    ("reference", "options"),
    [
        (REFERENCE + "1.wav\tneutral\tlại\n", {}),
        (REFERENCE.replace("\t", " "), {}),
        (REFERENCE.replace("neutral", "calm").replace("negative", "angry"), {}),
        (REFERENCE.replace("sẽ", "{ sẽ"), {"alternatives": True}),
        ("", {}),
    ],
)
def test_a_fault_of_the_reference_is_told_apart(reference, options):
    with pytest.raises(ReferenceRejectedError, match=r"reference\.tsv"):
        score_uploads(reference, **options)


def test_the_encoding_serves_whichever_file_needs_it():
    wide = Upload("wide.tsv", REFERENCE.encode("utf-16"))
    assert score(wide, upload(RESULTS), encoding="utf-16").figures() == score_uploads().figures()
    assert score(upload(REFERENCE), wide, encoding="utf-16").errors == 0
    with pytest.raises(SubmissionRejectedError, match="UTF-16"):
        score(upload(REFERENCE), wide)


def test_one_emotion_in_the_reference_is_averaged_alone():
    result = score_uploads(REFERENCE.replace("negative", "neutral"))
    assert result.emotion_accuracy == 1 / 3
    assert "only `neutral`" in result.notes[0]


def test_groups_add_up_to_the_whole():
    result = score_uploads(groups=upload("1.wav\tpublic\n2.wav\tprivate\n3.wav\tpublic\n"))
    public, private = result.groups["public"], result.groups["private"]
    assert (public["errors"], public["reference_length"], public["emotion_accuracy"]) == (1, 7, 0.5)
    assert (private["errors"], private["reference_length"], private["emotion_accuracy"]) == (1, 3, 1)


def test_figures_hold_only_numbers_and_the_signature():
    figures = score_uploads(groups=upload("1.wav a\n2.wav b\n3.wav b\n")).figures()
    assert [name for name, value in figures.items() if not isinstance(value, int | float)] == ["signature"]


def test_settings_change_the_score_and_the_signature():
    north, south = (score_texts("hai ngàn", "2000", settings=TextSettings(dialect=name)) for name in ("north", "south"))
    assert (north.errors, south.errors) == (1, 0)
    assert north.signature != south.signature


@pytest.mark.parametrize(
    ("changes", "same"),
    [
        ({"0.7": "0.5", "0.3": "0.5"}, False),
        ({"pooled-error-rate": "mean-accuracy"}, False),
        ({'unknown = "reject"': 'missing-words = ["null"]'}, False),
        ({"VLSP 2023 Speech": "Our", '"SyER"': '"WER"', "per-day = 1": "per-day = 5"}, True),
    ],
)
def test_the_signature_covers_what_a_profile_does_to_the_figure(tmp_path, changes, same):
    profile = (RULES / "tasks/vlsp2023.toml").read_text(encoding="utf-8")
    for old, new in changes.items():
        assert old in profile
        profile = profile.replace(old, new)
    (tmp_path / "copy.toml").write_text(profile, encoding="utf-8")
    assert (score_uploads(task=tmp_path / "copy.toml").signature == score_uploads().signature) == same


def test_crowd_answers_are_averaged_clipped_and_not_normalized():
    truth = upload("task,output\n1,a b c d\n2,a b\n3,null and void\n4,a\n5,a b\n6,a b\n", "gt.csv")
    answers = upload('task,output\n1,"a b \nc x"\n2,x y z w\n3,null\n4,\n6,A b\n9,extra\n', "submission.csv")
    result = score(truth, answers, task="crowd2021")
    assert result.score == pytest.approx((75 + 0 + 0 + 0 + 0 + 50) / 6)
    assert (result.missing, result.empty, result.unknown, result.emotion_accuracy) == (1, 2, 1, None)
    assert "1 missing and 2 empty" in result.notes[0]
    with pytest.raises(SubmissionRejectedError, match="duplicate"):
        score(truth, upload("task,output\n1,a\n1,b\n", "submission.csv"), task="crowd2021")


def test_a_third_task_in_toml_alone_is_linted_and_scored(tmp_path):
    task = tmp_path / "accents.toml"
    task.write_text("""
        format = 1
        name = "accents"
        language = "vi"
        archive = { member = "answers.csv", required = false }
        rows = { missing = "empty" }
        metric = { scale = 100, text-weight = 0.4, label-weight = 0.6 }

        [table]
        delimiter = ";"
        header = true
        quoting = true
        columns = ["words", "clip", "accent"]
        name-column = "clip"
        text-column = "words"
        label-column = "accent"
        labels = ["north", "central", "south"]
    """)
    truth = upload("words;clip;accent\nhai con mèo;a1;north\nmô tê;a2;central\ndạ;a3;south\nvô nhà đi ba;a4;south\n")
    answers = "words;clip;accent\n2 con mèo;a1;north\nmô tê;a2;south\nvô nhà đi ba;a4;south\n"
    found = lint(upload(answers.replace("a2;south", "a2;west"), "answers.csv"), task=task)
    assert [(finding.name, finding.line) for finding in found] == [("number", 2), ("unknown-label", 3)]
    result = score(truth, upload(answers, "answers.csv"), task=task)
    assert result.score == pytest.approx(100 * (0.4 * 0.9 + 0.6 * (1 + 0 + 0.5) / 3))
    assert result.confusion_matrix["south"] == {"north": 0, "central": 0, "south": 1, "(missing)": 1}
    assert result.signature.startswith("task:accents|mode:normalized|")


def system(name, wrong):
    return upload("".join(f"u{index}\t{'a x' if index in wrong else 'a b'}\n" for index in range(200)), name)


def test_compare_ranks_and_tests_each_pair():
    systems = [system("poor", range(60)), system("good", range(20)), system("close", range(10, 32))]
    comparison = compare(system("truth", ()), *systems, mode="raw")
    assert [(ranked.rank, ranked.name) for ranked in comparison.ranking] == [(1, "good"), (2, "close"), (3, "poor")]
    assert [(pair.better, pair.worse, pair.significant) for pair in comparison.pairs] == [
        ("good", "close", False),
        ("good", "poor", True),
        ("close", "poor", True),
    ]
    assert comparison.pairs[1].score_difference == pytest.approx(0.1)


def test_pairing_finds_a_lead_that_overlapping_intervals_hide():
    comparison = compare(system("truth", ()), [system("a", range(100)), system("b", range(110))], mode="raw")
    ahead, behind = comparison.ranking
    assert ahead.score_interval[0] < behind.score_interval[1]
    assert comparison.pairs[0].p_value < 0.01


def test_equal_submissions_share_a_rank():
    comparison = compare(system("truth", ()), system("a", range(9)), system("b", range(9)))
    assert [ranked.rank for ranked in comparison.ranking] == [1, 1]
    assert comparison.pairs[0].p_value == 1


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: score_texts(["a"], ["a", "b"]), ChuanError, "do not pair up"),
        (lambda: score_texts([], []), ChuanError, "no references"),
        (lambda: score_texts(["a", "b"], ["a", float("nan")]), ChuanError, r"hypotheses\[1\] is float"),
        (lambda: score_texts("a", "a", mode="loose"), UsageError, "unknown mode"),
        (lambda: score_uploads(format="textgrid"), UsageError, "unknown format"),
        (lambda: score_uploads(seed=-1), UsageError, "seed"),
        (lambda: score_uploads(group="speakers.tsv"), TypeError, "group"),
        (lambda: compare(upload(REFERENCE), upload(RESULTS)), UsageError, "at least two"),
    ],
)
def test_wrong_use_names_its_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()
