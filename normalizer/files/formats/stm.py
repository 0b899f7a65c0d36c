"""sclite's STM: recording, channel, speaker, start, end, an optional `<label>`, and the transcript."""

import re
from collections.abc import Iterator
from typing import Any

from normalizer.files.evidence import most
from normalizer.files.formats.base import Format, Opening, bad_record, is_comment
from normalizer.files.records import Record
from normalizer.messages import tr, translatable

_LINE = re.compile(
    r"(\s*(\S+)\s+(\S+)\s+\S+\s+(\S+)\s+(\S+)(?:[ \t]+<[^\s<>]*>(?!\S))?[ \t]*)(.*?)([\r\n]*)", re.DOTALL
)
_EVIDENCE = re.compile(r"[!-~]+\s+[A-Za-z\d]{1,8}\s+[!-~]+\s+\d+(\.\d+)?\s+\d+(?:\.\d+)?(?!\S)(\s+<\S*>)?")
_IGNORED = "ignore_time_segment_in_scoring"


class Stm(Format):
    names = ("stm",)
    suffixes = (".stm",)
    title = translatable("sclite STM")
    timed = sclite = True

    @classmethod
    def recognizes(cls, opening: Opening) -> bool:
        """With tabs and no label it may be any table, and one line with whole numbers may be a sentence."""
        lines = opening.filled
        return most(
            lines,
            lambda line: (
                (match := _EVIDENCE.match(line)) and (match[2] or ("\t" not in line and (match[1] or lines[1:])))
            ),
        )

    def read(self, lines: Iterator[str]) -> Iterator[Record]:
        for number, line in enumerate(lines, 1):
            if is_comment(line):
                yield Record(number, line)
            elif match := _LINE.fullmatch(line):
                before, name, channel, start, end, text, ending = match.groups()
                ignored = text.strip().lower() == _IGNORED
                segments: Any = [(start, end, None if ignored else text)]
                texts = [] if ignored else [text]
                yield Record(number, line, name, texts, (before, ending), channel=channel, segments=segments)
            else:
                message = tr("an STM line must have a recording, a channel, a speaker, a start and an end")
                yield bad_record(number, line, message)
