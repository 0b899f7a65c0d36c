import pickle

import pytest

import normalizer
from normalizer import ChuanError, PackError, Upload, lint, pack, score
from tests.checking.samples import CLEAN, ONE


def test_results_and_errors_pickle(tmp_path):
    flawed = Upload("a.tsv", (CLEAN + ONE.replace("chào", "2/3")).encode())
    packed = pack(Upload("a.tsv", CLEAN.replace("chào", "2/3").encode()), tmp_path / "a.zip")
    assert pickle.loads(pickle.dumps((lint(flawed), packed))) == (lint(flawed), packed)
    for call in (
        lambda: pack(flawed, tmp_path / "b.zip"),
        lambda: score(flawed, flawed),
        lambda: score(Upload("a", b"\xff")),
    ):
        with pytest.raises(ChuanError) as caught:
            call()
        copy = pickle.loads(pickle.dumps(caught.value))
        assert (type(copy), str(copy), copy.findings) == (type(caught.value), str(caught.value), caught.value.findings)
        assert copy.findings


def test_pack_error_holds_the_errors(tmp_path):
    with pytest.raises(PackError) as caught:
        pack(Upload("a.tsv", (CLEAN + ONE).encode()), tmp_path / "a.zip")
    assert [finding.name for finding in caught.value.findings] == ["duplicate-name"]


@pytest.mark.parametrize("function", ["lint", "pack", "score", "aggregate"])
def test_a_missing_file_is_an_os_error(tmp_path, function):
    with pytest.raises(FileNotFoundError):
        getattr(normalizer, function)(tmp_path / "absent.tsv")
