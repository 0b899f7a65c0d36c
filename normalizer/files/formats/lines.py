"""One transcript a line, with nothing around it."""

import re
from collections.abc import Iterator

from normalizer.files.evidence import most
from normalizer.files.formats.base import Format, Opening, bad_record
from normalizer.files.names import are_names
from normalizer.files.records import Record, Want
from normalizer.messages import tr, translatable

_MARKUP = re.compile(r"""<\?xml|<!doctype|<html|File type = "ooText|\[Script Info]|\[?\{'|\[".*",|\[$""", re.IGNORECASE)
_NOT_TRANSCRIPTS = {".html", ".ipynb", ".js", ".md", ".py", ".sh", ".tex", ".toml", ".xml", ".yaml", ".yml"}
_TIMED = re.compile(r"\[\d+:\d\d[\d:.]*]|\d+:\d\d:\d\d[.,]\d+,|\d+\.\d\d+ \d+\.\d\d+ ")
_CLOCK = re.compile(r"0?0:\d\d[:.]\d\d")
_BEFORE_SEPARATOR = re.compile(r'"?([^\s,;|"]+)"?[,;] ')
_AUDIO_NAME = re.compile(r"\w\.(?:wav|flac)\b", re.IGNORECASE)
_ROW = re.compile(r'\{"|\S{1,200}\.wav[\s,;|]|utt\S{0,200}\d\s')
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
        if opening.path.suffix.lower() in _NOT_TRANSCRIPTS or (lines and _MARKUP.match(lines[0])):
            raise opening.doubt(
                tr("this is code, markup or a format that is not known, unless it is plain text"), "lines"
            )
        # Subtitles have their times on a third of their lines.
        if 3 * sum(bool(_TIMED.match(line) or (lines[1:] and _CLOCK.match(line))) for line in lines) >= max(
            len(lines), 1
        ):
            raise opening.doubt(tr("the lines start with times in a format that is not known, or with words"), "lines")
        firsts = [match[1] if (match := _BEFORE_SEPARATOR.match(line)) else "" for line in lines]
        if are_names(firsts, opening.request.known) is not False or most(lines, _AUDIO_NAME.search):
            raise opening.doubt(tr("each line holds a name, or a word that looks like one"), "csv", "lines")
        return True

    def read(self, lines: Iterator[str]) -> Iterator[Record]:
        is_guessed, drops_times = not self.request.format, self.request.want is not Want.ALL
        for number, line in enumerate(lines, 1):
            text = line.rstrip("\r\n")
            ending = line[len(text) :]
            if is_guessed and (_ROW.match(text) or ("\t" in text and are_names([text.partition("\t")[0]], ()))):
                yield bad_record(number, line, tr("this line has a name or keys, and the others are plain text"))
            else:
                yield Record(number, line, "", [_TIMES.sub("", text) if drops_times else text], ("", ending))
