"""The organizer's references, checked before any participant depends on them."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from normalizer.api.linting import make_linter
from normalizer.api.matching import ReferenceRejectedError
from normalizer.errors import ChuanError, UsageError
from normalizer.files.sources import Upload
from normalizer.files.writing import format_table
from normalizer.messages import plural, quote, visible
from normalizer.platforms.scorer import Scorer
from normalizer.submission.layout import is_name_like
from normalizer.submission.reader import read_submission
from normalizer.submission.rows import Row
from normalizer.tasks import Phase


class CheckedReference(NamedTuple):
    table: bytes
    """In the task's format and UTF-8, however the file was saved."""
    utterances: int
    signature: str
    notes: list[str]


def assign_references(arguments: Sequence[str], phases: Sequence[Phase]) -> dict[str, Path]:
    """Each phase's file, from `PHASE=FILE`. Order decides nothing: `*.tsv` would put private before public."""
    names = [phase.name for phase in phases]
    if len(names) == len(arguments) == 1:
        return {names[0]: Path(arguments[0].removeprefix(f"{names[0]}="))}
    given = {name: file for name, _, file in (argument.partition("=") for argument in arguments) if file}
    if len(arguments) != len(names) or given.keys() != set(names):
        example = " ".join(f"{name}=FILE" for name in names) if len(names) > 1 else "FILE"
        raise UsageError(f"the task has {plural(len(names), 'phase')}; give one reference for each, as `{example}`")
    return {name: Path(given[name]).expanduser() for name in names}


def check_reference(path: Path, scorer: Scorer, encoding: str | None) -> CheckedReference:
    profile = scorer.profile
    read = read_submission(path, profile, encoding=encoding, reference=True)
    if read.rejections:
        raise ReferenceRejectedError(read.rejections)
    table = format_table(read.rows, profile.table)
    bundled = Upload(f"{path} (as bundled)", table)
    result = scorer.score(bundled, bundled)
    if not result.reference_length:
        raise ChuanError(f"{visible(str(path))}: every transcript is empty")
    notes = []
    if scorer.mode == "raw" and not make_linter(profile, settings=scorer.settings).check(bundled).ok:
        notes.append("`chuan lint` finds errors in the transcripts, and in raw mode participants will pay for them")
    if absent := [label for label in profile.table.labels if all(row.label != label for row in read.rows)]:
        notes.append(f"no row has the label {quote(absent[0])}, so emotion accuracy leaves it out")
    if doubtful := doubtful_names(read.rows):
        notes.append(
            f"the name {quote(doubtful[0].name)} on line {doubtful[0].line} could be a transcript or a label, "
            "so participants will not be told which utterances they lack"
        )
    return CheckedReference(table, result.utterances, result.signature, [visible(f"{path}: {note}") for note in notes])


def doubtful_names(rows: Iterable[Row]) -> list[Row]:
    """A row with its cells out of order has a transcript for a name, and the linter quotes names that are missing."""
    return [row for row in rows if not is_name_like(row.name)]
