import unicodedata
from pathlib import Path

import pytest

from normalizer import Upload, lint
from normalizer.checking.catalog import CHECKS
from normalizer.checking.conventions import BY_RULE
from normalizer.text.settings import TextSettings
from normalizer.text.spans import Rule
from tests.checking.samples import ONE, codes_and_lines, lint_json, save, unzipped

ABOUT_ONE_TABLE = [c for c in CHECKS if c.code[0] in "TW" or "→" in c.example]


def table(text):
    return f"{ONE}0002.wav\tnegative\t{text}\n"


def test_every_rule_of_the_engine_has_a_check():
    assert set(BY_RULE) == set(Rule)


@pytest.mark.parametrize("check", ABOUT_ONE_TABLE, ids=lambda check: check.code)
def test_documented_example_sets_off_its_check(check):
    content = check.example.replace("→", "\t") + "\n" if "→" in check.example else table(check.example)
    options = {"settings": TextSettings(tone_style="old")} if check.name == "tone-style" else {}
    if check.name == "read-as-missing":
        content, options = f"task,output\n1,{check.example}\n", {"task": "crowd2021"}
    assert check.code in [finding.code for finding in lint(Upload("results.tsv", content.encode()), **options)]


@pytest.mark.parametrize(
    ("written", "severity", "by_fix", "by_pack", "by_unsafe"),
    [
        ("có 25 người", "error", "có hai mươi lăm người", "có hai mươi lăm người", "có hai mươi lăm người"),
        ("là 2/3 thôi", "error", "là 2/3 thôi", "là hai phần ba thôi", "là hai phần ba thôi"),
        ("mã hpg", "warning", "mã hpg", "mã hpg", "mã h p g"),
        ("lên phây búc", "warning", "lên phây búc", "lên phây búc", "lên facebook"),
    ],
)
def test_certainty_decides_severity_and_who_fixes(chuan, written, severity, by_fix, by_pack, by_unsafe):
    status, [finding] = lint_json(chuan, save("results.tsv", table(written)))
    assert (status, finding["severity"], finding["line"]) == (int(severity == "error"), severity, 2)
    assert finding["fixable"] == (by_fix != written)
    packed = chuan("pack", "results.tsv", "-o", "results.zip")
    assert unzipped("results.zip") == {"results.tsv": table(by_pack)}
    assert ("results.tsv:2:22: guess" in packed.stdout) == (by_pack != by_fix)
    chuan("lint", "results.tsv", "--fix")
    assert Path("results.tsv").read_text("utf-8") == table(by_fix)
    assert chuan("lint", "results.tsv", "--fix", "--unsafe-fixes", "--strict").status == 0
    assert Path("results.tsv").read_text("utf-8") == table(by_unsafe)


def test_guess_shows_its_readings(chuan):
    _, [finding] = lint_json(chuan, save("results.tsv", table("là 2/3 thôi")))
    assert "`hai phần ba` or" in finding["message"]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("xin chào 谢谢 các bạn 你好", "W001"),
        ("xin привет", "W001"),
        ("thủy điện hòa bình ra toà", "W002"),
        ("", "W003"),
        ("người Việt đi học".encode().decode("latin-1"), "W004"),
        ("người việt đi học".encode().decode("cp1252", "replace").lower(), "W004"),
        ("người việt".encode().decode("cp437"), "W004"),
        ("người việt đi học".encode("ascii", "replace").decode(), "W004"),
        ("xin ch\ufffdo", "W004"),
        ("và " + "hãy đăng ký kênh " * 4 + "nhé", "W005"),
        (" ".join(["xin cảm ơn"] * 4), "W005"),
        (" ".join(["à"] * 12), "W005"),
    ],
)
def test_warning_leaves_the_text_alone(chuan, text, code):
    assert codes_and_lines(chuan, save("results.tsv", table(text)), "--fix") == (0, [(code, 2)])
    assert Path("results.tsv").read_bytes() == table(text).encode()
    assert chuan("lint", "results.tsv", "--strict").status == 1


@pytest.mark.parametrize(
    "text",
    ["são paulo và münchen", "không " * 9 + "một", "cảm ơn cảm ơn cảm ơn", "«cá», đã\xa0ĐÃ…", "sao?vâng", "Ăn 5 µg"],
)
def test_no_warning(text):
    assert lint(Upload("results.tsv", table(text).encode()), select="W") == []


def test_chosen_tone_style_is_fixed(chuan):
    assert (
        chuan("lint", save("results.tsv", table("hòa ra toà")), "--tone-style", "old", "--fix", "--strict").status == 0
    )
    assert Path("results.tsv").read_text("utf-8") == table("hòa ra tòa")


def test_decomposed_text_is_one_finding_a_word_at_most_and_is_composed(chuan):
    save("results.tsv", table(unicodedata.normalize("NFD", "xin chào")))
    assert codes_and_lines(chuan, "results.tsv") == (1, [("T001", 2)])
    chuan("lint", "results.tsv", "--fix")
    assert Path("results.tsv").read_text("utf-8") == table("xin chào")
