"""Marks: those that are said, and punctuation, which is not."""

import re
from collections.abc import Callable
from re import Match

from normalizer.text.characters import FROM_SUPERSCRIPT, SUPERSCRIPTS
from normalizer.text.context import Context
from normalizer.text.readings import either
from normalizer.text.scanner import Rewrite
from normalizer.text.spans import Rule
from normalizer.text.vietnamese.quantities import PER, read_rate
from normalizer.text.vietnamese.scan import LETTER, Form, VietnameseScan

_UNSAID_SLASH = either("", "trên", "hoặc", "xuyệt")
_POWERS = {"²": either("bình phương", "mũ hai", "hai"), "³": either("lập phương", "mũ ba", "ba")}


def _slash(match: Match[str], scan: VietnameseScan) -> Rewrite:
    position, cues = match.start(), scan.cues
    unsaid = Rewrite(match.end(), Rule.PUNCTUATION, _UNSAID_SLASH)
    following = scan.text[match.end() : match.end() + 3].lstrip()
    follows_unit = any(rewrite.rule in (Rule.MONEY, Rule.MEASURE) for rewrite in scan.rewrites[-1:])
    follows_code = any(rewrite.rule is Rule.CODE for rewrite in scan.rewrites[-1:]) and not following.isdigit()
    if scan.before(cues.not_per) or (follows_code and not following.islower()):
        return unsaid
    if not (follows_unit or scan.before(cues.currency_word)):
        if following.istitle():
            return unsaid
        follows_noun = scan.text[max(position - 2, 0) : position].rstrip()[-1:].isalpha() or position == 0
        if not (follows_noun and scan.follows_digits(position, 2)):
            return read_rate(scan, position, follows_unit=False) or unsaid
    return read_rate(scan, position, follows_unit=True) or Rewrite(match.end(), Rule.MEASURE, PER)


def _before_number(match: Match[str], scan: VietnameseScan) -> Rewrite:
    """These are decoration unless a number follows."""
    if match[0] == "*" and not match.start() and scan.asks(Context.starts_line):
        return Rewrite(match.end(), Rule.PUNCTUATION, "")
    is_said = match[0] in "~#" and scan.before(scan.cues.about)
    return Rewrite(match.end(), Rule.SYMBOL, "" if is_said else scan.lexicon.symbols[match[0]])


def _plus(match: Match[str], scan: VietnameseScan) -> Rewrite | None:
    is_bullet = match.start() == 0 and not scan.text[1:2].isdigit() and scan.asks(Context.starts_line)
    return Rewrite(match.end(), Rule.PUNCTUATION, "") if is_bullet else None


def _superscript(match: Match[str], scan: VietnameseScan) -> Rewrite:
    return Rewrite(
        match.end(), Rule.SYMBOL, _POWERS.get(match[0]) or scan.say.label(match[0].translate(FROM_SUPERSCRIPT))
    )


def _degree_or_area(match: Match[str], scan: VietnameseScan) -> Rewrite | None:
    unit = scan.lexicon.units.get(match[0].lower())
    return Rewrite(match.end(), Rule.MEASURE, unit) if unit else None


def _mark(match: Match[str], scan: VietnameseScan) -> Rewrite:
    mark, lexicon = match[0][0], scan.lexicon
    said = None if mark in "<>~#*" else lexicon.symbols.get(mark) or lexicon.units.get(mark)
    if said is None or (len(match[0]) > 2 and mark in "=+&@$"):
        return Rewrite(match.end(), Rule.PUNCTUATION, "")
    return Rewrite(match.start() + 1 if mark == "+" else match.end(), Rule.SYMBOL, said)


def _silent(rule: Rule) -> Callable[[Match[str], VietnameseScan], Rewrite]:
    return lambda match, _: Rewrite(match.end(), rule, "")


AREA: Form = (re.compile(rf"{LETTER}{{1,2}}[²³]").match, _degree_or_area)
SYMBOLS: list[Form] = [
    (re.compile(r"&(?:nbsp|quot|[lg]t|#\d{2,5}(?=;));?").match, _silent(Rule.DEBRIS)),
    (re.compile(r"&amp;").match, lambda match, scan: Rewrite(match.end(), Rule.SYMBOL, scan.lexicon.symbols["&"])),
    (re.compile(r"(?:[<>]=|\+/?-|[<>~#*])(?= ?[-$]?\d)").match, _before_number),
    (re.compile(r"<?[-=]{1,3}>").match, _silent(Rule.PUNCTUATION)),
    (re.compile(r"/(?!/)").match, _slash),
    (re.compile(r"\+").match, _plus),
    (re.compile(rf"[{SUPERSCRIPTS}]+").match, _superscript),
    (re.compile(rf"°[CF](?!{LETTER})", re.IGNORECASE).match, _degree_or_area),
    (re.compile(r"(.)\1*", re.DOTALL).match, _mark),
]
