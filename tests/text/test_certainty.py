"""A rewrite is certain only if its form has one meaning, or a cue settles it."""

import pytest

from normalizer import Normalizer

NORMALIZER = Normalizer()


def span_of(text, written):
    (span,) = [span for span in NORMALIZER.spans(text) if span.written == written]
    return span


@pytest.mark.parametrize(
    ("text", "written", "meanings"),
    [
        ("dùng hết 2/3 rồi", "2/3", ["hai tháng ba", "hai phần ba"]),
        ("xem 11L đi", "11L", ["mười một l", "mười một lít"]),
        ("tầm 5m thôi", "5m", ["năm mét", "năm triệu"]),
        ("được 9đ", "9đ", ["chín đồng", "chín điểm"]),
        ("thuộc nhóm V", "V", ["năm", "v"]),
        ("theo BTC thì", "BTC", ["ban tổ chức", "bộ tài chính", "bitcoin"]),
        ("sau ĐH thì", "ĐH", ["đại học", "đại hội"]),
        ("lên tp chơi", "tp", ["thành phố", "t p"]),
        ("ở T3 đó", "T3", ["t ba", "thứ ba", "tháng ba"]),
        ("ghi là 52817", "52817", ["năm mươi hai nghìn tám trăm mười bảy", "năm hai tám một bảy"]),
        ("p - q", "-", ["", "trừ"]),
        ("hôm 19_2", "_", ["", "đến"]),
        ("ho 3,4 hôm", "3,4", ["ba bốn", "ba phẩy bốn"]),
        ("theo ĐKLX mới", "ĐKLX", ["đ k l x"]),
    ],
)
def test_with_no_cue_it_is_a_guess_that_keeps_each_meaning(text, written, meanings):
    span = span_of(text, written)
    assert span.certainty == "guess"
    assert set(meanings) <= set(span.readings(100))


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("bình 11L", "11L"),
        ("cao 5m", "5m"),
        ("thế kỷ V", "V"),
        ("giá BTC", "BTC"),
        ("trường ĐH", "ĐH"),
        ("ở TP Huế", "TP"),
        ("sáng T3", "T3"),
        ("mã otp là 52817", "52817"),
        ("giá 1500000", "1500000"),
        ("p - q = 1", "-"),
        ("mình ko biết", "ko"),
        ("lên ubnd", "ubnd"),
    ],
)
def test_a_cue_or_a_single_meaning_makes_it_certain(text, written):
    assert span_of(text, written).certainty == "certain"


@pytest.mark.parametrize(
    "text", ["máy ép ts chín trăm", "ví tp bank", "sáu mươi hz", "đồng usd", "khe sd của máy", "ô a i sát", "mọi ng"]
)
def test_words_in_spoken_form_are_never_certain_to_change(text):
    spans = NORMALIZER.spans(text)
    assert spans
    assert all(span.certainty != "certain" for span in spans)
