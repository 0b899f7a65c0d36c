import pytest

from normalizer.aggregation.lexicon import UNKNOWN, english
from normalizer.aggregation.sounds import bare_letters, english_sound


def test_common_words_are_likelier_and_clitics_go_by_their_stem():
    frequency = english().frequency
    assert 0 > frequency("the") > frequency("harbour") > frequency("harbour's") > UNKNOWN
    assert frequency("didn't") > frequency("harbour's")
    assert frequency("qzxv") == frequency("qzxv's") == frequency("harbour've") == UNKNOWN


def test_affinity_has_a_direction():
    together, backwards, unknown = english().affinities([("of", "the"), ("the", "of"), ("qzxv", "the")])
    assert together > unknown == 0 > backwards


@pytest.mark.parametrize(
    "words",
    ["eight ate", "bad pat", "ferry fery", "knight night", "phase faze", "write right", "cell sell", "its it's"],
)
def test_words_that_are_confused_sound_the_same(words):
    one, other = map(english_sound, words.split())
    assert one == other != english_sound("moon")


def test_vietnamese_sounds_ignore_marks():
    assert bare_letters("mấy") == bare_letters("máy") != bare_letters("mái")
