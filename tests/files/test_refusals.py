"""What is in doubt is refused with a next step that works, and nothing is written."""

import datetime
import json
import re
import shlex
from pathlib import Path

import pytest

from tests.checking.samples import CLEAN, CROWD, save, zipped
from tests.files.layouts import workbook

SENTENCES = "1.wav\tneutral\tngười dân được hỗ trợ tiền điện\n2.wav\tnegative\ttôi đã đợi rất lâu rồi\n"
SRT = "1\n00:00:00,000 --> 00:00:02,000\nxin chào\n"
MANIFEST = '{"audio_filepath": "1.wav", "text": "xin chào", "my_model": "xin cháo"}\n'
REFUSED = {
    "two columns of labels": (
        "pack a.csv",
        {"a.csv": "file,a,b,text\n1.wav,neutral,negative,dạ\n"},
        "columns of labels",
    ),
    "a row glued on": (
        "pack a.tsv",
        {"a.tsv": CLEAN + "3.wav\tneutral\tdạ 4.wav,neutral,ừ\n"},
        "further column or row",
    ),
    "quotes around a short row": (
        "pack a.tsv",
        {"a.tsv": CLEAN + '3.wav\tneutral\t"dạ\n4.wav neutral ừ ạ\n5.wav\tx"\n'},
        "F012",
    ),
    "classes for a text": ("lint --fix a.csv", {"a.csv": "1.wav,neutral,1\n2.wav,negative,0\n"}, "columns"),
    "cells under the wrong headings": ("pack --task crowd2021 a.csv", {"a.csv": "task,output\ngood day,1\n"}, "column"),
    "a speaker after spaces": (
        "pack a.txt",
        {"a.txt": "1.wav neutral spk1 dạ\n2.wav neutral spk2 ừ\n"},
        "further column",
    ),
    "utt2spk": ("normalize a.txt", {"a.txt": "utt1 spk1\nutt2 spk2\n"}, "--format kaldi"),
    "a speaker for a reference": ("score a.csv", {"a.csv": "u1,nam,xin chào\nu2,nữ,tôi đi\n"}, "-field"),
    "a missing cell": ("normalize a.csv", {"a.csv": "id,dur,text\nu1,1.5,Có 2\nu2,Có 3\n"}, "a.csv:3"),
    "another header": ("normalize a.csv", {"a.csv": "id,text,dur\nu1,Có 2,1.5\nid,dur,text\n"}, "second header"),
    "responses without a header": ("aggregate a.csv", {"a.csv": "1,we row,w1\n1,we row,w2\n"}, "--worker-column"),
    "a doubt beside plain lines": ("score a.txt b.txt", {"a.txt": "dạ\nừ\n", "b.txt": "1 dạ\n2 ừ\n"}, "-format kaldi"),
    "numbers on both sides": (
        "score a.txt b.txt",
        {"a.txt": "17 dạ\n4 ừ\n", "b.txt": "17 dạ\n4 à\n"},
        "--format kaldi",
    ),
    "leading times": ("normalize a.txt", {"a.txt": "[00:01.00] Có 25\n"}, "times"),
    "spaced commas": ("normalize a.txt", {"a.txt": "A01, Có 2\nA02, Có 3\n"}, "--format csv"),
    "a program": ("lint --fix --task vietnamese a.py", {"a.py": "print(1)\n"}, "code"),
    "subtitles in place of a table": (
        "lint --fix --task crowd2021 a.srt",
        {"a.srt": SRT.replace("xin chào", "Hi 2")},
        "F019",
    ),
    "damaged times": ("score a.srt a.srt", {"a.srt": SRT + "2\n00:00:02,000 -> 00:00:03,000\ndạ\n"}, "F016"),
    "a table beside a misplaced one": (
        "pack a.zip -o b.zip",
        {"a.zip": zipped("old/results.tsv", "last.tsv")},
        "last.tsv",
    ),
    "a roundabout path": ("normalize a.txt -o x/../a.txt", {"a.txt": "Dạ\n"}, "also an input"),
    "dropped letters": ("pack a.tsv", {"a.tsv": SENTENCES.encode("latin-1", "ignore").decode("latin-1")}, "diacritics"),
    "a reference of tags": ("score a.tsv b.tsv", {"a.tsv": "u1\t<unk> ...\n", "b.tsv": "u1\tdạ\n"}, "no words"),
    "confidence column": ("lint --fix a.csv", {"a.csv": "1.wav;neutral;Vâng;0.9\n2.wav;neutral;Dạ;0.8\n"}, "4 columns"),
    "confidence after spaces": ("pack a.txt", {"a.txt": "1.wav neutral vâng ạ 0.9\n2.wav neutral dạ 0.8\n"}, "column"),
    "confidence for a text": ("pack a.tsv", {"a.tsv": "1.wav\tneutral\t0.9\n2.wav\tneutral\t0.8\n"}, "column"),
    "rows glued after spaces": ("pack a.txt", {"a.txt": "1.wav neutral dạ2.wav negative ừ\n3.wav neutral a\n"}, "row"),
    "comma without quotes": (
        "pack a.csv",
        {"a.csv": "1.wav,neutral,dạ, có\n2.wav,neutral,ừ\n3.wav,neutral,a\n"},
        "F012",
    ),
    "open quote": ("lint --fix --task crowd2021 a.csv", {"a.csv": CROWD + '3,"Oh\n4,No\n5,Ah"\n'}, "quote"),
    "row above the header": ("lint --fix --task crowd2021 a.csv", {"a.csv": "x,Oh no\n" + CROWD}, "header"),
    "one odd row": ("lint --fix a.csv", {"a.csv": CLEAN.replace("\t", ";") + "Tổng;2\n"}, "Mend line 3 first"),
    "no labels": ("pack a.tsv", {"a.tsv": "1.wav\tvâng ạ\n"}, "--labels.*--task vietnamese"),
    "a missing label": (
        "pack a.tsv --labels b.tsv",
        {"a.tsv": "1\tdạ\n2\từ\n", "b.tsv": "1\tneutral\n"},
        "no label for `2`",
    ),
    "an unknown label": ("pack a.tsv --labels b.csv", {"a.tsv": "1\tdạ\n", "b.csv": "1,happy\n"}, "b.csv.*`happy`"),
    "two labels": ("pack a.tsv --labels b.csv", {"a.tsv": "1\tdạ\n", "b.csv": "1,neutral\n1,negative\n"}, "duplicate"),
    "another task": ("pack a.csv", {"a.csv": CROWD}, "--task crowd2021"),
    "another task's zip": ("lint --task crowd2021 a.zip", {"a.zip": zipped("results.tsv")}, "--task vlsp2023"),
    "another task's truth": ("score a.csv a.csv", {"a.csv": CROWD}, "--task crowd2021"),
    "another task's language": ("normalize a.csv", {"a.csv": CROWD + "3,we shall be there at 5\n"}, "--task crowd2021"),
    "a workbook in place": ("lint --fix a.xlsx", {"a.xlsx": workbook([["1.wav", "Neutral", "Dạ"]])}, "Excel workbook"),
    "two sheets": ("pack a.xlsx", {"a.xlsx": workbook([["1", "neutral", "dạ"]], [["2", "neutral", "ừ"]])}, "sheets"),
    "a date for a text": (
        "pack a.xlsx",
        {"a.xlsx": workbook([["1.wav", "neutral", "dạ có"], ["2.wav", "neutral", datetime.date(2030, 9, 2)]])},
        "a.xlsx:2.*date",
    ),
    "a damaged workbook": ("pack a.xlsx", {"a.xlsx": zipped("[Content_Types].xml")}, "workbook"),
    "two tables": ("pack a.zip -o b.zip", {"a.zip": zipped("results_old.tsv", "last.tsv")}, "last.tsv"),
    "a zip that nobody named": ("pack a.tsv", {"a.tsv": CLEAN, "a.zip": zipped("results.tsv")}, "a.zip exists"),
    "text as an archive": ("pack --task crowd2021 a.csv -o b.tgz", {"a.csv": CROWD}, "plain text"),
    "text as a workbook": ("normalize a.txt -o b.xlsx", {"a.txt": "Dạ\n"}, "plain text"),
    "over the input": ("normalize a.txt -o ./a.txt", {"a.txt": "Dạ\n"}, "also an input"),
    "over the settings": ("normalize a.txt -o chuan.toml", {"a.txt": "Dạ\n", "chuan.toml": ""}, "also an input"),
    "over --like": ("normalize a.txt --like b.txt -o b.txt", {"a.txt": "2\n", "b.txt": "hai\n"}, "also an input"),
    "over a file of the folder": ("normalize d -o d/a.srt", {"d/a.srt": SRT}, "input folder"),
    "aggregate over the settings": (
        "aggregate a.csv -o chuan.toml",
        {"a.csv": CROWD, "chuan.toml": ""},
        "also an input",
    ),
    "lost letters": ("pack a.tsv", {"a.tsv": SENTENCES.encode("ascii", "replace")}, "letters are lost"),
    "mojibake": ("lint --fix a.tsv", {"a.tsv": SENTENCES.encode().decode("latin-1")}, "garbled"),
    "a console's code page": ("normalize a.tsv", {"a.tsv": SENTENCES.encode().decode("cp850")}, "garbled"),
    "a Mac's code page": ("pack a.tsv", {"a.tsv": SENTENCES.encode().decode("mac-roman")}, "garbled"),
    "a Russian code page": ("pack a.tsv", {"a.tsv": SENTENCES.encode().decode("cp1251", "replace")}, "garbled"),
    "the wrong code page": (
        "pack a.tsv --encoding cp1252",
        {"a.tsv": "1.wav\tneutral\tngươ\u0300i dân đươ\u0323c hô\u0303 trơ\u0323\n".encode("cp1258")},
        "garbled",
    ),
    "no diacritics": ("pack a.tsv", {"a.tsv": SENTENCES.encode("ascii", "ignore")}, "diacritics"),
    "ruin in scoring": (
        "score a.tsv b.tsv",
        {"a.tsv": SENTENCES, "b.tsv": SENTENCES.encode("ascii", "replace")},
        "b.tsv",
    ),
    "ruin under other checks": (
        "lint --fix --task crowd2021 a.csv",
        {"a.csv": "task,output\n1,Tôi đã đợi\n"},
        "Vietnamese",
    ),
    "labelled systems": ("aggregate a.tsv", {"a.tsv": "1.wav\tneutral\tđã đợi\n"}, "--task vlsp2023"),
    "Vietnamese responses": ("aggregate a.csv", {"a.csv": "task,output,worker\n1,đã đợi,a\n"}, "--task vietnamese"),
    "an empty reference": ("score a.tsv b.tsv", {"a.tsv": "u1\t\nu2\t\n", "b.tsv": "u1\tdạ\nu2\từ\n"}, "no words"),
    "a short reference": (
        "score a.tsv b.tsv",
        {"a.tsv": CLEAN[: CLEAN.index("0002")], "b.tsv": CLEAN},
        "1 row.*2.*cut short",
    ),
    "names on one side": ("score a.txt b.txt", {"a.txt": "dạ\nừ\n", "b.txt": "utt1 dạ\nutt2 ừ\n"}, "b.txt has names"),
    "names on the other": ("score b.txt a.txt", {"a.txt": "dạ\nừ\n", "b.txt": "utt1 dạ\nutt2 ừ\n"}, "a.txt has none"),
    "one side only": ("score a.tsv", {"a.tsv": CLEAN}, "a reference and a submission"),
    "an unusual key": ("score a.jsonl a.jsonl", {"a.jsonl": MANIFEST}, "--hypothesis-field"),
    "two predictions": ("score a.csv", {"a.csv": "id,text,hyp,pred\n1,dạ,dạ,ừ\n"}, "--hypothesis-field"),
    "other references": ("compare a.tsv b.tsv", {"a.tsv": "u1\tdạ có\tdạ\n", "b.tsv": "u1\tdạ ừ\tdạ\n"}, "different"),
    "a speaker's name": ("normalize a.tsv", {"a.tsv": "u1\tChị Lan\tCó 25\nu2\tAnh Tú\tCó 3\n"}, "--field"),
    "durations alone": ("normalize a.tsv", {"a.tsv": "u1\t1.5\nu2\t2.5\n"}, "--field"),
    "labels alone": ("score a.txt a.txt", {"a.txt": "utt1 1.50 2.25 dạ\nutt2 0.50 1.00 ừ\n"}, "--format kaldi"),
    "an unknown header": ("score a.tsv a.tsv", {"a.tsv": "Đoạn\tLời\nu1\tdạ có\nu2\từ\n"}, "-field"),
    "numbered lines": ("normalize a.txt", {"a.txt": "1 Có 25\n2 Có 3\n"}, "--format kaldi.*--format lines"),
    "a name among lines": ("normalize a.txt", {"a.txt": "Có 2\nCó 3\nCó 4\n0004.wav\tCó 5\n"}, "a.txt:4"),
    "a TextGrid": ("normalize a.txt", {"a.txt": 'File type = "ooTextFile"\nxmin = 0\n'}, "--format lines"),
    "half a surrogate": ("score a.jsonl a.jsonl", {"a.jsonl": '{"id": "u1", "text": "d\\ud800"}\n'}, "surrogate"),
    "a cut list": (
        "normalize a.json -o b.json",
        {"a.json": '[{"id": "u1", "text": "a"},\n{"id": "u2", "te'},
        "a.json:2",
    ),
    "time runs back": ("score a.stm a.stm", {"a.stm": "r1 1 an 4.0 2.0 dạ\n"}, "F017"),
    "no time": ("score a.stm a.stm", {"a.stm": "r1 1 an dạ có ạ\n"}, "`dạ` is not a time"),
    "code in recogs": ("score a.txt", {"a.txt": "u1:\tref=['a']\nu1:\thyp=[open('x', 'w')]\n"}, "list of words"),
    "subtitles without times": ("normalize a.srt", {"a.srt": SRT + "\n2\nCó 25\n"}, "a.srt:5"),
    "twins that differ": ("score a.tsv d", {"a.tsv": "a\tdạ\n", "d/a.srt": SRT, "d/a.txt": "dạ\n"}, "-format txt"),
    "two audios, one name": (
        "score a.tsv b.tsv",
        {"a.tsv": "x/1.wav\tdạ\ny/1.wav\từ\n", "b.tsv": "1\tdạ\n"},
        "missing",
    ),
    "strict names": ("score a.tsv b.tsv", {"a.tsv": CLEAN, "b.tsv": CLEAN.replace(".wav", "")}, "R007"),
    "other audio": ("normalize a.tsv --like b.tsv", {"a.tsv": "u1\tCó 2\n", "b.tsv": "u2\tcó hai\n"}, "same audio"),
    "sentences for names": (
        "lint a.tsv --ids b.txt",
        {"a.tsv": CLEAN, "b.txt": "xin chào\ntạm biệt\n"},
        "no utterance names",
    ),
}
# Each refusal's own advice, followed.
SETTLED = {
    "an unusual key": ("--hypothesis-field my_model --json", '"errors": 1,'),
    "two predictions": ("--hypothesis-field pred --json", '"errors": 1,'),
    "a speaker's name": ("--field 3", "u1\tChị Lan\tcó hai mươi lăm\nu2\tAnh Tú\tcó ba\n"),
    "an unknown header": ("--reference-field Lời --hypothesis-field Lời --json", '"utterances": 2,'),
    "numbered lines": ("--format kaldi", "1 có hai mươi lăm\n2 có ba\n"),
    "twins that differ": ("--submission-format txt --json", '"errors": 0,'),
    "Vietnamese responses": ("--task vietnamese", "1\tđã đợi\n"),
    "the wrong code page": ("--encoding cp1258", "format valid"),
    "a zip that nobody named": ("-o a.zip", "format valid"),
    "another task": ("--task crowd2021", "format valid"),
}


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize("case", REFUSED)
def test_refused(chuan, case):
    command, files, cause = REFUSED[case]
    for name, content in files.items():
        save(name, content)
    before = contents()
    result = chuan(*shlex.split(command))
    assert result.status in (1, 2), result
    assert re.search(cause, result.stdout + result.stderr, re.DOTALL), result
    assert contents() == before
    if case in SETTLED:
        options, printed = SETTLED[case]
        result = chuan(*shlex.split(f"{command} {options}"))
        assert (result.status, printed in result.stdout) == (0, True), result


def test_one_odd_row_is_the_one_thing_to_mend(chuan):
    save("a.csv", "".join(f"{n}.wav;Neutral;Có {n} người\n" for n in range(30)) + "Tổng;30\n")
    findings = json.loads(chuan("lint", "a.csv", "--output-format", "json").stdout)
    assert [each["line"] for each in findings if each["severity"] == "error" and not each["fix"]] == [31]
    assert "not ready to upload: 1 error" in chuan("pack", "a.csv").stderr


def test_pack_replaces_its_own_zip_but_not_one_that_was_fixed(chuan):
    assert [chuan("pack", save("a.tsv", CLEAN)).status for _ in range(2)] == [0, 0]
    assert chuan("lint", "--fix", save("a.zip", zipped(("results.tsv", CLEAN + "\n")))).status == 0
    assert chuan("pack", "a.tsv").status == 2


def test_a_few_garbled_rows_stay_warnings(chuan):
    rows = [f"{n}.wav\t{('neutral', 'negative')[n % 2]}\ttôi đã đợi rất lâu\n" for n in range(60)]
    rows[7], rows[9] = (
        rows[7].encode().decode("latin-1"),
        rows[9].replace("tôi đã đợi rất lâu", "谢谢 观看 " * 99 + "啊"),
    )
    assert chuan("pack", save("a.tsv", "".join(rows))).status == 0
