"""Which layout a file of transcripts has, judged from its name and its opening lines."""

import re
from collections.abc import Callable
from itertools import islice
from pathlib import PurePath

from normalizer.errors import UsageError
from normalizer.files.sources import Source, is_folder, read_lines, source_name
from normalizer.findings import UnreadableError
from normalizer.submission.layout import detect_layout
from normalizer.submission.tables import DELIMITER_NAMES, find_header, fold_cell
from normalizer.tasks import Table

FORMATS = {
    "task": "the task's table",
    "tsv": "two-column TSV",
    "kaldi": "Kaldi text",
    "trn": "sclite trn",
    "nemo": "a NeMo manifest",
    "lines": "one transcript a line",
}
BY_SUFFIX = {".trn": "trn", ".jsonl": "nemo", ".ndjson": "nemo", ".json": "nemo"}
TRN_NAME = re.compile(r"\(([^\s()]+)\)\s*$")
_SAMPLE_LINES = 100
# Names such as utt1, spk_a, 0001, 17.wav and 1272-128104-0000, but no 2/9, 5g or 10h30, which start sentences.
_NAME = re.compile(r"[^\W\d]\S*\d|0\d\d|\S*\w_\w|\S+\.(?:wav|flac|mp3)|\d+-\d+-\d{4}|[\da-f-]{16}")


def format_by_suffix(source: Source) -> str | None:
    return BY_SUFFIX.get(PurePath(source_name(source)).suffix.lower())


def detect_format(source: Source, table: Table, encoding: str | None) -> str:
    """What is no sound file of another format counts as the task's table, whose reader names the fault."""
    name = PurePath(source_name(source))
    if is_folder(source) or name.suffix.lower() == ".zip":
        return "task"
    if found := format_by_suffix(source):
        return found
    try:
        lines = [line for line in islice(read_lines(source, encoding), _SAMPLE_LINES) if line.strip()]
    except UnreadableError:
        return "task"

    def most(test: Callable[[str], object]) -> bool:
        return 2 * sum(1 for line in lines if test(line)) > len(lines)

    if find_header(lines, table.columns) or most(lambda line: _has_label(line, table)):
        return "task"
    if most(lambda line: line.lstrip().startswith('{"')):
        return "nemo"
    if most(lambda line: "\t" in line.strip()) or (name.suffix.lower() == ".tsv" and "\t" in "".join(lines)):
        is_task = table.delimiter == "\t" and len(table.columns) == 2 and not table.header
        return "task" if is_task or most(lambda line: line.strip().count("\t") > 1) else "tsv"
    delimiter = detect_layout(lines, table).delimiter
    if delimiter not in ("\t", " ") and most(lambda line: re.match(rf"\S+{re.escape(delimiter)}\S", line)):
        if delimiter == table.delimiter:
            return "task"
        found = DELIMITER_NAMES[delimiter]
        raise UsageError(f"{name}: columns are separated by {found}, and must be by tabs; or name it with `--format`")
    if most(TRN_NAME.search):
        return "trn"
    if name.name == "text" or most(lambda line: _NAME.match(line.split()[0])):
        return "kaldi"
    if name.suffix.lower() in (".tsv", ".csv"):
        return "task"
    first_words = {line.split()[0] for line in lines}
    if len(first_words) == len(lines) > 1 and "".join(first_words).isdecimal() and most(lambda line: line.split()[1:]):
        raise UsageError(f"{name}: each line starts with a number; give `--format kaldi` or `--format lines`")
    return "lines"


def _has_label(line: str, table: Table) -> bool:
    cells = re.split(r"[\t,;|]", line) + line.split(maxsplit=2)[1:2]
    return not set(table.folded_labels).isdisjoint(map(fold_cell, cells))
