"""Scoring on the page, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.checking.samples import ONE, save
from tests.service.pages import ROWS, choose, downloaded, press, says, table
from tests.service.servers import FLAWED, REFERENCE

HEARD = [[name, label, text.replace("kiện", "đi")] for name, label, text in ROWS]
RATE = "4.76%"


def scored(page, reference, submission, suffix="tsv"):
    choose(page, f"reference.{suffix}", reference, "#reference")
    choose(page, f"results.{suffix}", submission)
    return page


def test_a_reference_gives_the_score_and_its_report(visit, server, tmp_path):
    page = visit(server)
    choose(page, "reference.tsv", REFERENCE, "#reference")
    says(page, "#score", "add a submission")
    choose(page, "results.tsv", FLAWED.replace("kiện", "đi"))
    expect(page.locator("#score .figure")).to_have_text(["9.09%", "100.00%", "0.9364"])
    page.click("#show-report")
    expect(page.frame_locator("iframe").locator("article")).to_have_count(2)
    assert "9.09%" in downloaded(page, tmp_path, page.locator("#save-report").click).read_text()
    page.select_option("#mode", "lenient")
    says(page, "#score", "mode:lenient")

    choose(page, "results.tsv", ONE)
    says(page, "#score .error.notice", "no score")
    says(page, "#score", "0002.wav")
    expect(page.locator("iframe, #score .figure")).to_have_count(0)


@pytest.mark.parametrize(
    ("reference", "submission", "suffix"),
    [((0, 2), (0, 2), "tsv"), ((0, 1, 2), (0, 2), "tsv"), ((2,), (2,), "txt")],
    ids=["no labels", "labels in the reference alone", "plain lines"],
)
def test_files_without_labels_get_an_error_rate_and_no_alarm(visit, server, reference, submission, suffix):
    sides = (table([row[at] for at in kept] for row in rows) for rows, kept in ((ROWS, reference), (HEARD, submission)))
    page = scored(visit(server), *sides, suffix)
    expect(page.locator("#score .figure")).to_have_text([RATE])
    says(page, "#verdict .warning strong", ": 1 error")
    press(page, "#verdict", "Task: vietnamese")
    says(page, "#verdict strong", "format valid")
    expect(page.locator("#score .figure")).to_have_text([RATE])


def test_one_file_with_both_sides(visit, server):
    page = visit(server)
    choose(page, "run.jsonl", '{"id": "a", "text": "xin chào các bạn", "pred_text": "xin chào bạn"}\n', "#reference")
    expect(page.locator("#score .figure")).to_have_text(["25.00%"])


def test_swapped_files_are_named(visit, server):
    written = [[name, label, text.capitalize() + "."] for name, label, text in HEARD]
    page = scored(visit(server), table(written), table(ROWS))
    says(page, "#score .warning", "look swapped: reference.tsv reads like a recognizer's output")


def test_a_short_reference_is_blamed(visit, server):
    page = scored(visit(server), table(ROWS[:4]), table(HEARD))
    says(page, "#score .error.notice", "reference.tsv is probably cut short")
    says(page, "#verdict", "untick it")
    page.uncheck("#use-reference")
    says(page, "#verdict", "completeness not checked")


def test_each_file_has_its_own_encoding(visit, server):
    page = scored(visit(server), table(ROWS).encode("utf-16"), table(HEARD))
    press(page, "#score", "Encoding: UTF-16")
    says(page, "#score", RATE)
    says(page, "#verdict", "format valid and complete")
    choose(page, "better.tsv", table(ROWS))
    expect(page.locator("#score .figure").first).to_have_text("0.00%")


def test_a_format_holds_for_its_own_file_alone(visit, server):
    page = visit(server)
    choose(page, "text", "an xin chào các bạn\nbinh tôi sẽ kiện\n", "#reference")
    page.click("#reference-options summary")
    page.select_option("#reference-format", "kaldi")
    choose(page, "results.tsv", "an\tneutral\txin chào các bạn\nbinh\tnegative\ttôi sẽ kiện\n")
    expect(page.locator("#score .figure")).to_have_text(["0.00%"])


def test_a_column_is_named_in_the_message_that_asks_for_it(visit, server):
    page = visit(server)
    choose(page, "results.tsv", table(HEARD))
    rows = ([name, text, "không phải cột này"] for name, _, text in ROWS)
    choose(page, "truth.tsv", table([["id", "alpha", "beta"], *rows]), "#reference")
    page.locator("#score input").fill("alpha")
    page.keyboard.press("Enter")
    says(page, "#score", RATE)


def test_it_rounds_as_the_command_does(visit, server, chuan):
    truth, heard = (f"a.wav\tneutral\t{'một hai ba bốn ' * 7}năm sáu bảy {last}\n" for last in ("tám", "chín"))
    page = scored(visit(server), truth, heard)
    assert "3.12%" in chuan("score", save("reference.tsv", truth), save("results.tsv", heard)).stdout
    expect(page.locator("#score .figure").first).to_have_text("3.12%")
