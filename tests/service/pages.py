"""Driving the page as a participant does."""

import csv
import io

from playwright.sync_api import expect

from tests.checking.samples import as_bytes

expect.set_options(timeout=30_000)

SENTENCES = ["chào mừng các bạn đã đến", "tôi sẽ kiện ra toà", "hôm nay trời rất đẹp", "chúng ta cần nói chuyện"]
ROWS = [[f"{row:04}.wav", "negative" if row % 3 else "neutral", SENTENCES[row % 4]] for row in range(1, 13)]


def table(rows, delimiter="\t"):
    csv.writer(output := io.StringIO(), delimiter=delimiter, lineterminator="\n").writerows(rows)
    return output.getvalue()


def payload(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": as_bytes(content)}


def choose(page, name, content, field="#submission"):
    page.set_input_files(field, payload(name, content))


def drop(page, *contents):
    carry = """contents => {
        const data = new DataTransfer();
        for (const content of contents) data.items.add(new File([content], 'a.tsv'));
        return data;
    }"""
    page.dispatch_event("#check .drop", "drop", {"dataTransfer": page.evaluate_handle(carry, list(contents))})


def says(page, part, *texts):
    for text in texts:
        expect(page.locator(part)).to_contain_text(text)


def press(page, part, name):
    page.locator(part).get_by_role("button", name=name).click()


def downloaded(page, folder, start=None):
    with page.expect_download() as download:
        (start or page.locator("#download").click)()
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path
