"""JSON objects, one for each utterance: on a line each, as in NeMo's manifests, or in a list."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

from normalizer.files.fields import Fields, choose_fields
from normalizer.files.formats.base import Format, Opening, bad_record
from normalizer.files.grid import most
from normalizer.files.records import DoubtError, Record, Want
from normalizer.files.sources import check_bytes
from normalizer.messages import quote, tr, translatable

_BETWEEN = re.compile(r"[\s,\[\]]*")


def parse_object(source: str) -> dict[str, Any] | None:
    try:
        value = json.loads(source)
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else None


class Manifest(Format):
    names = ("json", "nemo", "jsonl")
    suffixes = (".json", ".jsonl", ".ndjson")
    title = translatable("JSON Lines")
    two_sided = True

    def __init__(self, opening: Opening) -> None:
        super().__init__(opening)
        self._sample = [entry for _, _, entry in self._entries(iter(opening.lines)) if entry]
        self._chosen: dict[tuple[str, ...], dict[str, Any]] = {}
        # A key that any of the first objects has counts for all, so that one object without it is a fault.
        self._keys = (
            self._choose(tuple(dict.fromkeys(key for entry in self._sample for key in entry))) if self._sample else {}
        )
        self.named = not self._keys or self._keys["name"] is not None
        self.has_workers = self._keys.get("worker") is not None
        labels, label = self.request.profile.table.folded_labels, self._keys.get("label")
        self.labelled = (
            bool(labels)
            and label is not None
            and (
                self.request.want is Want.LABELS
                or any(str(entry.get(label)).casefold() in labels for entry in self._sample)
            )
        )

    @classmethod
    def recognizes(cls, opening: Opening) -> bool:
        return most(opening.filled, re.compile(r'\{\s*"').match)

    def read(self, lines: Iterator[str]) -> Iterator[Record]:
        for number, source, entry in self._entries(lines):
            if entry is not None:
                yield self._record(number, source, entry)
            elif _BETWEEN.fullmatch(source) and (source.isspace() or isinstance(self, JsonList)):
                yield Record(number, source)
            else:
                yield bad_record(number, source, tr("not JSON Lines: each utterance must be one JSON object"))

    def write(self, record: Record, texts: Sequence[str]) -> str:
        entry, keys = record.parts
        return json.dumps(entry | dict(zip(keys, texts, strict=True)), ensure_ascii=False) + record.ending

    def _entries(self, lines: Iterator[str]) -> Iterator[tuple[int, str, dict[str, Any] | None]]:
        return ((number, line, parse_object(line)) for number, line in enumerate(lines, 1))

    def _choose(self, keys: tuple[str, ...]) -> dict[str, Any]:
        def is_speech(at: int) -> bool:
            values = [entry.get(keys[at]) for entry in self._sample]
            return any(isinstance(value, str) and (" " in value.strip() or not value.isascii()) for value in values)

        if keys not in self._chosen:
            if len(self._chosen) > 1000:
                self._chosen.clear()
            fields: Fields = choose_fields(keys, is_speech, self.request, self.opening.filename)
            named = {role: None if at is None else keys[at] for role, at in fields._asdict().items() if role != "texts"}
            self._chosen[keys] = named | {"texts": [keys[at] for at in fields.texts]}
        return self._chosen[keys]

    def _record(self, number: int, source: str, entry: dict[str, Any]) -> Record:
        keys, text_keys = self._keys or self._choose(tuple(entry)), self._keys.get("texts", [])
        try:
            own = self._choose(tuple(entry))["texts"]
        except DoubtError:
            own = text_keys
        if self.request.want is Want.ALL:
            text_keys = [key for key in own if isinstance(entry.get(key), str)] or own
        elif own != text_keys and all(key in entry for key in text_keys):
            return bad_record(number, source, tr("this line has {key}, and the first has none", key=quote(own[-1])))
        for key in (*filter(None, [keys["name"]]), *text_keys):
            if entry.get(key) is None:
                return bad_record(number, source, tr("{key} is missing", key=quote(key)))
        name = entry[keys["name"]] if keys["name"] else ""
        name = str(name) if isinstance(name, int) else name
        # Segments of one recording differ in their offset.
        if name and isinstance(name, str) and (offset := entry.get("offset")):
            name += f"@{offset}".removesuffix(".0")
        record = Record(number, source, name, [entry[key] for key in text_keys], (entry, text_keys))
        record.label = str(entry.get(keys["label"]) or "") if self.labelled else None
        record.worker = str(entry.get(keys["worker"], "")) if self.has_workers else ""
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
            entry, end = None, _BETWEEN.match(text, position).end()  # type: ignore[union-attr]
            if end == position:
                try:
                    entry, end = decode(text, position)
                except (ValueError, RecursionError):
                    end = len(text)
            yield number, text[position:end], entry if isinstance(entry, dict) else None
            number, position = number + text.count("\n", position, end), end
        if not text.rstrip().endswith("]"):
            yield number, "…", None
