"""Several answers for each audio: a crowd's table, or one submission from each recognizer."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from normalizer.errors import ChuanError, UsageError
from normalizer.files.sources import BOM, Source, decode_lines, rereadable, source_name
from normalizer.findings import FIRST_FEW, FindingLog
from normalizer.messages import plural, quote, quote_some, visible
from normalizer.submission.containers import open_table
from normalizer.submission.layout import opening_lines
from normalizer.submission.reader import read_submission
from normalizer.submission.tables import Header, find_header, fold_cell, is_blank, split_records
from normalizer.tasks import Profile


class Response(NamedTuple):
    audio: str
    text: str
    worker: str = ""
    """Empty if it is not known."""
    label: str | None = None


class Columns(NamedTuple):
    """Header names. For one that is None, the task's own and the usual ones are tried."""

    audio: str | None = None
    text: str | None = None
    worker: str | None = None


# As in the challenge, in crowd-kit and in Toloka's exports.
_USUAL_AUDIO = ("task", "INPUT:audio")
_USUAL_TEXT = ("output", "text", "OUTPUT:transcription")
_USUAL_WORKER = ("performer", "worker", "ASSIGNMENT:worker_id")


def read_responses(
    sources: Sequence[Source], profile: Profile, columns: Columns, encoding: str | None = None
) -> tuple[list[Response], list[str]]:
    """The responses in file order, and notes for the user. A submission's worker is its file."""
    responses: list[Response] = []
    notes = []
    submitted: dict[str, int] = {}
    for source in map(rereadable, sources):
        name = source_name(source)
        with open_table(source, profile.archive.member, FindingLog(name, profile)) as container:
            lines = (line.removeprefix(BOM) for line in decode_lines(container.stream, name, encoding))
            opening = opening_lines(lines)
            header = _find_columns(opening, profile, columns)
            has_workers = header is not None and len(header.positions) > 2
            if header and (has_workers or len(sources) == 1 or any(columns)):
                nobody = name if len(sources) > 1 else ""
                found = list(_read_table(chain(opening[header.line :], lines), header, name, profile, nobody))
                if not has_workers and not nobody:
                    notes.append(f"{visible(name)} has no worker column, so all weigh alike; see `--worker-column`")
            elif header or not (profile.table.header or any(columns)):
                found = _read_submission(source, profile, encoding)
                submitted[name] = len(found)
            else:
                raise _no_header(name, opening, profile, columns)
        if not found:
            raise ChuanError(f"{visible(name)}: the table has a header and no rows")
        responses += found
    audios = len({response.audio for response in responses})
    notes += [
        f"{visible(name)} lacks {audios - count:,} of the {audios:,} utterances; the other files decide those"
        for name, count in submitted.items()
        if count < audios
    ]
    if len(sources) == len(submitted) == 2:
        notes.append("two submissions cannot outvote each other, so the result may be worse than the better of them")
    return responses, notes


def _find_columns(opening: list[str], profile: Profile, columns: Columns) -> Header | None:
    """Its positions are those of the audio, the text and, if there is one, the worker."""
    audios = [columns.audio] if columns.audio else [profile.table.name_column, *_USUAL_AUDIO]
    texts = [columns.text] if columns.text else [profile.table.text_column, *_USUAL_TEXT]
    workers = [(columns.worker,)] if columns.worker else [*((worker,) for worker in _USUAL_WORKER), ()]
    choices = ((audio, text, *worker) for worker in workers for audio in audios for text in texts)
    header = next(filter(None, (find_header(opening, names) for names in choices)), None)
    if header and len(set(header.positions)) < len(header.positions):
        raise UsageError("the task, text and worker columns must differ")
    return header


def _read_table(lines: Iterator[str], header: Header, name: str, profile: Profile, nobody: str) -> Iterator[Response]:
    headings = [fold_cell(cell) for cell in header.cells]
    audio_at, text_at, *worker_at = positions = list(header.positions)
    labels = {fold_cell(label): label for label in profile.table.labels}
    if label_column := profile.table.label_column:
        if fold_cell(label_column) not in headings:
            message = f"{profile.name} needs the column {quote(label_column)}; is `--task` right?"
            raise _fault(name, header.line, message)
        positions.append(headings.index(fold_cell(label_column)))
    if repeated := [headings[at] for at in positions if headings.count(headings[at]) > 1]:
        raise _fault(name, header.line, f"two columns are named {quote(repeated[0])}")
    needed = max(positions) + 1
    for line, cells, _, problem in split_records(lines, header.delimiter, True, header.line + 1):
        if problem:
            raise _fault(name, line, problem)
        if is_blank(cells):
            continue
        if len(cells) < needed or not is_blank(cells[len(headings) :]):
            advice = "; put quotes around a text that holds the separator" if len(cells) > needed else ""
            raise _fault(name, line, f"{plural(len(cells), 'column')} where the header has {len(headings)}{advice}")
        if not (audio := cells[audio_at].strip()):
            raise _fault(name, line, f"the column {quote(headings[audio_at])} is empty")
        if fold_cell(audio) == headings[audio_at] and fold_cell(cells[text_at]) == headings[text_at]:
            continue  # Exports that were pasted together repeat the header.
        label = None
        if labels and not (label := labels.get(fold_cell(written := cells[positions[-1]]))):
            raise _fault(name, line, f"unknown label {quote(written)}; the labels are {', '.join(labels.values())}")
        yield Response(audio, cells[text_at], cells[worker_at[0]].strip() if worker_at else nobody, label)


def _read_submission(source: Source, profile: Profile, encoding: str | None) -> list[Response]:
    name = source_name(source)
    submission = read_submission(source, profile, encoding=encoding, reference=True)
    if faults := submission.rejections:
        verdict = f"{visible(name)} is not a valid {profile.name} submission: {plural(len(faults), 'problem')}"
        raise ChuanError("\n".join([verdict, *map(str, faults[:FIRST_FEW])]))
    return [Response(row.name, row.text, name, row.label) for row in submission.rows]


def _no_header(name: str, opening: list[str], profile: Profile, columns: Columns) -> ChuanError:
    first = next((line.strip() for line in opening if line.strip()), None)
    if first is None:
        return ChuanError(f"{visible(name)}: the file is empty")
    wanted = [columns.audio or profile.table.name_column, columns.text or profile.table.text_column]
    return ChuanError(
        f"{visible(name)}: no header names the columns {quote_some([*wanted, columns.worker or _USUAL_WORKER[0]])}; "
        f"the first line is {quote(first, 120)}\n"
        "Name yours with --task-column, --text-column and --worker-column. "
        "To combine submissions, name their task, as in --task vlsp2023."
    )


def _fault(name: str, line: int, message: str) -> ChuanError:
    return ChuanError(f"{visible(name)}:{line}: {message}")
