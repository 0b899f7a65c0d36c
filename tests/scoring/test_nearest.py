from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein

from normalizer import Normalizer
from normalizer.scoring.nearest import nearest_readings
from normalizer.text.readings import paths
from normalizer.text.spans import rewrite
from normalizer.text.spelling import fold_spelling

NORMALIZER = Normalizer()


@pytest.mark.parametrize(
    ("text", "heard", "expected"),
    [
        ("Năm 2022, giá tăng.", "năm hai không hai hai giá giảm", "năm hai không hai hai giá tăng"),
        ("Hết 24.000đ", "Hết hai mươi bốn ngàn đồng.", "hết hai mươi bốn ngàn đồng"),
        ("hai nghìn người", "hai ngàn người", "hai nghìn người"),
        ("có 5 tỷ và 105", "có sáu tỉ và một trăm lẻ năm", "có năm tỷ và một trăm lẻ năm"),
        ("năm 2022", "năm 2022", "năm hai nghìn không trăm hai mươi hai"),
        ("dài 2km", "dài hai kí lô mét", "dài hai ki lô mét"),
        ("", "hai", ""),
    ],
)
def test_only_the_choice_of_readings_changes(text, heard, expected):
    spans = nearest_readings(NORMALIZER, text, heard)
    assert rewrite(text, spans) == expected
    assert all(type(span.reading) is str for span in spans)


spoken = st.sampled_from("hai mươi tư bốn lăm năm một trăm linh lẻ tháng mùng chín giờ rưỡi kí".split())
written = st.sampled_from(["24", "25", "105", "2/9", "9h30", "5kg", "ngày", "Hai", "xe"])


@given(st.lists(written, max_size=3).map(", ".join), st.lists(spoken, max_size=8))
def test_it_is_the_nearest_and_ties_keep_the_default(text, heard):
    def distance(spans):
        return Levenshtein.distance(fold_spelling(rewrite(text, spans).split()), fold_spelling(heard))

    defaults, chosen = NORMALIZER.spans(text), nearest_readings(NORMALIZER, text, " ".join(heard))
    options = [[span._replace(reading=path) for path in set(paths(span.reading))] for span in defaults]
    assert distance(chosen) == min(map(distance, product(*options)))
    for index, (span, default) in enumerate(zip(chosen, defaults, strict=True)):
        assert span in options[index]
        assert span == default or distance([*chosen[:index], default, *chosen[index + 1 :]]) > distance(chosen)
