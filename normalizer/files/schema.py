"""The schema that every record passes, whatever its format. Its typed errors become the findings."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Annotated, Any, Literal

from pydantic import Field, StrictStr, TypeAdapter, ValidationError

from normalizer.files.cells import is_blank
from normalizer.files.records import Record, Segment
from normalizer.files.sources import MAX_BYTES
from normalizer.findings import Check, Fix, Flaw
from normalizer.messages import plural, quote, tr

COLUMN_COUNT = Check(
    "F012",
    "column-count",
    "A row has too many or too few columns.",
    "The scorer cannot tell which cell is which.",
    "0001.wav→neutral→xin→chào",
    "`--fix` removes empty columns at the end. Mend the rest by hand.",
)
BAD_RECORD = Check(
    "F016",
    "bad-record",
    "A line does not fit its file's format, or lacks its transcript.",
    "What it was meant to hold cannot be known, and skipping it would change the figures.",
    '{"audio_filepath": "1.wav", "text": null} in a manifest',
    "Mend the line by hand, or write the file again.",
)
BAD_TIME = Check(
    "F017",
    "bad-time",
    "A segment's start or end is not a time, or it ends before it starts.",
    "A recording's segments are joined in the order of their times.",
    "rec1 1 anna 4.0 2.5 xin chào in an STM file",
    "Mend the time by hand.",
)
LABEL_CASE = Check(
    "R001",
    "label-case",
    "A label has other letter case, or spaces around it.",
    "The scorer compares labels exactly.",
    "0001.wav→Neutral→xin chào",
    "`--fix` writes the task's label.",
    harmless=True,
)
UNKNOWN_LABEL = Check(
    "R002",
    "unknown-label",
    "A label is not one of the task's.",
    "A class number, a short form or an empty cell is not a label.",
    "0001.wav→neg→xin chào",
    "Write the label in full. No fix guesses one.",
)
BAD_NAME = Check(
    "R003",
    "bad-name",
    "A name is empty, or has spaces around it, a stray quote or an invisible character.",
    "It matches no utterance, though it may look right.",
    "0001.wav →neutral→xin chào",
    "`--fix` trims spaces. Mend the rest by hand.",
)

_Name = Annotated[str, Field(pattern=r'^[^\s\p{Cc}\p{Cf}"](?:[^\p{Cc}\p{Cf}]*[^\s\p{Cc}\p{Cf}"])?$')]
# With a bound, pydantic also refuses half of a surrogate pair, which JSON can hold and UTF-8 cannot.
_Text = Annotated[StrictStr, Field(max_length=MAX_BYTES)]
_Time = Annotated[float, Field(ge=0, allow_inf_nan=False)]
_NAME, _LABEL, _TEXTS, _SEGMENTS = range(4)


@lru_cache(maxsize=32)
def _row_schema(named: bool, labels: tuple[str, ...]) -> TypeAdapter[Any]:
    """A tuple, since a model for each of a million rows would double the time that reading takes."""
    name, label = _Name if named else Literal[""], Literal[labels] if labels else Any
    return TypeAdapter(tuple[name, label, list[_Text], list[tuple[_Time, _Time, _Text | None]]])  # type: ignore[valid-type]


@lru_cache(maxsize=32)
def _cells_schema(width: int) -> TypeAdapter[list[str]]:
    return TypeAdapter(Annotated[list[Any], Field(min_length=width, max_length=width)])


def check_width(cells: list[str], width: int, headings: Sequence[str]) -> Flaw | None:
    """Empty cells may follow the last."""
    columns = ", ".join(headings or (str(at + 1) for at in range(width)))
    try:
        _cells_schema(width).validate_python(cells[:width] if is_blank(cells[width:]) else cells)
    except ValidationError as error:
        values = {"found": plural(len(cells), "column"), "width": width, "columns": columns}
        if error.errors()[0]["type"] == "too_short":
            return Flaw(COLUMN_COUNT, tr("{found} where the table has {width} ({columns})", **values))
        message = tr(
            "{found} where the table has {width} ({columns}): "
            "look for two rows on a line, or a separator in a transcript with no quotes around it",
            **values,
        )
        return Flaw(COLUMN_COUNT, message)
    return None


def validated(records: Iterator[Record], *, named: bool, labels: tuple[str, ...]) -> Iterator[Record]:
    """Names and labels come out mended where that is safe. A record without sound texts and times loses its name."""
    validate = _row_schema(named, labels).validator.validate_python
    for record in records:
        if record.name is not None:
            try:
                times = validate((record.name, record.label, record.texts, record.segments))[_SEGMENTS]
            except ValidationError as error:
                record.flaws += tuple(_flaw(record, problem, labels) for problem in _first_of_each_field(error))
                is_timely = not any(flaw.check in (BAD_RECORD, BAD_TIME) for flaw in record.flaws)
                times = [(float(start), float(end), text) for start, end, text in record.segments if is_timely]
            if times:
                record.segments = [Segment(*segment) for segment in times]
                if any(end < start for start, end, _ in times):
                    record.flaws += (Flaw(BAD_TIME, tr("a segment ends before it starts")),)
            if record.flaws and any(flaw.check in (BAD_RECORD, BAD_TIME) for flaw in record.flaws):
                record.name, record.likely_name = None, str(record.name).encode(errors="replace").decode()
        yield record


def _first_of_each_field(error: ValidationError) -> list[Any]:
    return list({problem["loc"][0]: problem for problem in reversed(error.errors(include_url=False))}.values())


def _flaw(record: Record, problem: Any, labels: tuple[str, ...]) -> Flaw:
    field, written = problem["loc"][0], problem["input"]
    if problem["type"] == "string_unicode":
        return Flaw(BAD_RECORD, tr("it holds half of a surrogate pair, which is no character"))
    if field == _NAME and problem["type"] == "string_pattern_mismatch":
        return _mend_name(record, written)
    if field == _LABEL:
        return _mend_label(record, str(written or ""), labels)
    if field == _SEGMENTS and problem["loc"][2] < 2:
        return Flaw(BAD_TIME, tr("{time} is not a time", time=quote(str(written))))
    return Flaw(BAD_RECORD, tr("a name or a transcript is missing, or is not a string"))


def _mend_name(record: Record, written: str) -> Flaw:
    name = written.strip()
    record.name = "".join(filter(str.isprintable, name)).strip('"')
    if not name:
        return Flaw(BAD_NAME, tr("the utterance name is empty"))
    if name == record.name:
        return Flaw(
            BAD_NAME, tr("the name {name} has spaces around it", name=quote(written)), Fix(tr("trim it")), written
        )
    message = tr("the name {name} has a stray quote or an invisible character", name=quote(written))
    return Flaw(BAD_NAME, message, cell=written)


def _mend_label(record: Record, written: str, labels: tuple[str, ...]) -> Flaw:
    record.label = next((label for label in labels if label.casefold() == written.strip().casefold()), None)
    if record.label:
        message = tr("the label {written} must be written {label}", written=quote(written), label=quote(record.label))
        return Flaw(LABEL_CASE, message, Fix(tr("write {text}", text=quote(record.label))), written)
    if not written.strip():
        return Flaw(UNKNOWN_LABEL, tr("the label is empty; the labels are {labels}", labels=", ".join(labels)))
    message = tr("unknown label {label}; the labels are {labels}", label=quote(written), labels=", ".join(labels))
    return Flaw(UNKNOWN_LABEL, message, cell=written)
