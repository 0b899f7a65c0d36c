"""Numbers read back to their value through a parser that shares nothing with the rules."""

import random
from itertools import islice

import pytest

from normalizer import Normalizer
from normalizer.text.readings import chain, paths

DIGITS = dict(zip("không một hai ba bốn năm sáu bảy tám chín".split(), range(10), strict=True))
DIGITS |= {"mốt": 1, "tư": 4, "lăm": 5}
SCALES = {"nghìn": 1000, "ngàn": 1000, "triệu": 10**6}


def parse(spoken):
    billions = groups = group = digit = 0
    for word in spoken.split():
        if word in DIGITS:
            assert digit == 0, spoken
            digit = DIGITS[word]
        elif word in ("trăm", "mươi", "mười"):
            group, digit = group + {"trăm": 100 * digit, "mươi": 10 * digit, "mười": 10}[word], 0
        elif word in SCALES:
            groups, group, digit = groups + (group + digit) * SCALES[word], 0, 0
        elif word == "tỷ":
            billions, groups, group, digit = (billions + groups + group + digit) * 10**9, 0, 0, 0
        else:
            assert word in ("linh", "lẻ"), spoken
    return billions + groups + group + digit


def test_every_integer_to_a_hundred_thousand():
    normalizer = Normalizer()
    assert [number for number in range(100_001) if parse(normalizer(str(number))) != number] == []


@pytest.mark.parametrize("dialect", ["north", "south"])
def test_random_integers_to_ten_to_the_21(dialect):
    normalizer, chance = Normalizer(dialect=dialect), random.Random(21)
    for _ in range(2000):
        # Zeros are where the grammar is hard.
        number = int("".join(chance.choices("0000000123456789", k=chance.randint(1, 21))))
        for written in (str(number), f"{number:,}".replace(",", ".")):
            assert parse(normalizer(f"{written}đ").removesuffix("đồng").removesuffix("điểm")) == number, written
    assert parse(normalizer(str(10**21))) == 10**21


def test_no_reading_belongs_to_two_numbers():
    normalizer, owners = Normalizer(), {}
    for number in range(1000):
        for reading in islice(paths(chain(*normalizer.readings(str(number)))), 200):
            assert owners.setdefault(reading, number) == number, reading


def test_a_run_too_long_for_a_number_is_read_digit_by_digit():
    assert Normalizer()("12" * 3000) == " ".join(["một hai"] * 3000)
