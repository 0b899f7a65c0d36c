"""icefall's `recogs-*.txt`: `name:⇥ref=['xin', 'chào']`, the same for `hyp`, and perhaps their timestamps."""

import ast
import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from normalizer.files.evidence import most
from normalizer.files.formats.base import Format, Opening, bad_record
from normalizer.files.records import Record, Want
from normalizer.messages import tr, translatable

_LINE = re.compile(r"([^\t]+?):[\t ]+((?:timestamp_)?(?:ref|hyp))=(.*?)([\r\n]*)", re.DOTALL)
_WORD = re.compile(
    r"""'(?:[^'\\]|\\[\\'tnr]|\\x\w\w|\\u\w{4}|\\U\w{8})*+'|"(?:[^"\\]|\\[\\tnr]|\\x\w\w|\\u\w{4}|\\U\w{8})*+\""""
)
_LIST = re.compile(rf"\[(?:(?:{_WORD.pattern})(?:, ?)?)*+\]\s*")
_SIDES = {Want.REFERENCE: ["ref"], Want.ALL: ["ref", "hyp"], Want.BOTH: ["ref", "hyp"]}


class Recogs(Format):
    names = ("recogs",)
    title = translatable("icefall's recogs")
    two_sided = True

    @classmethod
    def recognizes(cls, opening: Opening) -> bool:
        return most(opening.filled, _LINE.fullmatch)

    def read(self, lines: Iterator[str]) -> Iterator[Record]:
        sides = _SIDES.get(self.request.want, ["hyp"])
        parsed = ((number, line, _LINE.fullmatch(line)) for number, line in enumerate(lines, 1))
        for name, group in groupby(parsed, lambda each: each[2] and each[2][1]):
            numbers, sources, matches = zip(*group, strict=True)
            source = "".join(sources)
            if name is None:
                message = tr("a line must be a name, a colon, and `ref=` or `hyp=` with a list of words")
                yield Record(numbers[0], source) if source.isspace() else bad_record(numbers[0], source, message)
                continue
            texts = {match[2]: _text(match[3]) for match in matches if match[2] in ("ref", "hyp")}
            if len({match[2] for match in matches}) < len(matches) or len(texts) < 2 or None in texts.values():
                yield bad_record(
                    numbers[0], source, tr("an utterance must have one `ref=` and one `hyp=` list of words")
                )
            else:
                yield Record(numbers[0], source, name, [texts[side] or "" for side in sides], matches)

    def write(self, record: Record, texts: Sequence[str]) -> str:
        new = dict(zip(_SIDES.get(self.request.want, ["hyp"]), texts, strict=True))
        lines = []
        for match in record.parts:
            text = new.get(match[2])
            value = match[3] if text is None else text.split() if match[3].startswith("[") else text
            lines.append(f"{match.string[: match.start(3)]}{value}{match[4]}")
        return "".join(lines)


def _text(value: str) -> str | None:
    """Only string literals are taken, so nothing is ever run. Some recipes write the text with no list."""
    if not value.startswith("["):
        return value
    if not _LIST.fullmatch(value):
        return None
    try:
        return " ".join(ast.literal_eval(word) if "\\" in word else word[1:-1] for word in _WORD.findall(value))
    except (SyntaxError, ValueError):
        return None
