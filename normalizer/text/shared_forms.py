"""Forms that are the same in every language: words, recognizer debris and protected words."""

import re
from collections.abc import Callable
from functools import cache

import regex

from normalizer.datafiles import RULES, Schema, load
from normalizer.text.characters import clean, lower
from normalizer.text.rule_values import Phrases
from normalizer.text.scanner import Matcher, Rewrite, Scan
from normalizer.text.spans import Rule

match_word: Matcher = regex.compile(r"\p{L}[\p{L}\p{M}]*+(?:'\p{L}[\p{L}\p{M}]*+)*+").match  # type: ignore[assignment]
_WHISPER_TOKEN = r"<\|[^\s|]{1,32}\|>"
_COLOUR_CODE = r"\x1b\[[\d;]{0,24}m"
match_tag = re.compile(rf"{_WHISPER_TOKEN}|{_COLOUR_CODE}|</?([^\W\d]{{1,30}})/?>|\[([^\W\d][\w ]{{0,30}})\]").match
OPENS_TAG = re.compile(r"\[[^\W\d]+$").match


class _Debris(Schema):
    tags: Phrases
    markup: Phrases


@cache
def _debris() -> _Debris:
    return load(_Debris, RULES / "debris.toml")


def read_tag(match: re.Match[str], scan: Scan) -> Rewrite | None:
    name = (match[1] or match[2] or "").lower().replace("_", " ")
    is_debris = not name or name in _debris().tags or (match[1] and name in _debris().markup)
    return Rewrite(match.end(), Rule.DEBRIS, "") if is_debris else None


def protected_form(words: tuple[str, ...]) -> list[tuple[Matcher, Callable[[re.Match[str], Scan], Rewrite]]]:
    """The form that keeps the user's protected words, or none if there are none."""
    if not words:
        return []
    choices = "|".join(re.escape(clean(word)) for word in sorted(words, key=len, reverse=True))
    pattern = re.compile(rf"(?<![^\W_])(?:{choices})(?![^\W_])", re.IGNORECASE)
    return [(pattern.match, lambda match, _: Rewrite(match.end(), Rule.CASE, lower(match[0])))]
