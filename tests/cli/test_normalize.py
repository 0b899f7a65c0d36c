import json

import pytest

from normalizer.files import sources


@pytest.mark.parametrize(
    ("name", "content", "options", "expected"),
    [
        ("a.txt", "Có 2\n\nỪ", [], "có hai\n\nừ\n"),
        ("a.txt", "\ufeffCó 2\r\nỪ\r\n", [], "có hai\nừ\n"),
        ("a.txt", "a\u2028b\x0cc\n", [], "a b c\n"),
        ("a.tsv", "01.WAV\tneutral\tCó 2\n02.WAV\tneutral\t\n", [], "01.WAV\tneutral\tcó hai\n02.WAV\tneutral\t\n"),
        ("text", "UTT-1 Có 2\nUTT-2\n", [], "UTT-1 có hai\nUTT-2\n"),
        ("a.txt", "UTT-1 Có 2\n", ["--format", "kaldi"], "UTT-1 có hai\n"),
        ("a.ndjson", '{"id": "A1", "text": "Có 2"}\n', [], '{"id": "A1", "text": "có hai"}\n'),
        ("a.trn", "Có 2 (A_1)\n", [], "có hai (A_1)\n"),
        ("a.csv", 'ID,Text,Who\nA1,"Có 2,\n3","B, C"\n\n', [], 'ID,Text,Who\nA1,có hai ba,"B, C"\n\n'),
        ("a.CSV", "Bảng 1\nid;text\nA1;Có 1,5\n", [], "Bảng 1\nid;text\nA1;có một phẩy năm\n"),
        ("a.csv", "A1,Có 2\nA2,\n", [], "A1,có hai\nA2,\n"),
        ("a.csv", "Câu,ID\nCó 2,A1\n", ["--field", "câu"], "Câu,ID\ncó hai,A1\n"),
        (
            "a.jsonl",
            '{"audio_filepath": "A1.wav", "text": "Có 2", "pred_text": "\\"3\\"", "duration": 1.5}\n\n',
            [],
            '{"audio_filepath": "A1.wav", "text": "có hai", "pred_text": "ba", "duration": 1.5}\n\n',
        ),
        ("a.csv", "task,output\n7,It’s 21\n", ["--task", "crowd2021"], "task,output\n7,it's twenty one\n"),
        ("a.txt", "1000 hòa\n", ["--dialect", "south", "--tone-style", "new"], "một ngàn hoà\n"),
    ],
)
def test_only_the_text_changes(chuan, tmp_path, name, content, options, expected):
    (tmp_path / name).write_bytes(content.encode())
    assert chuan("normalize", name, *options) == (0, expected, "")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", "Có".encode("utf-16"), "--encoding"),
        ("a.txt", "ab".encode("utf-16-le"), "a.txt:1: the file is not"),
        ("a.jsonl", b'{"text": "a"}\n[1,\n', "a.jsonl:2: not JSON Lines"),
        ("a.jsonl", b'{"text": "a"}\n{"words": "a"}\n', "a.jsonl:2: `text` is missing"),
        ("a.csv", b"id,text\n1,a, b\n", "a.csv:2: 3 columns where the table has 2"),
        ("a.csv", b'id,text\n1,"a\n', "a.csv:2: a quote opens"),
        ("a.txt", b"a" * (sources.MAX_STREAMED_LINE_LENGTH + 2), "longer than 2,000,000 characters"),
    ],
    ids=lambda value: value[:20] if isinstance(value, bytes) else None,
)
def test_bad_input_is_named(chuan, tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    result = chuan("normalize", name)
    assert result.status == 1
    assert message in result.stderr


def test_standard_input_in_another_encoding(chuan):
    assert chuan("normalize", "--encoding", "utf-16", stdin="Có 2\n".encode("utf-16")).stdout == "có hai\n"


def test_a_missing_file_is_wrong_usage(chuan):
    assert chuan("normalize", "absent.txt") == (2, "", "error: absent.txt: No such file or directory\n")


def test_jobs_keep_the_order(chuan):
    lines = "".join(f"{number}\tCâu {number % 500} {'rất dài ' * 20}\n" for number in range(8000))
    assert chuan("normalize", "--jobs", 2, stdin=lines) == chuan("normalize", stdin=lines)


def test_json_gives_spans_with_offsets(chuan):
    result = json.loads(chuan("normalize", "--json", stdin="a1\tcó 15 người\n").stdout)
    assert result == {
        "written": "có 15 người",
        "text": "có mười lăm người",
        "spans": [
            {
                "start": 3,
                "end": 5,
                "written": "15",
                "rule": "number",
                "certainty": "certain",
                "default": "mười lăm",
                "readings": ["mười lăm", "mười nhăm"],
                "more_readings": False,
            }
        ],
    }


def test_explain_lists_readings_and_shows_escapes_as_text(chuan):
    lines = chuan("explain", "-5 \x1b là 2/3").stdout.splitlines()
    assert lines[0].endswith("năm là hai phần ba") and lines[2].startswith('0-2  "-5"')
    assert {'3-4  "\\x1b"  (punctuation)', '8-11  "2/3"  (fraction, guess)', "  or hai tháng ba"} <= set(lines)


@pytest.mark.parametrize(("name", "header"), [("chuan.toml", ""), ("pyproject.toml", "[tool.chuan]\n")])
def test_settings_come_from_the_nearest_file_unless_a_flag_is_given(chuan, tmp_path, monkeypatch, name, header):
    (tmp_path / name).write_text(f'{header}dialect = "south"\nremove-acronyms = ["gdp"]\n')
    (tmp_path / "below").mkdir()
    monkeypatch.chdir(tmp_path / "below")
    assert chuan("normalize", stdin="gdp 1000").stdout == "g d p một ngàn\n"
    assert chuan("normalize", "--dialect", "north", stdin="gdp 1000").stdout == "g d p một nghìn\n"


def test_a_mistake_in_settings_names_its_file_and_key(chuan, tmp_path):
    (tmp_path / "chuan.toml").write_text('tone-style = "modern"\n')
    result = chuan("normalize")
    assert result.status == 2
    assert "chuan.toml: tone-style: Input should be" in result.stderr
