"""What an utterance's name looks like, and which names stand for one audio."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property

from normalizer.files.evidence import most

_AUDIO = r"\.(?:wav|flac|mp3|m4a|mp4|ogg|opus|aac|webm|wma|sph|pcm)"
AUDIO_SUFFIX = re.compile(rf"{_AUDIO}(?=$|@[\d.]+$)", re.IGNORECASE)
"""A segment of a recording has its offset after the name."""
AUDIO_NAME = re.compile(rf"\s*(\S.{{0,255}}?{_AUDIO})(?=\s|$)", re.IGNORECASE)
_SURE_NAME = re.compile(
    rf"(?i:\S+{_AUDIO}|(?:utt|spk)[a-z]*(?:_|-?\d)\S*|(?=\S*\d)[a-z\d]{{2,}}[\w-]*_[\w.-]+)|u\d|00\d\d+|\d+-\d{{3,}}-\d{{4}}",
    re.ASCII,
)
_USUAL_NAME = re.compile(r"(?:seg|id|audio|clip|sample|file|rec|conv|test|train|dev)[a-z]*(?:_|-?\d)\S*", re.IGNORECASE)
"""A sentence may start with one of these, but several do not."""
# Such as U23 and Covid-19, which start sentences too, but no 2/9, 5g or 10h30.
_CODE = re.compile(r"(?=\S*[\d_])[a-z/][\w./-]*|\d[\w-]*_[\w-]+|[\da-f-]{16,}", re.IGNORECASE | re.ASCII)
_NUMBER = re.compile(r"\d{1,18}(?:-\d+)*", re.ASCII)
_MANY = 5


def is_name_like(cell: str) -> bool:
    return bool(AUDIO_SUFFIX.search(cell)) or (" " not in cell and any(char.isdigit() or char == "_" for char in cell))


def are_names(words: Sequence[str], known: Collection[str]) -> bool | None:
    """Whether these words, one from each line, name utterances. None where they may or may not."""
    words = [word[:300].removesuffix(":") for word in words]
    if most(
        words, lambda word: word in known or _SURE_NAME.fullmatch(word) or (words[1:2] and _USUAL_NAME.fullmatch(word))
    ):
        return True
    codes, numbers = (set(filter(pattern.fullmatch, words)) for pattern in (_CODE, _NUMBER))
    if len(words) < 2 or len(codes | numbers) < 0.8 * len(words):
        return False
    if codes:
        shapes = Counter(re.sub(r"\d+", "0", code) if len(code) < 16 else len(code) for code in codes)
        return True if len(codes) >= _MANY and len(shapes) <= len(codes) // _MANY else None
    # Sentences start with amounts too, which are neither in order nor long.
    listed = [int(word.rpartition("-")[2][:18]) for word in dict.fromkeys(words) if word in numbers]
    values = sorted(listed)
    counted = values[-1] - values[0] < len(values)
    are_many = len(numbers) >= (_MANY if values == listed else 4 * _MANY)
    return None if counted or are_many or min(map(len, numbers)) >= _MANY else False


class NameIndex:
    """Finds the name that differs from a given one only by its folder or its audio extension."""

    def __init__(self, names: Collection[str]) -> None:
        self._names = names

    def find(self, name: str) -> str | None:
        """None also where several are as close."""
        if name in self._names:
            return name
        return next((self._by_ending[ending] for ending in _endings(name) if ending in self._by_ending), None)

    @cached_property
    def _by_ending(self) -> dict[str, str | None]:
        index: dict[str, str | None] = {}
        for name in self._names:
            for ending in _endings(name):
                index[ending] = None if ending in index else name
        return index


def _endings(name: str) -> Iterator[str]:
    """The longest first: `a/b/1`, `b/1`, `1`."""
    parts = AUDIO_SUFFIX.sub("", unicodedata.normalize("NFC", name)).replace("\\", "/").split("/")[-8:]
    return ("/".join(parts[start:]) for start in range(len(parts)))


def is_audio(filename: str) -> bool:
    return bool(AUDIO_SUFFIX.search(filename)) and not filename.startswith(".")
