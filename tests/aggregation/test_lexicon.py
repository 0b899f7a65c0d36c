import pytest

from normalizer.aggregation.lexicon import UNKNOWN, bare_letters, english


def test_an_ngram_is_the_word_and_then_its_history():
    york, backwards, unknown = english().log_probabilities([("york", "new"), ("new", "york"), ("qzxv",)])
    assert 0 > york > -3 > backwards > unknown == UNKNOWN


@pytest.mark.parametrize(("one", "other"), [("eight", "ate"), ("bad", "pat"), ("ferry", "fery")])
def test_words_that_are_confused_sound_the_same(one, other):
    assert english().sound(one) == english().sound(other) != english().sound("moon")


def test_vietnamese_sounds_ignore_marks():
    assert bare_letters("mấy") == bare_letters("máy") != bare_letters("mái")
