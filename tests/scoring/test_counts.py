import random

import jiwer
import kaldialign
import pytest
from rapidfuzz.distance import Levenshtein

from normalizer import score_texts
from normalizer.scoring.alignment import align, steps_of
from normalizer.scoring.counts import LONG_TEXT, ErrorCounts, count_edits


def random_pairs(count, longest):
    generator = random.Random(longest)
    words = ["ừ", "a", "xin", "chào", "bạn", "null"]
    for _ in range(count):
        yield [generator.choices(words, k=generator.randint(0, longest)) for _ in range(2)]


@pytest.mark.parametrize(("count", "longest"), [(500, 8), (30, 200), (2, 3000)])
def test_counts_equal_jiwers_and_the_total_equals_kaldialigns(count, longest):
    for reference, hypothesis in random_pairs(count, longest):
        ours = score_texts(" ".join(reference), " ".join(hypothesis), mode="raw")
        theirs = jiwer.process_words(" ".join(reference), " ".join(hypothesis))
        assert ours.counts == ErrorCounts(theirs.substitutions, theirs.deletions, theirs.insertions, theirs.hits)
        assert ours.error_rate == pytest.approx(theirs.wer)
        if reference:
            assert ours.errors == kaldialign.edit_distance(reference, hypothesis)["total"]


def test_the_alignment_shown_is_the_one_counted():
    for reference, hypothesis in random_pairs(300, 90):
        steps = steps_of(align(reference, hypothesis), reference, hypothesis)
        edits = [step.edit for step in steps]
        counted = ErrorCounts(*map(edits.count, ("substitution", "deletion", "insertion", "correct")))
        assert counted == ErrorCounts.of([count_edits(reference, hypothesis)])
        assert [step.reference for step in steps if step.reference] == reference
        assert [step.hypothesis for step in steps if step.hypothesis] == hypothesis


def test_a_long_recording_has_exact_counts_and_shows_them():
    generator = random.Random(0)
    reference = [str(int(generator.paretovariate(0.5))) for _ in range(LONG_TEXT + 500)]
    hypothesis = [each for word in reference for each in generator.choice([[word]] * 12 + [[], ["x"], [word, "1"]])]
    counted = ErrorCounts.of([count_edits(reference, hypothesis)])
    edits = [step.edit for step in steps_of(align(reference, hypothesis), reference, hypothesis)]
    assert counted == ErrorCounts(*map(edits.count, ("substitution", "deletion", "insertion", "correct")))
    assert counted.errors == Levenshtein.distance(reference, hypothesis)


def test_counts_add_up():
    utterance_counts = [count_edits(*pair) for pair in random_pairs(50, 10)]
    assert ErrorCounts.of(utterance_counts[:20]) + ErrorCounts.of(utterance_counts[20:]) == ErrorCounts.of(
        utterance_counts
    )


def test_a_negative_count_is_refused():
    with pytest.raises(ValueError, match="negative"):
        ErrorCounts(deletions=-1)
