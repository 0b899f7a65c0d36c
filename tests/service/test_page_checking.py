"""Checking and packing on the page, in Chromium."""

import io

import openpyxl
import pytest
from playwright.sync_api import expect

from normalizer import lint
from tests.checking.samples import CROWD, ONE, unzipped, zipped
from tests.service.pages import ROWS, choose, downloaded, drop, press, says, table
from tests.service.servers import FLAWED_ZIP, REFERENCE, UNFIXABLE, serving

CLEAN = table(ROWS)
NAMES = [name for name, *_ in ROWS]


def is_green(page):
    return page.locator("#verdict .good").count() == 1


def can_download(page):
    return page.locator("#download:enabled").count() == 1


def test_from_a_flawed_zip_to_a_clean_one(visit, organizer, tmp_path):
    page = visit(organizer)
    choose(page, "mine.zip", FLAWED_ZIP)
    says(page, "#verdict", "not ready to upload: 5 errors", "mine.zip", "The download mends every error")
    expect(page.locator("#kinds summary > code")).to_have_text(["A001", "R001", "T002", "T003", "T101"])
    number = page.locator("#kinds details", has_text="T101")
    expect(number.locator("mark")).to_have_text("25")
    expect(number.locator("li")).to_contain_text("hai mươi lăm")

    fixed = downloaded(page, tmp_path)
    assert (fixed.name, unzipped(fixed), lint(fixed)) == ("results.zip", {"results.tsv": REFERENCE}, [])
    page.set_input_files("#submission", fixed)
    says(page, "#verdict .good", "format valid and complete (2 utterances)", "Ready to upload")
    expect(page.locator("#kinds details, #download")).to_have_count(0)


@pytest.mark.parametrize(
    ("content", "verdict", "offers_download"),
    [
        (REFERENCE, "The task takes a zip", True),
        (UNFIXABLE, "Mend 1 error by hand", False),
        (ONE, "0002.wav is missing", False),
        ("a" * (2**20 + 1), "takes up to 1 MiB", False),
    ],
    ids=["bare", "unfixable", "incomplete", "too large"],
)
def test_verdicts(visit, organizer, content, verdict, offers_download):
    page = visit(organizer)
    choose(page, "results.tsv", content)
    says(page, "#verdict", verdict)
    assert (can_download(page), is_green(page)) == (offers_download, False)


def test_ten_rows_of_thousands_are_incomplete_and_every_missing_name_is_saved(visit, tmp_path):
    (tmp_path / "ids.txt").write_text("".join(f"{name}\n" for name in range(4502)))
    with serving(tmp_path, "--task", "crowd2021", "--ids", "ids.txt") as running:
        page = visit(running)
        choose(page, "submission.csv", "task,output\n" + "".join(f"{name},good morning\n" for name in range(10)))
        says(page, "#verdict .error strong", "incomplete")
        saved = downloaded(page, tmp_path, lambda: press(page, "#actions", "Save the missing names (4,492)"))
    assert saved.read_text().split() == [str(name) for name in range(10, 4502)]


@pytest.mark.parametrize(
    ("content", "encoding", "causes"),
    [
        (table(ROWS, ",").encode("cp1252", "replace"), None, ["not UTF-8", "save it as UTF-8"]),
        (table(ROWS, ",").encode("cp1252", "replace"), "cp1252", ["letters are lost", "Save it again"]),
        (
            CLEAN.replace("à", "a\u0300").replace("ẽ", "e\u0303").encode("cp1258", "ignore"),
            "cp1252",
            ["wrong encoding"],
        ),
        (table([*row, "0.93"] for row in ROWS), None, ["4 columns", "remove"]),
    ],
    ids=["Windows-1252", "Windows-1252, named", "the wrong encoding", "a fourth column"],
)
def test_a_ruined_file_gets_its_cause_and_no_zip(visit, server, content, encoding, causes):
    page = visit(server)
    choose(page, "results.csv", content)
    if encoding:
        page.click("#submission-options summary")
        page.select_option("#submission-encoding", encoding)
    says(page, "#verdict .error", "not ready to upload", *causes)
    assert not can_download(page)


def test_an_encoding_is_chosen_in_the_message_that_asks_for_it(visit, server, tmp_path):
    page = visit(server)
    choose(page, "a.tsv", CLEAN.encode("utf-16"))
    press(page, "#verdict", "Encoding: UTF-16")
    assert unzipped(downloaded(page, tmp_path)) == {"results.tsv": CLEAN}
    choose(page, "b.zip", zipped(("results.tsv", CLEAN)))
    says(page, "#verdict", "format valid", "b.zip")


def test_a_tone_style_is_chosen_in_the_message_that_asks_for_it(visit, server, tmp_path):
    page = visit(server)
    choose(page, "a.tsv", "a\tneutral\thòa bình hòa thuận\nb\tnegative\tra toà\n")
    press(page, "#kinds", "Tone style: Old")
    says(page, "#kinds", "T006")
    assert "ra tòa" in unzipped(downloaded(page, tmp_path))["results.tsv"]


def test_a_workbook_is_checked_and_packed(visit, server, tmp_path):
    book = openpyxl.Workbook()
    for row in ROWS:
        book.active.append(row)
    book.save(content := io.BytesIO())
    page = visit(server)
    choose(page, "results.xlsx", content.getvalue())
    says(page, "#verdict", "The download mends every error")
    assert unzipped(downloaded(page, tmp_path)) == {"results.tsv": CLEAN}


def test_a_total_is_the_one_line_to_mend(visit, server):
    page = visit(server)
    rows = [[name, label, text.capitalize() + "."] for name, label, text in ROWS]
    choose(page, "results.csv", table([*rows, ["Tổng", "12"]], ";"))
    says(page, "#verdict", "Mend line 13; the download then fixes the rest.")
    assert not can_download(page)


def test_names_are_mended_by_their_own_box_alone(visit, organizer, tmp_path):
    content = "0001.wav\tneutral\tmã hpg đã tăng\n0002.wav\tnegative\tlên phây búc\n"
    page = visit(organizer)
    choose(page, "results.tsv", content.replace(".wav", ""))
    says(page, "#verdict", "R007", "tick its box")
    assert not can_download(page)
    page.locator("#kinds details", has_text="R007").get_by_role("checkbox").click()
    assert unzipped(downloaded(page, tmp_path)) == {"results.tsv": content}
    page.locator("#kinds details", has_text="T202").get_by_role("checkbox").click()
    assert unzipped(downloaded(page, tmp_path)) == {"results.tsv": content.replace("hpg", "h p g")}


@pytest.mark.parametrize("source", ["list", "folder", "reference"])
def test_the_page_takes_the_test_sets_names(visit, server, tmp_path, source):
    page = visit(server)
    choose(page, "results.zip", zipped(("results.tsv", table(ROWS[:-1]))))
    says(page, "#verdict .warning", "completeness not checked")
    if source == "list":
        choose(page, "names.txt", "\n".join(NAMES), "#ids")
    elif source == "reference":
        choose(page, "reference.tsv", CLEAN, "#reference")
    else:
        for name in (*NAMES, "notes.txt", "._0001.wav"):
            # Too large to upload, so the answer shows that the name alone was sent.
            with (tmp_path / name).open("wb") as audio:
                audio.truncate(2**27 if name == NAMES[0] else 1)
        page.set_input_files("#audio", tmp_path)
    says(page, "#verdict .error", "0012.wav is missing")
    choose(page, "results.zip", zipped(("results.tsv", CLEAN)))
    says(page, "#verdict .good", "format valid and complete")


def test_a_file_without_names_is_no_list_of_them(visit, server):
    page = visit(server)
    choose(page, "results.tsv", CLEAN)
    says(page, "#verdict", "completeness not checked")
    choose(page, "notes.txt", "xin chào các bạn\nhôm nay trời đẹp\n", "#ids")
    says(page, "#verdict .error", "notes.txt has no utterance names")
    expect(page.locator("#names")).to_be_visible()
    choose(page, "results.tsv", CLEAN)
    says(page, "#verdict", "completeness not checked")


def test_another_tasks_file_gets_an_offer_and_a_bare_table(visit, server, tmp_path):
    page = visit(server)
    choose(page, "mine.csv", CROWD.replace("good morning", "Good morning"))
    press(page, "#verdict", "Task: crowd2021")
    fixed = downloaded(page, tmp_path)
    assert (fixed.name, fixed.read_text()) == ("submission.csv", CROWD)
    page.reload()
    expect(page.locator("#task")).to_have_value("crowd2021")


def test_plain_lines_are_checked_as_text_and_get_no_download(visit, server):
    page = visit(server)
    page.select_option("#task", "vietnamese")
    choose(page, "lines.txt", "Chào mừng 25 bạn\ntôi sẽ kiện ra toà\n")
    says(page, "#verdict .warning", "format valid, but not in spoken form: 2 errors")
    assert "download" not in page.inner_text("#check").lower()


def test_labels_come_from_a_second_table(visit, server, tmp_path):
    page = visit(server)
    choose(page, "asr.tsv", table([name, text] for name, _, text in ROWS))
    with page.expect_file_chooser() as chooser:
        press(page, "#verdict", "A table of labels")
    (labels := tmp_path / "labels.tsv").write_text(table(row[:2] for row in ROWS))
    chooser.value.set_files(labels)
    assert unzipped(downloaded(page, tmp_path)) == {"results.tsv": CLEAN}


def test_every_guess_can_be_reviewed_and_the_zip_holds_the_choice(visit, server, tmp_path):
    page = visit(server)
    drop(page, "".join(f"{row}.wav\tneutral\tđó là 2/3 nhé\n" for row in range(120)))
    press(page, "#kinds", "Show 100 more")
    press(page, "#kinds", "Show 17 more")
    page.locator("#kinds select").nth(119).select_option("hai tháng ba")
    texts = [row.split("\t")[2] for row in unzipped(downloaded(page, tmp_path))["results.tsv"].splitlines()]
    assert texts == ["đó là hai phần ba nhé"] * 119 + ["đó là hai tháng ba nhé"]


def test_a_long_list_says_how_many_it_leaves_out(visit, server):
    page = visit(server)
    drop(page, "".join(f"{row}.wav\tneutral\tcó 5 người\n" for row in range(120)))
    press(page, "#kinds", "Show 97 more")
    says(page, "#kinds", "And 20 more")
