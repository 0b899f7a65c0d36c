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
_EVIDENCE = re.compile(r"[!-~]+\s+[A-Za-z\d]{1,8}\s+\S+\s+\d+\.\d+\s+\d+\.\d+(?!\S)")
_IGNORED = "ignore_time_segment_in_scoring"


class Stm(Format):
    names = ("stm",)
    suffixes = (".stm",)
    title = translatable("sclite STM")
    timed = sclite = True

    @classmethod
    def recognizes(cls, opening: Opening) -> bool:
        return most(opening.filled, lambda line: _EVIDENCE.match(line) and "\t" not in line)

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
