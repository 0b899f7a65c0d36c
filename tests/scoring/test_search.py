import random
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein

from normalizer.scoring.search import closest, closest_readings, walk
from normalizer.scoring.search.lattice import split_readings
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


def wordings_of(reference, hypothesis, same=None):
    return tuple(side.wordings for side in closest_readings(reference, hypothesis, same or {}))


def check_against_brute_force(reference, hypothesis):
    sides = split_readings(reference), split_readings(hypothesis)
    chosen = wordings_of(reference, hypothesis)
    for parts, wordings in zip(sides, chosen, strict=True):
        assert all(str(wording) in set(paths(part)) for part, wording in zip(parts, wordings, strict=True))
    wordings = [[path.split() for path in set(paths(chain(*side)))] for side in (reference, hypothesis)]
    fewest = min(Levenshtein.distance(*pair) for pair in product(*wordings))
    assert distance(*chosen) == fewest
    if fewest == distance(reference, hypothesis):
        assert chosen == sides


@settings(max_examples=300)
@given(texts, texts)
def test_equals_brute_force(reference, hypothesis):
    check_against_brute_force(reference, hypothesis)


def random_reading(generator, depth=2):
    if not depth or generator.random() < 0.3:
        return " ".join(generator.choices(WORDS[:4], k=generator.choice([0, 1, 1, 2, 5])))
    return generator.choice([either, either, chain])(*(random_reading(generator, depth - 1) for _ in range(2)))


@pytest.mark.parametrize(("block_slots", "kept_row_bytes"), [(1, 0), (3, 500), (64, 1 << 20)])
@pytest.mark.parametrize(("choices", "few_ways"), [((3, 0), 12), ((0, 3), 12), ((2, 2), 12), ((2, 2), 0), ((4, 1), 0)])
def test_pruned_and_rewalked_blocks_equal_brute_force(monkeypatch, block_slots, kept_row_bytes, choices, few_ways):
    monkeypatch.setattr(closest, "FEW_WAYS", few_ways)
    monkeypatch.setattr(closest, "BLOCK_SLOTS", block_slots)
    monkeypatch.setattr(walk, "KEPT_ROW_BYTES", kept_row_bytes)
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


def test_spellings_of_one_word_match_inside_a_choice():
    _, hypothesis = wordings_of(["hai", "tỉ"], ["hai", either("nghìn triệu", "tỷ")], {"tỷ": "tỉ"})
    assert hypothesis == ["hai", "tỉ"]
