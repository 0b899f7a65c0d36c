"""What a user can change about the rules without code."""

import unicodedata
from typing import Annotated, Literal

from pydantic import AfterValidator

from normalizer.datafiles import Schema

Language = Literal["vi", "en"]
Dialect = Literal["north", "south"]
ToneSetting = Literal["keep", "old", "new"]


def _one_word(word: str) -> str:
    if len(word.split()) != 1:
        raise ValueError(f"{word!r} must be one word, without spaces")
    return unicodedata.normalize("NFC", word.strip())


Word = Annotated[str, AfterValidator(_one_word)]


class TextSettings(Schema):
    dialect: Dialect = "north"
    tone_style: ToneSetting = "keep"
    acronyms: tuple[Word, ...] = ()
    remove_acronyms: tuple[Word, ...] = ()
    abbreviations: dict[Word, str] = {}  # noqa: RUF012 - pydantic copies defaults
    remove_abbreviations: tuple[Word, ...] = ()
    protected: tuple[Word, ...] = ()
