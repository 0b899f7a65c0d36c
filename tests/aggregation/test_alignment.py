import pytest
from hypothesis import given
from hypothesis import strategies as st

from normalizer.aggregation.alignment import align, most_typical_first


def aligned(texts):
    words = ["-", *sorted({word for text in texts for word in text.split()})]
    rows = align([[words.index(word) for word in text.split()] for text in texts], words)
    return [" ".join(words[number] for number in row) for row in rows]


@pytest.mark.parametrize(
    "expected",
    [
        ["we row home", "we - home"],
        ["- we row", "so we row"],
        ["the grey heron waits", "the - herron waits"],
        ["the heron stood there", "the herron - there"],
        ["we - - home", "we - row home", "we all row home"],
    ],
)
def test_words_meet_their_likes(expected):
    assert aligned([text.replace("-", "") for text in expected]) == expected


@given(st.lists(st.lists(st.sampled_from(["a", "an", "and", "ant", "the"]), min_size=1, max_size=40), min_size=1))
def test_every_word_stays_in_order_and_no_slot_is_empty(transcripts):
    rows = [row.split() for row in aligned([" ".join(words) for words in transcripts])]
    assert [[word for word in row if word != "-"] for row in rows] == transcripts
    assert all(set(slot) != {"-"} for slot in zip(*rows, strict=True))


def test_long_texts_with_nothing_in_common_are_paired_in_order():
    short, long = (" ".join(f"{letter}{n}" for n in range(size)) for letter, size in (("a", 50), ("b", 52)))
    assert aligned([short, long]) == [short + " - -", long]


def test_the_odd_text_comes_last():
    texts = ["buy followers", "we row home", "we rode home", "we row home"]
    assert most_typical_first(texts) == ["we row home", "we rode home", "buy followers"]
