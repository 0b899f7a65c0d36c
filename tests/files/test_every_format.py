"""Every format through every command. All must agree on what a file holds."""

import json
from pathlib import Path

import pytest

from normalizer import Upload, aggregate, compare, score
from tests.checking.samples import lint_json, save, unzipped
from tests.files.layouts import ERRORS, FILES, HEARD, LAYOUTS, LENGTH, SAID, SPOKEN, lines, write

pytestmark = pytest.mark.parametrize("layout", LAYOUTS)


@pytest.fixture(autouse=True)
def reference(chuan):
    return save("reference.tsv", lines("{name}.wav\t{text}", SAID))


def figures(result):
    return result.errors, result.reference_length


def test_score_as_either_side(chuan, layout):
    result = json.loads(chuan("score", "reference.tsv", write(layout, HEARD), "--json").stdout)
    assert (result["errors"], result["reference_length"], result["task"]) == (ERRORS, LENGTH, "vietnamese")
    heard = save("heard.tsv", lines("{name}.wav\t{text}", HEARD))
    assert figures(score(write(layout, SAID, "truth"), heard)) == (ERRORS, LENGTH)


def test_compare(layout):
    ranking = compare("reference.tsv", write(layout, HEARD), write(layout, SAID, "better")).ranking
    assert [ranked.result.errors for ranked in ranking] == [0, ERRORS]


def test_normalize_changes_the_text_alone_and_then_nothing(chuan, layout):
    output, again = (f"{prefix}-{layout}" if layout in FILES else f"{prefix}.tsv" for prefix in ("once", "twice"))
    assert chuan("normalize", write(layout, HEARD), "-o", output) == (0, "", "")
    assert figures(score("reference.tsv", output, "raw")) == (ERRORS, LENGTH)
    assert chuan("normalize", output, "-o", again).status == 0
    assert layout.endswith(".xlsx") or Path(again).read_bytes() == Path(output).read_bytes()


def test_lint_and_fix(chuan, layout):
    arguments = write(layout, HEARD), "--task", "vietnamese"
    status, findings = lint_json(chuan, *arguments)
    assert (status, {finding["code"][0] for finding in findings} <= {"T", "W"}) == (1, True)
    assert any("`25`" in finding["message"] for finding in findings)
    if layout in FILES and not layout.endswith(".xlsx"):
        assert chuan("lint", *arguments, "--fix").status == 0
        assert figures(score("reference.tsv", layout, "raw")) == (ERRORS, LENGTH)
    else:
        assert not any(finding["fixable"] for finding in findings)


def test_pack(chuan, layout):
    save("labels.csv", "file,emotion\n" + lines("{name},{label}", SAID).replace("neutral", "Neutral"))

    packed = chuan("pack", write(layout, HEARD), "--labels", "labels.csv", "--ids", "reference.tsv", "-o", "a.zip")
    assert "format valid and complete" in packed.stdout
    assert unzipped("a.zip") == {"results.tsv": lines("{name}.wav\t{label}\t{text}", SPOKEN)}


def test_ids(chuan, layout):
    save("short.tsv", lines("{name}\t{text}", dict(list(SAID.items())[:2])))
    status, findings = lint_json(chuan, "short.tsv", "--task", "vietnamese", "--ids", write(layout, SAID))
    assert (status, [(finding["code"], "call_03" in finding["message"]) for finding in findings]) == (
        1,
        [("R005", True)],
    )


def test_aggregate(layout):
    twin = Upload("twin.tsv", lines("{name}\t{text}", HEARD).encode())
    assert (
        aggregate([twin, write(layout, HEARD), "reference.tsv"], task="vietnamese").texts["call_03"]
        == SPOKEN["call_03"]
    )


def test_like(chuan, layout):
    save("said.txt", "call_01 chờ 25 phút\ncall_03 nặng 5 kg\n")
    other = write(layout, SAID | {"call_01": "tôi chờ hăm lăm phút rồi", "call_03": "gói này nặng năm cân"})
    assert chuan("normalize", "said.txt", "--like", other).stdout == "call_01 chờ hăm lăm phút\ncall_03 nặng năm cân\n"
