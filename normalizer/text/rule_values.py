"""The kinds of value that rules files hold."""

import re
from collections.abc import Callable
from typing import Annotated, Any

from pydantic import BeforeValidator

from normalizer.messages import tr
from normalizer.text.characters import clean

_IS_SPOKEN = re.compile(r"(?:[^\W\d_]|[ '|])*").fullmatch


def _listed_readings(value: Any) -> tuple[str, ...]:
    if not isinstance(value, str) or not _IS_SPOKEN(value := clean(value)) or value != value.lower():
        raise ValueError(tr("must be lower-case words, with | before each other reading"))
    return tuple(" ".join(wording.split()) for wording in value.split("|"))


def _split(separator: str | None) -> Callable[[Any], Any]:
    def split(value: Any) -> Any:
        if not isinstance(value, str):
            raise ValueError(tr("must be a string"))
        items = value.replace("\n", separator or " ").split(separator)
        return tuple(filter(None, [clean(" ".join(item.split())) for item in items]))

    return split


split_phrases = _split(",")
Words = Annotated[tuple[str, ...], BeforeValidator(_split(None))]
"""In a rules file: one string, with spaces or line breaks between its words."""
Phrases = Annotated[tuple[str, ...], BeforeValidator(split_phrases)]
"""In a rules file: one string, with commas or line breaks between its phrases."""
ListedReadings = Annotated[tuple[str, ...], BeforeValidator(_listed_readings)]
"""In a rules file: the default reading, then `|` before each other reading."""
Glossary = dict[str, ListedReadings]
