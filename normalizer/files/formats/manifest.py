"""JSON objects, one for each utterance: on a line each, as in NeMo's manifests, or in a list."""

import json
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from normalizer.errors import UsageError
from normalizer.files.evidence import most
from normalizer.files.fields import choose_fields
from normalizer.files.formats.base import Format, Opening, bad_record
from normalizer.files.records import Record, Want
from normalizer.files.sources import check_bytes
from normalizer.messages import quote, tr, translatable

_BETWEEN = re.compile(r"[\s,\[\]]*")


def parse_object(source: str) -> dict[str, Any] | None:
    try:
        value = json.loads(source)
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else None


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
        self._sample = sample = [entry for _, _, entry in self._entries(iter(opening.lines)) if entry]
        self._choose = lru_cache(maxsize=256)(self._choose_keys)
        # A key that any of the first objects has counts for all, so that one object without it is a fault.
        self._keys = keys = self._choose(tuple({key: None for entry in sample for key in entry})) if sample else _Keys()
        self.named, self.has_workers = keys.name is not None or not sample, keys.worker is not None
        are_the_tasks = any(str(entry.get(keys.label or "")).casefold() in self.request.labels for entry in sample)
        is_wanted = self.request.want is Want.LABELS and keys.label is not None
        self.labelled = bool(self.request.profile.table.labels) and (are_the_tasks or is_wanted)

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

    def _choose_keys(self, keys: tuple[str, ...]) -> _Keys:
        def is_speech(at: int) -> bool:
            values = [entry.get(keys[at]) for entry in self._sample]
            return any(isinstance(value, str) and (" " in value.strip() or not value.isascii()) for value in values)

        name, texts, label, worker = choose_fields(keys, is_speech, self.request, self.opening.filename)
        key_at = dict[int | None, str](enumerate(keys)).get
        return _Keys(key_at(name), tuple(keys[at] for at in texts), key_at(label), key_at(worker))

    def _record(self, number: int, source: str, entry: dict[str, Any]) -> Record:
        name_key, text_keys, label_key, worker_key = self._keys
        try:
            own_keys = self._choose(tuple(entry)).texts
        except UsageError:
            own_keys = text_keys
        if self.request.want is Want.ALL:
            text_keys = tuple(key for key in own_keys if isinstance(entry.get(key), str)) or own_keys
        elif own_keys != text_keys and all(key in entry for key in text_keys):
            return bad_record(
                number, source, tr("this line has {key}, and the first has none", key=quote(own_keys[-1]))
            )
        if missing := [key for key in (name_key, *text_keys) if key and entry.get(key) is None]:
            return bad_record(number, source, tr("{key} is missing", key=quote(missing[0])))
        name = entry[name_key] if name_key else ""
        if name_key and isinstance(name, str | int):
            # Segments of one recording differ in their offset.
            name = f"{name}@{offset}".removesuffix(".0") if (offset := entry.get("offset")) else str(name)
        record = Record(number, source, name, [entry[key] for key in text_keys], (entry, text_keys))
        record.label = str(entry.get(label_key or "") or "") if self.labelled else None
        record.worker = str(entry.get(worker_key, "")) if worker_key else ""
        return record


class JsonList(Manifest):
    names = ("json",)  # type: ignore[assignment]
    suffixes = (".json",)  # type: ignore[assignment]
    title = translatable("a JSON list")

    @classmethod
    def recognizes(cls, opening: Opening) -> bool:
        return bool(re.match(r'\[\s*\{\s*"', "".join(opening.filled[:3])))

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
        if not text.rstrip().endswith("]"):
            yield number, "…", None
