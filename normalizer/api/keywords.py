"""The user's own terms, from a file or a list."""

import os
import re
from collections.abc import Iterable

from normalizer.api.batches import texts_of
from normalizer.errors import UsageError
from normalizer.files.sources import Source, Upload, read_lines, rereadable, source_name
from normalizer.findings import UnreadableError
from normalizer.messages import quote, tr, visible
from normalizer.text.engine import Normalizer
from normalizer.text.spelling import standard_spelling

_LONGEST = 200
_SEVERAL = re.compile(r"[\t;|]|,(?!\d)|(?<!\d),")


def read_keywords(given: Source | Iterable[str], normalizer: Normalizer, encoding: str | None) -> list[str]:
    """Terms that are said alike count once."""
    if isinstance(given, str | os.PathLike | Upload):
        name = visible(source_name(given))
        lines = {f"{name}:{number}": line for number, line in enumerate(_lines(rereadable(given), encoding), 1)}
    else:
        name = "keywords"
        lines = {f"{name}[{index}]": line for index, line in enumerate(texts_of(given, name))}
    spelling, terms = standard_spelling(normalizer.language), dict[tuple[str, ...], str]()
    for place, line in lines.items():
        if not (term := line.strip().strip("\t,;")):
            continue
        if len(term) > _LONGEST or _SEVERAL.search(term) or not (words := normalizer(term).split()):
            raise UsageError(
                tr("{place}: {line} is not one term; give one on each line", place=place, line=quote(line))
            )
        terms.setdefault(tuple(map(spelling, words)), term)
    if not terms:
        raise UsageError(tr("{name} holds no term", name=name))
    return list(terms.values())


def _lines(source: Source, encoding: str | None) -> list[str]:
    """The encoding is for whichever files are not UTF-8."""
    try:
        return list(read_lines(source))
    except UnreadableError:
        return list(read_lines(source, encoding))
