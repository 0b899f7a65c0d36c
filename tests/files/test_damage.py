"""A damaged table is mended to exactly the clean rows, or is not written at all."""

import io
import random
import zipfile

import pytest

from normalizer import ChuanError, Upload
from normalizer.api.linting import make_linter
from normalizer.api.packing import pack_bytes
from normalizer.checking.fixer import Fixer
from normalizer.findings import Safety
from tests.files.layouts import as_csv

TEXTS = {
    "vlsp2023": ["xin chào các bạn", "vâng ạ", "tôi sẽ kiện ra toà", "cảm ơn anh nhiều", "ừ", "mai gặp lại nhé"],
    "crowd2021": ["good day to you", "bye now", "yes", "it's a long way", "we row", "nobody came"],
}


def clean_rows(task, draw):
    texts = draw.choices(TEXTS[task], k=draw.randint(3, 8))
    if task == "crowd2021":
        return [["task", "output"], *([str(17 + 3 * n), text] for n, text in enumerate(texts))]
    return [[f"{n:04}.wav", draw.choice(["neutral", "negative"]), text] for n, text in enumerate(texts)]


def damaged(rows, has_header, own_delimiter, draw):
    """No damage here empties a transcript or adds a word to one, which no reader could know."""
    rows = [row.copy() for row in rows]
    if not has_header and draw.random() < 0.4:
        rows.insert(0, ["file", "emotion", "text"])
        has_header = True
    delimiter = draw.choice([own_delimiter, own_delimiter, "\t", ",", ";", "|"])
    at = draw.randrange(has_header, len(rows) - 1)
    kind = draw.choice(["extra cell", "extra column", "missing cell", "glued", "quotes", "header", "total", "none"])
    if kind == "extra cell":
        rows[at].insert(draw.randint(0, len(rows[at])), draw.choice(["0.93", "x y", "7"]))
    elif kind == "extra column":
        place, cell = draw.randint(1, len(rows[0])), draw.choice(["0.93", "12", "chị Lan"])
        rows = [[*row[:place], "note" if has_header and not n else cell, *row[place:]] for n, row in enumerate(rows)]
    elif kind == "missing cell":
        del rows[at][draw.randrange(len(rows[at]) - 1)]
    elif kind == "header" and has_header:
        rows.insert(at, rows.pop(0))
    elif kind == "total":
        rows.append(["total", str(len(rows))])
    lines = as_csv(rows, delimiter=delimiter, lineterminator="\n").splitlines()
    if kind == "glued":
        lines[at] += lines.pop(at + 1)
    elif kind == "quotes":
        head, _, text = lines[at].rpartition(delimiter)
        lines[at] = f'{head}{delimiter}"{text}'
        lines[draw.randrange(at + 1, len(lines))] += '"' * draw.randint(0, 1)
    return draw.choice(["\n", "\r\n"]).join([*lines, ""]).encode()


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("task", TEXTS)
def test_clean_rows_or_nothing(task, seed):
    draw, linter = random.Random(seed), make_linter(task)
    table, mended = linter.profile.table, 0
    for _ in range(60):
        rows = clean_rows(task, draw)
        clean = as_csv(rows, delimiter=table.delimiter, lineterminator="\n").encode()
        data = damaged(rows, table.header, table.delimiter, draw)
        upload = Upload(draw.choice(["a.tsv", "a.csv", "a.txt"]), data)
        fixed = Fixer(linter, Safety.SAFE).fix(upload)
        if fixed.applied and fixed.after.ok:
            assert fixed.data.replace(b"\r", b"") == clean, data
        elif fixed.applied:
            # The rest is fixed around an odd row only in the task's own layout, where no cell has to move.
            assert set(fixed.data.replace(b'"', b"").splitlines()) <= set(data.replace(b'"', b"").splitlines()), data
        try:
            packed = pack_bytes(linter, upload)
        except ChuanError:
            continue
        mended += 1
        assert zipfile.ZipFile(io.BytesIO(packed.data)).read(linter.profile.archive.member) == clean, data
    assert 5 < mended < 55
