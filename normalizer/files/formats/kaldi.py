"""Kaldi's `text`: a name, white space, and the transcript."""

import re
from collections.abc import Iterator

from normalizer.files.evidence import MEASUREMENT, most
from normalizer.files.fields import fold_cell, usual_role
from normalizer.files.formats.base import Format, Opening, bad_record
from normalizer.files.names import AUDIO_NAME, AUDIO_SUFFIX, are_names, is_name_like
from normalizer.files.records import Record, Want
from normalizer.messages import tr, translatable

_LINE = re.compile(r"(\s*(\S+)[ \t]*)(.*?)([\r\n]*)", re.DOTALL)


class Kaldi(Format):
    names = ("kaldi",)
    title = translatable("Kaldi text")

    @classmethod
    def recognizes(cls, opening: Opening) -> bool:
        request = opening.request
        rows = [line.split() for line in opening.filled]
        named = opening.path.name == "text" or are_names([row[0] for row in rows], request.known)
        if named is None and most(rows, lambda row: row[1:]):
            raise opening.doubt(tr("each line starts with a name, or with a word of its transcript"), "kaldi", "lines")
        texts, labels = [row[1:] for row in rows if row[1:]], request.labels

        def is_no_speech(word: str) -> bool:
            return bool(MEASUREMENT.fullmatch(word) or AUDIO_SUFFIX.search(word)) or fold_cell(word) in labels

        if (
            named
            and request.want.is_speech
            and texts
            and any(all(is_no_speech(text[at]) for text in texts) for at in (0, -1))
        ):
            raise opening.doubt(
                tr("a number, label or path is part of each transcript, or a column of its own"), "kaldi"
            )
        return bool(named)

    def read(self, lines: Iterator[str]) -> Iterator[Record]:
        request = self.request
        # Among names, a line that starts with an ordinary word is a title, or half of a transcript.
        wary = (
            request.want.is_speech
            and not request.format
            and most(self.opening.filled, lambda line: is_name_like(line.split()[0]))
        )
        started = False
        for number, line in enumerate(lines, 1):
            words = line.split(None, 9)
            if not words or (not started and (line.startswith(("#", ";;")) or _is_header(words, request.want))):
                yield Record(number, line)
                continue
            started = True
            match = _LINE.fullmatch(line)
            assert match
            before, name, text, ending = match.groups()
            if request.want is Want.NAMES and not is_name_like(name):
                spaced = AUDIO_NAME.match(line)
                name = spaced[1] if spaced else name
            if wary and not is_name_like(name) and name not in request.known:
                yield bad_record(number, line, tr("the line starts with no name: is it a title, or half of a row?"))
            else:
                yield Record(number, line, name, [text], (before, ending))


def _is_header(words: list[str], want: Want) -> bool:
    return all(map(usual_role, words)) and (len(words) > 1 or not want.is_speech)
