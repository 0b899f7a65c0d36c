import random
from itertools import accumulate, pairwise, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein

from normalizer.scoring.parts import words_and_choices
from normalizer.scoring.search import band, bit_rows, closest, closest_readings
from normalizer.scoring.vocabulary import Vocabulary
from normalizer.text.readings import chain, either, paths

WORDS = ["a", "b", "c", "d", "x", "y", "z"]
phrases = st.lists(st.sampled_from(WORDS[:4]), max_size=3).map(" ".join)
readings = st.recursive(
    phrases,
    lambda inner: st.one_of(
        st.lists(inner, min_size=2, max_size=3).map(lambda options: either(*options)),
        st.lists(inner, min_size=2, max_size=3).map(lambda parts: chain(*parts)),
    ),
    max_leaves=5,
)
texts = st.lists(st.one_of(st.sampled_from(WORDS), readings), max_size=6)


def distance(reference, hypothesis):
    return Levenshtein.distance(" ".join(reference).split(), " ".join(hypothesis).split())


def wordings_of(reference, hypothesis, spelling=str):
    chosen = closest_readings(reference, hypothesis, Vocabulary(spelling))
    return chosen and tuple(side.wordings for side in chosen)


def check_against_brute_force(reference, hypothesis):
    wordings = [[path.split() for path in set(paths(chain(*side)))] for side in (reference, hypothesis)]
    fewest = min(Levenshtein.distance(*pair) for pair in product(*wordings))
    chosen = wordings_of(reference, hypothesis)
    if fewest == distance(reference, hypothesis):
        assert chosen is None
        return
    assert distance(*chosen) == fewest
    for side, taken in zip((reference, hypothesis), chosen, strict=True):
        assert all(
            wording in set(paths(reading)) for reading, wording in zip(words_and_choices(side), taken, strict=True)
        )


@settings(max_examples=300)
@given(texts, texts)
def test_equals_brute_force(reference, hypothesis):
    check_against_brute_force(reference, hypothesis)


def random_reading(generator, depth=2):
    if not depth or generator.random() < 0.3:
        return " ".join(generator.choices(WORDS[:4], k=generator.choice([0, 1, 1, 2, 5])))
    return generator.choice([either, either, chain])(*(random_reading(generator, depth - 1) for _ in range(2)))


@pytest.mark.parametrize(("block_slots", "longest_stretch"), [(1, 1), (3, 4), (64, 64)])
@pytest.mark.parametrize(
    ("choices", "few_options"), [((3, 0), 99), ((0, 3), 99), ((2, 2), 99), ((2, 2), -1), ((4, 1), -1), ((1, 3), 99)]
)
def test_the_band_equals_brute_force(monkeypatch, block_slots, longest_stretch, choices, few_options):
    monkeypatch.setattr(closest, "SMALL_TABLE", 0)
    monkeypatch.setattr(closest, "FEW_OPTIONS", few_options)
    monkeypatch.setattr(band, "BLOCK_SLOTS", block_slots)
    monkeypatch.setattr(bit_rows, "LONGEST_STRETCH", longest_stretch)
    generator = random.Random(block_slots)
    for _ in range(100):
        common = generator.choices([*WORDS, *"mnopqrs"], k=generator.randrange(40))
        sides = [[word for word in common if generator.random() < 0.85] for _ in choices]
        for side, count in zip(sides, choices, strict=True):
            for _ in range(count):
                side.insert(generator.randint(0, len(side)), random_reading(generator))
        check_against_brute_force(*sides)


def test_equal_choices_may_take_different_options():
    shared = either("a", "a b")
    assert wordings_of([shared], [shared, "b"]) == (["a b"], ["a", "b"])


def test_spellings_of_one_word_match_and_keep_their_own_form():
    spelling = {"tỷ": "tỉ", "ờ": ""}
    chosen = wordings_of(["hai", "tỉ"], ["hai", either("x y", "ờ tỷ")], lambda word: spelling.get(word, word))
    assert chosen == (["hai", "tỉ"], ["hai", "tỷ"])


@pytest.mark.parametrize("few_options", [-1, 10**9])
def test_the_band_equals_the_whole_table_on_longer_texts(monkeypatch, few_options):
    monkeypatch.setattr(closest, "FEW_OPTIONS", few_options)
    monkeypatch.setattr(band, "BLOCK_SLOTS", 8)
    monkeypatch.setattr(bit_rows, "LONGEST_STRETCH", 16)
    generator = random.Random(0)
    for _ in range(15):
        common = generator.choices([*WORDS, *map(str, range(30))], k=300)
        sides = [[word for word in common if generator.random() < 0.85] for _ in range(2)]
        for side in sides:
            start = generator.randrange(300)
            side[start : start + generator.randrange(40)] = ["x", "y"] * generator.randrange(20)
            for _ in range(15):
                side.insert(generator.randint(0, len(side)), random_reading(generator))
        errors = set()
        for small_table in (0, 10**9):
            monkeypatch.setattr(closest, "SMALL_TABLE", small_table)
            errors.add(distance(*wordings_of(*sides) or sides))
        assert len(errors) == 1


def slopes(costs):
    steps = [after - before for before, after in pairwise(costs)]
    rises, falls = (sum(1 << place for place, step in enumerate(steps) if step == sign) for sign in (1, -1))
    return costs[0], costs[-1], rises, falls


@given(st.integers(0, 9), st.lists(st.tuples(st.integers(-1, 1), st.integers(-1, 1)), max_size=80))
def test_the_lower_edge_is_the_least_in_each_column(gap, steps):
    one, other = (list(accumulate((step[side] for step in steps), initial=(4, gap)[side])) for side in (0, 1))
    assert bit_rows.lower_edge(slopes(one), slopes(other)) == slopes(list(map(min, one, other)))
