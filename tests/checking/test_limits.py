import struct
import zipfile

import pytest

from normalizer import Upload, lint
from normalizer.files import sources
from tests.checking.samples import CLEAN, codes_and_lines, save, zipped


def codes(data):
    return [(finding.code, finding.line) for finding in lint(Upload("upload", data), ignore="W")]


def test_zip_that_unpacks_past_the_limit(chuan):
    archive = zipfile.ZipFile("big.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1)
    with archive, archive.open("results.tsv", "w") as member:
        for _ in range(257):
            member.write(b"a" * 2**20)
    assert codes_and_lines(chuan, "big.zip") == (1, [("A011", None)])


def test_size_in_the_header_is_not_believed(monkeypatch):
    monkeypatch.setattr(sources, "MAX_BYTES", 1000)
    data = bytearray(zipped(("results.tsv", CLEAN * 100)))
    assert codes(bytes(data)) == [("A011", None)]
    struct.pack_into("<I", data, data.index(b"PK\x01\x02") + 24, len(CLEAN.encode()))
    assert codes(bytes(data)) == [("A008", None)]


@pytest.mark.parametrize(("length", "expected"), [(1_000_000, []), (1_000_001, [("A011", 3)])])
def test_line_length(length, expected):
    line = ("3.wav\tneutral\t" + "ba " * 400_000)[: length - 1] + "a"
    found = lint(Upload("upload", f"{CLEAN}{line}\n".encode()), select="A,F,R")
    assert [(finding.code, finding.line) for finding in found] == expected


def test_line_count(chuan):
    assert codes_and_lines(chuan, save("a.tsv", "\n" * 5_000_001)) == (1, [("A011", None)])
