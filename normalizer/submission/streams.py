"""Finds the transcripts in a stream of any size, one record at a time, and keeps everything around them."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterator
from enum import StrEnum
from functools import partial
from itertools import chain, islice
from pathlib import PurePath
from typing import TextIO, TypeAlias

from normalizer.errors import ChuanError
from normalizer.files.sources import describe_undecodable
from normalizer.files.writing import format_cells
from normalizer.submission.formats import format_by_suffix

LONGEST_LINE = 2_000_000
TEXT_FIELDS = ("text", "pred_text", "output", "transcript", "transcription", "sentence", "recognized_text")
_BLOCK_CHARACTERS = 200_000
_ROWS_ABOVE_HEADER = 5
_KALDI = re.compile(r"(\s*\S*\s?)(.*)", re.DOTALL).match
_TRN_ID = re.compile(r" ?\([^\s()]{1,256}\)\s{0,8}$").search

Record: TypeAlias = tuple[str, ...]
"""The parts of one output line. Those at odd places are transcripts, and the rest stay as they are."""
Batch: TypeAlias = Callable[[], Iterator[Record]]
"""Can be pickled."""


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
    if path.name == "text":
        return Layout.KALDI
    if path.suffix == ".csv":
        return Layout.CSV
    return {"nemo": Layout.JSONL, "trn": Layout.TRN}.get(format_by_suffix(name) or "", Layout.TEXT)


def read_batches(stream: TextIO, name: str, layout: Layout, field: str | None = None) -> Iterator[Batch]:
    """Lines are split when their batch is called, so that other processes can share that work."""
    try:
        blocks = _blocks(stream, name)
        if layout is not Layout.CSV:
            yield from (partial(_line_records, block, name, number, layout, field) for number, block in blocks)
            return
        records = _csv_records((line for _, block in blocks for line in io.StringIO(block)), name, field)
        while batch := list(_up_to_block_size(records)):
            yield partial(iter, batch)
    except UnicodeError as error:
        cause = "it has other bytes, as a zip or a spreadsheet does"
        raise ChuanError(f"{name}: {describe_undecodable(_codec(stream), cause)}") from error


def _codec(stream: TextIO) -> str:
    return stream.encoding.removesuffix("-sig")


def _blocks(stream: TextIO, name: str) -> Iterator[tuple[int, str]]:
    """Whole lines, each with its line end, and the number of the first. A person at a terminal gets each line back."""
    number = 1
    size = 0 if stream.isatty() else _BLOCK_CHARACTERS
    while block := stream.read(size) + stream.readline(LONGEST_LINE + 1):
        block = block.removesuffix("\n") + "\n"
        if "\0" in block:
            line = number + block.count("\n", 0, block.index("\0"))
            raise ChuanError(f"{name}:{line}: {describe_undecodable(_codec(stream), 'it holds NUL bytes')}")
        following = number + block.count("\n")
        if len(block) - block.rfind("\n", 0, -1) - 2 > LONGEST_LINE:
            raise ChuanError(f"{name}:{following - 1}: the line is longer than {LONGEST_LINE:,} characters")
        yield number, block
        number = following


def _up_to_block_size(records: Iterator[Record]) -> Iterator[Record]:
    size = 0
    for record in records:
        yield record
        size += sum(map(len, record)) + 1
        if size >= _BLOCK_CHARACTERS:
            return


def _line_records(block: str, name: str, first: int, layout: Layout, field: str | None) -> Iterator[Record]:
    splitters: dict[Layout, Callable[[str], Record]] = {
        Layout.TEXT: _last_field,
        Layout.JSONL: partial(_json_fields, field=field),
        Layout.KALDI: _after_id,
        Layout.TRN: _before_id,
    }
    split = splitters[layout]
    for number, line in enumerate(block.split("\n")[:-1], first):
        try:
            yield split(line)
        except _BadRecordError as error:
            raise ChuanError(f"{name}:{number}: {error}") from error


def _last_field(line: str) -> Record:
    head, tab, text = line.rpartition("\t")
    return head + tab, text


def _after_id(line: str) -> Record:
    match = _KALDI(line)
    assert match
    return match.groups()


def _before_id(line: str) -> Record:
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


def _csv_records(lines: Iterator[str], name: str, field: str | None) -> Iterator[Record]:
    opening = list(islice(lines, _ROWS_ABOVE_HEADER))
    delimiter, header, column = _find_header(opening, field)
    if field and opening and header < 0:
        raise ChuanError(f"{name}:1: the header has no column {field!r}")
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_LINE))
    yield from ((line.rstrip("\n"),) for line in opening[: header + 1])
    width = len(next(csv.reader([opening[header]], delimiter=delimiter))) if header >= 0 else 0
    rows = csv.reader(chain(opening[header + 1 :], lines), delimiter=delimiter, strict=True)
    try:
        for row in rows:
            width = width or len(row)
            if len(row) > width:
                raise csv.Error(f"{len(row)} cells where {width} are expected; quote text that holds {delimiter!r}")
            yield _around_cell(row, width - 1 if column is None else column, delimiter)
    except csv.Error as error:
        raise ChuanError(f"{name}:{header + 1 + rows.line_num}: {error}") from error


def _around_cell(row: list[str], at: int, delimiter: str) -> Record:
    line = partial(format_cells, delimiter=delimiter, quoting=True)
    if not row or len(row) <= at:
        return (line(row),)
    return line([*row[:at], ""]), row[at], line(["", *row[at + 1 :]])


def _find_header(opening: list[str], field: str | None) -> tuple[str, int, int | None]:
    """The delimiter, the header's index or -1, and the text's column or None for the last."""
    wanted = (field.lower(),) if field else TEXT_FIELDS
    for index, line in enumerate(opening):
        for delimiter in ",;\t":
            names = [name.strip(' "\n').lower() for name in line.split(delimiter)]
            if name := next((name for name in wanted if name in names), None):
                return delimiter, index, names.index(name)
    first_mark = re.search("[,;\t]", "".join(opening))
    return first_mark[0] if first_mark else ",", -1, None
