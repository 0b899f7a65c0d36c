"""Transcripts that run on to the next line of a table."""

from collections.abc import Callable, Iterator

from normalizer.files.records import Record
from normalizer.findings import Check, Fix, Flaw, Safety
from normalizer.messages import tr

LINE_BREAK = Check(
    "F011",
    "line-break",
    "A transcript runs on to the next line.",
    "The scorer takes the second half for a row with no name.",
    "0001.wav→neutral→xin chào\ncác bạn",
    "`--fix` joins the lines if quotes enclose them. Otherwise the line may be a stray note: use `--unsafe-fixes`.",
)

_MOST_LINES = 1000


def line_break(record: Record, safety: Safety) -> Flaw:
    message = tr("a line break inside the transcript of line {line}, or a line that is no row", line=record.line)
    return Flaw(LINE_BREAK, message, Fix(tr("join the lines"), safety), line=1)


def join_broken_lines(records: Iterator[Record], is_loose_text: Callable[[Record], bool]) -> Iterator[Record]:
    """A row is held back until the next lines show whether its transcript runs on."""
    held: list[Record] = []
    for record in records:
        if record.name is None and 0 < len(held) < _MOST_LINES and (record.source.isspace() or is_loose_text(record)):
            held.append(record)
            continue
        yield from _joined(held) if len(held) > 1 else held
        held = [] if record.name is None else [record]
        if not held:
            yield record
    yield from _joined(held) if len(held) > 1 else held


def _joined(held: list[Record]) -> list[Record]:
    """Blank lines are part of the transcript only if it goes on after them."""
    end = max(at for at, record in enumerate(held) if not record.source.isspace()) + 1
    record, rest = held[0], "".join(each.source for each in held[1:end])
    if rest:
        record.texts = [" ".join(f"{record.texts[0]} {rest}".split())]
        record.source += rest
        record.flaws += (line_break(record, Safety.UNSAFE),)
    return [record, *held[end:]]
