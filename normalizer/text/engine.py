"""The one pass that finds spans."""

import unicodedata
from typing import Any

import regex

from normalizer.datafiles import validate
from normalizer.text.readings import Reading
from normalizer.text.settings import Language, TextSettings
from normalizer.text.spans import Certainty, Rule, Span, rewrite

_PIECE = regex.compile(r"([\p{L}\p{M}\p{N}]+)|[^\s\p{L}\p{M}\p{N}]+")


class Normalizer:
    def __init__(self, settings: TextSettings | None = None, *, language: Language = "vi", **overrides: Any) -> None:
        chosen = {name: getattr(settings, name) for name in TextSettings.model_fields} if settings else {}
        self.settings = validate(TextSettings, chosen | overrides, "Normalizer")
        self.language = language
        self.digest = "case-and-punctuation"

    def __call__(self, text: str) -> str:
        return rewrite(text, self.spans(text))

    def readings(self, text: str) -> list[Reading]:
        return self(text).split()

    def spans(self, text: str) -> list[Span]:
        found = []
        for match in _PIECE.finditer(text):
            reading = unicodedata.normalize("NFC", (match[1] or "").lower())
            if reading != match[0]:
                rule = Rule.CASE if match[1] else Rule.PUNCTUATION
                found.append(Span(*match.span(), match[0], rule, reading, Certainty.CERTAIN))
        return found


def normalize(text: str) -> str:
    return Normalizer()(text)
