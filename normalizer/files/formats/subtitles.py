"""SRT and WebVTT: blocks of an optional number, a line of times, and the text."""

import html
import re
from collections.abc import Iterator, Sequence

from normalizer.files.formats.base import Format, Opening, bad_record, keep_margins
from normalizer.files.records import Record, Segment
from normalizer.messages import tr, translatable

_TIME = r"(?:(\d{1,6}):)?(\d\d?):(\d\d(?:[,.]\d{1,3})?)"
_TIMES = re.compile(rf"\s*{_TIME}\s*-->\s*{_TIME}(?:\s+[\w-]+:\S+)*\s*")
_BROKEN_TIMES = re.compile(r"\d:\d\d[,.]\d+ ?[-–]+>")
_NO_CUE = re.compile(r"(?:WEBVTT|NOTE|STYLE|REGION)\b")
_TAG = re.compile(r"(</?(?:[biu]|c|v|font|lang|ruby|rt)\b[^<>\n]{0,200}>|<[\d:.]{5,14}>|\{\\[^{}\n]{0,200}\})")


class Subtitles(Format):
    names = ("srt", "vtt")
    suffixes = (".srt", ".vtt")
    title = translatable("subtitles")
    timed = True

    @classmethod
    def recognizes(cls, opening: Opening) -> bool:
        return any(line.startswith("WEBVTT") or _TIMES.fullmatch(line) for line in opening.filled[:5])

    def read(self, lines: Iterator[str]) -> Iterator[Record]:
        underlined = last_line = None
        for number, block in _blocks(lines):
            source, at = "".join(block), int(len(block) > 1 and not _TIMES.fullmatch(block[0]))
            times, body = _TIMES.fullmatch(block[at]), "".join(block[at + 1 :]).rstrip("\r\n")
            if source.isspace() or (not times and _NO_CUE.match(source)):
                yield Record(number, source)
                continue
            if not times or _BROKEN_TIMES.search(body):
                yield bad_record(
                    number, source, tr("a subtitle must start with its times, as in `00:00:01,000 --> 00:00:02,500`")
                )
                continue
            pieces = _TAG.split(body)
            said = html.unescape("".join(pieces[::2]))
            if last_line and said.partition("\n")[0].strip() == last_line:
                yield bad_record(
                    number, source, tr("these are rolling captions, which repeat each line; convert them to plain SRT")
                )
                continue
            last_line = said.rpartition("\n")[2].strip() if "<c>" in body else None
            # Whisper's --highlight_words repeats a subtitle for each word, and underlines the first word first.
            underlined, repeats = (said, False) if body.startswith("<u>") else (underlined, said == underlined)
            segment = Segment(_seconds(*times.group(1, 2, 3)), _seconds(*times.group(4, 5, 6)), "" if repeats else said)
            texts = [" ".join(html.unescape(piece).strip().splitlines()) for piece in pieces[::2]]
            parts = "".join(block[: at + 1]), pieces
            yield Record(number, source, self.opening.path.stem, texts, parts, segments=[segment])

    def write(self, record: Record, texts: Sequence[str]) -> str:
        before, pieces = record.parts[0], record.parts[1].copy()
        pieces[::2] = (keep_margins(old, text) for old, text in zip(pieces[::2], texts, strict=True))
        lines = (line.strip() for line in "".join(pieces).splitlines())
        return str(before) + "".join(line + (record.ending or "\n") for line in lines if line)


def _blocks(lines: Iterator[str]) -> Iterator[tuple[int, list[str]]]:
    """A blank line is a block by itself. Where one was left out, the next times still start a block."""
    block: list[str] = []
    number = 1
    for line in lines:
        is_late = "-->" in line and _TIMES.fullmatch(line) and (len(block) > 1 or "-->" in "".join(block))
        if block and (line.isspace() or block[-1].isspace() or is_late):
            carried = [block.pop()] if is_late and block[-1].strip().isdecimal() else []
            yield number, block
            number, block = number + len(block), carried
        block.append(line)
    if block:
        yield number, block


def _seconds(hours: str | None, minutes: str, seconds: str) -> float:
    return 3600 * int(hours or 0) + 60 * int(minutes) + float(seconds.replace(",", "."))
