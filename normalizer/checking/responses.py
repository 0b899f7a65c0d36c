"""Several answers for each audio: a crowd's table, or one file from each recognizer."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from normalizer.checking.catalog import select_checks
from normalizer.checking.legibility import Cause, TextSample
from normalizer.checking.reading import Reading
from normalizer.checking.syntax import without_optional
from normalizer.errors import ChuanError
from normalizer.files.names import NameIndex
from normalizer.files.records import Request, Want
from normalizer.files.sources import Source, source_name
from normalizer.findings import FIRST_FEW
from normalizer.messages import option, plural, quote, tr, visible
from normalizer.tasks import Profile

_OPTIONS = {"name": "task-column", "hypothesis": "text-column", "worker": "worker-column", "format": "format"}


class Response(NamedTuple):
    audio: str
    text: str
    worker: str = ""
    """Empty if it is not known."""
    label: str | None = None


def read_responses(
    sources: Sequence[Source],
    profile: Profile,
    columns: Mapping[str, str | None] | None = None,
    encoding: str | None = None,
    format: str | None = None,
) -> tuple[list[Response], list[str]]:
    """The responses in file order, and notes. `columns` names the `name`, `hypothesis` and `worker` columns."""
    request = Request(profile, Want.RESPONSES, format, encoding, columns or {}, _OPTIONS)
    responses: list[Response] = []
    notes = []
    submitted: dict[str, int] = {}
    for source in sources:
        name, known = source_name(source), NameIndex({response.audio for response in responses})
        found, reading = _read(source, request)
        assert reading.file
        if reading.file.format.has_workers:
            responses += found
        elif len(sources) == 1:
            responses += found
            notes.append(
                tr(
                    "{file} has no worker column, so all weigh alike; see {option}",
                    file=visible(name),
                    option=option("worker-column"),
                )
            )
        else:
            # Recognizers differ in whether they keep an audio's folder and extension.
            audios = [known.find(response.audio) or response.audio for response in found]
            if reading.file.is_one_recording and len({response.audio for response in responses}) == 1:
                audios = [responses[0].audio]
            if len(found) > len(reading.names) and not any(request.fields.values()):
                twice = Counter(response.audio for response in found).most_common(1)[0][0]
                raise ChuanError(
                    tr(
                        "{file} has duplicate utterance {name}, and would vote twice",
                        file=visible(name),
                        name=quote(twice),
                    )
                )
            audios = audios if len(set(audios)) == len(reading.names) else [response.audio for response in found]
            responses += (each._replace(audio=audio, worker=name) for each, audio in zip(found, audios, strict=True))
            submitted[name] = len(reading.names)
    total = len({response.audio for response in responses})
    notes += [
        tr(
            "{file} lacks {lacking:,} of the {total:,} utterances; the other files decide those",
            file=visible(name),
            lacking=total - count,
            total=total,
        )
        for name, count in submitted.items()
        if count < total
    ]
    if len(sources) == len(submitted) == 2:
        notes.append(
            tr("two submissions cannot outvote each other, so the result may be worse than the better of them")
        )
    return responses, notes


def _read(source: Source, request: Request) -> tuple[list[Response], Reading]:
    profile, name = request.profile, visible(source_name(source))
    reading = Reading(source, request, select_checks(profile))
    found = [Response(record.name, record.texts[0], record.worker, record.label) for record in reading if record.name]
    if faults := [finding for finding in reading.log.findings() if finding.rejects]:
        verdict = tr("{file} cannot be read: {problems}", file=name, problems=plural(len(faults), "problem"))
        raise ChuanError("\n".join([verdict, *map(str, faults[:FIRST_FEW])]))
    assert reading.file
    format = reading.file.format
    if not format.named:
        raise ChuanError(tr("{file} has no names of audios, by which responses are matched", file=name))
    if profile.table.labels and not format.labelled:
        values = {"file": name, "task": profile.name, "column": quote(profile.table.label_column or "")}
        raise ChuanError(
            tr(
                "{file}: {task} needs the column {column}; without labels, give {option}",
                option=option("task", "vietnamese"),
                **values,
            )
        )
    if format.sclite:
        found = [response._replace(text=without_optional(response.text)) for response in found]
    refuse_ruined([response.text for response in found], profile, name, reading.file.fitting_task())
    return found, reading


def refuse_ruined(texts: Sequence[str], profile: Profile, name: str, fitting_task: str | None = None) -> None:
    """Nobody may have heard a word, but text that is garbled, or is not in the task's language, would be mangled."""
    if (ruin := TextSample(texts).ruin(profile.language)) and ruin.cause is not Cause.EMPTY:
        message = f"{name}: {ruin.message}"
        if ruin.cause is Cause.VIETNAMESE and fitting_task:
            task = option("task", fitting_task)
            message = tr("{message}, or {option}, whose table this is", message=message, option=task)
        raise ChuanError(message)
