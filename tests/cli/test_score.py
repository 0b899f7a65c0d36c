import csv
import json
from pathlib import Path

import pytest

REFERENCE = "1.wav\tneutral\txin chào các bạn\n2.wav\tnegative\ttôi sẽ kiện\n"
RESULTS = "1.wav\tneutral\tXin chào bạn\n2.wav\tneutral\ttôi sẽ kiến anh\n"


@pytest.fixture
def score(chuan):
    def run(*options, results=RESULTS):
        Path("reference.tsv").write_text(REFERENCE, encoding="utf-8")
        Path("results.tsv").write_text(results, encoding="utf-8")
        return chuan("score", "reference.tsv", "results.tsv", *options)

    return run


def test_json(score):
    status, stdout, stderr = score("--json")
    fields = json.loads(stdout)
    expected = {"substitutions": 1, "deletions": 1, "insertions": 1, "correct": 5, "reference_length": 7}
    expected |= {"utterances": 2, "error_rate": 3 / 7, "emotion_accuracy": 0.5, "score": 0.55}
    assert (status, stderr) == (0, "")
    assert {name: fields[name] for name in expected} == pytest.approx(expected)
    assert fields["signature"].startswith("task:vlsp2023|mode:normalized|rules:")


def test_both_figures_show_only_where_they_differ(score):
    heading, rates, *_ = score().stdout.splitlines()
    assert heading.endswith("raw, as submitted")
    assert (rates.split()[:2], rates.split()[-1]) == (["SyER", "42.86%"], "57.14%")
    assert "raw" not in score(results=RESULTS.lower()).stdout


def test_a_rejection_lists_each_problem_and_gives_no_score(score):
    status, stdout, stderr = score("--html", "report.html", results="1.wav\tglad\ta\n1.wav\tneutral\tb\n")
    assert (status, stdout, Path("report.html").exists()) == (1, "", False)
    for problem in ("results.tsv:1:7:", "results.tsv:2:1:", "`2.wav` is missing"):
        assert problem in stderr


def test_alignments(score):
    assert score("--worst", "1").stdout.splitlines()[:5] == [
        "2.wav: 2 errors in 3 (66.67%), negative labelled neutral",
        "REF  tôi sẽ **** kiện",
        "HYP  tôi sẽ kiến anh",
        "            I    S",
        "",
    ]
    assert score("--alignments").stdout.count("REF ") == 2


def test_text_stays_text_in_the_terminal_and_in_a_spreadsheet(score):
    results = RESULTS.replace("Xin", "=1+1 \x1b[2J [bold]")
    stdout = score("--mode", "raw", "--alignments", "--per-utterance", "rows.tsv", results=results).stdout
    assert "\x1b" not in stdout
    assert "[bold]" in stdout
    first, second = csv.DictReader(Path("rows.tsv").read_text(encoding="utf-8").splitlines(), delimiter="\t")
    assert first["hypothesis"].startswith("'=1+1")
    assert (second["name"], second["errors"], second["hypothesis_label"]) == ("2.wav", "2", "neutral")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--html", "results.tsv"], "also an input"),
        (["--per-utterance", "reference.tsv"], "also an input"),
        (["--html", "out", "--per-utterance", "out"], "one file"),
        (["--json", "--alignments"], "JSON alone"),
        (["--mode", "loose"], "unknown mode"),
        (["--groups", "absent.tsv"], "absent.tsv"),
    ],
)
def test_wrong_usage(score, options, cause):
    status, stdout, stderr = score(*options)
    assert (status, stdout) == (2, "")
    assert cause in stderr
    assert Path("results.tsv").read_text(encoding="utf-8") == RESULTS
