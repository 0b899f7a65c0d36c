"""Each line of cases/*.tsv: written, default reading, then other readings. `!` marks one that must be refused."""

import unicodedata
from pathlib import Path

import pytest

from normalizer import Normalizer
from normalizer.text.readings import chain, paths
from normalizer.text.spans import rewrite

NORMALIZERS = {"vi": Normalizer(), "en": Normalizer(language="en")}
CASES = [
    pytest.param(
        NORMALIZERS["en" if path.stem == "english" else "vi"], *[*line.split("\t"), ""][:3], id=f"{path.stem}:{number}"
    )
    for path in sorted(Path(__file__).with_name("cases").glob("*.tsv"))
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
]


@pytest.mark.parametrize(("normalizer", "written", "spoken", "others"), CASES)
def test_case(normalizer, written, spoken, others):
    assert normalizer(written) == spoken
    assert normalizer(unicodedata.normalize("NFD", written)) == spoken
    assert normalizer(spoken) == spoken
    assert rewrite(written, normalizer.spans(written)) == spoken
    if others:
        readings = set(paths(chain(*normalizer.readings(written))))
        for other in others.split(" | "):
            assert (other.removeprefix("!") in readings) != other.startswith("!"), other
