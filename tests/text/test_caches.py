"""Caches and shortcuts change how fast the answer comes, and never the answer."""

import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from normalizer import Normalizer
from normalizer.text import memo
from normalizer.text.scanner import Forms
from normalizer.text.vietnamese import grammar, numeric

TEXTS = [
    line.partition("\t")[0]
    for path in sorted(Path(__file__).with_name("cases").glob("*.tsv"))
    for line in path.read_text(encoding="utf-8").splitlines()
]


def answers(normalizer, texts=TEXTS):
    return {text: (normalizer(text), normalizer.spans(text)) for text in texts}


EXPECTED = answers(Normalizer())


@pytest.fixture
def small_caches(monkeypatch):
    monkeypatch.setattr(memo, "MOST_TOKENS", 7)
    monkeypatch.setattr(memo, "MOST_EXPRESSIONS", 7)


@pytest.mark.usefixtures("small_caches")
def test_full_caches_are_emptied_and_change_nothing():
    normalizer = Normalizer()
    assert answers(normalizer) == EXPECTED
    reader = normalizer._reader
    assert 0 < len(reader._read_token.__self__) <= 7
    assert 0 < len(reader._scan.__self__._trees) <= 7


@pytest.mark.parametrize("evicts", [False, True])
def test_threads_share_a_normalizer(evicts, request):
    if evicts:
        request.getfixturevalue("small_caches")
    normalizer, interval = Normalizer(), sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as pool:
            results = list(pool.map(answers, [normalizer] * 4, [TEXTS, TEXTS, TEXTS[::-1], TEXTS[::-1]]))
    finally:
        sys.setswitchinterval(interval)
    assert results == [EXPECTED] * 4


def test_a_forms_first_mark_only_saves_time(monkeypatch):
    class Unfiled(Forms):
        def __missing__(self, mark):
            return self._forms

    for module, name in ((grammar, "_AT_LETTER"), (grammar, "_AT_MARK"), (numeric, "_TERMS")):
        monkeypatch.setattr(module, name, Unfiled(*getattr(module, name)._forms))
    assert answers(Normalizer()) == EXPECTED
