import pytest

from normalizer import Normalizer
from normalizer.scoring.values import find_values

NORMALIZER = Normalizer()


@pytest.mark.parametrize(
    ("texts", "values"),
    [
        (["hết 24.000 đồng", "hết hai mươi bốn ngàn đồng", "hết 24 nghìn đồng"], ["24000"]),
        (["năm 2022", "năm hai không hai hai", "năm hai nghìn không trăm hai hai"], ["2022"]),
        (["ngày 2/9/1945", "mùng hai tháng chín năm một chín bốn lăm"], ["2/9/1945"]),
        (["lúc 9h30 có 7 xe", "lúc chín rưỡi có bẩy xe"], ["9h30", "7"]),
        (["dài 3,14 mét", "dài ba phẩy một bốn mét"], ["3,14"]),
        (["mã KL308", "mã K L 3 0 8", "mã k l ba trăm lẻ tám"], ["kl308"]),
        (["gọi 0983 214 576", "gọi không chín tám ba hai một bốn năm bảy sáu"], ["0983214576"]),
        (["có 1 con", "có 1"], ["1"]),
        (["một năm không có ba", "không không không", "ngày tháng", ""], []),
    ],
)
def test_a_value_is_the_same_in_digits_and_in_words(texts, values):
    for text in texts:
        assert [value.meanings[0] for value in find_values(NORMALIZER, text)] == values


def test_places_count_normalized_words():
    assert find_values(NORMALIZER, "UBND có 25 người") == [(5, 8, ("25",))]


def test_a_wording_of_two_values_has_both():
    assert set(find_values(NORMALIZER, "một triệu năm trăm")[0].meanings) >= {"1000500", "1500000"}


def test_english():
    values = find_values(Normalizer(language="en"), "one day in nineteen ninety nine it cost 2.5 or twelve")
    assert [value.meanings[0] for value in values] == ["1999", "2.5", "12"]
