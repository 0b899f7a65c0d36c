import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture(autouse=True)
def responses(tmp_path):
    return Path(shutil.copy(EXAMPLES / "responses.csv", tmp_path))


def test_the_example(chuan, tmp_path):
    outputs = ["-o", "submission.csv", "--confidence", "audios.csv", "--reliability", "workers.csv"]
    assert chuan("aggregate", "responses.csv", *outputs) == (0, "", "Wrote 6 transcripts to submission.csv\n")
    written = (tmp_path / "submission.csv").read_text()
    assert written.splitlines()[:6] == (EXAMPLES / "truth.csv").read_text().splitlines()[:6]
    assert chuan("aggregate", "responses.csv").stdout == written
    assert chuan("lint", "--task", "crowd2021", "submission.csv").status == 0
    assert (tmp_path / "audios.csv").read_text().startswith("task,confidence,responses\n1,0.")
    assert (tmp_path / "workers.csv").read_text().startswith("performer,reliability,responses\nw1,0.")


def test_named_columns(chuan, responses):
    expected = chuan("aggregate", "responses.csv")
    responses.write_bytes(responses.read_bytes().replace(b"task,output,performer", b"clip,heard,who"))
    names = ["--task-column", "clip", "--text-column", "heard", "--worker-column", "who"]
    assert chuan("aggregate", "responses.csv", *names) == expected


def test_recognizers_vote_on_words_and_labels(chuan, tmp_path):
    rows = {
        "a.tsv": "negative\tTôi chờ 25 phúc.",
        "b.tsv": "neutral\ttôi cho 25 phút",
        "c.tsv": "negative\ttối chờ 25 phút",
    }
    for name, row in rows.items():
        (tmp_path / name).write_text(f"1.wav\t{row}\n", encoding="utf-8")
    assert chuan("aggregate", *rows, "--task", "vlsp2023", "-o", "results.zip").status == 0
    with zipfile.ZipFile(tmp_path / "results.zip") as archive:
        assert archive.read("results.tsv").decode() == "1.wav\tnegative\ttôi chờ hai mươi lăm phút\n"
    assert chuan("aggregate", "results.zip", "a.tsv", "b.tsv", "--task", "vlsp2023").stdout.endswith("lăm phút\n")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["responses.csv", "-o", "responses.csv"], "also an input"),
        (["responses.csv", "--confidence", "./responses.csv"], "also an input"),
        ([".", "-o", "responses.csv"], "part of an input folder"),
        (["responses.csv", "-o", "out.csv", "--reliability", "out.csv"], "a file of their own"),
        (["responses.csv", "./responses.csv"], "given twice"),
        (["absent.csv"], "absent.csv"),
    ],
)
def test_wrong_usage_changes_nothing(chuan, responses, arguments, message):
    status, _, stderr = chuan("aggregate", *arguments)
    assert (status, message in stderr) == (2, True)
    assert list(responses.parent.iterdir()) == [responses]
    assert responses.read_bytes() == (EXAMPLES / "responses.csv").read_bytes()


def test_ties_do_not_depend_on_the_hash_seed(responses):
    responses.write_text("task,output,performer\n" + "".join(f"{n // 2},w{n} x{n % 3},{n % 5}\n" for n in range(60)))
    command = [sys.executable, "-m", "normalizer", "aggregate", responses]
    outputs = {subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": seed}) for seed in "12"}
    assert len(outputs) == 1
