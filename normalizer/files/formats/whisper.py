"""The JSON and the TSV that Whisper writes for one recording."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

from normalizer.files.formats.base import Format, Opening, bad_record, keep_margins
from normalizer.files.formats.manifest import parse_object
from normalizer.files.records import Record, Segment
from normalizer.files.sources import check_bytes
from normalizer.messages import tr, translatable

_HEADER = ["start", "end", "text"]
_ROW = re.compile(r"((\d{1,15})\t(\d{1,15})(?:\t|(?![^\r\n])))([^\t]*?)(\t*[\r\n]*)")


class WhisperJson(Format):
    names = ("json", "whisper")
    suffixes = (".json",)
    title = translatable("Whisper's JSON")
    timed = True

    @classmethod
    def recognizes(cls, opening: Opening) -> bool:
        """It is one object, on one line or laid out over many, where a manifest has one on each line."""
        lines = opening.filled
        if opening.request.format == "whisper":
            return opening.path.suffix.lower() != ".tsv"
        if not lines or not lines[0].startswith("{") or (lines[0].endswith("}") and len(lines) > 1):
            return False
        return bool(re.search(r'"segments"\s*:\s*\[', "".join(lines)))

    def read(self, lines: Iterator[str]) -> Iterator[Record]:
        parts, size = [], 0
        for line in lines:
            check_bytes(size := size + len(line), self.opening.filename)
            parts.append(line)
        whole = parse_object(source := "".join(parts)) or {}
        segments = whole.get("segments", [] if "text" in whole else None)
        if not isinstance(segments, list) or not all(isinstance(segment, dict) for segment in segments):
            yield bad_record(1, source, tr("this is not Whisper's JSON: one object with `text` and `segments`"))
            return
        texts = [segment.get("text") for segment in segments]
        timed: Any = [(segment.get("start"), segment.get("end"), segment.get("text")) for segment in segments]
        if "text" in whole and not _is_their_sum(whole["text"], texts):
            texts.append(whole["text"])
        texts = [text.strip() if isinstance(text, str) else text for text in texts]
        yield Record(1, source, self.opening.path.stem, texts, whole, segments=timed)

    def write(self, record: Record, texts: Sequence[str]) -> str:
        whole = record.parts.copy()
        old = whole.get("segments", [])
        segments = [each | {"text": keep_margins(each["text"], text)} for each, text in zip(old, texts, strict=False)]
        if segments:
            whole["segments"] = segments
        if "text" in whole:
            spoken = texts[-1] if len(texts) > len(segments) else " ".join(filter(None, texts))
            whole["text"] = keep_margins(whole["text"], spoken)
        return json.dumps(whole, ensure_ascii=False) + record.ending


def _is_their_sum(text: object, texts: list[object]) -> bool:
    return isinstance(text, str) and "".join(text.split()) == "".join("".join(map(str, texts)).split())


class WhisperTsv(Format):
    names = ("whisper", "tsv")
    title = translatable("Whisper's TSV")
    timed = True

    @classmethod
    def recognizes(cls, opening: Opening) -> bool:
        lines = opening.filled
        return bool(lines) and lines[0].lower().split("\t") == _HEADER and all(map(_ROW.fullmatch, lines[1:2]))

    def read(self, lines: Iterator[str]) -> Iterator[Record]:
        for number, line in enumerate(lines, 1):
            if match := _ROW.fullmatch(line):
                before, start, end, text, after = match.groups()
                segments = [Segment(int(start) / 1000, int(end) / 1000, text)]
                yield Record(number, line, self.opening.path.stem, [text], (before, after), segments=segments)
            elif line.lower().split() in ([], _HEADER):
                yield Record(number, line)
            else:
                yield bad_record(number, line, tr("a row must have a start and an end in milliseconds, and a text"))
