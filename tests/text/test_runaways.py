import unicodedata

import pytest

from normalizer.text.runaways import find_loop, find_stock_phrase, is_runaway, loops


@pytest.mark.parametrize(
    ("text", "stretch", "phrase", "repeats"),
    [
        ("vâng  " + "rồi " * 12 + "ạ", "rồi " * 11 + "rồi", "rồi", 12),
        ("thì " + "Đi  về nhà. " * 4 + "Đi", "Đi  về nhà. " * 3 + "Đi  về nhà.", "Đi về nhà.", 4),
    ],
)
def test_a_loop_is_placed_in_the_text_as_written(text, stretch, phrase, repeats):
    loop = find_loop(text)
    assert (text[loop.start : loop.end], loop.phrase, loop.repeats) == (stretch, phrase, repeats)


@pytest.mark.parametrize("text", ["", "rồi " * 11, "một hai ba bốn năm " * 3, "ba ba ba ba bốn ba ba ba ba năm ba ba"])
def test_ordinary_repetition_is_no_loop(text):
    assert not is_runaway(text)


def test_every_loop_of_a_long_text_is_found():
    words = ["à"] * 12 + ["rồi", "thì"] + ["à"] * 13
    assert [places for places, length in loops(words) if length == 1] == [range(12), range(14, 27)]


@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize("phrase", ["Hãy subscribe cho kênh", "HÃY ĐĂNG KÍ KÊNH!", "Thanks for watching."])
def test_a_stock_phrase_in_any_case_and_spelling(phrase, form):
    phrase = unicodedata.normalize(form, phrase)
    text = f"Vâng.  {phrase} nhé"
    found = find_stock_phrase(text)
    assert text[found.start : found.end] == phrase
    assert is_runaway(text)


def test_a_stock_phrase_within_real_speech_is_left_alone():
    assert not is_runaway("món canh chua đã xong rồi nếu thấy ngon thì hãy đăng ký kênh và nấu thử cho cả nhà nhé")
