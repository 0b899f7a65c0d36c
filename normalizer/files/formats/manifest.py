"""JSON objects, one for each utterance: on a line each, as in NeMo's manifests, or in a list."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from normalizer.files.columns import Columns
from normalizer.files.evidence import most
from normalizer.files.fields import TEXT_ROLES, Fields, usual_role
from normalizer.files.formats.base import Format, Opening, bad_record
from normalizer.files.records import Record, Want
from normalizer.files.sources import check_bytes
from normalizer.messages import quote, tr, translatable

_SAMPLE = 100
_BETWEEN = re.compile(r"[\s,\[\]]*")


def parse_object(source: str) -> dict[str, Any] | None:
    try:
        value = json.loads(source)
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else None


def _path_or_self(value: Any) -> Any:
    """Hugging Face's data sets have `"audio": {"path": ...}`."""
    return value.get("path", value) if isinstance(value, dict) else value


def _as_cell(value: Any) -> str:
    value = _path_or_self(value)
    if isinstance(value, list | dict):
        # A list of hypotheses counts as speech, and one of tokens or times does not.
        return "speech in a list" if any(map(str.isalpha, str(value)[:1000])) else ""
    return "" if value is None else str(value).strip()


class _Keys(NamedTuple):
    name: str | None = None
    texts: tuple[str, ...] = ()
    label: str | None = None
    worker: str | None = None


class Manifest(Format):
    names = ("json", "nemo", "jsonl")
    suffixes = (".json", ".jsonl", ".ndjson")
    title = translatable("JSON Lines")
    two_sided = True

    def __init__(self, opening: Opening) -> None:
        super().__init__(opening)
        sample = [entry for _, _, entry in self._entries(iter(opening.lines)) if entry][:_SAMPLE]
        # A key that any of the first objects has counts for all, so that one object without it is a fault.
        keys = list({key: None for entry in sample for key in entry})
        rows = [[_as_cell(entry.get(key)) for key in keys] for entry in sample]
        columns = Columns(opening.filename, self.request, "", len(keys), rows, 1, keys)
        fields = columns.fields if sample else Fields(None, ())
        key_at = dict[int | None, str](enumerate(keys)).get
        self._keys = _Keys(
            key_at(fields.name), tuple(keys[at] for at in fields.texts), key_at(fields.label), key_at(fields.worker)
        )
        self._known_keys = frozenset(keys)
        self.named, self.has_workers = fields.name is not None or not sample, fields.worker is not None
        are_the_tasks = columns.holds_labels(fields.label) or (
            self.request.want is Want.LABELS and fields.label is not None
        )
        self.labelled = bool(self.request.profile.table.labels) and are_the_tasks

    @classmethod
    def recognizes(cls, opening: Opening) -> bool:
        return most(opening.filled, re.compile(r'\{\s*"').match)

    def read(self, lines: Iterator[str]) -> Iterator[Record]:
        for number, source, entry in self._entries(lines):
            if isinstance(entry, dict) and entry:
                yield self._record(number, source, entry)
            elif entry is not None or source.isspace():
                yield Record(number, source)
            else:
                yield bad_record(number, source, tr("not JSON Lines: each utterance must be one JSON object"))

    def write(self, record: Record, texts: Sequence[str]) -> str:
        entry, keys = record.parts
        return json.dumps(entry | dict(zip(keys, texts, strict=True)), ensure_ascii=False) + record.ending

    def _entries(self, lines: Iterator[str]) -> Iterator[tuple[int, str, dict[str, Any] | None]]:
        """The object is None for a fault, and empty for what stands between objects."""
        return ((number, line, parse_object(line)) for number, line in enumerate(lines, 1))

    def _record(self, number: int, source: str, entry: dict[str, Any]) -> Record:
        name_key, text_keys, label_key, worker_key = self._keys
        is_chosen = any(self.request.fields.values()) or not self.request.want.is_speech
        late = () if is_chosen else [key for key in entry.keys() - self._known_keys if usual_role(key) in TEXT_ROLES]
        if self.request.want is Want.ALL:
            text_keys = tuple(key for key in (*text_keys, *late) if isinstance(entry.get(key), str)) or text_keys
        elif late:
            return bad_record(number, source, tr("this line has {key}, and the first has none", key=quote(min(late))))
        needs_name = self.request.want is not Want.ALL
        if missing := [key for key in (name_key if needs_name else None, *text_keys) if key and entry.get(key) is None]:
            return bad_record(number, source, tr("{key} is missing", key=quote(missing[0])))
        name = _path_or_self(entry.get(name_key, number)) if name_key else ""
        if name_key and isinstance(name, str | int):
            # Segments of one recording differ in their offset.
            name = f"{name}@{offset}".removesuffix(".0") if (offset := entry.get("offset")) else str(name)
        record = Record(number, source, name, [entry[key] for key in text_keys], (entry, text_keys))
        record.label = str(entry.get(label_key or "") or "") if self.labelled else None
        record.worker = str(entry.get(worker_key, "")) if worker_key else ""
        return record


class JsonList(Manifest):
    names = ("json",)  # type: ignore[assignment]
    title = translatable("a JSON list")

    @classmethod
    def recognizes(cls, opening: Opening) -> bool:
        return bool(re.match(r'\[\s*\{\s*"', "".join(opening.filled[:3]))) or opening.filled[:1] == ["{"]

    def _entries(self, lines: Iterator[str]) -> Iterator[tuple[int, str, dict[str, Any] | None]]:
        text = "".join(lines)
        check_bytes(len(text), self.opening.filename)
        decode, number, position = json.JSONDecoder().raw_decode, 1, 0
        while position < len(text):
            entry, end = dict[str, Any](), _BETWEEN.match(text, position).end()  # type: ignore[union-attr]
            if end == position:
                try:
                    entry, end = decode(text, position)
                except (ValueError, RecursionError):
                    entry, end = None, len(text)  # type: ignore[assignment]
            yield number, text[position:end], entry if isinstance(entry, dict) else None
            number, position = number + text.count("\n", position, end), end
        if text.lstrip().startswith("[") and not text.rstrip().endswith("]"):
            yield number, "…", None
