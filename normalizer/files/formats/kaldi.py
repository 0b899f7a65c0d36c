"""Kaldi's `text`: a name, white space, and the transcript."""

import re
from collections.abc import Iterator

from normalizer.files.evidence import COUNT_OR_CODE, MEASUREMENT, most
from normalizer.files.fields import fold_cell, usual_role
from normalizer.files.formats.base import Format, Opening, bad_record
from normalizer.files.names import AUDIO_NAME, AUDIO_SUFFIX, are_names, is_name_like
from normalizer.files.records import Record, Request, Want
from normalizer.messages import tr, translatable

_LINE = re.compile(r"(\s*(\S+?):?(?:[ \t]+|(?!\S)))(.*?)([\r\n]*)", re.DOTALL)


class Kaldi(Format):
    names = ("kaldi",)
    title = translatable("Kaldi text")

    @classmethod
    def recognizes(cls, opening: Opening) -> bool:
        request = opening.request
        rows = [line.split() for line in opening.filled]
        has_header = len(rows) > 1 and len(rows[0]) == 2 and all(map(usual_role, rows[0])) and is_name_like(rows[1][0])
        named = opening.path.name == "text" or has_header or are_names([row[0] for row in rows], request.known)
        if named is None and most(rows, lambda row: row[1:]):
            raise opening.doubt(tr("each line starts with a name, or with a word of its transcript"), "kaldi", "lines")
        if named and request.want.is_speech and _have_more_columns([row[1:] for row in rows if row[1:]], request):
            cause = tr("a number, label or path is part of each transcript, or a column of its own")
            raise opening.doubt(cause, "kaldi")
        return bool(named)

    def read(self, lines: Iterator[str]) -> Iterator[Record]:
        request = self.request
        # Among names, a line that starts with an ordinary word is a title, or half of a transcript.
        wary = (
            request.want.is_speech
            and not request.format
            and self.opening.path.name != "text"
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


def _have_more_columns(texts: list[list[str]], request: Request) -> bool:
    """As in Kaldi's `segments`, `utt2spk` and `wav.scp`. A few sentences may well start or end with a whole number."""

    def is_no_speech(word: str) -> bool:
        is_code = COUNT_OR_CODE.fullmatch(word) and len(texts) > (7 if word.isdecimal() else 1)
        return (
            bool(is_code or MEASUREMENT.fullmatch(word) or AUDIO_SUFFIX.search(word))
            or fold_cell(word) in request.labels
        )

    def starts_with_times(words: list[str]) -> bool:
        return len(words) > 1 and all(word.replace(".", "").isdecimal() for word in words[:2])

    numbers = [word for words in texts for word in words]
    are_durations = all(word.replace(".", "").isdecimal() for word in numbers) and any("." in word for word in numbers)
    at_an_end = any(all(is_no_speech(words[at]) for words in texts) for at in (0, -1))
    return bool(texts) and (at_an_end or are_durations or all(map(starts_with_times, texts)))


def _is_header(words: list[str], want: Want) -> bool:
    return all(map(usual_role, words)) and (len(words) > 1 or not want.is_speech)
