"""No English is left in the Vietnamese page or report, and no message names a flag or a command."""

import re

import pytest
from playwright.sync_api import expect

from normalizer.api.types import FORMAT_NAMES
from normalizer.checking.catalog import CHECKS
from normalizer.text.spelling import is_syllable
from tests.checking.samples import CROWD, zipped
from tests.service.pages import ROWS, choose, says, table
from tests.service.servers import FLAWED

CLEAN = table(ROWS)
WRITTEN = "Ngày 2/9 lúc 9h30, NATO và UBND chi 50.000đ mua 5kg hpg <unk> trên phây búc, đó là 2/3 nhé"
SUBMISSIONS = {
    "text.tsv": table([[*ROWS[0][:2], WRITTEN], [*ROWS[1][:2], "hòa " * 40], [*ROWS[2][:2], ""], *ROWS[3:]]),
    "layout.csv": "\ufeff" + table([*ROWS, [], ["Tổng", "12"]], ";").replace("\n", "\r\n"),
    "rows.tsv": FLAWED + FLAWED.replace("negative", "vui"),
    "names.tsv": CLEAN.replace(".wav", ""),
    "folder.zip": zipped(("run/a.tsv", CLEAN), "__MACOSX/._a.tsv"),
    "broken.zip": b"PK\x03\x04",
    "wide.tsv": CLEAN.encode("utf-16"),
    "lost.tsv": CLEAN.encode("ascii", "replace"),
    "unlabelled.tsv": table(row[::2] for row in ROWS),
    "lines.txt": table(row[2:] for row in ROWS),
    "crowd.csv": CROWD,
}
NAMES = set(
    """api awacc bom cr crlf csv excel javascript json lf nfc powershell syer tab unicode utf windows zip byte
    deflate finder kg notepad web latinh kaldi vietnamese vlsp crowd neutral negative english language text
    nato ubnd hpg unk youtube facebook""".split()
) | set(FORMAT_NAMES)
# All that a reader or a screen reader gets, open or folded, apart from code and the user's own words.
SHOWN = """body => {
    const copy = body.cloneNode(true);
    for (const node of copy.querySelectorAll("script, noscript, code, bdi, .excerpt")) node.replaceWith(" ");
    const hints = [...copy.querySelectorAll("*")].flatMap((node) => [node.title, node.placeholder, node.ariaLabel]);
    for (const node of copy.querySelectorAll("*")) node.before(" "), node.after(" ");
    return [copy.textContent, ...hints].join(" ");
}"""


def foreign_words(scope):
    without_identifiers = re.sub(r"\S*(\w[._]\w|\d)\S*", " ", scope.locator("body").evaluate(SHOWN))
    words = re.findall(r"[^\W\d_]{2,}", without_identifiers.lower())
    return {word for word in words if word.isascii() and not is_syllable(word)} - NAMES


def settled(page, name, content):
    choose(page, name, content)
    says(page, "#verdict", name)
    expect(page.locator(".notice.plain")).to_have_count(0)


@pytest.mark.parametrize("locale", ["vi-VN", "en-GB"])
def test_the_page_and_its_report(visit, server, locale):
    """In English the same search must find much, or it would prove nothing."""
    page, found = visit(server, locale=locale), set()
    choose(page, "reference.tsv", CLEAN, "#reference")
    page.fill("#sentence", WRITTEN)
    for name, content in SUBMISSIONS.items():
        settled(page, name, content)
        found |= foreign_words(page)
        assert not re.search(r"--\w|chuan |\ufff9|\\ufff9", page.locator("main").text_content()), name
    settled(page, "text.tsv", SUBMISSIONS["text.tsv"])
    page.click("#show-report")
    report = page.frame_locator("iframe")
    expect(report.locator("article").first).to_be_visible()
    for words in (found, foreign_words(report)):
        assert not words if locale == "vi-VN" else len(words) > 30, words


def test_what_the_page_says_of_any_check_names_no_flag():
    assert [check.code for check in CHECKS if re.search("`(--|chuan |pack`)", check.summary + check.why)] == []
