"""The page, in Chromium."""

import os
import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from normalizer import lint
from normalizer.checking.catalog import CHECKS
from normalizer.text.spans import Rule
from tests.checking.samples import CROWD, ONE, as_bytes, unzipped
from tests.service.servers import FLAWED, FLAWED_ZIP, REFERENCE, UNFIXABLE

MARKUP = "<img src=x onerror=alert(1)>"
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("there is no Chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def visit(browser):
    """Opens a server's page. No test may cause a script error, a dialog, or a request to another host."""
    troubles, pages = [], []

    def open_page(running, **options):
        page = browser.new_page(**{"locale": "en-GB"} | options)
        pages.append(page)
        page.on("pageerror", lambda error: troubles.append(error))
        page.on("dialog", lambda dialog: troubles.append(dialog.message))
        page.on("console", lambda message: "Content Security Policy" in message.text and troubles.append(message.text))
        page.on("request", lambda request: request.url.startswith(running.url) or troubles.append(request.url))
        page.goto(running.url)
        expect(page.locator("#layout")).to_contain_text("results.tsv")
        return page

    yield open_page
    for page in pages:
        page.close()
    assert not troubles


def payload(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": as_bytes(content)}


def choose(page, name, content, field="#submission"):
    page.set_input_files(field, payload(name, content))


def downloaded(page, folder, start):
    with page.expect_download() as download:
        start()
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def test_from_a_flawed_zip_to_a_clean_one(visit, organizer, tmp_path):
    page = visit(organizer)
    choose(page, "mine.zip", FLAWED_ZIP)
    expect(page.locator("#verdict")).to_contain_text("Not ready to upload")
    expect(page.locator("#verdict")).to_contain_text("mine.zip: 2 utterances, 5 errors, 0 warnings")
    expect(page.locator("#kinds summary > code")).to_have_text(["A001", "R001", "T002", "T003", "T101"])
    number = page.locator("#kinds details", has_text="T101")
    expect(number.locator("mark")).to_have_text("25")
    expect(number.locator("li")).to_contain_text("→ hai mươi lăm")

    fixed = downloaded(page, tmp_path, page.locator("#download").click)
    assert (fixed.name, unzipped(fixed), lint(fixed)) == ("results.zip", {"results.tsv": REFERENCE}, [])
    page.set_input_files("#submission", fixed)
    expect(page.locator("#verdict strong")).to_have_text("Ready to upload")
    expect(page.locator("#kinds details")).to_have_count(0)
    expect(page.locator("#download")).to_be_hidden()


@pytest.mark.parametrize(
    ("content", "verdict", "can_download"),
    [
        (REFERENCE, "must be zipped", True),
        (UNFIXABLE, "Mend 1 error by hand", False),
        (ONE, "Mend 1 error by hand", False),
        ("a" * (2**20 + 1), "takes up to 1 MiB", False),
    ],
    ids=["bare", "unfixable", "incomplete", "too large"],
)
def test_verdicts(visit, organizer, content, verdict, can_download):
    page = visit(organizer)
    choose(page, "results.tsv", content)
    expect(page.locator("#verdict")).to_contain_text(verdict)
    assert page.locator("#download:enabled:visible").count() == can_download


def test_without_names_it_does_not_say_ready(visit, server):
    page = visit(server)
    choose(page, "submission.csv", CROWD)
    expect(page.locator("#verdict strong")).to_have_text("Not ready to upload")
    page.select_option("#task", "crowd2021")
    expect(page.locator("#verdict strong")).to_have_text("The format is valid")
    expect(page.locator("#verdict")).to_contain_text("missing utterances would go unnoticed")


def test_another_encoding_and_unsafe_fixes(visit, server, tmp_path):
    page = visit(server)
    choose(page, "a.tsv", "a\tneutral\tmã hpg\n".encode("utf-16"))
    expect(page.locator("#verdict")).to_contain_text("Choose the file's encoding")
    page.select_option("#encoding", "utf-16")
    page.check("#unsafe")
    fixed = downloaded(page, tmp_path, page.locator("#download").click)
    assert unzipped(fixed) == {"results.tsv": "a\tneutral\tmã h p g\n"}


def test_a_dropped_file_and_a_long_list(visit, server):
    page = visit(server)
    rows = "".join(f"{row}.wav\tneutral\tcó 5 người\n" for row in range(120))
    carry = "rows => { const data = new DataTransfer(); data.items.add(new File([rows], 'a.tsv')); return data; }"
    page.dispatch_event("#check .drop", "drop", {"dataTransfer": page.evaluate_handle(carry, rows)})
    number = page.locator("#kinds details", has_text="T101")
    number.get_by_role("button", name="Show 97 more").click()
    expect(number.locator("li")).to_have_count(100)
    expect(number).to_contain_text("And 20 more")


def test_markup_shows_as_text(visit, server):
    page = visit(server)
    table = f"0001.wav\tneutral\t{MARKUP}\n"
    choose(page, f"{MARKUP}.tsv", table)
    choose(page, f"{MARKUP}.tsv", table, "#reference")
    page.fill("#sentence", MARKUP)
    page.select_option("#mode", "raw")
    page.click("#show-report")
    for part in ("#verdict", "#reference-name", "#kinds"):
        expect(page.locator(part)).to_contain_text(MARKUP)
    expect(page.locator("#spans")).to_contain_text("<")
    report = page.frame_locator("iframe")
    expect(report.locator("h1")).to_contain_text(MARKUP)
    expect(report.locator("article")).to_contain_text("onerror=alert(1)>")
    assert page.locator("img").count() == report.locator("img").count() == 0


def test_a_reference_gives_the_score_and_its_report(visit, server, tmp_path):
    page = visit(server)
    choose(page, "reference.tsv", REFERENCE, "#reference")
    expect(page.locator("#score")).to_contain_text("add a submission")
    choose(page, "results.tsv", FLAWED.replace("kiện", "đi"))
    expect(page.locator("#score .figure")).to_have_text(["0.9364", "9.09%", "100.00%"])
    page.click("#show-report")
    expect(page.frame_locator("iframe").locator("article")).to_have_count(2)
    assert "9.09%" in downloaded(page, tmp_path, page.locator("#save-report").click).read_text()

    choose(page, "results.tsv", ONE)
    expect(page.locator("#score")).to_contain_text("The submission is rejected")
    expect(page.locator("#score")).to_contain_text("0002.wav")
    expect(page.locator("iframe, #score .figure")).to_have_count(0)


def test_a_sentence_shows_rules_and_readings(visit, server):
    page = visit(server)
    page.fill("#sentence", "giá 24.000đ")
    expect(page.locator("#spoken")).to_have_text("giá hai mươi tư nghìn đồng")
    expect(page.locator("#spans td")).to_have_text(["24.000đ", "money", re.compile("hai mươi tư ngàn đồng")])
    page.select_option("#dialect", "south")
    expect(page.locator("#spoken")).to_have_text("giá hai mươi bốn ngàn đồng")


def test_by_keyboard_alone(visit, organizer, tmp_path):
    page = visit(organizer)

    def tab_to(name):
        for _ in range(10):
            page.keyboard.press("Tab")
            if page.evaluate("document.activeElement.id") == name:
                return
        pytest.fail(f"Tab does not reach #{name}")

    with page.expect_file_chooser() as chooser:
        tab_to("submission")
        page.keyboard.press("Space")
    chooser.value.set_files(payload("mine.zip", FLAWED_ZIP))
    expect(page.locator("#download")).to_be_visible()
    tab_to("download")
    assert lint(downloaded(page, tmp_path, lambda: page.keyboard.press("Enter"))) == []
    tab_to("sentence")
    page.keyboard.type("5kg")
    expect(page.locator("#spoken")).to_have_text("năm ki lô gam")


def test_in_vietnamese_on_a_phone(visit, server):
    page = visit(server, locale="vi-VN", viewport={"width": 320, "height": 640})
    choose(page, f"{'long' * 30}.tsv", FLAWED)
    choose(page, "reference.tsv", REFERENCE, "#reference")
    page.fill("#sentence", "ngày 2/9/1945")
    expect(page.locator("#verdict strong")).to_have_text("Chưa nộp được")
    expect(page.locator("#kinds")).to_contain_text("Số chưa viết bằng chữ.")
    expect(page.locator("#score .figure").first).to_have_text("1,0000")
    expect(page.locator("#spans")).to_contain_text("ngày tháng")
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    page.get_by_role("button", name="English").click()
    expect(page.locator("#verdict strong")).to_have_text("Not ready to upload")
    expect(page.locator("html")).to_have_attribute("lang", "en")


def test_everything_has_vietnamese_words(visit, server):
    page = visit(server)
    english, vietnamese = (page.evaluate(f"import('./page/{code}.js').then(m => m.default)") for code in ("en", "vi"))
    assert vietnamese.pop("checks").keys() == {check.name for check in CHECKS}
    assert vietnamese.pop("rules").keys() == {rule.value for rule in Rule}

    def blanks(words):
        return {key: set(re.findall(r"\{(\w+)", text)) for key, text in words.items()}

    assert blanks(english) == blanks(vietnamese)
