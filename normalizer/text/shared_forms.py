"""Forms that are the same in every language: words, recognizer debris and protected words."""

import re
from collections.abc import Callable
from functools import cache

import regex

from normalizer.datafiles import RULES, Schema, load
from normalizer.text.characters import clean, lower
from normalizer.text.scanner import Matcher, Piece, Scan
from normalizer.text.spans import Rule
from normalizer.text.tables import Phrases

match_word: Matcher = regex.compile(r"\p{L}[\p{L}\p{M}]*+(?:'\p{L}[\p{L}\p{M}]*+)*+").match  # type: ignore[assignment]
match_tag = re.compile(r"<\|[^\s|]{1,32}\|>|</?([^\W\d]{1,30})/?>|\[([^\W\d][\w ]{0,30})\]").match
OPENS_TAG = re.compile(r"\[[^\W\d]+$").match


class _Debris(Schema):
    tags: Phrases


@cache
def _debris() -> frozenset[str]:
    return frozenset(load(_Debris, RULES / "debris.toml").tags)


def read_tag(match: re.Match[str], scan: Scan) -> Piece | None:
    name = match[1] or match[2]
    is_debris = name is None or match[1] == "s" or name.lower().replace("_", " ") in _debris()
    return Piece(match.end(), Rule.DEBRIS, "") if is_debris else None


def protected_form(words: tuple[str, ...]) -> list[tuple[Matcher, Callable[[re.Match[str], Scan], Piece]]]:
    """The form that keeps the user's protected words, or none if there are none."""
    if not words:
        return []
    choices = "|".join(re.escape(clean(word)) for word in sorted(words, key=len, reverse=True))
    pattern = re.compile(rf"(?<![^\W_])(?:{choices})(?![^\W_])", re.IGNORECASE)
    return [(pattern.match, lambda match, _: Piece(match.end(), Rule.CASE, lower(match[0])))]
