from pathlib import Path

import pytest

from normalizer import Upload, lint
from tests.checking.samples import CLEAN, CROWD, ONE, TWO, codes_and_lines, lint_json, save, zipped

NAMES = "0001.wav\n0002.wav\n"
IDS = {
    "list": {"ids": NAMES},
    "windows list with a header": {"ids": "\ufefffile_name\r\n0001.wav\r\n\r\n0002.wav\r\n"},
    "reference": {"ids": CLEAN},
    "zipped reference": {"ids": zipped("reference.tsv")},
    "wav.scp": {"ids": "0001.wav /data/a.wav\n0002.wav /data/b.wav\n"},
    "metadata": {"ids": "seconds,utterance_name\n1.5,0001.wav\n2.5,0002.wav\n"},
    "audio": dict.fromkeys(["ids/0001.wav", "ids/part/0002.wav", "ids/._0001.wav", "ids/README.txt"], ""),
}


@pytest.mark.parametrize("files", IDS.values(), ids=IDS)
def test_sources_of_names(chuan, files):
    for name, content in files.items():
        save(name, content)
    assert "format valid and complete" in chuan("lint", save("results.tsv", TWO + ONE), "--ids", "ids").stdout
    status, [finding] = lint_json(chuan, save("results.tsv", ONE), "--ids", "ids")
    assert (status, finding["code"], "0002.wav" in finding["message"]) == (1, "R005", True)


def test_verdict_without_names(chuan):
    assert "format valid, completeness not checked" in chuan("lint", save("results.tsv", CLEAN)).stdout


@pytest.mark.parametrize("content", [b"", NAMES.encode("utf-16")])
def test_unusable_names_are_a_usage_error(chuan, content):
    assert chuan("lint", save("results.tsv", CLEAN), "--ids", save("ids", content)).status == 2


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (CLEAN + "0003.wav\tneutral\tvâng\n", [("R006", 3)]),
        (CLEAN.replace("0002", "0009"), [("R005", None), ("R006", 2)]),
        (CLEAN.replace("000", "private_"), [("R008", None)]),
        (ONE + "0002.wav\tneg\tvâng\n", [("R002", 2)]),
        (ONE + "0002.wav\tneutral\tvâng\tạ\n", [("F012", 2)]),
        (ONE + "2\tneutral\tvâng\n02\tneutral\tvâng\n", [("R005", None), ("R006", 2), ("R006", 3)]),
    ],
)
def test_missing_and_unknown(chuan, content, expected):
    assert codes_and_lines(chuan, save("results.tsv", content), "--ids", save("ids", NAMES)) == (1, expected)


@pytest.mark.parametrize(
    ("content", "causes"),
    [
        (CLEAN.replace(".wav", ""), {"extension"}),
        (CLEAN.replace("000", "test/audio/000"), {"directory"}),
        (CLEAN.replace("000", "C:\\audio\\000"), {"directory"}),
        (CLEAN.replace("000", ""), {"zeros"}),
        (CLEAN.replace("000", "").replace(".wav", ""), {"extension", "zeros"}),
    ],
)
def test_altered_names_give_one_finding_with_the_cause(chuan, content, causes):
    arguments = save("results.tsv", content), "--ids", save("ids", NAMES)
    status, [finding] = lint_json(chuan, *arguments, "--fix")
    assert (status, finding["code"], finding["line"]) == (1, "R007", 1)
    assert {word for word in ("extension", "directory", "zeros", "case") if word in finding["message"]} == causes
    assert codes_and_lines(chuan, *arguments, "--fix", "--unsafe-fixes") == (0, [])
    assert Path("results.tsv").read_bytes() == CLEAN.encode()


def test_task_that_allows_missing_and_unknown_rows(chuan):
    save("submission.csv", CROWD.replace("2,", "3,"))
    arguments = "submission.csv", "--task", "crowd2021", "--ids", save("gt.csv", CROWD)
    assert codes_and_lines(chuan, *arguments) == (0, [("R005", None), ("R006", 3)])
    assert "incomplete" in chuan("lint", *arguments).stdout
    assert chuan("lint", *arguments, "--strict").status == 1
    save("submission.csv", "task,output\n8,yes\n9,no\n")
    assert codes_and_lines(chuan, *arguments) == (0, [("R008", None)])


@pytest.mark.parametrize(("count", "expected"), [(9, []), (10, [("R009", None)])])
def test_one_label_throughout(chuan, count, expected):
    save("results.tsv", "".join(f"{n}.wav\tneutral\tvâng\n" for n in range(count)))
    assert codes_and_lines(chuan, "results.tsv") == (0, expected)


def test_names_given_in_python():
    [finding] = lint(Upload("results.tsv", CLEAN.encode()), ids=["0001.wav"])
    assert (finding.code, finding.severity, finding.filename) == ("R006", "error", "results.tsv")
    assert (finding.line, finding.column, finding.fixable) == (2, 1, False)
