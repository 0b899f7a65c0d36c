import json
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest

from normalizer import findings
from normalizer.reports import lint_machine
from tests.checking.samples import CLEAN, ONE, codes_and_lines, lint_json, save, zipped

FLAWED = ONE + "0002.wav\tNegative\ttôi sẽ Kiện 谢谢\n"
MARKUP = "\x1b[31m\x9b2J\u202e[bold]x[/bold]::error::%0A{0}[a](b)"
FORMATS = ["full", "concise", "json", "github", "sarif"]


def many(count):
    return "".join(f"{n}.wav\t{('Neutral', 'Negative')[n % 2]}\tvâng\n" for n in range(count))


def test_json_fields(chuan):
    status, found = lint_json(chuan, save("a.tsv", FLAWED))
    keys = ["code", "severity", "filename", "line", "column", "fixable"]
    assert status == 1
    assert [[finding[key] for key in keys] for finding in found] == [
        ["R001", "error", "a.tsv", 2, 10, True],
        ["T002", "error", "a.tsv", 2, 26, True],
        ["W001", "warning", "a.tsv", 2, 31, False],
    ]


@pytest.mark.parametrize(
    ("before", "width"), [("tôi sẽ ", 7), (unicodedata.normalize("NFD", "tôi sẽ "), 7), ("谢谢 ", 5)]
)
def test_underline_stands_under_the_span(chuan, before, width):
    lines = chuan("lint", save("a.tsv", f"1\tneutral\t{before}Ba\n"), "--select", "T002").stdout.splitlines()
    assert lines[1:4] == [f" 1 | 1 → neutral → {before}Ba", "   | " + " " * (14 + width) + "^^", "   = fix: write `ba`"]


def test_long_line_is_cut_around_the_span(chuan):
    lines = chuan("lint", save("a.tsv", f"1\tneutral\t{'và ' * 900}Ba{' và' * 900}\n"), "--select", "T").stdout.split(
        "\n"
    )
    assert len(lines[1]) < 120
    assert lines[1].index("Ba") == lines[2].index("^^")


def test_one_kind_is_summarized_for_people_and_listed_for_programs(chuan):
    full = chuan("lint", save("a.tsv", many(3000))).stdout
    assert (full.count("error R001"), "2,990 more findings of R001" in full, "3,000 errors" in full) == (10, True, True)
    assert chuan("lint", "a.tsv", "--output-format", "concise").stdout.count("error R001") == 3000
    assert chuan("lint", "a.tsv", "--statistics").stdout.startswith("3000  R001  [*] label-case\n")


def test_findings_past_the_limit_are_counted_and_fixed(chuan, monkeypatch):
    monkeypatch.setattr(findings, "MAX_FINDINGS", 20)
    _, found = lint_json(chuan, save("a.tsv", many(50) + "x1\tneg\tvâng\n"))
    assert [finding["code"] for finding in found] == ["R001"] * 20 + ["R002", "R001"]
    assert found[-1]["message"].startswith("and 30 more")
    assert codes_and_lines(chuan, "a.tsv", "--fix") == (1, [("R002", 51)])


@pytest.mark.parametrize(
    ("options", "status", "codes"),
    [
        (["--select", "R,w001"], 1, ["R001", "W001"]),
        (["--ignore", "label-case", "--ignore", "T"], 0, ["W001"]),
        (["--select", "W", "--strict"], 1, ["W001"]),
    ],
)
def test_selection(chuan, options, status, codes):
    assert codes_and_lines(chuan, save("a.tsv", FLAWED), *options) == (status, [(code, 2) for code in codes])


def test_settings_file_selects_and_the_verdict_claims_no_more(chuan):
    save("chuan.toml", 'ignore = ["R001", "T"]\nstrict = true\n')
    assert chuan("lint", save("a.tsv", FLAWED)).status == 1
    result = chuan("lint", "a.tsv", "--no-strict")
    assert (result.status, "the selected checks pass" in result.stdout) == (0, True)


@pytest.mark.parametrize(
    "options",
    [
        ["absent.tsv"],
        ["--select", "Z9"],
        ["--task", "none"],
        ["--encoding", "zip"],
        ["--ids", "absent.txt"],
        ["--diff", "--output-format", "json"],
    ],
)
def test_wrong_usage_changes_nothing(chuan, options):
    result = chuan("lint", save("a.tsv", FLAWED), "--fix", *options)
    assert (result.status, result.stdout, result.stderr[:6]) == (2, "", "error:")
    assert Path("a.tsv").read_text("utf-8") == FLAWED


def test_diff_shows_and_writes_nothing(chuan):
    content = zipped(("out/results.tsv", "\n1\tneutral\tBa\n2\tneutral\tba\n"))
    result = chuan("lint", save("a.zip", content), "--diff")
    note, *diff = result.stdout.splitlines()
    assert (result.status, "move it to the top" in note) == (1, True)
    assert diff == [
        "--- a.zip",
        "+++ a.zip",
        "@@ -1,1 +0,0 @@",
        "-",
        "@@ -2,1 +1,1 @@",
        "-1\tneutral\tBa",
        "+1\tneutral\tba",
    ]
    assert Path("a.zip").read_bytes() == content
    assert chuan("lint", save("a.tsv", CLEAN), "--diff")[:2] == (0, "")


def test_github_annotation(chuan):
    result = chuan("lint", save("a,b.tsv", "1\t5%\tba\n"), "--output-format", "github")
    assert result.stdout == (
        "::error title=chuan R002 (unknown-label),file=a%2Cb.tsv,line=1,col=3,endColumn=5"
        "::a,b.tsv:1:3: unknown label `5%25`; the labels are neutral, negative\n"
    )


def sarif(chuan):
    save("kết quả.tsv", FLAWED + f"3.wav\t{MARKUP}\tba\n")
    return json.loads(chuan("lint", "kết quả.tsv", save("a.zip", b""), "--output-format", "sarif").stdout)


def test_sarif_locates_findings_and_keeps_text_literal(chuan):
    first, *_, label, _ = sarif(chuan)["runs"][0]["results"]
    assert first["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "k%E1%BA%BFt%20qu%E1%BA%A3.tsv"},
        "region": {"startLine": 2, "startColumn": 10, "endColumn": 18},
    }
    assert "{{0}}[a] (b)" in label["message"]["text"]


def test_sarif_stays_within_githubs_limit_and_counts_the_rest(chuan, monkeypatch):
    monkeypatch.setattr(lint_machine, "_MOST_SARIF_RESULTS", 300)
    table = save("a.tsv", many(400) + "x1\tneg\tvâng\n")
    first, *_, last = results = json.loads(chuan("lint", table, "--output-format", "sarif").stdout)["runs"][0][
        "results"
    ]
    assert (len(results), first["ruleId"]) == (101, "R002")
    assert last["message"]["text"].startswith("and 301 more findings")


@pytest.mark.parametrize("options", [*(["--output-format", name] for name in FORMATS), ["--diff"]], ids=str)
def test_markup_stays_text(chuan, options):
    table = f"{CLEAN}3.wav\t{MARKUP}\tBa {MARKUP}\n"
    result = chuan("lint", save("\x1b[2J\n::error::a.zip", zipped(("results.tsv", table), f"\n{MARKUP}")), *options)
    output = result.stdout + result.stderr
    assert "[bold]x[/bold]::error::" in output
    assert not set(output) & set("\x1b\x9b\u202e")
    assert all(
        line.startswith(("::error title=", "::warning title=")) for line in output.split("\n") if line[:2] == "::"
    )


def test_lint_loads_no_heavy_library(tmp_path):
    command = [sys.executable, "-X", "importtime", "-m", "normalizer", "lint", save(tmp_path / "a.tsv", CLEAN)]
    result = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)
    loaded = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "normalizer.checking.linter" in loaded
    assert not loaded & {"rich", "numpy", "jinja2", "fastapi", "rapidfuzz"}
