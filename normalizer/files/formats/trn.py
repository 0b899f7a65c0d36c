"""sclite's trn: the transcript, then its name in round brackets. `;;` starts a comment."""

import re
from collections.abc import Iterator, Sequence

from normalizer.files.formats.base import Format, Opening, bad_record, is_comment
from normalizer.files.names import are_names
from normalizer.files.records import Record
from normalizer.messages import tr, translatable

_NAME = re.compile(r"\(([^\s()]{1,1000})\)\s*$")
_LOWER_CASE_NAME = re.compile(r"[a-z][a-z\d_-]*")


class Trn(Format):
    names = ("trn",)
    suffixes = (".trn",)
    title = translatable("sclite trn")
    sclite = True

    @classmethod
    def recognizes(cls, opening: Opening) -> bool:
        names = [match[1] if (match := _NAME.search(line)) else "" for line in opening.filled]
        if len(set(names)) == len(names) > 1 and all(map(_LOWER_CASE_NAME.fullmatch, names)):
            return True
        if (named := are_names(names, opening.request.known)) is None:
            raise opening.doubt(tr("each line ends with a name in brackets, or with a remark"), "trn", "lines")
        return named

    def read(self, lines: Iterator[str]) -> Iterator[Record]:
        for number, line in enumerate(lines, 1):
            if is_comment(line):
                yield Record(number, line)
            elif match := _NAME.search(line):
                yield Record(number, line, match[1], [line[: match.start()].strip()], line[match.start() :])
            else:
                yield bad_record(number, line, tr("a trn line must end with its utterance's name in round brackets"))

    def write(self, record: Record, texts: Sequence[str]) -> str:
        return f"{texts[0]} {record.parts}"
