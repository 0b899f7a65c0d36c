"""One spelling for each character, so that rules see NFC text, ASCII digits and no invisible marks."""

import html
import re
import unicodedata
from functools import lru_cache

import regex

from normalizer.text.spelling import is_syllable

SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
FROM_SUPERSCRIPT = str.maketrans("⁻" + SUPERSCRIPTS, "-0123456789")
_UNKNOWN = "\ufffd"
_ZERO_WIDTH_SPACE = "\u200b"
_LOOK_ALIKES = {
    **dict.fromkeys("ÐƉ", "Đ"),
    **dict.fromkeys("ðɖ", "đ"),
    **dict.fromkeys("‘’ʼ`´′", "'"),
    **dict.fromkeys("‐‑‒–—―", "-"),
    **dict.fromkeys("º˚", "°"),
    "℅": "%",
    "″": "''",
    "℃": "°C",
    "℉": "°F",
}
# Latin and Vietnamese letters and plain punctuation: almost every token, and nothing to clean.
_ALREADY_CLEAN = re.compile(r"[ -%'-\[\]-_a-~À-ÏÑ-ïñ-ıŨũƠơƯưẠ-ỹ“”…]*").fullmatch
_TO_LATIN = str.maketrans("АВЕКМНОРСТУХІаеорсухіΑΒΕΖΗΙΚΜΝΟΡΤΥΧο", "ABEKMHOPCTYXIaeopcyxiABEZHIKMNOPTYXo")
# What a web page or a JSON string leaves in a text: `&agrave;`, `\u00e0`, `\r\n`.
_ESCAPE = r"&(?:[A-Za-z]{2,8}\d{0,2}|#\d{2,6}|#x[\da-fA-F]{2,5});|\\u[\da-fA-F]{4}|(?:\\[rnt])+"
ESCAPES = re.compile(_ESCAPE)
_LETTERS = re.compile(r"[^\W\d_]{0,9}").match
_CLUSTERS = regex.compile(rf"(?s)(?:{_ESCAPE}|.)\p{{M}}*").finditer
_LOOSE_MARK = re.compile("[\u0300-\u0323]").search
_TONE_BEFORE_SHAPE = re.compile("([\u0300\u0301\u0303\u0309])([\u0302\u0306])")
_DOUBLED_MARK = re.compile("([\u0300-\u0323])\\1+")
# NFC takes quadratic time in a run of marks, so runs are cut to the length that Unicode calls stream-safe.
_SURPLUS_MARKS = regex.compile(r"(\p{M}{30})\p{M}+")
_BETWEEN_WORDS = regex.compile(r"(?<=([\p{L}\p{M}]{1,12}))\u200b+(?=([\p{L}\p{M}]{1,12}))")
_HAS_LATIN = re.compile("[A-Za-z]").search


@lru_cache(maxsize=4096)
def _plain(character: str) -> str:
    if character in _LOOK_ALIKES:
        return _LOOK_ALIKES[character]
    category = unicodedata.category(character)
    if category == "Cf" or "VARIATION SELECTOR" in unicodedata.name(character, ""):
        return ""
    if category in ("Cn", "Cs", "Co"):
        return _UNKNOWN
    if character in SUPERSCRIPTS:
        return character
    if character.isdigit():
        return str(unicodedata.digit(character))
    compatible = unicodedata.normalize("NFKC", character)
    if category[0] == "N":
        # A bar keeps the digits of 1½ apart.
        return _UNKNOWN if compatible == character else "|" + compatible if "⁄" in compatible else compatible
    is_wide_or_unit = "\uff01" <= character <= "\uffe6" or "\u3380" <= character <= "\u33df"
    is_styled_letter = category in ("Lu", "Ll", "Lt") or character == "ª"
    if compatible != character and (is_wide_or_unit or is_styled_letter):
        return "".join(map(_plain, compatible))
    return character


def clean(token: str) -> str:
    if _ALREADY_CLEAN(token):
        return token
    if "&" in token or "\\" in token:
        token = ESCAPES.sub(_unescaped, token)
    if _ZERO_WIDTH_SPACE in token:
        token = _BETWEEN_WORDS.sub(_space_or_nothing, token)
    plain = "".join(map(_plain, token))
    composed = unicodedata.normalize("NFC", _SURPLUS_MARKS.sub(r"\1", plain) if len(plain) > 30 else plain)
    if not _LOOSE_MARK(composed):
        return composed
    # A tone typed before the circumflex or breve, or typed twice, does not compose.
    apart = _TONE_BEFORE_SHAPE.sub(_shape_first, unicodedata.normalize("NFD", composed))
    return unicodedata.normalize("NFC", _DOUBLED_MARK.sub(r"\1", apart))


def _shape_first(match: re.Match[str]) -> str:
    is_on_vowel = match.string[match.start() - 1 : match.start()].isalpha()
    return match[2] + match[1] if is_on_vowel else match[0]


def _unescaped(match: re.Match[str]) -> str:
    escape = match[0]
    if escape[0] == "&" or escape[1] == "u":
        character = html.unescape(escape) if escape[0] == "&" else chr(int(escape[2:], 16))
        return " " if character.isspace() else character
    # The backslash in `C:\new` and `\times` starts no line.
    following = _LETTERS(match.string, match.end())[0]  # type: ignore[index]
    is_break = len(escape) > 2 or not following.islower() or not following.isascii() or is_syllable(following)
    return " " if is_break else escape


def _space_or_nothing(match: "regex.Match[str]") -> str:
    """Between two syllables a zero-width space stood for a space, and inside one for nothing."""
    left, right = (clean(part).lower() for part in match.groups())
    return " " if is_syllable(left) and is_syllable(right) and not is_syllable(left + right) else ""


def original_offsets(token: str, start: int) -> list[int]:
    """For each position in `clean(token)`, its end included, the position in a text where `token` is at `start`."""
    cleaned = clean(token)
    if cleaned == token:
        return list(range(start, start + len(token) + 1))
    offsets: list[int] = []
    for cluster in _CLUSTERS(token):
        offsets += [start + cluster.start()] * len(clean(cluster[0]))
    end = start + len(token)
    return [*(offsets + [end] * len(cleaned))[: len(cleaned)], end]


def lower(word: str) -> str:
    """Lower case, with Cyrillic and Greek letters that stand in a Latin word put back in Latin."""
    if word.isascii() or _ALREADY_CLEAN(word):
        return word.lower().replace("i\u0307", "i")
    if _HAS_LATIN(word.lower()):
        word = word.translate(_TO_LATIN).lower().translate(_TO_LATIN)
    return unicodedata.normalize("NFC", word.lower())
