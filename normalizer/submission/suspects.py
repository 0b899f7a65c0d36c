"""Signs that a transcript went wrong before it reached the table."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable

import regex

from normalizer.findings import FindingLog, Place
from normalizer.messages import plural, quote
from normalizer.submission.checks import text as checks
from normalizer.tasks import Profile
from normalizer.text.runaways import find_loop
from normalizer.text.spelling import ToneStyle, tone_style_of

REPLACEMENT_CHARACTER = "\ufffd"
# Vietnamese UTF-8 read as Windows-1252 or a console's code page, perhaps lower-cased since; or saved as ASCII.
_MISDECODED = re.compile(
    r"á[º»][^\x00-\x7f]|[Ææ][°¡]|[Ää][‘ƒ\x83\x90\x91]|[a-z]Ã|[Ãã][¡¢£¨©ª¬³´µ¹º]|â€|ß[╗║]|├[¡-ÿ]"
    r"|[a-z]\?\??[a-z]{1,2} [a-z?]{0,4}\?[a-z ]"
)
_UNUSUAL = re.compile(r"[^\w']|[^\x00-\u024f\u1e00-\u1eff]|[ÃÄäÆæ]")
_OTHER_SCRIPT = regex.compile(r"[\p{L}--[\p{Latin}\p{Common}]][[\p{L}\p{M}]--\p{Latin}]*", regex.VERSION1)
_LETTERS = re.compile(r"\w+")
_CACHED_WORDS = 100_000

Locate = Callable[[int, int], Place]


def find_misdecoded(text: str) -> re.Match[str] | None:
    return _MISDECODED.search(text)


class SuspectFinder:
    """For one file, since mixed tone-mark styles show only across its rows."""

    def __init__(self, profile: Profile, log: FindingLog, *, check_tone_styles: bool) -> None:
        self._log = log
        self._missing_words = frozenset(profile.rows.missing_words)
        self._check_tone_styles = check_tone_styles
        self._ordinary: set[str] = set()
        self._style_rows: Counter[ToneStyle] = Counter()
        self._style_examples: dict[ToneStyle, tuple[str, Place]] = {}

    def check(self, text: str, locate: Locate) -> None:
        words = text.split()
        if not words:
            self._log.add(checks.EMPTY, "the transcript is empty", locate(0, 0))
        elif text in self._missing_words:
            message = f"the official scorer reads {quote(text)} as a missing answer"
            self._log.add(checks.READ_AS_MISSING, message, locate(0, len(text)))
        if unseen := set(words) - self._ordinary:
            self._check_words(unseen, text, locate)
        if loop := find_loop(text):
            message = f"{quote(loop.phrase)} repeats {loop.repeats:,} times, as when a recognizer loops"
            self._log.add(checks.LOOP, message, locate(loop.start, loop.end))

    def finish(self) -> None:
        if len(self._style_rows) > 1:
            (usual, many), (rare, few) = self._style_rows.most_common()
            word, place = self._style_examples[rare]
            message = (
                f"mixed tone-mark styles: {plural(few, 'row')} like {quote(word)} and {many:,} like "
                f"{quote(self._style_examples[usual][0])}; `--tone-style {usual}` with `--fix` makes them agree"
            )
            self._log.add(checks.MIXED_TONES, message, place)

    def _check_words(self, words: set[str], text: str, locate: Locate) -> None:
        """Nearly every word has been seen before and found ordinary, and never comes here."""
        styles: dict[ToneStyle, list[str]] = {}
        unusual = False
        for word in words:
            style = self._tone_style(word)
            if style:
                styles.setdefault(style, []).append(word)
            if _UNUSUAL.search(word):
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
        if match := find_misdecoded(text) or re.search(REPLACEMENT_CHARACTER, text):
            message = f"garbled text at {quote(match[0])}: an earlier step used the wrong encoding"
            self._log.add(checks.GARBLED, message, locate(*match.span()))
        elif foreign := _OTHER_SCRIPT.search(text):
            script = unicodedata.name(foreign[0][0], "unknown").split()[0]
            message = f"{quote(foreign[0])} is in another script ({script})"
            self._log.add(checks.OTHER_SCRIPT, message, locate(*foreign.span()))
