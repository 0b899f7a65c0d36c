"""sclite's CTM: recording, channel, start, duration, one word, and an optional confidence."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import Any

from normalizer.files.evidence import most
from normalizer.files.formats.base import Format, Opening, bad_record, is_comment
from normalizer.files.records import Record
from normalizer.messages import tr, translatable

_TIME = r"\d{1,12}(?:\.\d*)?(?:e-\d\d?)?|\.\d+"
# NIST's later scorers put a token's type and its speaker after the confidence.
_LINE = re.compile(
    rf"\s*\S+\s+\S+\s+(?:{_TIME})\s+(?:{_TIME})\s+\S+(?:\s+(?:-?[\d.]+(?:e-?\d+)?|NA)(?:\s+\S+){{0,2}})?\s*"
)
_EVIDENCE = re.compile(r"[!-~]+\s+[A-Za-z\d]{1,8}\s+\d+\.\d+\s+\d+\.\d+\s")
_MARKS = {"<ALT_BEGIN>": "{", "<ALT>": "/", "<ALT_END>": "}"}
_USUAL_RUN, _LONGEST_RUN = 200, 2000


class Ctm(Format):
    """A record is a run of words, since `5` and `kg` are read together."""

    names = ("ctm",)
    suffixes = (".ctm",)
    title = translatable("sclite CTM")
    timed = sclite = True

    @classmethod
    def recognizes(cls, opening: Opening) -> bool:
        return most(opening.filled, lambda line: _EVIDENCE.match(line) and _LINE.fullmatch(line))

    def read(self, lines: Iterator[str]) -> Iterator[Record]:
        run: list[str] = []
        first = depth = 0
        for number, line in enumerate(lines, 1):
            fields = line.split()
            mark = _MARKS.get(fields[-1].upper()) if len(fields) == 5 else None
            is_word = not is_comment(line) and bool(mark or _LINE.fullmatch(line))
            if run and not (is_word and (depth or (not mark and _continues(run, fields)))):
                yield _record(first, run)
                run, depth = [], 0
            if not is_word:
                message = tr("a CTM line must have a recording, a channel, a start, a duration and one word")
                yield Record(number, line) if is_comment(line) else bad_record(number, line, message)
                continue
            first = first if run else number
            run.append(line)
            depth += (mark == "{") - (mark == "}")
            if mark and depth <= 0:
                yield _record(first, run)
                run, depth = [], 0
        if run:
            yield _record(first, run)

    def write(self, record: Record, texts: Sequence[str]) -> str:
        """The words that replace others share their time evenly."""
        old, words = record.parts, texts[0].split()
        before, after = (
            [re.sub(r"\W", "", word.lower()) for word in side] for side in ([each[4] for each in old], words)
        )
        rows = []
        for _, start, end, new_start, new_end in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
            said, replaced = words[new_start:new_end], old[start:end]
            if len(said) == len(replaced):
                rows += [[*fields[:4], word, *fields[5:]] for fields, word in zip(replaced, said, strict=True)]
            elif said:
                # A word that replaces none, as `tháng` may, gets an instant at its neighbour's start.
                first = (replaced or old[max(start - 1, 0) :])[0]
                opens = float(rows[-1][2] if rows and not replaced else first[2])
                step = (max((float(each[2]) + float(each[3]) for each in replaced), default=opens) - opens) / len(said)
                times = ([f"{opens + at * step:.3f}", f"{step:.3f}"] for at in range(len(said)))
                rows += [[*first[:2], *time, word, *first[5:]] for time, word in zip(times, said, strict=True)]
        return "".join(" ".join(fields) + (record.ending or "\n") for fields in rows)


def _continues(run: list[str], fields: list[str]) -> bool:
    """A long run ends between two plain words, and any run where time goes back."""
    last = run[-1].split()
    may_end = len(run) >= _LONGEST_RUN or (len(run) >= _USUAL_RUN and (last[4] + fields[4]).isalpha())
    return last[:2] == fields[:2] and float(last[2]) <= float(fields[2]) and not may_end


def _record(number: int, lines: list[str]) -> Record:
    rows = [line.split() for line in lines]
    timed = [row for row in rows if row[4].upper() not in _MARKS]
    segments: Any = [(float(row[2]), float(row[2]) + float(row[3]), row[4]) for row in timed]
    texts = [" ".join(_MARKS.get(row[4].upper(), row[4]) for row in rows)]
    if len(timed) < len(rows):
        # Alternatives overlap in time, so they make one segment. They are never rewritten.
        start, end = (segments[0][0], segments[-1][1]) if segments else (0, 0)
        segments = [(start, max(start, end), texts.pop())]
    return Record(number, "".join(lines), rows[0][0], texts, rows, channel=rows[0][1], segments=segments)
