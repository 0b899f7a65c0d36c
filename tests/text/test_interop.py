"""A Normalizer in other people's pipelines."""

import pickle
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import jiwer
import pytest

from normalizer import Normalizer, score_texts
from normalizer.text.readings import paths


@pytest.mark.parametrize(
    ("options", "written", "spoken"),
    [
        ({}, "24.000đ", "hai mươi tư nghìn đồng"),
        ({"dialect": "south", "acronyms": ["hpg"]}, "HPG 24.000đ", "hpg hai mươi bốn ngàn đồng"),
        ({"language": "en"}, "21 Birds", "twenty one birds"),
    ],
)
def test_a_pickle_keeps_the_settings_and_leaves_the_caches(options, written, spoken):
    normalizer = Normalizer(**options)
    fresh = pickle.dumps(normalizer)
    assert normalizer(written) == spoken
    assert pickle.dumps(normalizer) == fresh
    copy = pickle.loads(fresh)
    assert (copy(written), copy.digest) == (spoken, normalizer.digest)


def test_it_maps_in_another_process():
    with ProcessPoolExecutor(1, mp_context=get_context("spawn")) as pool:
        assert list(pool.map(Normalizer(dialect="south"), ["105", "1.000"])) == ["một trăm lẻ năm", "một ngàn"]


@pytest.mark.parametrize(
    ("references", "hypotheses", "rate"),
    [
        ("ngày hai tháng chín", "Ngày 2/9.", 0),
        (["ngày hai tháng chín", "ừ", "ba người"], ["Ngày 2/9.", "…", "4 người"], 2 / 7),
    ],
)
def test_it_is_a_jiwer_transform(references, hypotheses, rate):
    transform = jiwer.Compose([Normalizer(), jiwer.ReduceToListOfListOfWords()])
    found = jiwer.wer(references, hypotheses, reference_transform=transform, hypothesis_transform=transform)
    assert found == rate == score_texts(references, hypotheses, "normalized").error_rate


@pytest.mark.parametrize("text", ["lúc 9h30", "1,5 triệu đồng ngày 2/9/1945", "gọi 0912 345 678, phây búc", "2.500 kg"])
def test_spans_and_readings_pickle_with_every_reading(text):
    normalizer = Normalizer()
    spans, readings = normalizer.spans(text), normalizer.readings(text)
    copied_spans, copied_readings = pickle.loads(pickle.dumps((spans, readings)))
    assert [span.to_json() for span in copied_spans] == [span.to_json() for span in spans]
    assert [set(paths(each)) for each in copied_readings] == [set(paths(each)) for each in readings]
