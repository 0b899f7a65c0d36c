"""Forms that are the same in every language: words, recognizer debris, emoticons and protected words."""

import re
from functools import cache
from typing import Any

import regex

from normalizer.datafiles import RULES, Schema, load
from normalizer.text.characters import clean, lower
from normalizer.text.rule_values import Phrases
from normalizer.text.scanner import Form, Rewrite, Scan
from normalizer.text.spans import Rule

WORD: re.Pattern[str] = regex.compile(r"\p{L}[\p{L}\p{M}]*+(?:'\p{L}[\p{L}\p{M}]*+)*+")  # type: ignore[assignment]
OPENS_TAG = re.compile(r"\[[^\W\d]+$").match
_WHISPER_TOKEN = r"<\|[^\s|]{1,32}\|>"
_COLOUR_CODE = r"\x1b\[[\d;]{0,24}m"
_SPEAKER = r"\[SPEAKER_\d{1,3}\]"
_TAG = r"</?([^\W\d]{1,30})/?>|\[([^\W\d][\w ]{0,30})\]|!(?i:sil)(?![^\W_])"
_MOMENT = r"(?:\d{1,2}:){1,2}\d\d[.,]\d{2,3}"
_SUBTITLE_TIMES = rf"{_MOMENT} ?--> ?{_MOMENT}"
_FACE = r"(?:[:;]-?[DPpv3]|[:;=]-?'?(?:\)+|\(+(?!\w))|=\]+|[-^>@=*][_.]+[-^<@=*]|T_+T|\^\^+|@@+|>>+|><|\(y\))(?![\w(])"


class _Debris(Schema):
    tags: Phrases
    markup: Phrases


@cache
def _debris() -> _Debris:
    return load(_Debris, RULES / "debris.toml")


def _tag(match: re.Match[str], scan: Scan) -> Rewrite | None:
    name = (match[1] or match[2] or "").lower().replace("_", " ")
    is_debris = not name or name in _debris().tags or (match[1] and name in _debris().markup)
    return Rewrite(match.end(), Rule.DEBRIS, "") if is_debris else None


def _face(match: re.Match[str], scan: Scan) -> Rewrite | None:
    """`:D` and `=))`, but not the `:3` of `ngày:3` or the `=(` of `y=(`."""
    face, start = match[0], match.start()
    touches_word = start > 0 and scan.text[start - 1].isalnum()
    if (face[-1].isalnum() or face == "(y)") and (
        touches_word or scan.text[match.end() : match.end() + 1] not in ".! "
    ):
        return None
    return (
        None
        if face == ":3" and scan.precedes(_MAY_BE_COUNTED, match.end())
        else Rewrite(match.end(), Rule.PUNCTUATION, "")
    )


_MAY_BE_COUNTED = re.compile(r"\w|[.,]\d")
TAG: Form[Any] = Form(f"{_WHISPER_TOKEN}|{_COLOUR_CODE}|{_SPEAKER}|{_TAG}", _tag, r"[<\[!\x1b]")
SUBTITLE_TIMES: Form[Any] = Form(_SUBTITLE_TIMES, lambda match, _: Rewrite(match.end(), Rule.DEBRIS, ""), ":")
EMOTICON: Form[Any] = Form(_FACE, _face, r"[-:;=^>@*_.(]")
CRYING_FACE: Form[Any] = Form(_FACE, _face, "_")
"""`T_T`, the only emoticon that starts with a letter."""


def protected_form(words: tuple[str, ...]) -> list[Form[Any]]:
    """The form that keeps the user's protected words, or none if there are none."""
    if not words:
        return []
    choices = "|".join(re.escape(clean(word)) for word in sorted(words, key=len, reverse=True))
    pattern = rf"(?i)(?<![^\W_])(?:{choices})(?![^\W_])"
    return [Form(pattern, lambda match, _: Rewrite(match.end(), Rule.CASE, lower(match[0])))]
