from pathlib import Path

import pytest

from normalizer.checking.catalog import CHECKS


@pytest.mark.parametrize("selector", ["F002", "f002", "byte-order-mark"])
def test_explains_one_check(chuan, selector):
    lines = chuan("rule", selector).stdout.splitlines()
    assert lines[0] == "F002 byte-order-mark (error)"
    assert "    \\ufeff0001.wav→neutral→xin chào" in lines


def test_lists_checks_with_distinct_codes_and_names(chuan):
    codes, names = zip(*(line.split()[:2] for line in chuan("rule").stdout.splitlines()), strict=True)
    assert len(set(codes)) == len(set(names)) == len(CHECKS)


def test_unknown_check(chuan):
    assert chuan("rule", "X1").status == 2


def test_reference_page_is_current(chuan):
    page = Path(__file__).parents[2] / "docs/checks.md"
    assert page.read_text("utf-8") == chuan("rule", "--markdown").stdout, "run: chuan rule --markdown > docs/checks.md"
