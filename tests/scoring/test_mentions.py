import pytest

from normalizer import Upload, UsageError, score_texts

MODES = ["raw", "normalized", "any-reading", "lenient"]


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize(
    ("reference", "hypothesis", "correct", "total"),
    [
        ("giá 25.000 đồng", "giá hai lăm ngàn đồng", 1, 1),
        ("giá hai mươi lăm nghìn đồng", "giả 25.000đ", 1, 1),
        ("giá 25.000 đồng", "giá 25 đồng", 0, 1),
        ("giá hai trăm đồng", "giá hai trăm nghìn đồng", 0, 1),
        ("giá ba trăm sáu", "giá ba trăm lẻ sáu", 0, 1),
        ("lấy 5 cái", "lấy năm cái", 1, 1),
        ("lấy 5 cái", "lấy năm mươi cái", 0, 1),
        ("từ 15 đến 20 người", "từ 20 đến 15 người", 0, 2),
        ("có 15 nam và 15 nữ", "có 15 nam và nữ", 1, 2),
        ("hẹn ngày 2/9 nhé", "hẹn mùng hai tháng chín", 1, 1),
        ("hẹn ngày 2/9 nhé", "hẹn ngày 3/9 nhé", 0, 1),
        ("mã là K X 4 0 7", "mã là KX407", 1, 1),
        ("mã là K X 4 0 7", "mã là KS407", 0, 1),
        ("mã là T P 7 1 9", "mã là TP 7 1 9", 1, 1),
        ("mã là T P 7 1 9", "mã là TP 7 1 8", 0, 1),
        ("gọi 9 8 3 4 5 1 2 6 7", "gọi 983, 451, 267", 1, 1),
        ("gọi 9 8 3 4 5 1 2 6 7", "gọi 983, 451, 268", 0, 1),
        ("có 36 người", "", 0, 1),
        ("không có ai", "có 36 người", 0, 0),
    ],
)
def test_numbers_are_counted_on_the_reference_by_value(reference, hypothesis, correct, total, mode):
    numbers = score_texts(reference, hypothesis, mode).numbers
    assert numbers == {"total": total, "correct": correct, "accuracy": correct / total if total else None}


def test_alternatives_count_once():
    assert score_texts("có { 36 / ba sáu } người", "có ba sáu người", alternatives=True).numbers["total"] == 1


@pytest.mark.parametrize("mode", MODES)
def test_keywords(mode):
    said = ["Thẻ tín dụng của Hoà Phát, thẻ mới.", "mua iPhone 15 đi", "thẻ này hỏng"]
    heard = ["thẻ tính dụng của hòa phát thẻ mới", "mua iphone mười lăm", "cái này hỏng thẻ"]
    terms = ["thẻ", "Thẻ tín dụng", "hòa phát", "HOÀ PHÁT", "iPhone 15", "hẻ"]
    keywords = score_texts(said, heard, mode, keywords=terms).keywords
    assert {term: (own["correct"], own["total"]) for term, own in keywords["terms"].items()} == {
        "thẻ": (2, 3),
        "Thẻ tín dụng": (0, 1),
        "hòa phát": (1, 1),
        "iPhone 15": (1, 1),
        "hẻ": (0, 0),
    }
    assert (keywords["correct"], keywords["total"]) == (4, 6)


def test_a_keyword_is_found_where_a_tie_aligns_it_with_another_word():
    assert score_texts("ừ vàng", "vàng nhé", keywords=["vàng"]).keywords["correct"] == 1


def test_a_file_of_keywords_as_a_spreadsheet_saves_it():
    terms = Upload("terms.csv", "\ufeffva\u0300ng,\r\n\r\n 1,5 lít \r\n".encode())
    assert score_texts("vàng 1,5 lít", "vàng", keywords=terms).keywords["accuracy"] == 0.5


@pytest.mark.parametrize(
    ("text", "cause"),
    [("vàng\n1.wav\txin chào", "terms:2"), ("vàng, bạc", "terms:1"), ("---", "terms:1"), ("\n", "no term")],
)
def test_another_kind_of_file_is_refused(text, cause):
    with pytest.raises(UsageError, match=cause):
        score_texts("vàng", "vàng", keywords=Upload("terms", text.encode()))
