"""Which column or key holds what, by its name."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from normalizer.errors import UsageError
from normalizer.files.records import DoubtError, Request, Want
from normalizer.files.sources import BOM
from normalizer.messages import option, quote, quote_some, tr, visible

_TEXT = "(?:text|sentence|transcript(?:ion)?|content)"
_ROLES = {
    "path": r"(?:input)?(?:audio|wave?|clip)?(?:file)?(?:path|f?name)?|(?:tên)?(?:tệp|file)|tên",
    "name": r"(?:utt(?:erance)?|audio|wav|file|clip|cut|sample|seg(?:ment)?|rec(?:ording)?)?(?:id|key|name)?|task|mã",
    "reference": rf"(?:ref(?:erence)?|(?:ground)?truth|gt|gold|target|true){_TEXT}?",
    "hypothesis": rf"(?:asr|model)?(?:pred(?:icted|iction)?|hyp(?:othesis)?|recognized|asr|output|decoded){_TEXT}?",
    "text": rf"(?:raw|normalized)?{_TEXT}|vănbản|nộidung",
    "label": r"(?:emo(?:tion)?|sentiment|class)?(?:label)?|nhãn|cảmxúc",
    "worker": r"(?:assignment)?(?:performer|worker)(?:id)?",
    "group": r"(?:speaker|spk|client|group)(?:id|name)?|part",
    "index": r"unnamed0|index|idx|stt|no",
    "other": r"dur(?:ation)?|seconds|offset|start|end|conf(?:idence)?|score|[cw]er|lang(?:uage)?|gender|age|accent",
}


class Fields(NamedTuple):
    """Positions among a file's headings or keys."""

    name: int | None
    texts: tuple[int, ...]
    label: int | None = None
    worker: int | None = None


def fold_cell(cell: str) -> str:
    """A heading or label without the case, quotes and padding that it may have been saved with."""
    return unicodedata.normalize("NFC", cell.strip(f'{BOM}" \t\r\n\xa0').casefold())


@lru_cache(maxsize=1024)
def usual_role(heading: str) -> str | None:
    letters = re.sub(r"[\s_:.-]", "", fold_cell(heading[:60]))
    return next((role for role, names in _ROLES.items() if letters and re.fullmatch(names, letters)), None)


def role_of(heading: str, request: Request) -> str | None:
    """The user's word comes first, then the task's, then usage."""
    table, folded = request.profile.table, fold_cell(heading)
    given = next((role for role, name in request.fields.items() if name and fold_cell(name) == folded), None)
    own = {table.name_column: "path", table.label_column or "\0": "label"}
    own |= {} if usual_role(table.text_column) in ("text", "hypothesis") else {table.text_column: "text"}
    return given or next((role for name, role in own.items() if name.casefold() == folded), usual_role(heading))


def choose_fields(headings: Sequence[str], is_speech: Callable[[int], bool], request: Request, filename: str) -> Fields:
    """`is_speech` judges the values under a heading that means nothing to us."""
    by_role: dict[str | None, list[int]] = {}
    for position, heading in enumerate(headings):
        by_role.setdefault(role_of(heading, request), []).append(position)

    def find(role: str, *usual: str) -> list[int]:
        """The first of the usual roles that some heading has."""
        if (given := request.fields.get(role)) is None:
            return next((by_role[each] for each in usual if each in by_role), [])
        if found := [at for at, heading in enumerate(headings) if fold_cell(heading) == fold_cell(given)]:
            return found
        if given.isdecimal() and 0 < int(given[:9]) <= len(headings):
            return [int(given) - 1]
        values = {"file": visible(filename), "name": quote(given), "names": quote_some(headings, 9)}
        raise UsageError(tr("{file}: no column or key is named {name}; it has {names}", **values))

    def one(role: str, *usual: str) -> int:
        if len(found := find(role, *usual)) != 1:
            raise no_text_error(filename, headings, request, role)
        return found[0]

    def hypothesis() -> int:
        # A manifest has its reference under `text`, so a prediction under an unusual key must not be passed over.
        rival = any(map(is_speech, by_role.get(None, ()))) and "reference" not in by_role
        plain = [] if rival or (request.want is Want.BOTH and "reference" not in by_role) else ["text"]
        return one("hypothesis", "hypothesis", *plain)

    label = next(iter(find("label", "label")), None)
    match request.want:
        case Want.NAMES | Want.LABELS:
            texts = []
        case Want.GROUPS:
            others = [at for at, heading in enumerate(headings) if heading and at not in find("name", "path", "name")]
            texts = by_role.get("group", others)[:1]
        case Want.ALL:
            usual = sorted(at for role in ("reference", "text", "hypothesis") for at in by_role.get(role, ()))
            texts = find("text") or usual or [one("text")]
        case Want.REFERENCE:
            texts = [one("reference", "reference", "text", "hypothesis")]
        case Want.BOTH:
            texts = [one("reference", "reference", "text"), hypothesis()]
        case _:
            texts = [hypothesis()]
    names = [at for at in find("name", "path", "name", "index") if request.fields.get("name") or at not in texts]
    # The task's own column, and NeMo's key, come before any other of their kind.
    own = request.profile.table.name_column.casefold(), "audio_filepath"
    name = min(names, key=lambda at: fold_cell(headings[at]) not in own, default=None)
    worker = next(iter(find("worker", "worker")), None)
    if len(set(chosen := [at for at in (name, *texts, worker) if at is not None])) < len(chosen):
        raise UsageError(
            tr("{file}: the columns of the name, the text and the worker must differ", file=visible(filename))
        )
    return Fields(name, tuple(texts), label, worker)


def no_text_error(filename: str, headings: Sequence[str], request: Request, role: str) -> DoubtError:
    values = {"file": visible(filename), "names": quote_some(headings, 9)}
    if name := request.options.get(role):
        message = tr(
            "{file}: it is not clear which of {names} is the transcript; give its name or its number with {option}",
            option=option(name),
            **values,
        )
    else:
        message = tr(
            "{file}: it is not clear which of {names} is which; name them `id` and `text` in a header", **values
        )
    return DoubtError(message)
