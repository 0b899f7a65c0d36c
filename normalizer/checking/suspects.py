"""Signs that a transcript went wrong before it reached the table."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable

import regex

from normalizer.checking.legibility import MISDECODED, REPLACEMENT_CHARACTER, garbled_words, is_damaged
from normalizer.findings import Check, FindingLog, Place, Severity
from normalizer.messages import option, plural, quote, tr
from normalizer.tasks import Profile
from normalizer.text.runaways import find_loop, loops
from normalizer.text.spelling import ToneStyle, tone_style_of

OTHER_SCRIPT = Check(
    "W001",
    "other-script",
    "Text has letters that are not Latin.",
    "Multilingual recognizers drift into other languages, and a Cyrillic letter can pass for a Latin one.",
    "xin chào 谢谢",
    "Set the recognizer's language.",
    Severity.WARNING,
)
MIXED_TONES = Check(
    "W002",
    "mixed-tone-styles",
    "The file writes both `hòa` and `hoà`.",
    "Both are correct, but a platform that compares bytes accepts only the reference's style.",
    "hòa bình và toà án",
    "Choose one with `--tone-style old` or `new`, and `--fix`.",
    Severity.WARNING,
)
EMPTY = Check(
    "W003",
    "empty-transcript",
    "A transcript is empty.",
    "It is valid, and every word of its reference counts as deleted.",
    "",
    "See whether the recognizer failed on this audio.",
    Severity.WARNING,
)
GARBLED = Check(
    "W004",
    "garbled-text",
    "Text was decoded with the wrong encoding at some earlier step.",
    "Its letters are lost or replaced, and normalizing it would hide the cause.",
    "xin chÃ\xa0o cÃ¡c báº¡n",
    "Write the file again as UTF-8. Fixes leave such a transcript alone.",
    Severity.WARNING,
)
LOOP = Check(
    "W005",
    "looping-phrase",
    "A phrase repeats many times in a row.",
    "Recognizers loop on silence and music. Each repeat is an insertion, so one row can cost more than its length.",
    "cảm ơn cảm ơn cảm ơn cảm ơn cảm ơn cảm ơn",
    "Listen to the audio, and cut what was not said.",
    Severity.WARNING,
)
READ_AS_MISSING = Check(
    "W006",
    "read-as-missing",
    "The whole answer is a word that the official scorer reads as no answer.",
    "pandas takes `null` and `nan` for missing values. The task's profile lists such words: crowd2021 has them.",
    "null",
    "See whether a missing value was written out as text.",
    Severity.WARNING,
)
ALTERNATIVES = Check(
    "W007",
    "alternatives",
    "A transcript holds sclite's alternatives.",
    "They are right in a reference, and fixes keep them. In a submission, every option counts as words.",
    "tôi { đi / về } nhà",
    "In a submission, keep one of the options.",
    Severity.WARNING,
)
ONE_LABEL = Check(
    "R009",
    "one-label",
    "Every row of ten or more has the same label.",
    "A placeholder was probably never replaced. Accuracy is averaged over labels, so this scores as chance does.",
    "4,000 rows, all neutral",
    "Write the classifier's labels.",
    Severity.WARNING,
)

_UNUSUAL = re.compile(r"[^\w']|[^\x00-\u024f\u1e00-\u1eff]|[ÃÄäÆæ]")
_OTHER_SCRIPT = regex.compile(r"[\p{L}--[\p{Latin}\p{Common}]][[\p{L}\p{M}]--\p{Latin}]*", regex.VERSION1)
_LETTERS = re.compile(r"\w+")
_CACHED_WORDS = 100_000
_ONE_LABEL_ROWS = 10

Locate = Callable[[int, int], Place]


def find_garbled(text: str) -> str | None:
    """The first sign that the text was decoded wrongly. Rewriting it would destroy what is left of it."""
    if match := MISDECODED.search(text):
        return match[0]
    damaged = garbled_words(text.split())
    return damaged[0] if len(damaged) > 1 else None


class SuspectFinder:
    """For one file, since mixed tone-mark styles and a single label show only across its rows."""

    def __init__(self, profile: Profile, log: FindingLog, *, check_tone_styles: bool) -> None:
        self.labels: Counter[str | None] = Counter()
        self._log, self._has_labels = log, len(profile.table.labels) > 1
        self._missing_words = frozenset(profile.rows.missing_words)
        self._check_tone_styles = check_tone_styles
        self._ordinary: set[str] = set()
        self._style_rows: Counter[ToneStyle] = Counter()
        self._style_examples: dict[ToneStyle, tuple[str, Place]] = {}

    def check(self, text: str, locate: Locate) -> None:
        words = text.split()
        if not words:
            self._log.add(EMPTY, tr("the transcript is empty"), locate(0, 0))
        elif text in self._missing_words:
            message = tr("the official scorer reads {text} as a missing answer", text=quote(text))
            self._log.add(READ_AS_MISSING, message, locate(0, len(text)))
        if not self._ordinary.issuperset(words):
            self._check_words(set(words) - self._ordinary, text, locate)
        if any(loops(words)) and (loop := find_loop(text)):
            message = tr(
                "{phrase} repeats {count:,} times, as when a recognizer loops",
                phrase=quote(loop.phrase),
                count=loop.repeats,
            )
            self._log.add(LOOP, message, locate(loop.start, loop.end))

    def report_alternatives(self, text: str, locate: Locate) -> None:
        self._log.add(
            ALTERNATIVES,
            tr("alternatives belong in a reference only"),
            locate(text.index("{"), text.rfind("}") + 1 or len(text)),
        )

    def finish(self) -> None:
        del self.labels[None]
        if self._has_labels and len(self.labels) == 1 and self.labels.total() >= _ONE_LABEL_ROWS:
            self._log.add(ONE_LABEL, tr("every row has the label {label}", label=quote(next(iter(self.labels)) or "")))
        if len(self._style_rows) > 1:
            (usual, many), (rare, few) = self._style_rows.most_common()
            word, place = self._style_examples[rare]
            message = tr(
                "mixed tone-mark styles: {few} like {rare} and {many:,} like {usual}; "
                "with {option}, fixes make them agree",
                few=plural(few, "row"),
                rare=quote(word),
                many=many,
                usual=quote(self._style_examples[usual][0]),
                option=option("tone-style", usual),
            )
            self._log.add(MIXED_TONES, message, place)

    def _check_words(self, words: set[str], text: str, locate: Locate) -> None:
        """Nearly every word has been seen before and found ordinary, and never comes here."""
        styles: dict[ToneStyle, list[str]] = {}
        unusual = False
        for word in words:
            style = self._tone_style(word)
            if style:
                styles.setdefault(style, []).append(word)
            if _UNUSUAL.search(word) or is_damaged(word):
                unusual = True
            elif not style and len(word) < 20 and len(self._ordinary) < _CACHED_WORDS:
                self._ordinary.add(word)
        for style, styled in sorted(styles.items()):
            self._style_rows[style] += 1
            if style not in self._style_examples:
                start = f" {text}".find(f" {min(styled)}")
                self._style_examples[style] = min(styled), locate(max(start, 0), start + len(min(styled)))
        if unusual:
            self._check_characters(text, locate)

    def _tone_style(self, word: str) -> ToneStyle | None:
        letters = self._check_tone_styles and _LETTERS.search(unicodedata.normalize("NFC", word.lower()))
        return tone_style_of(letters[0]) if letters else None

    def _check_characters(self, text: str, locate: Locate) -> None:
        if sign := find_garbled(text) or (REPLACEMENT_CHARACTER if REPLACEMENT_CHARACTER in text else None):
            message = tr("garbled text at {text}: an earlier step used the wrong encoding", text=quote(sign))
            self._log.add(GARBLED, message, locate(start := text.index(sign), start + len(sign)))
        elif foreign := _OTHER_SCRIPT.search(text):
            script = unicodedata.name(foreign[0][0], "unknown").split()[0]
            message = tr("{text} is in another script ({script})", text=quote(foreign[0]), script=script)
            self._log.add(OTHER_SCRIPT, message, locate(*foreign.span()))
