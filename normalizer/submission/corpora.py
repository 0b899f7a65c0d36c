"""Transcripts in the formats of other tools, and the file that sorts utterances into groups."""

import json
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import chain, islice

from normalizer.errors import UsageError
from normalizer.files.sources import Source, read_lines, source_name
from normalizer.findings import FindingLog, Place, UnreadableError
from normalizer.messages import plural, quote, quote_some
from normalizer.submission.checks import file, rows
from normalizer.submission.formats import TRN_NAME
from normalizer.submission.layout import AUDIO_SUFFIX, detect_layout, is_name_like
from normalizer.submission.names import check_names
from normalizer.submission.reader import Submission
from normalizer.submission.rows import Row
from normalizer.submission.tables import HEADER_SEARCH_LINES, fold_cell
from normalizer.tasks import Profile, Table

_TWO_COLUMNS = Table(columns=("name", "text"), name_column="name", text_column="text")
_GROUP_SEPARATORS = [re.compile(separator) for separator in (r"\t", r"[,;|]", r"\s+")]


class _BadLineError(Exception):
    pass


def read_corpus(
    source: Source, format: str, profile: Profile, *, expected: Collection[str] | None, encoding: str | None
) -> Submission:
    """Like `read_submission`, for a format without labels. Only a reference comes without `expected` names."""
    log = FindingLog(source_name(source), profile)
    found: list[Row] = []
    try:
        lines = read_lines(source, encoding)
        if format == "lines":
            found = _parallel_rows(list(lines), expected, log)
        else:
            found = _named_rows(lines, format, expected is None, log)
            if found and expected is not None:
                check_names({row.name: row.line for row in found}, expected, profile, log)
        if not found and not log.counts:
            log.add(file.NO_ROWS, "the file is empty: it has no rows")
    except UnreadableError as error:
        log.stop(error)
    return Submission(found, log.findings())


def read_groups(source: Source, names: Sequence[str], encoding: str | None) -> list[str]:
    """The group of each name, from lines of a name and a group, as in Kaldi's utt2spk. Other names are skipped."""
    filename, wanted = source_name(source), set(names)
    groups: dict[str, str] = {}
    for number, line in enumerate(read_lines(source, encoding), 1):
        for separator in _GROUP_SEPARATORS:
            name, *others = (cell.strip('" ') for cell in separator.split(line.strip()))
            if name not in wanted or not (group := " ".join(filter(None, others))):
                continue
            if groups.setdefault(name, group) != group:
                raise UsageError(f"{filename}:{number}: {quote(name)} is already in group {quote(groups[name])}")
            break
    if missing := [name for name in names if name not in groups]:
        raise UsageError(f"{filename}: no group for {quote_some(missing)}; each line is a name, a tab and a group")
    return [groups[name] for name in names]


def _parallel_rows(lines: list[str], expected: Collection[str] | None, log: FindingLog) -> list[Row]:
    if expected is not None:
        while len(lines) > len(expected) and not lines[-1].strip():
            lines.pop()
        if len(lines) != len(expected):
            message = f"the file has {plural(len(lines), 'line')} and the reference {len(expected):,}"
            log.add(file.COLUMN_COUNT, f"{message}; lines are matched by position, empty ones too")
    return [Row(str(number), None, line, number) for number, line in enumerate(lines, 1)]


def _named_rows(lines: Iterator[str], format: str, is_reference: bool, log: FindingLog) -> list[Row]:
    opening = list(islice(lines, HEADER_SEARCH_LINES))
    header_line = detect_layout(opening, _TWO_COLUMNS).header_line if format == "tsv" else 0
    if header_line:
        log.add(file.HEADER_ROW, "a header row was skipped", Place(header_line))
    parse: Callable[[str], tuple[str, str]] = _PARSERS.get(format) or _manifest_parser(is_reference)
    found: dict[str, Row] = {}
    for number, line in enumerate(chain(opening, lines), 1):
        if not line.strip() or (number <= header_line and (number == header_line or "\t" not in line.strip())):
            continue
        try:
            name, text = parse(line)
        except _BadLineError as error:
            log.add(file.COLUMN_COUNT, str(error), Place(number, line, 0, len(line)))
            continue
        if (first := found.setdefault(name, Row(name, None, text, number)).line) != number:
            log.add(rows.DUPLICATE, f"duplicate utterance {quote(name)}, first on line {first}", Place(number))
    return list(found.values())


def _tsv_line(line: str) -> tuple[str, str]:
    name, *cells = line.strip(" ").rstrip("\t").split("\t")
    if len(cells) > 1 or not name:
        raise _BadLineError("a row must be a name, one tab and a transcript")
    if " " in name.strip() and not AUDIO_SUFFIX.search(name.strip()):
        if not cells:
            raise _BadLineError("a title, or a row with no tab between its name and its transcript")
        if is_name_like(cells[0]):
            raise _BadLineError("columns are swapped: the name must come before the transcript")
    if fold_cell(name) != name.strip().casefold():
        raise _BadLineError("a CSV writer put quotes around the cells; write the table without quoting")
    return name.strip(), "".join(cells)


def _kaldi_line(line: str) -> tuple[str, str]:
    name, *text = line.split(maxsplit=1)
    return name, "".join(text)


def _trn_line(line: str) -> tuple[str, str]:
    if not (match := TRN_NAME.search(line)):
        raise _BadLineError("a trn line must end with its utterance's name in round brackets")
    return match[1], line[: match.start()].strip()


def _manifest_parser(is_reference: bool) -> Callable[[str], tuple[str, str]]:
    # A manifest with predictions holds the truth too, so one key serves the whole file.
    key = "text" if is_reference else ""

    def parse(line: str) -> tuple[str, str]:
        nonlocal key
        try:
            record = json.loads(line)
        except (ValueError, RecursionError):
            record = None
        if not isinstance(record, dict):
            raise _BadLineError("a manifest must have one JSON object on each line")
        key = key or ("pred_text" if "pred_text" in record else "text")
        if key == "text" and not is_reference and "pred_text" in record:
            raise _BadLineError("this line has `pred_text`, and the first has none")
        for wanted in ("audio_filepath", key):
            if not isinstance(record.get(wanted), str):
                raise _BadLineError(f"`{wanted}` is missing, or is not a string")
        # Segments of one recording differ in their offset.
        offset = record.get("offset")
        segment = f"@{offset}".removesuffix(".0") if offset else ""
        name, text = (part.encode(errors="replace").decode() for part in (record["audio_filepath"], record[key]))
        return name + segment, text

    return parse


_PARSERS = {"tsv": _tsv_line, "kaldi": _kaldi_line, "trn": _trn_line}
