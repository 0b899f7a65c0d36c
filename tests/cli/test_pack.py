import os
import zipfile
from pathlib import Path

import pytest

from normalizer import PackError, lint, pack
from tests.checking.samples import CLEAN, CROWD, ONE, save, unzipped, zipped

ROOT = Path(__file__).parents[2]
MESSY = "\ufeff" + CLEAN.replace("\n", ".\r\n").replace("neutral", "Neutral")


@pytest.mark.parametrize("content", [MESSY.encode(), zipped(("out/result.tsv", MESSY), "out/notes.txt")])
def test_fixes_its_own_copy(chuan, content):
    assert chuan("pack", save("mine", content), "-o", "results.zip").status == 0
    assert unzipped("results.zip") == {"results.tsv": CLEAN}
    assert Path("mine").read_bytes() == content


def test_same_input_gives_the_same_bytes(chuan):
    chuan("pack", save("a.tsv", CLEAN))
    os.utime(save("b.tsv", CLEAN), (10**9, 10**9))
    assert pack("b.tsv", "b.zip").data == Path("a.zip").read_bytes() == Path("b.zip").read_bytes()
    with zipfile.ZipFile("a.zip") as archive:
        assert archive.getinfo("results.tsv").date_time == (1980, 1, 1, 0, 0, 0)


@pytest.mark.parametrize(
    ("content", "options", "told"),
    [
        ("id\tlabel\ttext\n\n" + CLEAN.replace("negative", "neg"), [], "a.tsv:4:10: error R002"),
        (CLEAN.replace("negative", "neg"), ["--ignore", "R"], "R002"),
        (ONE, ["--ids", "ids.txt"], "R005"),
    ],
)
def test_writes_nothing_while_errors_remain(chuan, content, options, told):
    save("ids.txt", "0001.wav\n0002.wav\n")
    result = chuan("pack", save("a.tsv", content), "-o", save("old.zip", "earlier"), *options)
    assert (result.status, told in result.stderr) == (1, True)
    assert Path("old.zip").read_text("utf-8") == "earlier"


def test_python_error_carries_the_findings(chuan):
    with pytest.raises(PackError, match="duplicate utterance") as caught:
        pack(save("a.tsv", CLEAN + ONE), "a.zip")
    assert [finding.line for finding in caught.value.report.findings] == [3]


@pytest.mark.parametrize("options", [[], ["-o", "./a.zip"], ["-o", "a.tsv"], ["-o", "ids.zip", "--ids", "ids.zip"]])
def test_never_overwrites_an_input_or_misnames_a_zip(chuan, options):
    content = zipped("results.tsv")
    save("ids.zip", content)
    assert chuan("pack", save("a.zip", content), *options).status == 2
    assert {path.name: path.read_bytes() for path in Path().iterdir()} == {"a.zip": content, "ids.zip": content}


def test_task_that_takes_a_bare_table(chuan):
    save("mine.csv", CROWD.replace("good", "Good").replace(",", ";"))
    for output in ("out.csv", "out.zip"):
        assert chuan("pack", "mine.csv", "--task", "crowd2021", "-o", output).status == 0
    assert Path("out.csv").read_text("utf-8") == unzipped("out.zip")["submission.csv"] == CROWD


def test_example_has_errors_and_packs_clean(chuan):
    results, reference = ROOT / "examples/results.tsv", ROOT / "examples/reference.tsv"
    assert chuan("lint", results).status == 1
    assert chuan("score", reference, results).status == 0
    pack(results, "results.zip", ids=reference)
    assert lint("results.zip", ids=reference) == lint(reference) == []
