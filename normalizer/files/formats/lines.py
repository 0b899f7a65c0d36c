"""One transcript a line, with nothing around it."""

import re
from collections.abc import Iterator

from normalizer.files.formats.base import Format, Opening
from normalizer.files.grid import MEASUREMENT, most
from normalizer.files.records import Record
from normalizer.messages import tr, translatable

_MARKUP = re.compile(r'<\?xml|<!doctype|<html|File type = "ooText|\[Script Info]|\[?\{\'', re.IGNORECASE)


class Lines(Format):
    names = ("lines", "text", "txt")
    title = translatable("one transcript a line")
    named = False

    @classmethod
    def recognizes(cls, opening: Opening) -> bool:
        """It takes what no other format does, unless that has a structure of its own."""
        lines = opening.filled
        timed = most(lines, lambda line: sum(bool(MEASUREMENT.fullmatch(word)) for word in line.split()[:2]) == 2)
        if lines and (_MARKUP.match(lines[0]) or (timed and len(lines) > 1)):
            raise opening.doubt(tr("this is plain text, or has markup or times in a format that is not known"), "lines")
        return True

    def read(self, lines: Iterator[str]) -> Iterator[Record]:
        for number, line in enumerate(lines, 1):
            text = line.rstrip("\r\n")
            yield Record(number, line, "", [text], ("", line[len(text) :]))
