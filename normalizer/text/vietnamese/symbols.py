"""Marks: those that are said, and punctuation, which is not."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import replace
from re import Match

from normalizer.text.context import Context
from normalizer.text.readings import Reading, either
from normalizer.text.scanner import GUESS, Rewrite, certain_if
from normalizer.text.spans import Rule
from normalizer.text.vietnamese.scan import LETTER, Form, VietnameseScan
from normalizer.text.vietnamese.units import CURRENCY_SIGNS, PER, read_rate

_UNSAID_SLASH = either("", "trên", "hoặc", "xuyệt")
_LOST_MEANINGS = {":": ("trên", "chia"), "-": ("đến", "trừ"), ".": ("chấm",), "_": ("đến",), "/": (), "~": ("đến",)}
_ENDS_IN_SIZE = re.compile(r"\d\d?(?:[.,]\d\d?)?").fullmatch
# A run of pauses and brackets stops where an emoticon or a tag may start.
_PAUSES = rf"""(?:[.,;:!?"“”…()]|-(?![-=>{CURRENCY_SIGNS}]| ?\d))(?:[.,?"“”…)]|[;:!(](?![-'\w]))*"""
_TEST = re.compile(r"(?i)\b(?:hb[sec](?:a[gb])?|rh|ig[gm])$")
_STARTS_ITEM = re.compile(r"^$|[:;.]$")
_WORD = re.compile(r".")
_MEASURE_FOLLOWS = re.compile(r" ?\d{1,6}(?:[.,x]\d| ?(?:%|x|mm|cm|ml|mg|g\b))").match


def _dropped(match: Match[str], scan: VietnameseScan, reading: Reading = "") -> Rewrite:
    """A mark that is not said. Between two numbers it probably meant something."""
    start, end = match.span()
    if match[0] in _LOST_MEANINGS and scan.text[start - 1 : start].isdigit() and scan.text[end : end + 1].isdigit():
        return Rewrite(end, Rule.PUNCTUATION, either(reading, *_LOST_MEANINGS[match[0]]), GUESS)
    return Rewrite(end, Rule.PUNCTUATION, reading)


def _test_result(match: Match[str], scan: VietnameseScan) -> Rewrite | None:
    """HBsAg (+), and HBeAg -."""
    is_bracketed = match[0][0] == "("
    if not (is_bracketed or scan.follows(_TEST, match.start())) or not scan.is_about("medicine"):
        return None
    said = either("dương tính", "dương", "cộng") if "+" in match[0] else either("âm tính", "âm", "trừ", "")
    return Rewrite(match.end(), Rule.SYMBOL, said, certain_if(is_bracketed))


def _inches(match: Match[str], scan: VietnameseScan) -> Rewrite | None:
    """A screen of 6.5", unless the mark closes a quotation."""
    if not _ENDS_IN_SIZE(scan.text, 0, match.start()) or not scan.is_about("devices"):
        return None
    return Rewrite(match.end(), Rule.MEASURE, either("inch", ""), GUESS)


def _slash(match: Match[str], scan: VietnameseScan) -> Rewrite:
    position, cues = match.start(), scan.cues
    unsaid = _dropped(match, scan, _UNSAID_SLASH)
    following = scan.text[match.end() : match.end() + 3].lstrip()
    follows_unit = any(rewrite.rule in (Rule.MONEY, Rule.MEASURE) for rewrite in scan.rewrites[-1:])
    follows_code = any(rewrite.rule is Rule.CODE for rewrite in scan.rewrites[-1:]) and not following.isdigit()
    if scan.before(cues.not_per) or (follows_code and not following.islower()):
        return unsaid
    if not (follows_unit or scan.before(cues.currency_word)):
        if (
            scan.near(cues.proportion)
            and not scan.follows_digits(position, 2)
            and not scan.after(cues.per, match.end())
        ):
            return Rewrite(match.end(), Rule.SYMBOL, either("trên", "", "hoặc"), GUESS)
        if following.istitle():
            return unsaid
        follows_noun = scan.text[max(position - 2, 0) : position].rstrip()[-1:].isalpha() or position == 0
        if not (follows_noun and scan.follows_digits(position, 2)):
            return read_rate(scan, position, follows_unit=False) or unsaid
    rate = read_rate(scan, position, follows_unit=True) or Rewrite(match.end(), Rule.MEASURE, PER)
    is_settled = follows_unit or rate.end > match.end() or following[:1].isdigit() or scan.counts_something(rate.end)
    return (
        rate
        if is_settled or scan.after(cues.per, rate.end)
        else replace(rate, reading=either(PER, ""), certainty=GUESS)
    )


def _before_number(match: Match[str], scan: VietnameseScan) -> Rewrite:
    """These are decoration unless a number follows."""
    if match[0] == "*":
        is_bullet = not match.start() and scan.asks(Context.starts_line)
        said = either("", "sao", "nhân") if is_bullet else scan.lexicon.symbols["*"]
        return Rewrite(match.end(), Rule.PUNCTUATION if is_bullet else Rule.SYMBOL, said, certain_if(is_bullet))
    is_said = match[0] == "~" and scan.before(scan.cues.about)
    return Rewrite(match.end(), Rule.SYMBOL, "" if is_said else scan.lexicon.symbols[match[0]])


def _plus(match: Match[str], scan: VietnameseScan) -> Rewrite | None:
    """At the start of a line, or of an item in a list, it is a bullet."""
    is_bullet = match.start() == 0 and not scan.text[1:2].isdigit() and scan.follows(_STARTS_ITEM, 0)
    return Rewrite(match.end(), Rule.PUNCTUATION, either("", "cộng")) if is_bullet and scan.precedes(_WORD, 1) else None


def _hash(match: Match[str], scan: VietnameseScan) -> Rewrite:
    """In a medical report, `# 5 mm` is about five millimetres."""
    if scan.before(scan.cues.about):
        return Rewrite(match.end(), Rule.SYMBOL, either("", "khoảng"))
    about, number = scan.lexicon.symbols["~"], scan.lexicon.symbols["#"]
    if _MEASURE_FOLLOWS(scan.text, match.end()) or scan.is_about("medicine"):
        return Rewrite(match.end(), Rule.SYMBOL, either(about, ""))
    return Rewrite(match.end(), Rule.SYMBOL, either(number, about, ""), certain_if(scan.text[match.end()] != " "))


def _degree(match: Match[str], scan: VietnameseScan) -> Rewrite | None:
    unit = scan.lexicon.units.get(match[0].lower())
    return Rewrite(match.end(), Rule.MEASURE, unit) if unit else None


def _mark(match: Match[str], scan: VietnameseScan) -> Rewrite:
    mark, lexicon = match[0][0], scan.lexicon
    said = None if mark in "<>~#*" else lexicon.symbols.get(mark) or lexicon.units.get(mark)
    if said is None or (len(match[0]) > 2 and mark in "=+&@$"):
        is_sign = mark > "~" and unicodedata.category(mark) in ("Sm", "Sc") and not "←" <= mark <= "⇿"
        return Rewrite(match.end(), Rule.SYMBOL, "", GUESS) if is_sign else _dropped(match, scan)
    return Rewrite(match.start() + 1 if mark == "+" else match.end(), Rule.SYMBOL, said)


def _silent(rule: Rule) -> Callable[[Match[str], VietnameseScan], Rewrite]:
    return lambda match, _: Rewrite(match.end(), rule, "")


PUNCTUATION = [
    Form(r"\([-+]\)|[-+](?=[,.;)]|$)", _test_result, r"[-+(]"),
    Form(r"\+/-", lambda match, scan: Rewrite(match.end(), Rule.SYMBOL, scan.lexicon.symbols["+/-"]), r"\+"),
    Form(r"(?<=\d)(?:[\"”]|'')", _inches, "[\"”']"),
    Form(_PAUSES, _dropped, r"[-.,;:!?\"“”…()]"),
]
SYMBOLS = [
    Form(r"&(?:nbsp|quot|[lg]t(?![^\W_]))", _silent(Rule.DEBRIS), "&"),
    Form(r"#(?= ?\d)", _hash, "#"),
    Form(r"(?:\+-|[~*])(?= ?[-$]?\d)", _before_number, "[+~*]"),
    Form(r"<?[-=]{1,3}>", _silent(Rule.PUNCTUATION), "[-=<]"),
    Form(r"/(?!/)", _slash, "/"),
    Form(r"\+", _plus, r"\+"),
    Form(rf"(?i)°[CF](?!{LETTER})", _degree, "°"),
    Form(r"(?s)(.)\1*", _mark),
]
