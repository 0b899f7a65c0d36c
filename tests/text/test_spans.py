import subprocess
import sys
import unicodedata

import pytest

from normalizer import Normalizer

NORMALIZER = Normalizer()


def found(text):
    return [(span.written, span.rule, span.certainty) for span in NORMALIZER.spans(text)]


@pytest.mark.parametrize(
    ("text", "written", "rule", "certainty"),
    [
        ("ngày 2/3", "2/3", "date", "certain"),
        ("2/3 dân số", "2/3", "fraction", "certain"),
        ("là 2/3", "2/3", "fraction", "guess"),
        ("thắng 2-1", "2-1", "score", "certain"),
        ("là 2-1", "2-1", "score", "guess"),
        ("lúc 8g", "8g", "time", "certain"),
        ("là 8 g", "8 g", "measure", "guess"),
        ("là 1,250", "1,250", "number", "guess"),
        ("từ 10 - 15 %", "10 - 15 %", "range", "certain"),
        ("mã hpg", "hpg", "letters", "optional"),
        ("mã HPG", "HPG", "letters", "certain"),
        ("lên phây búc", "phây búc", "respelling", "optional"),
        ("lên Phây Búc", "Phây Búc", "respelling", "guess"),
        ("khối n a t o", "n a t o", "acronym", "certain"),
        ("xin Chào", "Chào", "case", "certain"),
        ("xin chào!", "!", "punctuation", "certain"),
        ("xin  chào", "  ", "spacing", "certain"),
        ("xin\u00a0chào", "\u00a0", "spacing", "certain"),
        ("xin cha\u0300o", "cha\u0300o", "unicode", "certain"),
        ("xin <unk>", "<unk>", "debris", "certain"),
    ],
)
def test_one_cause_is_one_span(text, written, rule, certainty):
    assert found(text) == [(written, rule, certainty)]


def test_offsets_point_into_the_original_text():
    text = unicodedata.normalize("NFD", "(Việt５0.000đ)")
    assert [(span.start, span.end, span.default) for span in NORMALIZER.spans(text)] == [
        (0, 1, ""),
        (1, 7, "việt"),
        (7, 14, "năm mươi nghìn đồng"),
        (14, 15, ""),
    ]


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("chà\u200bo", "chào"),
        ("xin\u200bchào", "xin chào"),
        ("\ufeffxin ch\u00adào", "xin chào"),
        ("cаt", "cat"),
        ("\x1b[32mcó\x1b[0m", "có"),
    ],
)
def test_invisible_and_look_alike_characters(written, spoken):
    assert NORMALIZER(written) == spoken


def test_readings_are_listed_default_first_and_bounded():
    (span,) = NORMALIZER.spans("987.654.321.987.654")
    readings = span.readings(5)
    assert readings[0] == span.default
    assert len(set(readings)) == 5


def test_the_listed_readings_differ_in_kind():
    listed = NORMALIZER.spans("15/08/2024")[0].to_json()
    assert (len(listed["readings"]), listed["more_readings"]) == (12, True)
    for words in ("ngày", "nhăm", "ngàn", "hai không hai tư"):
        assert any(words in reading for reading in listed["readings"])
    assert not NORMALIZER.spans("7")[0].to_json()["more_readings"]


def test_normalizing_loads_no_heavy_library():
    program = (
        "import sys, normalizer; normalizer.normalize('Ngày 2/9');"
        "print(sorted({'typer', 'numpy', 'jinja2', 'fastapi'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"
