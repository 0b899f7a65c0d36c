"""What a user can change about the rules without code."""

import re
import unicodedata
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from normalizer.datafiles import Schema
from normalizer.messages import tr

Language = Literal["vi", "en"]
Dialect = Literal["north", "south"]
ToneSetting = Literal["keep", "old", "new"]


def _one_word(word: str) -> str:
    if not re.fullmatch(r'[^\s,;"\\]+', word) or not any(map(str.isalnum, word)):
        raise ValueError(tr("{word} must be one word, without spaces, commas or quotes", word=repr(word)))
    return unicodedata.normalize("NFC", word)


def _holds_word(text: str) -> str:
    if not any(map(str.isalnum, text)):
        raise ValueError(tr("must hold a word"))
    return text


Word = Annotated[str, AfterValidator(_one_word)]
Phrase = Annotated[str, AfterValidator(_holds_word)]


class LenientSettings(Schema):
    """Changes to what lenient scoring forgives. Normalizing does not depend on them."""

    hesitations: tuple[Phrase, ...] = ()
    remove_hesitations: tuple[Phrase, ...] = ()
    spellings: tuple[Annotated[tuple[Phrase, ...], Field(min_length=2)], ...] = ()
    remove_spellings: tuple[Phrase, ...] = ()


class TextSettings(Schema):
    dialect: Dialect = "north"
    tone_style: ToneSetting = "keep"
    acronyms: tuple[Word, ...] = ()
    remove_acronyms: tuple[Word, ...] = ()
    abbreviations: dict[Word, Phrase] = {}  # noqa: RUF012
    remove_abbreviations: tuple[Word, ...] = ()
    protected: tuple[Word, ...] = ()
    lenient: LenientSettings = LenientSettings()
