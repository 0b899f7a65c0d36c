"""The texts of records in spoken form: by default readings, or by those nearest to what another recognizer heard."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from normalizer.api.hearing import Heard, nearest_spans
from normalizer.checking.syntax import rewrite_speech, speech_in, speech_spans
from normalizer.errors import UsageError
from normalizer.files.reading import File
from normalizer.files.records import Record
from normalizer.messages import tr, visible
from normalizer.text.engine import Normalizer
from normalizer.text.spans import Span


def explanation(text: str, spoken: str, spans: Iterable[Span]) -> dict[str, Any]:
    """The shape that `normalize --json` and `explain --json` print."""
    return {"written": text, "text": spoken, "spans": [span.to_json() for span in spans]}


@dataclass(frozen=True)
class Speaker:
    """It travels to the workers."""

    normalizer: Normalizer
    sclite: bool
    as_json: bool

    def __call__(self, texts: list[str]) -> list[str]:
        return [
            self._apply(text, self._spans(text)) if self._needs_spans(text) else self.normalizer(text) for text in texts
        ]

    def like(self, heard: Heard, file: File, records: Sequence[Record]) -> list[str]:
        utterances = [record for record in records if record.name is not None]
        spoken: dict[int, list[str]] = defaultdict(list)
        for run, said in _runs(file, utterances, heard):
            texts = [text for _, text in run]
            found = nearest_spans(self.normalizer, texts, list(map(self._spans, texts)), said)
            for (number, text), spans in zip(run, found, strict=True):
                spoken[number].append(self._apply(text, spans))
        return [text for number in sorted(spoken) for text in spoken[number]]

    def _needs_spans(self, text: str) -> bool:
        return self.as_json or ((self.sclite or "{" in text) and speech_in(text, sclite=self.sclite) is not None)

    def _spans(self, text: str) -> list[Span]:
        return speech_spans(text, self.normalizer, sclite=self.sclite)

    def _apply(self, text: str, spans: Sequence[Span]) -> str:
        spoken = rewrite_speech(text, spans, sclite=self.sclite)
        return json.dumps(explanation(text, spoken, spans), ensure_ascii=False) if self.as_json else spoken


def _runs(file: File, utterances: Sequence[Record], heard: Heard) -> Iterator[tuple[list[tuple[int, str]], str]]:
    """Texts that follow one another in one audio, each with the number of its record, and what was heard there."""
    format = file.format
    if format.timed:
        recordings: dict[tuple[str, str], list[tuple[int, str]]] = defaultdict(list)
        in_time_order = sorted(
            enumerate(utterances), key=lambda each: [segment.start for segment in each[1].segments[:1]]
        )
        for number, record in in_time_order:
            recordings[record.name or "", record.channel] += ((number, text) for text in record.texts)
        for (name, channel), run in recordings.items():
            name = f"{name}:{channel}" if f"{name}:{channel}" in heard.texts else name
            yield run, heard.text_of(name, is_recording=len(recordings) == 1)
    elif format.named == heard.is_named and (format.named or len(utterances) == len(heard.texts)):
        for number, record in enumerate(utterances):
            yield from (([(number, text)], heard.text_of(record.name or str(number + 1))) for text in record.texts)
    else:
        message = tr(
            "{file} has {count:,} transcripts and {other} has {other_count:,}; both must have names, or the same lines",
            file=visible(file.name),
            count=len(utterances),
            other=heard.filename,
            other_count=len(heard.texts),
        )
        raise UsageError(message)
