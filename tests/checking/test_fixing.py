import os
import stat
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from normalizer import PackError, Upload, lint
from normalizer.api.linting import make_linter
from normalizer.api.packing import pack_bytes
from normalizer.checking.fixer import Fixer
from normalizer.findings import Safety
from tests.checking.samples import CLEAN, CROWD, ONE, TWO, read, save, zipped

EXAMPLES = int(os.environ.get("CHUAN_TEST_EXAMPLES", "150"))
WORDS = [
    "xin",
    "Chào",
    "cha\u0300o",
    "25",
    "2/3",
    "9h30",
    "hpg",
    "NATO",
    "n a t o",
    "ngày",
    ",",
    '"',
    ";",
    "",
    "谢",
    "\n",
]
texts = st.lists(st.sampled_from(WORDS), max_size=6).map(" ".join)
labels = st.sampled_from(["neutral", "negative", "neutral", "negative", "Neutral", "neg"])


@st.composite
def saved_tables(draw):
    rows = [[f"{n}.wav", draw(labels), draw(texts)] for n in range(draw(st.integers(1, 5)))]
    if draw(st.booleans()):
        rows.insert(0, ["id", "label", "text"])
    order = draw(st.sampled_from([(0, 1, 2), (0, 1, 2), (0, 2, 1), (1, 0, 2)]))
    rows = [[row[position] for position in order] for row in rows]
    if draw(st.booleans()):
        rows = [['"' + cell.replace('"', '""') + '"' for cell in row] for row in rows]
    if draw(st.integers(0, 3)) == 0:
        rows = [[str(n), *row] for n, row in enumerate(rows)]
    delimiter, ending = draw(st.sampled_from("\t\t\t,; ")), draw(st.sampled_from(["\n", "\r\n", "\n\n"]))
    return (draw(st.sampled_from(["", "\ufeff"])) + "".join(delimiter.join(row) + ending for row in rows)).encode()


@st.composite
def damaged(draw, originals):
    data = bytearray(draw(originals))
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(data)))
        patch = draw(st.binary(max_size=4) | st.sampled_from([b"\t", b"\n", b"\r", b'"', b",", b"\xef\xbb\xbf"]))
        data[start : start + draw(st.sampled_from([0, len(patch), len(patch), 9]))] = patch
    return bytes(data)


def fixed(data, safety, task=None):
    result = Fixer(make_linter(task), safety).fix(Upload("upload", data))
    return result.data if result.applied else data


@settings(max_examples=EXAMPLES)
@given(saved_tables(), st.sampled_from(Safety))
def test_fixing_twice_equals_fixing_once(data, safety):
    once = fixed(data, safety)
    assert fixed(once, safety) == once


@settings(max_examples=EXAMPLES)
@given(saved_tables(), st.sampled_from(Safety))
def test_fixing_keeps_every_utterance_and_label_in_order(data, safety):
    before, after = (read(d).rows for d in (data, fixed(data, safety)))
    assert [row[:2] for row in after] == [row[:2] for row in before]


@settings(max_examples=2 * EXAMPLES)
@given(
    damaged(
        saved_tables() | st.sampled_from([zipped("results.tsv"), zipped("a/Results.tsv", "b.txt"), CROWD.encode()])
    ),
    st.sampled_from(["vlsp2023", "crowd2021"]),
)
def test_damaged_input_is_refused_or_packs_clean(data, task):
    try:
        packed = pack_bytes(make_linter(task), Upload("upload", data), unsafe_fixes=True)
    except PackError as error:
        assert any(finding.severity == "error" for finding in error.report.findings)
    else:
        assert not read(packed.data, task).rejections


@pytest.mark.parametrize(
    "content",
    [
        "Name\tCity\tAge\r\nAn\tHà Nội\t25\r\n",
        "commit\tloss\tnote\na1\t0.5\tFirst try\nb2\t0.4\tLR 3e-4\n",
        "1\tpositive\tGreat!\n2\tpositive\tLoved it.\n3\tnegative\tBad.\n",
        "\ufeffDear all,\r\nthe results are in.\r\n",
    ],
)
def test_unrelated_table_is_never_rewritten(chuan, content):
    assert chuan("lint", save("results.tsv", content), "--fix", "--unsafe-fixes").status == 1
    assert Path("results.tsv").read_bytes() == content.encode()
    assert not any(finding.fixable for finding in lint("results.tsv"))


def test_rows_with_errors_are_kept_while_the_rest_is_fixed(chuan):
    broken = "0003.wav\tneg\tvâng\n0004.wav\n" + ONE
    assert chuan("lint", save("results.tsv", ONE + TWO.upper().replace("WAV", "wav") + broken), "--fix").status == 1
    assert Path("results.tsv").read_text("utf-8") == CLEAN + broken


@pytest.mark.parametrize(
    ("option", "expected"),
    [
        (("--select", "T"), "\ufeff1.wav;Neutral;xin chào\r\n\r\n"),
        (("--select", "T002"), "\ufeff1.wav;Neutral;xin chào !\r\n\r\n"),
        (("--ignore", "T,F003"), "1.wav\tneutral\tXin chào !\r\n"),
        (("--ignore", "wrong-separator"), "1.wav;neutral;xin chào\n"),
    ],
)
def test_only_selected_checks_are_fixed(chuan, option, expected):
    assert chuan("lint", save("results.tsv", "\ufeff1.wav;Neutral;Xin chào !\r\n\r\n"), "--fix", *option).status == 0
    assert Path("results.tsv").read_bytes() == expected.encode()


def test_fix_keeps_permissions_and_links(chuan):
    Path(save("real.tsv", CLEAN + "\n")).chmod(0o640)
    Path("results.tsv").symlink_to("real.tsv")
    assert lint("results.tsv", fix=True) == []
    assert Path("results.tsv").is_symlink()
    assert Path("real.tsv").read_text("utf-8") == CLEAN
    assert stat.S_IMODE(Path("real.tsv").stat().st_mode) == 0o640


def test_failed_write_leaves_the_file_and_no_draft(chuan, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", disk_full)
    result = chuan("lint", save("results.tsv", CLEAN + "\n"), "--fix")
    assert (result.status, "No space left" in result.stderr) == (2, True)
    assert [(path.name, path.read_text("utf-8")) for path in Path().iterdir()] == [("results.tsv", CLEAN + "\n")]
