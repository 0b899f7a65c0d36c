"""Whether a file's text is ruined, judged by the share of its words that its language allows."""

import re
import unicodedata
from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from normalizer.findings import Check
from normalizer.messages import option, quote, tr
from normalizer.text.spelling import ONSETS, is_syllable

RUINED = Check(
    "F018",
    "ruined-text",
    "The file's text is garbled, is in another language than the task's, or is empty throughout.",
    "It would score near zero. The file is judged as a whole, so a few bad rows are only warnings.",
    "0001.wav→neutral→t?i s? ki?n ra to?",
    "Write the file again from the recognizer, as UTF-8. In Excel, save it as a workbook or as CSV UTF-8.",
)

REPLACEMENT_CHARACTER = "\ufffd"
# UTF-8 read as Windows-1252 or in a console's code page, perhaps lower-cased since.
MISDECODED = re.compile(
    r"á[º»][^\x00-\x7f]|[Ææ][°¡]|[Ää][‘ƒ\x83\x90\x91]|[a-z]Ã|[Ãã][¡¢£¨©ª¬³´µ¹º]|â€|ß[╗║]|[├─╞][¡-ÿ─-╿]|√[†°¢£®©™¨≠≤≥¥µπ∫Ω]|·[∫ª]"
)
# Any other wrong code page: a symbol, a capital or another script in the middle of a word.
_INTRUDER = re.compile(
    r"[a-z][¡-¨ª¬-¯¶¸-º¼-¿×÷À-Þ\x80-\x9f\u0400-\u0e7f\u2500-\u259f\u3000-\u9fff]+[a-z]|[a-z][À-Þ\u0400-\u04ff]|[ðÐþÞ]"
)
_LOST_LETTER = re.compile(r"([^\W\d]*)\?+([^\W\d]*)")
_LETTERS = re.compile(r"[^\W\d_]+")
# cp1258 read as Windows-1252 has `ý` for `ư` and a vowel for each tone mark, and the VNI fonts have foreign vowels.
_TRACES = re.compile(r"ý\w|[à-ãè-êìíò-õùúý][àáãèéìíòóõùúý]|[aeoô][äåëïøùû]|[öñ]")
_BEYOND_LATIN_1 = re.compile("[\u0100-\u1eff]")
_VOWELLESS = re.compile("[b-df-hj-np-tv-xz]{2,4}")
_SAMPLE_ROWS, _SAMPLE_WORDS = 200, 30


class Cause(Enum):
    EMPTY = auto()
    GARBLED = auto()
    VIETNAMESE = auto()
    """Under an English task, whose rules would strip its letters."""
    FOREIGN = auto()
    """Under a Vietnamese task."""


class Ruin(NamedTuple):
    cause: Cause
    message: str


@lru_cache(maxsize=2**16)
def is_damaged(word: str) -> bool:
    """No one typed this word, in Vietnamese or in a language that Vietnamese borrows from."""
    if (word.isascii() and "?" not in word) or is_syllable(word):
        return False
    word = unicodedata.normalize("NFC", word[:100])
    if REPLACEMENT_CHARACTER in word or MISDECODED.search(word) or _INTRUDER.search(word):
        return True
    if (lost := _LOST_LETTER.search(word.lower())) and "=" not in word:
        before, after = lost.groups()
        is_two_words = min(len(before), len(after)) > 1 and is_syllable(before) and is_syllable(after)
        return not is_two_words if after else before in ONSETS or word.startswith("??")
    return any(map(_is_impossible, _LETTERS.findall(word)))


def _is_impossible(letters: str) -> bool:
    """Names may be foreign, and loanwords such as `hiđrô` are no syllables, so only a code page's traces count."""
    return letters.islower() and bool(_TRACES.search(letters)) and not is_syllable(letters)


def garbled_words(words: Sequence[str]) -> list[str]:
    """The damaged ones, if they are too many for typing mistakes."""
    damaged = list(filter(is_damaged, words))
    return damaged if len(damaged) >= max(0.15 * len(words), 1 if len(words) < 5 else 2) else []


@lru_cache(maxsize=2**14)
def _is_vietnamese(word: str) -> bool:
    """A syllable that no English word is spelled like."""
    return not word.isascii() and is_syllable(unicodedata.normalize("NFC", word.lower().strip(".,;:!?\"'“”()")))


class TextSample:
    """Rows from all over a file, in bounded memory."""

    def __init__(self, texts: Sequence[str] = ()) -> None:
        self._step = len(texts) // _SAMPLE_ROWS + 1
        self._rows = [text for text in texts[:: self._step] if text.strip()] or [
            text for text in texts if text.strip()
        ][:_SAMPLE_ROWS]
        self._count = 0

    def add(self, text: str) -> None:
        if text and not text.isspace():
            if not self._count % self._step:
                self._rows.append(text)
                if len(self._rows) > _SAMPLE_ROWS:
                    self._rows, self._step = self._rows[::2], 2 * self._step
            self._count += 1

    def ruin(self, language: str) -> Ruin | None:
        rows = [text.split(None, _SAMPLE_WORDS)[:_SAMPLE_WORDS] for text in self._rows]
        if not rows:
            return Ruin(Cause.EMPTY, tr("every transcript is empty; is the text's column missing?"))
        return _garbling(rows) or (_vietnamese(rows) if language == "en" else _foreign(rows))


def _garbling(rows: list[list[str]]) -> Ruin | None:
    garbled = list(filter(None, map(garbled_words, rows)))
    examples = [word for row in garbled for word in row][:4]
    # People do type `b?` and `??`, but not in every word.
    is_sure = any(not word.endswith("?") for row in garbled for word in row) or all(
        not "".join(row).strip("?") for row in rows
    )
    if len(examples) < 2 or not is_sure or not _are_many(len(garbled), len(rows)):
        return None
    values = {"share": len(garbled) / len(rows), "words": quote(" ".join(examples))}
    if any("?" in word for word in examples):
        message = tr(
            "letters are lost in {share:.0%} of the rows, as in {words}: the file was saved in an encoding "
            "that lacks them. Save it again from the original, as CSV UTF-8 or as an Excel workbook",
            **values,
        )
    else:
        message = tr(
            "the text is garbled in {share:.0%} of the rows, as in {words}: it was read or saved in the wrong "
            "encoding. Write it again as UTF-8, or name the right one with {option}",
            option=option("encoding"),
            **values,
        )
    return Ruin(Cause.GARBLED, message)


def _vietnamese(rows: list[list[str]]) -> Ruin | None:
    if not _are_many(sum(4 * sum(map(_is_vietnamese, row)) > len(row) for row in rows), len(rows)):
        return None
    message = tr("the text is Vietnamese, and the task is English; give {option}", option=option("task", "vietnamese"))
    return Ruin(Cause.VIETNAMESE, message)


def _foreign(rows: list[list[str]]) -> Ruin | None:
    """Nearly every Vietnamese sentence has a diacritic. A word or two, letters and digits prove nothing."""
    worded = ([word for word in row if len(word) > 1 and word[0].isalpha()] for row in rows)
    sentences = [words for words in worded if len(words) > 1]
    words = [word for sentence in sentences for word in sentence]
    is_bare = 4 * sum(any(map(_is_vietnamese, sentence)) for sentence in sentences) < len(sentences)
    has_none = len(rows) >= 20 and not any(_is_vietnamese(word) for row in rows for word in row)
    # Saving with `errors="ignore"` leaves only the letters of Latin-1, and many words with no vowel.
    vowelless = list(filter(_VOWELLESS.fullmatch, words))
    lacks_vowels = 10 * len(vowelless) > len(words) and len(set(vowelless)) > 1
    is_thinned = lacks_vowels and not _BEYOND_LATIN_1.search("".join(words))
    if not has_none and (len(words) < 8 or not (is_bare or is_thinned)):
        return None
    example = quote(" ".join((sentences or rows)[0]))
    return Ruin(
        Cause.GARBLED if is_thinned and not is_bare and len(words) > 50 else Cause.FOREIGN,
        tr("the text is not Vietnamese, or has lost its diacritics, as in {words}", words=example),
    )


def _are_many(bad: int, rows: int) -> bool:
    return 2 * bad > rows or (bad >= 5 and 10 * bad >= rows)
