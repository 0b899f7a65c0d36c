import json
from pathlib import Path

import pytest

from tests.checking.samples import (
    CLEAN,
    CROWD,
    ONE,
    TWO,
    as_bytes,
    codes_and_lines,
    lint_json,
    save,
    unzipped,
    zipped,
)

HEADER = "utterance_name\temotion_label\trecognized_text\n"
THREE = "0003.wav\tneutral\tvâng ạ\n"


def each_row(template):
    return "".join(template.format(*line.split("\t"), n=n) + "\n" for n, line in enumerate(CLEAN.splitlines()))


HARMLESS = {
    "bom": ("\ufeff" + CLEAN, [("F002", 1)]),
    "joined files with boms": (f"\ufeff{ONE}\ufeff{TWO}", [("F002", 1)]),
    "crlf": (CLEAN.replace("\n", "\r\n"), [("F003", 1)]),
    "cr": (CLEAN.replace("\n", "\r"), [("F003", 1)]),
    "cr cr lf": (CLEAN.replace("\n", "\r\r\n"), [("F003", 1), ("F004", 2)]),
    "blank rows": (ONE + "\n  \n" + TWO + "\t\t\n", [("F004", 2)]),
    "many blank rows first": ("\n" * 150 + CLEAN, [("F004", 1)]),
    "header": (HEADER + CLEAN, [("F005", 1)]),
    "other header": ("File ID\tEmotion\tTranscript\n" + CLEAN, [("F005", 1)]),
    "vietnamese header": ("Tên tệp\tCảm xúc\tVăn bản\n" + CLEAN, [("F005", 1)]),
    "pandas default header": ("0\t1\t2\n" + CLEAN, [("F005", 1)]),
    "header twice": (HEADER + ONE + HEADER + TWO, [("F005", 1), ("F005", 3)]),
    "label case": (CLEAN.replace("neutral", "Neutral").replace("negative", "NEGATIVE "), [("R001", 1), ("R001", 2)]),
}
FIXABLE = {
    "title and header": ("Results, final run\n\n" + HEADER + CLEAN, [("F006", 1), ("F004", 2), ("F005", 3)]),
    "padded title": ("2023 results\t\t\n" + HEADER + CLEAN, [("F006", 1), ("F005", 2)]),
    "spaces": (CLEAN.replace("\t", " "), [("F007", 1)]),
    "expanded tabs": (CLEAN.expandtabs(), [("F007", 1)]),
    "commas": (CLEAN.replace("\t", ","), [("F007", 1)]),
    "commas and spaces": (CLEAN.replace("\t", ", "), [("F007", 1)]),
    "semicolons": (CLEAN.replace("\t", ";"), [("F007", 1)]),
    "one row with spaces": (ONE + TWO.replace("\t", " "), [("F007", 2)]),
    "one space for a tab": (each_row("{0}\t{1} {2}"), [("F007", 1)]),
    "doubled tabs": (CLEAN.replace("\t", "\t\t"), [("F007", 1)]),
    "index": (each_row("{n}\t{0}\t{1}\t{2}"), [("F008", 1)]),
    "pandas defaults": (",id,label,text\n" + each_row("{n},{0},{1},{2}"), [("F005", 1), ("F007", 1), ("F008", 1)]),
    "all quoted": (each_row('"{0}"\t"{1}"\t"{2}"'), [("F009", 1)]),
    "quoted csv": (each_row('"{0}","{1}","{2}"'), [("F007", 1)]),
    "label last": (each_row("{0}\t{2}\t{1}"), [("F010", 1)]),
    "label first": (each_row("{1}\t{0}\t{2}"), [("F010", 1)]),
    "name last": (each_row("{2}\t{1}\t{0}"), [("F010", 1)]),
    "quoted line break": (ONE + '0002.wav\tnegative\t"tôi sẽ\nkiện ra toà"\n', [("F011", 3)]),
    "trailing tabs": (each_row("{0}\t{1}\t{2}\t"), [("F012", 1)]),
    "padded name": (ONE + " " + TWO, [("R003", 2)]),
}
UNSAFE = {
    "title alone": ("Results of our run\n" + CLEAN, [("F006", 1)]),
    "line break": (CLEAN.replace("các bạn ", "các bạn\n"), [("F011", 2)]),
    "paragraph break": (CLEAN.replace("các bạn ", "các bạn\n\n"), [("F011", 2)]),
    "two line breaks": (CLEAN.replace("các bạn ", "\ncác bạn\n"), [("F011", 2)]),
}
UNFIXABLE = {
    "no bytes": ("", [("F015", None)]),
    "header alone": (HEADER, [("F015", None), ("F005", 1)]),
    "utf-16": (CLEAN.encode("utf-16"), [("F001", 1)]),
    "utf-16 without a mark": ("1.wav\tneutral\tba\n".encode("utf-16-le"), [("F001", 1)]),
    "one bad byte": (CLEAN.encode() + b"0003.wav\tneutral\tch\xe0o\n", [("F001", 3)]),
    "tab in a transcript": (CLEAN + "0003.wav\tneutral\tvâng\tạ\n", [("F012", 3)]),
    "name alone": (CLEAN + "0003.wav\n", [("F012", 3)]),
    "one row without a label": (CLEAN + "0003.wav\tvâng ạ\n", [("F012", 3)]),
    "no label column": (each_row("{0}\t{2}"), [("F012", 1)]),
    "confidence column": (each_row("{0}\t{1}\t{2}\t0.9"), [("F012", 1)]),
    "two rows on a line": (ONE + TWO.strip() + THREE, [("F012", 2)]),
    "one row swapped": (CLEAN + "0003.wav\tvâng ạ\tneutral\n", [("F010", 3)]),
    "short label": (ONE + TWO.replace("negative", "neg"), [("R002", 2)]),
    "row that only looks like a header": ("audio_a\tneg\tcảm ơn\n" + CLEAN, [("R002", 1)]),
    "commas and a broken row": (CLEAN.replace("\t", ",") + "0003.wav\n", [("F007", 1), ("F012", 3)]),
    "class numbers": (each_row("{0}\t{n}\t{2}"), [("R002", 1), ("R002", 2)]),
    "empty label": (ONE + TWO.replace("negative", ""), [("R002", 2)]),
    "empty name": (CLEAN + "\tneutral\tvâng\n", [("R003", 3)]),
    "invisible character in a name": (ONE + "\u200b" + TWO, [("R003", 2)]),
    "duplicate": (CLEAN + ONE, [("R004", 3)]),
}


@pytest.mark.parametrize(("content", "expected"), (HARMLESS | FIXABLE).values(), ids=HARMLESS | FIXABLE)
def test_fixable(chuan, content, expected):
    status, findings = lint_json(chuan, save("results.tsv", content))
    assert (status, sorted((f["code"], f["line"]) for f in findings)) == (1, sorted(expected))
    assert all(finding["fixable"] and finding["severity"] == "error" for finding in findings)
    save("results.zip", zipped(("results.tsv", content)))
    assert codes_and_lines(chuan, "results.tsv", "results.zip", "--fix") == (0, [])
    assert Path("results.tsv").read_bytes() == CLEAN.encode()
    assert unzipped("results.zip") == {"results.tsv": CLEAN}


@pytest.mark.parametrize(("content", "expected"), UNSAFE.values(), ids=UNSAFE)
def test_fixable_only_on_request(chuan, content, expected):
    assert codes_and_lines(chuan, save("results.tsv", content), "--fix") == (1, expected)
    assert Path("results.tsv").read_bytes() == content.encode()
    assert codes_and_lines(chuan, "results.tsv", "--fix", "--unsafe-fixes") == (0, [])
    assert Path("results.tsv").read_bytes() == CLEAN.encode()


@pytest.mark.parametrize(("content", "expected"), UNFIXABLE.values(), ids=UNFIXABLE)
def test_unfixable(chuan, content, expected):
    assert codes_and_lines(chuan, save("results.tsv", content), "--fix", "--unsafe-fixes") == (1, expected)
    assert Path("results.tsv").read_bytes() == as_bytes(content)


@pytest.mark.parametrize("case", HARMLESS)
def test_harmless_variant_scores_as_the_clean_file(chuan, case):
    save("reference.tsv", CLEAN.replace("các ", ""))
    clean = chuan("score", "reference.tsv", save("clean.tsv", CLEAN), "--json")
    variant = chuan("score", "reference.tsv", save("results.tsv", HARMLESS[case][0]), "--json")
    assert variant.status == 0
    assert json.loads(variant.stdout)["score"] == json.loads(clean.stdout)["score"] < 1


@pytest.mark.parametrize(
    ("content", "expected"), (FIXABLE | UNSAFE | UNFIXABLE).values(), ids=FIXABLE | UNSAFE | UNFIXABLE
)
def test_other_variants_do_not_score(chuan, content, expected):
    result = chuan("score", save("reference.tsv", CLEAN), save("results.tsv", content), "--format", "task")
    assert (result.status, result.stdout) == (1, "")
    assert any(code in result.stderr for code, _ in expected)


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.rstrip("\n"),
        "1\tneutral\tmột\n2\tnegative\thai\n",
        "my file.wav\tneutral\từ\nother file.wav\tnegative\tvâng\n",
        "0001.wav\tneutral\tnull\n0002.wav\tnegative\tnan\n",
        "name\tneutral\ttext\nid\tnegative\tneutral\n",
    ],
)
def test_valid(chuan, content):
    assert codes_and_lines(chuan, save("results.tsv", content)) == (0, [])


def test_empty_transcript_needs_no_last_tab(chuan):
    assert codes_and_lines(chuan, save("a.tsv", "1.wav\tneutral\n2.wav\tneutral\t\n" + ONE)) == (
        0,
        [("W003", 1), ("W003", 2)],
    )


@pytest.mark.parametrize(
    ("text", "codes"),
    [('"xin chào', {"T003"}), ('"xin chào"', {"T003"}), ('"xin ""chào"""', {"F009", "T003"})],
)
def test_quote_is_text_unless_a_writer_escaped_it(chuan, text, codes):
    _, findings = lint_json(chuan, save("results.tsv", f"0000.wav\tneutral\t{text}\n{CLEAN}"))
    assert {finding["code"] for finding in findings} == codes
    assert chuan("lint", "results.tsv", "--fix").status == 0
    assert Path("results.tsv").read_text("utf-8") == "0000.wav\tneutral\txin chào\n" + CLEAN


def test_utf16_is_named_and_converted(chuan):
    _, [finding] = lint_json(chuan, save("results.tsv", CLEAN.encode("utf-16")))
    assert all(word in finding["message"] for word in ("Excel", "PowerShell", "UTF-16", "--encoding"))
    assert codes_and_lines(chuan, "results.tsv", "--encoding", "utf-16") == (1, [("F001", None)])
    assert codes_and_lines(chuan, "results.tsv", "--encoding", "utf-16", "--fix") == (0, [])
    assert Path("results.tsv").read_bytes() == CLEAN.encode()


def test_utf8_is_not_converted_again(chuan):
    result = chuan("lint", save("results.tsv", CLEAN), "--encoding", "latin-1", "--fix")
    assert (result.status, "already UTF-8" in result.stderr) == (2, True)
    assert Path("results.tsv").read_bytes() == CLEAN.encode()


CROWD_CASES = {
    "crlf": (CROWD.replace("\n", "\r\n"), 0, [], CROWD.replace("\n", "\r\n")),
    "quoted": ('"task","output"\n"1","yes"\n', 0, [], '"task","output"\n"1","yes"\n'),
    "bom": ("\ufeff" + CROWD, 0, [("F002", 1)], CROWD),
    "semicolons": (CROWD.replace(",", ";"), 1, [("F007", 1)], CROWD),
    "header case": (CROWD.replace("task,output", "Task, Output"), 1, [("F005", 1)], CROWD),
    "order": ("output,task\ngood morning,1\nit's a long way,2\n", 0, [("F010", 1)], CROWD),
    "index": (",task,output\n0,1,good morning\n1,2,it's a long way\n", 0, [("F008", 1)], CROWD),
    "title": ("Our answers\n" + CROWD, 1, [("F006", 1)], CROWD),
    "line break in a cell": ('task,output\n1,"good\nMorning"\n2,No\n', 0, None, "task,output\n1,good morning\n2,no\n"),
    "missing word": (CROWD + "3,null\n", 0, [("W006", 4)], None),
    "no header": (CROWD.partition("\n")[2], 1, [("F013", 1)], None),
    "other header": (CROWD.replace("task,output", "id,text"), 1, [("F013", 1)], None),
    "responses": ("task,output,performer\n1,yes,7\n", 1, [("F012", 1)], None),
    "unquoted comma": (CROWD + "3,well, yes\n", 1, [("F012", 4)], None),
    "open quote": (CROWD + '3,"well\n4,yes\n', 1, [("F014", 4)], None),
    "duplicate": (CROWD + "1,again\n", 1, [("R004", 4)], None),
}


@pytest.mark.parametrize(("content", "status", "expected", "fixed"), CROWD_CASES.values(), ids=CROWD_CASES)
def test_quoted_csv_with_a_header(chuan, content, status, expected, fixed):
    arguments = save("submission.csv", content), "--task", "crowd2021"
    found_status, found = codes_and_lines(chuan, *arguments)
    assert found_status == status
    assert found == expected if expected is not None else {("T002", 3), ("T002", 4)} <= set(found)
    chuan("lint", *arguments, "--fix")
    assert Path("submission.csv").read_bytes() == (fixed or content).encode()
