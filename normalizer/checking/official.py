"""What an official scorer that reads with pandas, and splits words with jiwer, makes of a table."""

import re
from collections.abc import Callable, Collection, Iterator

from normalizer.files.formats.task import BLANK_ROW, HEADER_ROW
from normalizer.files.records import Record
from normalizer.findings import Check, FindingLog, Fix, Flaw, Place
from normalizer.messages import quote, tr

NOT_A_NUMBER = Check(
    "R010",
    "name-not-a-number",
    "A row has no number for its name, where the task's names are numbers.",
    "pandas then reads every name as a string or fails, and the official score is 0 or there is none.",
    "total,4502 as the last row for crowd2021",
    "`--fix` removes a row of commas, a second header and a byte order mark. Remove a total by hand.",
)

_NUMBER = re.compile(r"\+?0*(\d+?)(?:\.0*)?", re.ASCII)
_LONE_OTHER_SPACE = re.compile(r"(?<=\S)[^\S ](?=\S)")


def number_matcher(expected: Collection[str]) -> Callable[[str], str]:
    """`01`, `1.0` and `1` are one name: the expected one, or else the first that is met."""
    known = {_as_number(name): name for name in expected}
    return lambda name: known.setdefault(_as_number(name), name)


def _as_number(name: str) -> str:
    return match[1] if (match := _NUMBER.fullmatch(name)) else name


def are_numbers(names: Collection[str]) -> bool:
    return all(map(_NUMBER.fullmatch, names))


def as_split_officially(text: str) -> str:
    """A mark that is no white space keeps the two words together, and normalizing reads it as punctuation."""
    return text if text.isprintable() else _LONE_OTHER_SPACE.sub("␣", text)


def nameless_row(record: Record, *, is_marked: bool, is_first: bool) -> Iterator[Flaw]:
    """Lines that other platforms pass over. `is_first` holds until the first row."""
    checks = {flaw.check for flaw in record.flaws}
    if BLANK_ROW in checks and record.source.strip(" \t\r\n"):
        yield Flaw(
            NOT_A_NUMBER,
            tr("the official scorer fails on blank rows of separators"),
            Fix(tr("remove them")),
            widespread=True,
        )
    if HEADER_ROW in checks and not is_first:
        yield Flaw(NOT_A_NUMBER, tr("a second header makes the official score 0"), Fix(tr("remove it")))
    if is_marked and record.line > 1:
        yield Flaw(
            NOT_A_NUMBER, tr("a byte order mark inside the file makes the official score 0"), Fix(tr("remove it"))
        )


def check_numbers(names: dict[str, int], expected: Collection[str] | None, log: FindingLog) -> Iterator[int]:
    """Gives the lines that it reports. Without the test set, its names are taken for numbers if most of these are."""
    others = [name for name, line in names.items() if line > 0 and not _NUMBER.fullmatch(name)]
    if are_numbers(expected) if expected is not None else 2 * len(others) <= len(names):
        for name in others:
            message = tr("the name {name} is not a number, which makes the official score 0", name=quote(name))
            log.add(NOT_A_NUMBER, message, Place(names[name]))
            yield names[name]
            # It is reported, and must not be called ignored too.
            names[name] *= -1
