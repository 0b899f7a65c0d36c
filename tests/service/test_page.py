"""The page as a whole, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from normalizer import lint
from tests.checking.samples import unzipped
from tests.service.pages import choose, downloaded, drop, payload, press, says
from tests.service.servers import FLAWED, FLAWED_ZIP, REFERENCE

MARKUP = "<img src=x onerror=alert(1)>"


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


def test_a_file_cannot_forge_a_control(visit, server):
    page = visit(server)
    choose(page, "a.tsv", REFERENCE.replace("negative", "\ufff9task=crowd2021\ufffb"))
    says(page, "#kinds", "task=crowd2021")
    expect(page.locator(".message button")).to_have_count(0)


def test_a_sentence_shows_rules_and_readings(visit, server):
    page = visit(server)
    page.fill("#sentence", "giá 24.000đ")
    expect(page.locator("#spoken")).to_have_text("giá hai mươi tư nghìn đồng")
    expect(page.locator("#spans td")).to_have_text(["24.000đ", "money", re.compile("hai mươi tư ngàn đồng")])
    page.select_option("#dialect", "south")
    expect(page.locator("#spoken")).to_have_text("giá hai mươi bốn ngàn đồng")


def test_a_date_shows_its_kinds_of_reading(visit, server):
    page = visit(server)
    page.fill("#sentence", "15/08/2024")
    says(page, "#spans", "hai không hai tư", "There are more")
    assert {"ngàn", "ngày", "nhăm"} <= set(page.locator("#spans li b").all_inner_texts())


def test_by_keyboard_alone(visit, organizer, tmp_path):
    page = visit(organizer)

    def tab_to(name):
        for _ in range(12):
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
    choose(page, f"{'long' * 30}.tsv", FLAWED.replace("25", "2/3/21 và 8g"))
    choose(page, "reference.tsv", REFERENCE, "#reference")
    page.click("#submission-options summary")
    page.fill("#sentence", "ngày 2/9/1945")
    says(page, "#verdict strong", "chưa nộp được")
    expect(page.locator("#score .figure").nth(1)).to_have_text("100,00%")
    says(page, "#spans", "ngày tháng")
    expect(page.locator("#kinds select").first).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    press(page, "header", "English")
    says(page, "#verdict strong", "not ready to upload")
    expect(page.locator("html")).to_have_attribute("lang", "en")


def test_two_dropped_files(visit, server):
    page = visit(server)
    drop(page, FLAWED, REFERENCE)
    says(page, "#verdict", "Drop one file at a time")
    drop(page, FLAWED)
    says(page, "#verdict", "4 errors")


def test_tasks_that_fail_to_load(visit, server):
    page = visit(server)
    page.route("**/v1/tasks*", lambda route: route.fulfill(status=502, body="<h1>Bad gateway</h1>"), times=1)
    page.reload()
    says(page, "#trouble", "HTTP 502")
    choose(page, "a.tsv", FLAWED)
    press(page, "#trouble", "Try again")
    says(page, "#verdict", "4 errors")
    expect(page.locator("#trouble")).to_be_empty()


@pytest.mark.parametrize(
    ("fail", "cause"),
    [
        (lambda route: route.abort(), "The server does not answer"),
        (lambda route: route.fulfill(body="<h1>Log in</h1>"), "The reply is not what was asked for"),
        (lambda route: route.fulfill(body="<h1>", headers={"Chuan-Fixed": "4"}), "The reply is not what was asked for"),
    ],
    ids=["lost connection", "another page", "no zip"],
)
def test_a_failed_request_is_told_and_can_be_repeated(visit, server, tmp_path, fail, cause):
    page = visit(server)
    for path in ("lint/summary", "pack"):
        page.route(f"**/v1/{path}*", fail, times=1)
    choose(page, "a.tsv", FLAWED)
    says(page, "#verdict", cause)
    press(page, "#verdict", "Try again")
    page.click("#download")
    says(page, "#packed", cause)
    fixed = downloaded(page, tmp_path, lambda: press(page, "#packed", "Try again"))
    assert unzipped(fixed) == {"results.tsv": REFERENCE}
