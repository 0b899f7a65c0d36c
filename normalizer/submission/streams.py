"""Finds the transcripts in a stream of any size, one record at a time, and keeps everything around them."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterator
from enum import StrEnum
from itertools import chain, islice
from pathlib import PurePath
from typing import TextIO, TypeAlias

from normalizer.errors import ChuanError

LONGEST_LINE = 2_000_000
TEXT_FIELDS = ("text", "pred_text", "output", "transcript", "transcription", "sentence", "recognized_text")
_ROWS_ABOVE_HEADER = 5
_KALDI = re.compile(r"(\s*\S*\s?)(.*)", re.DOTALL).match
_TRN_ID = re.compile(r" ?\([^\s()]{1,256}\)\s{0,8}$").search

Record: TypeAlias = tuple[str, ...]
"""The parts of one output line. Those at odd places are transcripts, and the rest stay as they are."""


class Layout(StrEnum):
    TEXT = "text"
    CSV = "csv"
    JSONL = "jsonl"
    KALDI = "kaldi"
    TRN = "trn"


class _BadRecordError(Exception):
    pass


def layout_of(name: str) -> Layout:
    path = PurePath(name.lower())
    by_suffix = {".csv": Layout.CSV, ".jsonl": Layout.JSONL, ".json": Layout.JSONL, ".trn": Layout.TRN}
    return Layout.KALDI if path.name == "text" else by_suffix.get(path.suffix, Layout.TEXT)


def read_records(stream: TextIO, name: str, layout: Layout, field: str | None = None) -> Iterator[Record]:
    number = 0

    def lines() -> Iterator[str]:
        nonlocal number
        while line := stream.readline(LONGEST_LINE + 2):
            number += 1
            if len(line) > LONGEST_LINE + 1:
                raise _BadRecordError(f"the line is longer than {LONGEST_LINE:,} characters")
            if "\0" in line:
                raise _BadRecordError("this is not text: unpack a zip first, and read UTF-16 with --encoding utf-16")
            yield line

    split: dict[Layout, Callable[[str], Record]] = {
        Layout.TEXT: _last_field,
        Layout.JSONL: lambda line: _json_fields(line, field),
        Layout.KALDI: _after_id,
        Layout.TRN: _before_id,
    }
    try:
        yield from _csv_records(lines(), field) if layout is Layout.CSV else map(split[layout], lines())
    except (_BadRecordError, csv.Error) as error:
        raise ChuanError(f"{name}:{number}: {error}") from error
    except UnicodeError as error:
        raise ChuanError(
            f"{name}: not {stream.encoding.removesuffix('-sig').upper()} text. Name its encoding with --encoding: "
            "Excel's \"Unicode Text\" and PowerShell's > write utf-16. Unpack a zip first."
        ) from error


def _last_field(line: str) -> Record:
    head, tab, text = line.rpartition("\t")
    return head + tab, text.rstrip("\n")


def _after_id(line: str) -> Record:
    match = _KALDI(line.rstrip("\n"))
    assert match
    return match.groups()


def _before_id(line: str) -> Record:
    line = line.rstrip("\n")
    match = _TRN_ID(line)
    return ("", line[: match.start()], " " + match[0].strip()) if match else ("", line)


def _json_fields(line: str, field: str | None) -> Record:
    if not line.strip():
        return ("",)
    try:
        entry = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise _BadRecordError("not JSON Lines: each line must be one JSON object") from error
    wanted = (field,) if field else TEXT_FIELDS
    if not isinstance(entry, dict) or not any(isinstance(entry.get(name), str) for name in wanted):
        raise _BadRecordError(f"no text under {' or '.join(map(repr, wanted[:2]))}; name its key with --field")
    parts = ["{"]
    for key, value in entry.items():
        parts[-1] += json.dumps(key, ensure_ascii=False) + ": "
        if key in wanted and isinstance(value, str):
            parts[-1] += '"'
            parts += [value, '", ']
        else:
            parts[-1] += json.dumps(value, ensure_ascii=False) + ", "
    return (*parts[:-1], parts[-1].removesuffix(", ") + "}")


def _csv_records(lines: Iterator[str], field: str | None) -> Iterator[Record]:
    opening = list(islice(lines, _ROWS_ABOVE_HEADER))
    delimiter, header, column = _find_header(opening, field)
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_LINE))
    yield from ((line.rstrip("\n"),) for line in opening[: header + 1])
    width = len(next(csv.reader([opening[header]], delimiter=delimiter))) if header >= 0 else None
    for row in csv.reader(chain(opening[header + 1 :], lines), delimiter=delimiter, strict=True):
        width = width or len(row)
        if len(row) > width:
            raise _BadRecordError(f"{len(row)} cells where {width} are expected; quote text that holds {delimiter!r}")
        at = width - 1 if column is None else column
        if not row or len(row) <= at:
            yield (_csv_line(row, delimiter),)
        else:
            before, after = row[:at], row[at + 1 :]
            yield _csv_line(before and [*before, ""], delimiter), row[at], _csv_line(after and ["", *after], delimiter)


def _find_header(opening: list[str], field: str | None) -> tuple[str, int, int | None]:
    """The delimiter, the header's index or -1, and the text's column or None for the last."""
    wanted = (field.lower(),) if field else TEXT_FIELDS
    for index, line in enumerate(opening):
        for delimiter in ",;\t":
            names = [name.strip(' "\n').lower() for name in line.split(delimiter)]
            if name := next((name for name in wanted if name in names), None):
                return delimiter, index, names.index(name)
    if field and opening:
        raise _BadRecordError(f"the header has no column {field!r}")
    first_mark = re.search("[,;\t]", "".join(opening))
    return first_mark[0] if first_mark else ",", -1, None


def _csv_line(cells: list[str], delimiter: str) -> str:
    line = io.StringIO()
    csv.writer(line, delimiter=delimiter, lineterminator="\n").writerow(cells)
    return line.getvalue().removesuffix("\n")
