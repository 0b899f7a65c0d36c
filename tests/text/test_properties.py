"""What holds for any text at all."""

import random
import unicodedata
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from normalizer import Normalizer
from normalizer.text.readings import chain, paths
from normalizer.text.spans import rewrite

NORMALIZERS = [
    Normalizer(),
    Normalizer(dialect="south", tone_style="new", acronyms=["hpg"], abbreviations={"ko": "không"}, protected=["xyz"]),
    Normalizer(language="en"),
]
FRAGMENTS = (
    """
0 1 2 4 5 12 05 24 30 113 500 000 2021 1900 84 . , - / : + % $ € ° ' " ( ) [ ] < > | & @ = x * ~ # ^ ² ½ − _ h g k m p s
đ km m2 ha tr usd USD am C V I X VI xi vi IV ii A a n t o N T Q P BN TP HCM GD ĐT ubnd hpg HPG VN CA tv y e u com vn www
ngày tháng thứ quý khóa thắng gọi mạng lúc triệu đồng năm hòa toà phây búc ai phôn unk noise ko xyz Ð İ ß а 你
KO dc tk kh ng mọi có SV HA T2 IIB XX NaCl α Δ ôtô baỏ &amp; &agrave; !sil L M
""".split()
    + [" "] * 30
    + ["\u200b", "\u0301", "\u00a0", "\t"]
)
TEXTS = st.text() | st.builds(str.join, st.sampled_from(["", " "]), st.lists(st.sampled_from(FRAGMENTS), max_size=14))


def check(normalizer, text):
    spoken = normalizer(text)
    assert normalizer(spoken) == spoken
    assert spoken == spoken.lower() == unicodedata.normalize("NFC", spoken) == " ".join(spoken.split())
    assert all(unicodedata.category(each)[0] in "LM" or each in " '" for each in spoken)
    assert not any(each.isupper() or each.isdigit() for each in spoken)

    spans = normalizer.spans(text)
    assert rewrite(text, spans) == spoken
    assert bool(spans) == (spoken != text)
    edges = [edge for span in spans for edge in (span.start, span.end)]
    assert edges == sorted(edges)
    assert all(span.written == text[span.start : span.end] for span in spans)

    first, *others = islice(paths(chain(*normalizer.readings(text))), 8)
    assert first == spoken
    assert not any(each.isdigit() for other in others for each in other)


@pytest.mark.parametrize("normalizer", NORMALIZERS, ids=repr)
@settings(max_examples=400)
@given(TEXTS)
def test_output_is_clean_stable_and_equal_to_its_spans(normalizer, text):
    check(normalizer, text)


def test_a_warm_cache_changes_nothing():
    shuffler = random.Random(7)
    texts = ["".join(shuffler.choices(FRAGMENTS, k=8)) for _ in range(2000)]
    assert Normalizer()(texts) == Normalizer()(reversed(texts))[::-1]


@given(st.lists(st.sampled_from(["chào", "Bạn", "TỐT", "youtube", "Привет", "你好", "são"]), min_size=1), st.data())
def test_no_word_is_lost_among_punctuation(words, data):
    marks = st.sampled_from([" ", ", ", " - ", "...", "\u00a0", "_", '" (', " 😀 "])
    text = "".join(word + data.draw(marks) for word in words)
    assert NORMALIZERS[0](text) == " ".join(words).lower()
