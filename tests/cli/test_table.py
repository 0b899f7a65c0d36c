import csv
import json
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from normalizer import format_table, score, table

HOSTILE = r"[a] \input{x} & 50% $_^~#<b>|*`--"


@pytest.fixture(autouse=True)
def files(chuan):
    for data_set, scale in (("news", 1), ("calls", 2)):
        Path(data_set).mkdir()
        for name, wrong in (("ref", ()), ("old", range(4 * scale)), ("new", range(10, 10 + scale))):
            rows = (f"u{index}\t{'xin chào' if index not in wrong else 'xin lỗi'}\n" for index in range(20))
            Path(data_set, f"{name}.tsv").write_text("".join(rows), encoding="utf-8")
    Path("regions").write_text("".join(f"u{n}\t{'Bắc' if n < 10 else 'Nam'}\n" for n in range(20)), encoding="utf-8")


NEWS = "news/ref.tsv", "news/old.tsv", "news/new.tsv"


def cells(stdout):
    return {
        (column["data_set"], column["group"], system): (cell["value"], cell["best"])
        for column in json.loads(stdout)["columns"]
        for system, cell in column["cells"].items()
    }


def test_text_shows_what_score_gives(chuan):
    result = score(NEWS[0], NEWS[1])
    low, high = (100 * bound for bound in result.interval["error_rate"])
    heading, old, new, *_, signature = chuan("table", *NEWS).stdout.splitlines()
    assert (heading.split(), old.split()) == (["System", "SyER"], ["old", "10.00", f"({low:.2f},", f"{high:.2f})"])
    assert (new.split()[1], signature) == ("*2.50", f"Signature: {result.signature}")


def test_each_group_has_its_own_best(chuan):
    assert cells(chuan("table", *NEWS, "--groups", "regions", "--output-format", "json").stdout) == {
        ("", "Bắc", "old"): (0.2, False),
        ("", "Bắc", "new"): (0, True),
        ("", "Nam", "old"): (0, True),
        ("", "Nam", "new"): (0.05, False),
        ("", None, "old"): (0.1, False),
        ("", None, "new"): (0.025, True),
    }


def test_data_sets_share_rows_by_name(chuan):
    Path("calls/old.tsv").rename("calls_old.tsv")
    arguments = "News:", *NEWS, "Calls:", "calls/ref.tsv", "calls_old.tsv", "Third=calls/new.tsv"
    assert cells(chuan("table", *arguments, "--output-format", "json").stdout) == {
        ("News", None, "old"): (0.1, False),
        ("News", None, "new"): (0.025, True),
        ("Calls", None, "old"): (0.2, False),
        ("Calls", None, "Third"): (0.05, True),
    }


def test_files_that_hold_both_sides(chuan):
    for name, prefix, heard in (("old", "u", "xin lỗi"), ("new", "u", "xin chào"), ("other", "v", "xin chào")):
        Path(f"{name}.tsv").write_text("".join(f"{prefix}{n}\txin chào\t{heard}\n" for n in range(9)), encoding="utf-8")
    shown = cells(chuan("table", "old.tsv", "Ours=new.tsv", "--output-format", "json").stdout)
    assert shown == {("", None, "old"): (0.5, False), ("", None, "Ours"): (0, True)}
    status, _, stderr = chuan("table", "old.tsv", "other.tsv")
    assert (status, "`News:`" in stderr) == (1, True)


def test_files_of_one_name_are_called_after_their_folders():
    assert table("news/ref.tsv", "news/old.tsv", "calls/old.tsv").systems == ["news", "calls"]


def test_a_group_that_is_one_cluster_has_no_interval():
    columns = table(*NEWS, groups="regions", resample_by="regions").columns
    assert [column.cells["old"].interval for column in columns] == [None, None, (0, 0.2)]


def test_the_best_score_is_the_highest():
    result = table(["a b", "c"], {"x": ["a b", "d"], "y": ["a", "d"]}, task="crowd2021", figure="score")
    assert [(cell.value, cell.best) for cell in result.columns[0].cells.values()] == [(50, True), (25, False)]
    assert format_table(result, "markdown").startswith("| System | AWAcc |\n| --- | --: |\n| x | **50.00** (")


def test_names_stay_text_in_markdown(chuan):
    chuan("table", NEWS[0], f"{HOSTILE}={NEWS[1]}", NEWS[2], "-o", "table.md")
    tokens = MarkdownIt().enable("table").parse(Path("table.md").read_text(encoding="utf-8"))
    name = [token for token in tokens if token.type == "inline"][2]
    assert [(child.type, child.content) for child in name.children] == [("text", HOSTILE)]


def test_names_stay_text_in_latex(chuan):
    chuan(
        "table", NEWS[0], f"{HOSTILE}={NEWS[1]}", f"Vie\u0323\u0302t\n中={NEWS[2]}", "--standalone", "-o", "table.tex"
    )
    document = Path("table.tex").read_text(encoding="utf-8")
    assert (
        r"{[}a] \textbackslash{}input\{x\} \& 50\% \$\_\textasciicircum{}\textasciitilde{}\#\textless{}b\textgreater{}"
        r"\textbar{}{*}\textasciigrave{}-{}- & 10.00"
    ) in document
    assert r"Việt\textbackslash{}n(U+4E2D) & \textbf{2.50}" in document
    assert document.startswith(r"\documentclass")


def test_names_stay_text_in_a_spreadsheet():
    result = table(NEWS[0], {'=A1,"x"': NEWS[1], "b": NEWS[2]})
    first, second = csv.DictReader(format_table(result, "csv").splitlines())
    assert (first["system"], first["SyER"], first["SyER best"], second["SyER best"]) == ('\'=A1,"x"', "0.1", "0", "1")
    assert first["signature"] == result.signature


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([*NEWS, "-o", "news/old.tsv"], "also an input"),
        ([*NEWS, "A=calls/old.tsv", "-o", "calls/old.tsv"], "also an input"),
        ([*NEWS, "--groups", "regions", "-o", "regions"], "also an input"),
        ([*NEWS, "old=calls/old.tsv"], "both called `old`"),
        ([*NEWS, "Calls:", "calls/ref.tsv", "calls/old.tsv"], "before its files"),
        (["News:", *NEWS, "Calls:"], "at least one"),
        (["Old=news/old.tsv", "New=news/new.tsv"], "first file is the reference"),
        ([*NEWS, "--figure", "score"], "no score here"),
        ([*NEWS, "--format", "latex"], "--output-format latex"),
        ([*NEWS, "--output-format", "docx"], "unknown output format"),
        ([*NEWS, "-o", "table.xlsx"], "--output-format"),
        ([*NEWS, "--standalone", "-o", "table.md"], "LaTeX only"),
    ],
)
def test_wrong_usage(chuan, arguments, cause):
    status, stdout, stderr = chuan("table", *arguments)
    assert (status, stdout) == (2, "")
    assert cause in stderr
