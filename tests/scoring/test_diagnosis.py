import random

import jiwer
import pytest

from normalizer import score_texts

SAID = "sáng nay trời mưa rất to"
OUTRO = "Hãy subscribe cho kênh để không bỏ lỡ những video hấp dẫn"


def babble(length, seed):
    return random.Random(seed).choices("ba bà cá con đi em gà học khi lên mẹ nhà ông phở rồi sông".split(), k=length)


@pytest.mark.parametrize("mode", ["raw", "normalized", "any-reading", "lenient"])
@pytest.mark.parametrize(
    ("reference", "hypothesis", "cause"),
    [
        (SAID, SAID + " rất to" * 6, "loop"),
        (SAID, OUTRO, "stock_phrase"),
        ("", "Cảm ơn các bạn đã theo dõi.", "stock_phrase"),
        (SAID, f"{SAID} {OUTRO}", "stock_phrase"),
        (SAID, " ".join(babble(22, 0)), "overlong"),
        (SAID, " ".join(babble(21, 0)), None),
        (SAID, "", None),
        (f"{SAID} cảm ơn các bạn đã quan tâm theo dõi", "sang nai trồi cảm ơn các bạn đã theo dõi", None),
        (SAID + " không" * 12, "sang nai trồi" + " không" * 13, None),
    ],
)
def test_what_is_a_runaway(reference, hypothesis, cause, mode):
    names = score_texts(reference, hypothesis, mode).runaways["names"]
    assert [found for found, named in names.items() if named] == ([cause] if cause else [])


def test_one_stray_phrase_does_not_make_a_runaway_of_a_long_recording():
    said = babble(1000, 0)
    heard = [word if place % 8 else "xyz" for place, word in enumerate(said)]
    assert score_texts(" ".join(said), " ".join([*heard, OUTRO])).runaways["utterances"] == 0


def test_what_runaways_cost():
    result = score_texts([SAID, SAID, SAID], [SAID, "sáng nay trời mưa", SAID + " à" * 18], names=["a", "b", "c"])
    assert result.runaways == {
        "utterances": 1,
        "errors": 18,
        "share_of_errors": 0.9,
        "error_rate_without": 2 / 12,
        "names": {"loop": ["c"], "stock_phrase": [], "overlong": []},
    }
    assert score_texts(SAID, OUTRO).runaways["error_rate_without"] is None


@pytest.mark.parametrize(
    ("part", "pairs"),
    [
        ("tone", "ma/mã hoà/hóa gì/gi quý/quỷ"),
        ("onset", "trâu/châu gì/dì giết/viết yêu/tiêu ăn/căn quá/giá nghe/ghe kỹ/nghĩ giêng/riêng"),
        ("rhyme", "tai/tay ca/kê nga/nghe gà/ghè hoa/ha bán/báng gia/gi"),
        ("more", "ma/bà tối/tài con/đi"),
        ("other", "google/gồ Xin/xin hoà/hòa"),
    ],
)
def test_substitutions_by_what_differs(part, pairs):
    said, heard = zip(*(pair.split("/") for pair in pairs.split()), strict=True)
    counts = score_texts(said, heard, "raw").substitutions_by_part
    assert {name: count for name, count in counts.items() if count} == {part: len(said)}


def test_english_words_have_no_parts():
    assert "substitutions_by_part" not in score_texts("to", "ta", task="crowd2021").to_json()


def test_the_character_rate_of_a_long_recording_is_that_of_the_whole():
    said, generator = babble(12_000, 1), random.Random(2)
    heard = " ".join(generator.choice([word] * 20 + ["", "nhé", f"{word} à"]) for word in said).split()
    texts = " ".join(said), " ".join(heard)
    assert score_texts(*texts).character_error_rate == pytest.approx(jiwer.cer(*texts))
