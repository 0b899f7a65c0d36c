"""What messages are built from: the reader's language, the names of options, and a user's text made safe to show."""

from collections.abc import Callable, Collection
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations
from pathlib import Path
from string import Formatter
from typing import Any, Literal, NamedTuple

Lang = Literal["en", "vi"]
CATALOGUE = Path(__file__).with_name("translations") / "vi.mo"
COUNTED = "counted"
"""The context of a noun that follows a number."""
_QUOTED = 60
_VIETNAMESE_MARKS = str.maketrans(",.", ".,")


def _as_flag(name: str, value: str) -> str:
    return f"`--{name} {value}`" if value else f"`--{name}`"


class Reader(NamedTuple):
    lang: Lang = "en"
    name_option: Callable[[str, str], str] = _as_flag
    """The page has controls where the command has flags."""


reader: ContextVar[Reader] = ContextVar("reader", default=Reader())  # noqa: B039 (a tuple is immutable)
"""Whom messages are written for. A shell sets it, in a context of its own."""


class _VietnameseFormatter(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        """A field without a format may be a line's number or a name, and stays as it is."""
        return (
            number(value, format_spec) if format_spec and isinstance(value, int | float) else format(value, format_spec)
        )


@cache
def _vietnamese() -> GNUTranslations:
    with CATALOGUE.open("rb") as file:
        return GNUTranslations(file)


def tr(message: str, /, **values: object) -> str:
    """A whole sentence in the reader's language, with its `{fields}` filled in if any value is given."""
    if not message or reader.get().lang == "en":
        return message.format(**values) if values else message
    translated = _vietnamese().gettext(message)
    return _VietnameseFormatter().format(translated, **values) if values else translated


def translatable(message: str) -> str:
    """Marks a constant for the catalogue. `tr` translates it when it is shown."""
    return message


def option(name: str, value: str = "") -> str:
    """A choice that is the user's to make, as in `option("format", "kaldi")`."""
    return reader.get().name_option(name, value)


def number(value: float, spec: str = ",") -> str:
    """For people only: Vietnamese writes 1,234.5 as 1.234,5."""
    shown = format(value, spec)
    return shown if reader.get().lang == "en" else shown.translate(_VIETNAMESE_MARKS)


def plural(count: int, noun: str) -> str:
    if reader.get().lang == "en":
        return f"{count:,} {noun}{'' if count == 1 else 's'}"
    return f"{number(count)} {_vietnamese().pgettext(COUNTED, noun)}"


def shorten(text: str, length: int) -> str:
    return text if len(text) <= length else text[:length] + "…"


def quote(text: str, length: int = _QUOTED) -> str:
    """A user's text as a message shows it."""
    return f"`{visible(shorten(text, length))}`"


def quote_some(texts: Collection[str], most: int = 3) -> str:
    shown = ", ".join(quote(text) for text, _ in zip(texts, range(most), strict=False))
    return shown if len(texts) <= most else tr("{shown} and {count:,} more", shown=shown, count=len(texts) - most)


def visible(text: str) -> str:
    """Control and invisible characters as escapes, so that a terminal shows them and does not obey them."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else char.encode("unicode_escape").decode() for char in text)
