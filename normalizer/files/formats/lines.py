"""One transcript a line, with nothing around it."""

import re
from collections.abc import Iterator

from normalizer.files.evidence import MEASUREMENT, most
from normalizer.files.formats.base import Format, Opening, bad_record
from normalizer.files.names import are_names
from normalizer.files.records import Record, Want
from normalizer.messages import tr, translatable

_MARKUP = re.compile(r'<\?xml|<!doctype|<html|File type = "ooText|\[Script Info]|\[?\{\'', re.IGNORECASE)
_TIMES = re.compile(r"^\[[\d:.]+ --> [\d:.]+]\s*")
"""As Whisper prints them. Normalizing drops them as it does any debris."""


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
        is_guessed, drops_times = not self.request.format, self.request.want is not Want.ALL
        for number, line in enumerate(lines, 1):
            text = line.rstrip("\r\n")
            ending = line[len(text) :]
            if "\t" in text and is_guessed and are_names([text.partition("\t")[0]], ()):
                yield bad_record(number, line, tr("this line has a name and a tab, and the others have none"))
            else:
                yield Record(number, line, "", [_TIMES.sub("", text) if drops_times else text], ("", ending))
