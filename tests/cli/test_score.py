import csv
import json
import shutil
from pathlib import Path

import pytest

from normalizer.datafiles import RULES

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


def test_the_summary_says_what_runaways_cost(score):
    stdout = score(results="1.wav\tneutral\txin chào các bác\n2.wav\tnegative\ttôi sẽ kiện" + " à" * 15).stdout
    assert "Runaways: 1 of 2 utterances, with 93.75% of the errors. Without them, SyER is 25.00%." in stdout


def test_the_summary_counts_keywords(score):
    Path("terms").write_text("chào\nkiện\n", encoding="utf-16")
    stdout = score("--keywords", "terms", "--encoding", "utf-16").stdout
    assert "Keywords: 1 of 2 right (50.00%)." in stdout
    assert ["kiện", "0", "1"] in map(str.split, stdout.splitlines())


def test_without_labels_no_figure_is_called_score(score):
    options = "--submission-format", "tsv", "--html", "report.html"
    stdout = score(*options, results="1.wav\txin chào các bạn\n2.wav\ttôi sẽ\n").stdout
    assert ("14.29%" in stdout, "Score" in stdout) == (True, False)
    assert "<dt>Score" not in Path("report.html").read_text(encoding="utf-8")
    assert "\nScore " in score().stdout


def test_a_label_is_reported_under_its_own_name(score):
    profile = (RULES / "tasks/vlsp2023.toml").read_text(encoding="utf-8")
    Path("own.toml").write_text(profile.replace("emotion_label", "mood"), encoding="utf-8")
    stdout = score("--task", "own.toml").stdout
    assert ("Mood accuracy" in stdout, "motion" in stdout) == (True, False)
    assert json.loads(score("--task", "own.toml", "--json").stdout)["emotion_accuracy"] == 0.5


def test_one_recording_shows_no_interval(chuan):
    Path("one.tsv").write_text("1.wav\tneutral\txin chào\n", encoding="utf-8")
    assert chuan("score", "one.tsv", "one.tsv").stdout.splitlines()[0].split() == ["normalized"]


def test_a_file_in_a_folder_that_is_read_is_no_target(score, chuan):
    score()
    Path("upload").mkdir()
    shutil.copy("results.tsv", "upload")
    assert "part of an input folder" in chuan("score", "reference.tsv", "upload", "--html", "upload/results.tsv").stderr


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
        (["--groups", "parts.tsv", "--html", "parts.tsv"], "also an input"),
        (["--resample-by", "parts.tsv", "--per-utterance", "parts.tsv"], "also an input"),
        (["--task", "own.toml", "--html", "own.toml"], "also an input"),
        (["--keywords", "parts.tsv", "--html", "parts.tsv"], "also an input"),
        (["--html", "chuan.toml"], "also an input"),
        (["--resample-by", "parts.tsv"], "one cluster"),
        (["--json", "--alignments"], "JSON alone"),
        (["--mode", "loose"], "unknown mode"),
        (["--groups", "absent.tsv"], "absent.tsv"),
    ],
)
def test_wrong_usage(score, options, cause):
    Path("parts.tsv").write_text("1.wav a\n2.wav a\n")
    Path("chuan.toml").write_text('dialect = "south"')
    shutil.copy(RULES / "tasks/vlsp2023.toml", "own.toml")
    status, stdout, stderr = score(*options)
    assert (status, stdout) == (2, "")
    assert cause in stderr
    assert Path("results.tsv").read_text(encoding="utf-8") == RESULTS


@pytest.mark.parametrize("option", ["--groups", "--resample-by"])
def test_transcripts_are_no_groups(chuan, tmp_path, option):
    (tmp_path / "said.tsv").write_text("".join(f"u{day}\thôm nay là ngày thứ {day}\n" for day in range(4)), "utf-8")
    (tmp_path / "speakers.tsv").write_text("".join(f"u{day}\tgiọng nữ bắc số {day % 2}\n" for day in range(4)), "utf-8")
    refused = chuan("score", "said.tsv", "said.tsv", option, "said.tsv")
    assert refused.status == 2 and "said.tsv holds transcripts" in refused.stderr
    assert chuan("score", "said.tsv", "said.tsv", option, "speakers.tsv").status == 0
