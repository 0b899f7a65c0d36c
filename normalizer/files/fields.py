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

_TEXT = "(?:text|sentence|transcript(?:ion)?|content|wrd)s?"
_MADE = "recognized|decoded|generated"
_ROLES = {
    "path": r"(?:input)?(?:audio|wave?|clip)?(?:file)?(?:path|f?name)?|(?:tên)?(?:tệp|file)|tên",
    "name": r"(?:utt(?:erance)?|audio|wav|file|clip|cut|sample|seg(?:ment)?|rec(?:ording)?)?(?:id|key|name)?|task|mã",
    "reference": rf"(?:ref(?:erence)?|(?:ground)?truth|gt|gold|target|tgt|true)s?(?:{_TEXT})?",
    "hypothesis": rf"(?:asr|model)?(?:pred(?:icted|iction)?|hyp(?:othesis)?|asr|output|{_MADE})s?(?:{_TEXT})?",
    "text": rf"(?:raw|normalized)?(?:{_TEXT}){{1,2}}|vănbản|nộidung",
    "label": r"(?:emo(?:tion)?|sentiment|class)?(?:label)?|nhãn|cảmxúc",
    "worker": r"(?:assignment)?(?:performer|worker)(?:id)?",
    "group": r"(?:speaker|spk|client|group)(?:id|name)?|part",
    "index": r"unnamed0|index|idx|stt",
    "other": r"dur(?:ation)?|seconds|offset|start|end|conf(?:idence)?|score|[cw]er|lang(?:uage)?|gender|age|accent"
    r"|source|domain|topic|title|model|system|notes?|comment",
}
TEXT_ROLES = ("reference", "text", "hypothesis")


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
    chooser = _Chooser(headings, request, filename)
    texts = chooser.texts(is_speech)
    name, worker = chooser.name(), chooser.first("worker")
    chosen = [at for at in (name, *texts, worker) if at is not None]
    if len(set(chosen)) < len(chosen):
        raise UsageError(
            tr("{file}: the columns of the name, the texts and the worker must differ", file=visible(filename))
        )
    return Fields(name, tuple(texts), chooser.first("label"), worker)


class _Chooser:
    def __init__(self, headings: Sequence[str], request: Request, filename: str) -> None:
        self._headings, self._request, self._filename = headings, request, filename
        self._by_role: dict[str | None, list[int]] = {}
        for at, heading in enumerate(headings):
            self._by_role.setdefault(role_of(heading, request), []).append(at)

    def first(self, role: str) -> int | None:
        return next(iter(self._find(role, role)), None)

    def name(self) -> int | None:
        """The task's own column, and NeMo's key, come before any other of their kind."""
        own = self._request.profile.table.name_column.casefold(), "audio_filepath"
        found = self._find("name", "path", "name", "index")
        return min(found, key=lambda at: fold_cell(self._headings[at]) not in own, default=None)

    def texts(self, is_speech: Callable[[int], bool]) -> list[int]:
        want, by_role = self._request.want, self._by_role
        if want in (Want.NAMES, Want.LABELS):
            return []
        if want is Want.GROUPS:
            others = [at for at, heading in enumerate(self._headings) if heading and at != self.name()]
            return by_role.get("group", others)[:1]
        if want is Want.ALL:
            usual = sorted(at for role in TEXT_ROLES for at in by_role.get(role, ()))
            return self._find("text") or usual or [self._one("text")]
        if want is Want.REFERENCE:
            return [self._one("reference", "reference", "text", "hypothesis")]
        # A manifest has its reference under `text`, so a prediction under an unusual key must not be passed over.
        unknown = by_role.get(None, [])
        is_name_and_text = sorted(self._headings) in (["1", "text"], ["2", "text"])
        may_hide_prediction = self._request.is_own_reference and unknown and not is_name_and_text
        may_be_reference = want is Want.BOTH or any(map(is_speech, unknown)) or may_hide_prediction
        roles = ["hypothesis"] if may_be_reference and "reference" not in by_role else ["hypothesis", "text"]
        reference = [self._one("reference", "reference", "text")] if want is Want.BOTH else []
        return [*reference, self._one("hypothesis", *roles)]

    def _find(self, role: str, *usual: str) -> list[int]:
        """The column that the user gave for `role`, or else those of the first usual role that the file has."""
        if (given := self._request.fields.get(role)) is None:
            return next((self._by_role[each] for each in usual if each in self._by_role), [])
        if found := [at for at, heading in enumerate(self._headings) if fold_cell(heading) == fold_cell(given)]:
            return found
        if given.isdecimal() and 0 < int(given[:9]) <= len(self._headings):
            return [int(given) - 1]
        values = {"file": visible(self._filename), "name": quote(given), "names": quote_some(self._headings, 9)}
        raise UsageError(tr("{file}: no column or key is named {name}; it has {names}", **values))

    def _one(self, role: str, *usual: str) -> int:
        if len(found := self._find(role, *usual)) != 1:
            raise no_text_error(self._filename, self._headings, self._request, role)
        return found[0]


def no_text_error(filename: str, headings: Sequence[str], request: Request, role: str | None = None) -> DoubtError:
    usual = {Want.ALL: "text", Want.REFERENCE: "reference", Want.BOTH: "reference"}.get(request.want, "hypothesis")
    values = {"file": visible(filename), "names": quote_some(headings, 9)}
    if not (name := request.options.get(role or usual)):
        return DoubtError(
            tr("{file}: it is not clear which of {names} is which; give it a header with `id` and `text`", **values)
        )
    if (
        all(map(str.isdecimal, headings[:1]))
        and (format := request.options.get("format"))
        and request.want is not Want.BOTH
    ):
        message = tr(
            "{file} has no header, and it is not clear which column is the transcript; give its number with {option}, "
            "or {lines} if the file is no table",
            option=option(name),
            lines=option(format, "lines"),
            **values,
        )
    elif request.want is Want.BOTH:
        message = tr(
            "{file}: it is not clear which of {names} is the {role}. Give a reference and a submission, "
            "or the column's name or number with {option}",
            role=tr("reference") if (role or usual) == "reference" else tr("recognizer's output"),
            option=option(name),
            **values,
        )
    else:
        message = tr(
            "{file}: it is not clear which of {names} is the transcript; give its name or its number with {option}",
            option=option(name),
            **values,
        )
    return DoubtError(message)
