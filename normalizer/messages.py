"""What messages are built from: the reader's language, the names of options, and a user's text made safe to show."""

from collections.abc import Collection

_QUOTED = 60


def tr(message: str, /, **values: object) -> str:
    """A whole sentence in the reader's language, with its `{fields}` filled in."""
    return message.format(**values)


def translatable(message: str) -> str:
    """Marks a constant for the catalogue. `tr` translates it when it is shown."""
    return message


def option(name: str, value: str = "") -> str:
    """A choice that is the user's to make, as in `option("format", "kaldi")`."""
    return f"`--{name} {value}`" if value else f"`--{name}`"


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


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
