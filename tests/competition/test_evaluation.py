"""A marker planted in the reference must appear in nothing that a participant can see."""

import json
import re

import pytest

from normalizer.competition.scorer import Scorer
from normalizer.platforms import evaluation
from normalizer.tasks import load_profile
from normalizer.text.settings import TextSettings

MARKER = "zebrafinch"
REFERENCE = f"1.wav\tneutral\txin chào {MARKER}\n2.wav\tnegative\t{MARKER} hai\n"
RESULTS = "1.wav\tneutral\txin chào bạn\n2.wav\tnegative\tsố 2\n"


@pytest.fixture
def evaluate(write, tmp_path, capsys):
    """The exit status, and all that the participant sees."""

    def run(upload, reference=REFERENCE, **choices):
        scorer = Scorer(profile=load_profile(), mode="normalized", settings=TextSettings(), **choices)
        write("input/ref/results.tsv", reference)
        write("input/res/metadata", "exitCode: null\n")
        for name, data in upload.items():
            write(f"input/res/{name}", data)
        output = tmp_path / "output"
        status = evaluation.evaluate(write("scorer.json", scorer.model_dump_json()), tmp_path / "input", output)
        files = [path.read_text(encoding="utf-8") for path in output.glob("*")]
        assert bool(files) == (status == 0)
        visible = "".join([*capsys.readouterr(), *files])
        assert MARKER not in visible.lower()
        return status, visible

    return run


@pytest.mark.parametrize(
    "table", [RESULTS, RESULTS.replace("\n", "\r\n"), f"\ufeff{RESULTS}\n\n", RESULTS.replace("neutral", "Neutral")]
)
def test_an_accepted_upload_shows_totals_alone(evaluate, tmp_path, table):
    status, visible = evaluate({"results.tsv": table})
    assert status == 0
    scores = json.loads((tmp_path / "output" / "scores.json").read_text())
    assert scores == pytest.approx({"score": 0.7 * (1 - 2 / 5) + 0.3, "error_rate": 2 / 5, "emotion_accuracy": 1})
    assert not any(word in visible for word in ("neutral", "negative", ".wav", "chào"))


def test_only_the_totals_depend_on_the_reference(evaluate):
    """The second reference has what `chuan score` remarks on: written forms, a runaway, one label, another order."""
    upload = {"results.tsv": RESULTS.replace("2\n", "hai\n")}
    odd = f"2.wav\tneutral\tLúc 9h30, {MARKER}.\n1.wav\tneutral\t{'cảm ơn ' * 200}\n"
    plain, other = (re.sub(r"-?\d[\d.,]*", "0", evaluate(upload, reference)[1]) for reference in (REFERENCE, odd))
    assert plain == other


def test_a_rejection_depends_on_the_names_alone(evaluate):
    upload = {"results.tsv": "7.wav\tneutral\txin chào\n"}
    assert evaluate(upload) == evaluate(upload, "2.wav\tneutral\tLúc 9h30.\n1.wav\tnegative\tba\n")


def test_a_reference_with_one_label_does_not_name_it(evaluate):
    status, visible = evaluate({"results.tsv": RESULTS}, REFERENCE.replace("neutral", "negative"))
    assert (status, "negative" in visible) == (0, False)


@pytest.mark.parametrize(
    ("upload", "explanation"),
    [
        ({}, "A005"),
        ({"run/results.tsv": RESULTS}, "a folder was zipped"),
        ({"result.tsv": RESULTS}, "must be `results.tsv`"),
        ({"results.tsv": RESULTS, "notes.txt": "a"}, "extra files: `notes.txt`"),
        ({"results.tsv": RESULTS.encode("utf-16")}, "not UTF-8"),
        ({"results.tsv": RESULTS.splitlines()[0]}, "`2.wav` is missing"),
        ({"results.tsv": RESULTS.replace(".wav", "")}, "the extension was dropped"),
        ({"results.tsv": RESULTS.replace(".wav", "0.wav")}, "the other phase's test set"),
        ({"results.tsv": RESULTS + RESULTS}, "upload:3:1: error R004 duplicate"),
        ({"results.tsv": "1.wav\txin chào\n2.wav\thai\n"}, "columns"),
        ({"results.tsv": RESULTS.replace("negative", "\x1b[2Jsad")}, "unknown label `\\x1b[2Jsad`"),
    ],
)
def test_a_rejected_upload_gets_the_linters_explanation(evaluate, upload, explanation):
    status, visible = evaluate(upload)
    assert status == 1
    assert explanation in visible
    assert "\x1b" not in visible


def test_a_link_to_the_reference_is_not_followed(evaluate, tmp_path):
    (tmp_path / "input" / "res").mkdir(parents=True)
    (tmp_path / "input" / "res" / "results.tsv").symlink_to(tmp_path / "input" / "ref" / "results.tsv")
    assert evaluate({})[0] == 1


@pytest.mark.parametrize(
    "reference",
    [
        f"{REFERENCE}3.wav\t{MARKER}\tba\n",
        f"{REFERENCE}3.wav {MARKER}\n",
        f"{REFERENCE}2.wav\tneutral\t{MARKER}\n",
        f"{REFERENCE}3.wav\tneutral\t{{ {MARKER} / ba\n",
        REFERENCE.encode("utf-16"),
    ],
)
def test_a_faulty_reference_is_not_quoted(evaluate, reference):
    status, visible = evaluate({"results.tsv": RESULTS}, reference, alternatives=True)
    assert status == 2
    assert "the organizers' reference cannot be read" in visible


@pytest.mark.parametrize("row", [f"{MARKER}\tneutral\t3.wav", f"3.wav xin {MARKER}\tneutral\t"])
@pytest.mark.parametrize("table", [RESULTS, RESULTS.replace(".wav", "0.wav").replace("10", "30")])
def test_a_transcript_in_the_place_of_a_name_is_not_reported_missing(evaluate, row, table):
    status, visible = evaluate({"results.tsv": table}, f"{row}\n{REFERENCE}")
    assert status == 1
    assert "the names differ from the test set's" in visible


@pytest.mark.parametrize("step", ["figures_html", "Judge.score"])
def test_an_unexpected_error_shows_its_place_and_not_its_message(evaluate, monkeypatch, step):
    def fail(*_):
        raise KeyError(REFERENCE) from ValueError(REFERENCE)

    monkeypatch.setattr(f"{evaluation.__name__}.{step}", fail)
    status, visible = evaluate({"results.tsv": RESULTS})
    assert status == 2
    assert "scoring stopped on KeyError" in visible
    assert "in fail" in visible
