"""What is particular to each format."""

import io
import json
from pathlib import Path

import pytest
from openpyxl import load_workbook

from normalizer import Upload, compare, score
from tests.checking.samples import CLEAN, save, unzipped
from tests.files.layouts import workbook

NORMALIZED = {
    "a total": ("a.csv", "id,text\nu1,Có 2\nTổng cộng,1\n", "id,text\nu1,có hai\nTổng cộng,1\n"),
    "a class called target": ("a.csv", "id,text,target\nu1,Có 2,1\n", "id,text,target\nu1,có hai,1\n"),
    "a path called ref": ("a.jsonl", '{"text": "Có 2", "ref": "a/1.wav"}\n', '{"text": "có hai", "ref": "a/1.wav"}\n'),
    "a date": ("a.tsv", "u1\t2030-01-02 10:30\tCó 2\n", "u1\t2030-01-02 10:30\tcó hai\n"),
    "a colon after the name": ("a.txt", "1.wav: Có 2\n", "1.wav: có hai\n"),
    "spaced bars": ("a.txt", "bài 1 | Có 2\nbài 2 | Ừ\n", "bài 1 |có hai\nbài 2 |ừ\n"),
    "STM in whole seconds": ("a.txt", "r1 1 s 0 2 Có 2\nr1 1 s 2 4 Ừ\n", "r1 1 s 0 2 có hai\nr1 1 s 2 4 ừ\n"),
    "loanwords": ("a.txt", "Crème brûlée và münchen ừmmm\n", "crème brûlée và münchen ừmmm\n"),
    "questions": ("a.txt", "A? B? C? ??\n", "a b c\n"),
    "a list of codes": ("a.txt", "A4,A5 ạ\nB1,B2 ạ\n", "a bốn a năm ạ\nb một b hai ạ\n"),
    "a long margin": ("a.txt", " " * 600 + "Ừ\n", "ừ\n"),
    "trailing tab": ("a.tsv", "1.wav\tneutral\tCó 2\t\n", "1.wav\tneutral\tcó hai\t\n"),
    "confidence": ("a.tsv", "1.wav\tneutral\tCó 2\t0.93\n", "1.wav\tneutral\tcó hai\t0.93\n"),
    "name alone": ("a.tsv", "utt1\tCó 2\nutt2\n", "utt1\tcó hai\nutt2\n"),
    "name last": ("a.tsv", "Có 2\t1.wav\nCó 3\t2.wav\n", "có hai\t1.wav\ncó ba\t2.wav\n"),
    "digits for a text": ("a.tsv", "u1\t105\nu2\t5%\n", "u1\tmột trăm linh năm\nu2\tnăm phần trăm\n"),
    "Audacity's labels": ("a.txt", "0.50\t1.25\tCó 2\n1.25\t3.00\tỪ\n", "0.50\t1.25\tcó hai\n1.25\t3.00\từ\n"),
    "two transcripts": ("a.csv", "a1|Có 2|Có hai\n", "a1|có hai|có hai\n"),
    "Common Voice": (
        "a.tsv",
        'client_id\tpath\tsentence\tup_votes\n9f\t1.mp3\t"Có" 2\t3\n',
        "client_id\tpath\tsentence\tup_votes\n9f\t1.mp3\tcó hai\t3\n",
    ),
    "Excel's hint": ("a.csv", "sep=;\nid;text\nu1;Có 1,5\n", "sep=;\nid;text\nu1;có một phẩy năm\n"),
    "one column": ("a.csv", 'text\n"Có 2, 3"\n\nỪ\n', "text\ncó hai ba\n\nừ\n"),
    "header twice": ("a.csv", "id,text\nu1,Có 2\nID,Text\nu2,Ừ\n", "id,text\nu1,có hai\nID,Text\nu2,ừ\n"),
    "Kaldi's header": ("a.txt", "ID Text\nutt1 Có 2\nutt2 Ừ\nutt3\n", "ID Text\nutt1 có hai\nutt2 ừ\nutt3\n"),
    "a code starts it": ("a.txt", "U23 thắng\n", "u hai mươi ba thắng\n"),
    "amounts start it": ("a.txt", "15 người\n2 con\n", "mười lăm người\nhai con\n"),
    "a remark ends it": ("a.txt", "Cúm (H5N1)\n", "cúm h năm n một\n"),
    "column names in prose": ("a.txt", "Có 2\nTên, nội dung\nCó 3\n", "có hai\ntên nội dung\ncó ba\n"),
    "trn": ("a.trn", ";; 2\nCó {Một/Hai/ba/@} (Ờ) 2 (u1)\n", ";; 2\ncó {một/hai/ba/@} (Ờ) hai (u1)\n"),
    "alternatives": (
        "a.txt",
        "Có { 5km/h / { Một / @ } } ạ.\n",
        "có { năm ki lô mét trên giờ / { một / @ } } ạ\n",
    ),
    "STM": (
        "a.stm",
        "r 1 A 0.0 1.5 <o,f0> Có 2\nr 1 A 2 3 IGNORE_TIME_SEGMENT_IN_SCORING\n",
        "r 1 A 0.0 1.5 <o,f0> có hai\nr 1 A 2 3 IGNORE_TIME_SEGMENT_IN_SCORING\n",
    ),
    "CTM": (
        "a.ctm",
        "r 1 0.0 0.5 Có\nr 1 1.0 0.6 15 0.9\n",
        "r 1 0.0 0.5 có\nr 1 1.000 0.300 mười 0.9\nr 1 1.300 0.300 lăm 0.9\n",
    ),
    "VTT": (
        "a.vtt",
        "WEBVTT\n\nNOTE 2\n\nA1\n00:01.000 --> 00:02.000 line:0\n<v Lan>Có 2\n<i>Anh</i> &amp; Em\n",
        "WEBVTT\n\nNOTE 2\n\nA1\n00:01.000 --> 00:02.000 line:0\n<v Lan>có hai\n<i>anh</i> và em\n",
    ),
    "Whisper's JSON": (
        "a.json",
        '{"text": " Có 2. Ừ.", "segments": [{"start": 0, "end": 1, "text": " Có 2."}, '
        '{"start": 1, "end": 2, "text": " Ừ."}]}',
        '{"text": " có hai ừ", "segments": [{"start": 0, "end": 1, "text": " có hai"}, '
        '{"start": 1, "end": 2, "text": " ừ"}]}\n',
    ),
}


@pytest.mark.parametrize(("name", "content", "expected"), NORMALIZED.values(), ids=NORMALIZED)
def test_only_transcripts_are_normalized(chuan, name, content, expected):
    assert chuan("normalize", save(name, content)) == (0, expected, "")


def test_format_text_keeps_the_names_before_a_tab(chuan):
    assert chuan("normalize", "--format", "text", stdin="u1\tCó 2\n").stdout == "u1\tcó hai\n"


def upload(name, text):
    return Upload(name, text.encode())


CUE = "00:00:0{},000 --> 00:00:0{},000\n{}\n\n".format
IGNORED = "r A x 0 2 xin chào\nr A x 2 4 ignore_time_segment_in_scoring\nr A x 4 6 các bạn\n"
SCORED = {
    "pandas' numbered columns": ("r.csv", ",0,1\n0,u1,xin chào\n", "h.csv", "0,1\nu1,xin\n", (1, 2)),
    "totals": ("r.csv", "id,text\nu1,xin chào\nTotal,2\n", "h.tsv", "u1\txin\nWER\t50%\n", (1, 2)),
    "trn without digits": ("r.txt", "xin chào (a)\ndạ (b)\n", "h.txt", "dạ (b)\nxin (a)\n", (1, 3)),
    "a blank last line": ("r.txt", "xin chào\n\n", "h.txt", "xin\n", (1, 2)),
    "a nested path": (
        "r.tsv",
        "1\txin chào\n",
        "h.jsonl",
        '{"audio": {"path": "1.wav"}, "text": "xin", "source": "báo in"}\n',
        (1, 2),
    ),
    "spaced alternatives": ("r.tsv", "u1\ttôi { đi / về / @ } nhà\n", "h.tsv", "u1\ttôi nhà\n", (0, 2)),
    "tight alternatives": ("r.trn", "tôi {đi/về} nhà (u1)\n", "h.trn", "tôi về nhà (u1)\n", (0, 3)),
    "an optional word left out": ("r.trn", "(ờ) tôi đi (u1)\n", "h.trn", "tôi đi (u1)\n", (0, 2)),
    "an optional word said": ("r.trn", "(ờ) tôi đi (u1)\n", "h.trn", "ờ tôi đi (u1)\n", (0, 3)),
    "an optional word heard": ("r.trn", "tôi đi (u1)\n", "h.trn", "(ờ) tôi đi (u1)\n", (0, 2)),
    "an ignored stretch": (
        "r.stm",
        IGNORED,
        "h.ctm",
        "r A 4.5 1 bạn\nr A 1.9 0.4 ơ\nr A 0 1 xin\nr A 1 1 chào\n",
        (1, 4),
    ),
    "an ignored subtitle": (
        "r.stm",
        IGNORED,
        "h.srt",
        CUE(0, 2, "xin chào") + CUE(2, 4, "ơ") + CUE(4, 6, "các bạn"),
        (0, 4),
    ),
    "two channels": ("r.stm", "r A x 0 2 xin chào\nr B y 1 2 dạ\n", "h.ctm", "r A 0 1 xin\nr A 1 1 chào\n", (1, 3)),
    "CTM's alternatives": (
        "r.ctm",
        "r A 0 1 tôi\nr A * * <ALT_BEGIN>\nr A 1 1 đi\nr A * * <ALT>\nr A 1 1 về\nr A * * <ALT_END>\nr A 2 1 nhà\n",
        "h.tsv",
        "r\ttôi về nhà\n",
        (0, 3),
    ),
    "subtitles cut differently": (
        "r.srt",
        CUE(0, 4, "xin chào\ncác bạn"),
        "h.vtt",
        CUE(2, 4, "bạn") + CUE(0, 2, "<i>xin</i> chào các"),
        (0, 4),
    ),
    "subtitles against plain text": ("r.txt", "xin chào\ncác bạn\n", "h.srt", CUE(0, 4, "xin chào bạn"), (1, 4)),
    "plain text against subtitles": ("r.srt", CUE(0, 4, "xin chào các bạn"), "h.txt", "xin\nchào bạn\n", (1, 4)),
    "nothing heard": ("r.srt", CUE(0, 4, "xin chào"), "h.srt", "", (2, 2)),
    "highlighted words": (
        "r.txt",
        "xin chào\n",
        "h.srt",
        CUE(0, 1, "<u>xin</u> chào") + CUE(1, 2, "xin <u>chào</u>"),
        (0, 2),
    ),
    "Whisper's log": ("r.txt", "xin chào\n", "h.txt", "[00:00.000 --> 00:02.000]  xin chào\n", (0, 2)),
    "names in folders": ("r.tsv", "a/1.wav\tdạ\nb/1.wav\từ\n", "h.tsv", "C:\\x\\b\\1\từ\n/x/a/1.flac\tdạ\n", (0, 2)),
    "a labelled CSV": (
        "r.tsv",
        CLEAN,
        "h.csv",
        "File,Emotion,Text\r\n" + CLEAN.replace("\t", ",").replace(".wav", ""),
        (0, 14),
    ),
}


@pytest.mark.parametrize("case", SCORED)
def test_only_speech_is_scored(case):
    reference_name, reference, name, heard, expected = SCORED[case]
    result = score(upload(reference_name, reference), upload(name, heard), "raw")
    assert (result.errors, result.reference_length) == expected


BOTH = {
    "bare.tsv": "u1\txin chào\txin\nu2\tcác bạn\t\n",
    "headed.csv": "prediction,wer,reference\nxin,0.5,xin chào\n,1.0,các bạn\n",
    "hub.jsonl": '{"sentence": "xin chào", "prediction": "xin"}\n{"sentence": "các bạn", "prediction": ""}\n',
    "recogs-a.txt": "u1:\tref=['xin', \"chào\"]\nu1:\thyp=['xin']\nu2:\tref=['c\\xe1c', 'bạn']\nu2:\thyp=[]\n",
}


@pytest.mark.parametrize("name", BOTH)
def test_both_sides_in_one_file(name):
    result = score(upload(name, BOTH[name]))
    assert (result.errors, result.reference_length, result.task) == (3, 4, "vietnamese")
    better = upload(
        f"better-{name}",
        BOTH[name]
        .replace("\t\n", "\tcác\n")
        .replace("\n,1", "\ncác,1")
        .replace('""', '"các"')
        .replace("[]", "['các']"),
    )
    assert [ranked.result.errors for ranked in compare(upload(name, BOTH[name]), better).ranking] == [2, 3]


def test_swapped_files_get_a_note():
    said, heard = upload("said.tsv", "u1\thai mươi lăm người\n"), upload("heard.tsv", "u1\t25 người.\n")
    assert [any("swapped" in note for note in score(*files).notes) for files in ((said, heard), (heard, said))] == [
        False,
        True,
    ]


def test_a_workbook_packs_and_keeps_its_other_cells(chuan):
    save(
        "a.xlsx",
        workbook([["File", "Emotion", "Text", "Seconds"], [1, "Neutral", 'Có 2\n"con"', 1.5], [2, "negative", 15]]),
    )
    assert chuan("pack", "a.xlsx").status == 0
    assert unzipped("a.zip") == {"results.tsv": "1\tneutral\tcó hai con\n2\tnegative\tmười lăm\n"}
    assert chuan("normalize", "a.xlsx", "-o", "b.xlsx").status == 0
    rows = list(load_workbook(io.BytesIO(Path("b.xlsx").read_bytes())).worksheets[1].values)
    assert rows[1:] == [(1, "Neutral", "có hai con", 1.5), (2, "negative", "mười lăm", None)]


def test_like_chooses_readings_across_subtitles_and_changes_nothing_else(chuan):
    save("talk.srt", CUE(0, 2, "Năm 2022,") + CUE(2, 4, "giá 24.000đ"))
    save("ctc.txt", "lăm hai không hai hai dá\nhai tư ngàn đồng\n")
    expected = CUE(0, 2, "năm hai không hai hai") + CUE(2, 4, "giá hai tư ngàn đồng")
    assert chuan("normalize", "talk.srt", "--like", "ctc.txt").stdout == expected
    assert (
        json.loads(chuan("normalize", "talk.srt", "--like", "ctc.txt", "--json").stdout.splitlines()[0])["text"]
        == "năm hai không hai hai"
    )


def test_like_in_pack(chuan):
    save("ctc.tsv", "1\tnăm hai không hai hai ạ\n")
    assert chuan("pack", save("a.tsv", "1.wav\tneutral\tNăm 2022\n"), "--like", "ctc.tsv").status == 0
    assert unzipped("a.zip") == {"results.tsv": "1.wav\tneutral\tnăm hai không hai hai\n"}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("h.csv", "file,label,pred_label,text\n1.wav,neutral,negative,dạ\n2.wav,negative,neutral,ừ\n"),
        (
            "h.jsonl",
            '{"id": 1, "true_emotion": "neutral", "prediction": "negative", "text": "dạ"}\n'
            '{"id": 2, "true_emotion": "negative", "prediction": "neutral", "text": "ừ"}\n',
        ),
    ],
)
def test_the_true_label_never_stands_for_the_predicted_one(name, content):
    reference = upload("r.tsv", "1.wav\tneutral\tdạ\n2.wav\tnegative\từ\n")
    assert score(reference, upload(name, content)).emotion_accuracy == 0
    unpredicted = upload("h.csv", "file,label,text,pred_text\n1.wav,neutral,dạ,dạ\n2.wav,negative,ừ,ừ\n")
    assert score(reference, unpredicted).emotion_accuracy is None
