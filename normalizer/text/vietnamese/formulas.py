"""Arithmetic and algebra. A sign between operands is said, and is a guess unless it stands in an equation."""

import re
from re import Match

from normalizer.text.characters import FROM_SUPERSCRIPT, SUPERSCRIPTS
from normalizer.text.context import EQUATION_SIGN, GLANCE, Context
from normalizer.text.readings import Reading, chain, either
from normalizer.text.scanner import GUESS, Rewrite, certain_if
from normalizer.text.spans import Rule
from normalizer.text.vietnamese.letters import say_letters
from normalizer.text.vietnamese.numbers import NUMBER, read_number
from normalizer.text.vietnamese.scan import LETTER, OVER, TIMES_WORD, Form, VietnameseScan

MINUS = either("âm", "trừ")
POWER = rf"\^[-−]?\d{{1,3}}(?!\d)|\^\([-−]?\d{{1,3}}\)|⁻?[{SUPERSCRIPTS}]{{1,3}}"
_NAMED_POWERS = {"2": ("bình phương", "bình"), "3": ("lập phương",)}
_NAME = rf"(?:[A-Z]{{1,4}}|[a-zA-Zα-ω]{{1,2}}|sin|cos|tan|cot|log)(?!{LETTER})"
_ENDS_OPERAND = re.compile(rf"(?:[\d)\]|'%{SUPERSCRIPTS}]|(?<!{LETTER}){_NAME})$")
_STARTS_OPERAND = re.compile(rf"[-−]?(?:[\d(\[|√∞]|{_NAME})")
_ENDS_VARIABLE = re.compile(rf"(?<!{LETTER})[a-zα-ω]$")
_ENDS_UNKNOWN = re.compile("[nxyz]$")
_STARTS_VARIABLE = re.compile(rf"\d*[a-zα-ω](?!{LETTER}|\))")
_ENDS_DIGIT = re.compile(r"\d\)?$")
_STARTS_DIGIT = re.compile(r"\(?\d")
_ENDS_TERM = re.compile(r"[-+−*×^(]$")
_ENDS_RATING = re.compile(r"(?<![\w.,])[1-5](?:[.,]5)?$")
_STARTS_AMOUNT = re.compile(r"[-−$(]?\d")
_HEART_ENDS = re.compile(r"$|[^\w%,.]|[,.](?!\d)|[A-Z]")
_PRIMED = re.compile(r"[A-Za-z]|'").findall


def say_power(written: str, scan: VietnameseScan, *, prefers_name: bool = False) -> Reading:
    exponent = written.translate(FROM_SUPERSCRIPT).strip("^()")
    said = chain("mũ", "" if exponent.isdigit() else MINUS, scan.say.amount(exponent.lstrip("-−")))
    names = _NAMED_POWERS.get(exponent, ())
    return either(*names, said) if names and prefers_name else either(said, *names)


def _power(match: Match[str], scan: VietnameseScan) -> Rewrite:
    written, start = match[0], match.start()
    if written[0] == "^":
        return Rewrite(match.end(), Rule.SYMBOL, say_power(written, scan))
    # After a word it marks a footnote, and before one an isotope.
    plain = scan.say.label(written.translate(FROM_SUPERSCRIPT).lstrip("-"))
    if start and scan.follows(_ENDS_OPERAND, start):
        return Rewrite(match.end(), Rule.SYMBOL, either(say_power(written, scan, prefers_name=True), plain))
    return Rewrite(match.end(), Rule.SYMBOL, either(plain, "", say_power(written, scan)), GUESS)


def _is_between_operands(match: Match[str], scan: VietnameseScan) -> bool:
    return scan.precedes(_STARTS_OPERAND, match.end()) and scan.follows(_ENDS_OPERAND, match.start())


def _caret(match: Match[str], scan: VietnameseScan) -> Rewrite | None:
    if not match.start() or not _is_between_operands(match, scan):
        return None
    return Rewrite(match.end(), Rule.SYMBOL, either("mũ", ""), certain_if(not scan.text[match.end() :][:1].isupper()))


def _dash(match: Match[str], scan: VietnameseScan) -> Rewrite | None:
    start, end = match.span()
    if not scan.precedes(_STARTS_OPERAND, end):
        return None
    if scan.is_in_equation(start):
        return Rewrite(end, Rule.SYMBOL, "trừ" if scan.follows(_ENDS_OPERAND, start) else MINUS)
    if not scan.follows(_ENDS_VARIABLE, start):
        return None
    if not (scan.precedes(_STARTS_VARIABLE, end) or scan.precedes(_STARTS_DIGIT, end)):
        return None
    if scan.is_about("maths"):
        return Rewrite(end, Rule.SYMBOL, either("trừ", "đến", ""))
    if scan.text[end : end + 1] not in " ":
        return None
    said = either("trừ", "", "đến") if scan.follows(_ENDS_UNKNOWN, start) else either("", "trừ", "đến")
    return Rewrite(end, Rule.SYMBOL, said, GUESS)


def _times(match: Match[str], scan: VietnameseScan) -> Rewrite | None:
    start, end = match.span()
    is_rating = match[0] == "*" and start and scan.follows(_ENDS_RATING, start)
    if is_rating and scan.text[end : end + 1] in " .,!" and not scan.is_in_equation(start):
        return Rewrite(end, Rule.SYMBOL, either("sao", "", "nhân"))
    return Rewrite(end, Rule.SYMBOL, TIMES_WORD) if _is_between_operands(match, scan) else None


def _divided(match: Match[str], scan: VietnameseScan) -> Rewrite | None:
    start, end = match.span()
    if match[0] == ":":
        if scan.text[end : end + 1] in " " and scan.text[start - 1 : start].strip():
            return None
        is_sum = scan.precedes(_STARTS_DIGIT, end) and scan.follows(_ENDS_DIGIT, start) and _leads_to_equals(end, scan)
        return Rewrite(end, Rule.SYMBOL, either("chia", "chia cho", "")) if is_sum else None
    if not _is_between_operands(match, scan):
        return None
    if scan.is_in_equation(start):
        return Rewrite(end, Rule.SYMBOL, OVER)
    if scan.follows(_ENDS_VARIABLE, start) and scan.is_about("maths"):
        return Rewrite(end, Rule.SYMBOL, either(OVER, ""))
    return None


def _comparison(match: Match[str], scan: VietnameseScan) -> Rewrite | None:
    """`HbA1c <7%` and `MB > AB`. `<3` may be a heart."""
    start, end = match.span()
    said = scan.lexicon.symbols[match[0]]
    is_heart = scan.text.startswith("<3", start) and scan.precedes(_HEART_ENDS, end + 1)
    if is_heart and not scan.follows(_ENDS_VARIABLE, start) and not scan.is_in_equation(start):
        if not scan.is_about("medicine", "maths"):
            return Rewrite(end + 1, Rule.PUNCTUATION, "")
        readings = ["", chain(said, "ba")]
        return Rewrite(
            end + 1, Rule.SYMBOL, either(*readings if scan.is_about("shop", "bank") else readings[::-1]), GUESS
        )
    if scan.precedes(_STARTS_AMOUNT, end) or _is_between_operands(match, scan):
        return Rewrite(end, Rule.SYMBOL, said)
    if match[0][0] == "<" and _STARTS_OPERAND.match(scan.text, end) and ">" not in scan.text[end : end + GLANCE]:
        return Rewrite(end, Rule.SYMBOL, either(said, ""), GUESS)
    if scan.text != match[0] or scan.asks(Context.starts_line):
        return None
    # In `Cài đặt > Pin` it leads through a menu.
    return Rewrite(end, Rule.SYMBOL, either("", said) if scan.is_about("devices") else either(said, ""), GUESS)


def _leads_to_equals(end: int, scan: VietnameseScan) -> bool:
    if EQUATION_SIGN.search(scan.text, end, end + GLANCE):
        return True
    return scan.asks(Context.precedes_equation)


def is_subtraction(scan: VietnameseScan, start: int, end: int) -> bool:
    """Whether the number at `start` is worked with, and not one end of a range: `9 - 4 = 5`, but not `n = 30-40`."""
    return scan.is_in_equation(start) and (_leads_to_equals(end, scan) or scan.follows(_ENDS_TERM, start))


def _operand(match: Match[str], scan: VietnameseScan) -> Rewrite | None:
    """The 9 of `9 - 4 = 5` starts no score, date or time."""
    start, end = match.span()
    is_worked = scan.is_in_equation(start) if match["variable"] else is_subtraction(scan, start, end)
    return read_number(match, scan, has_unit=True) if is_worked else None


def _variable(match: Match[str], scan: VietnameseScan) -> Rewrite | None:
    """The `x` of `x-1` starts no code, and the `by` of `ax + by = c` is no word."""
    word = match[0].lower()
    if len(word) == 2 and (word in ("ln", "pi") or word[1] not in "xyzt" or word in scan.lexicon.protected):
        return None
    return Rewrite(match.end(), Rule.LETTERS, say_letters(word)) if scan.is_in_equation(match.end()) else None


def _primed(match: Match[str], scan: VietnameseScan) -> Rewrite | None:
    """A', f'(x) and A'B'C'. An apostrophe that closes a quote is no prime."""
    written, start = match[0], match.start()
    if start and scan.text[start - 1] == "'" and not scan.text[start - 2 : start - 1].isdigit():
        return None
    is_settled = written.count("'") > 1 or scan.text.startswith("(", match.end()) or scan.is_in_equation(start)
    if not is_settled and scan.asks(Context.follows_opening_quote):
        return None
    is_settled = is_settled or scan.is_about("maths")
    if not is_settled and not (written.isupper() and written.endswith("'") and len(written) < 4):
        return None
    said = chain(*[either("phẩy", "") if part == "'" else part.lower() for part in _PRIMED(written)])
    return Rewrite(match.end(), Rule.SYMBOL, said, certain_if(is_settled))


OPERAND = Form(
    rf"(?x){NUMBER}(?=[ ]?[-−/:][ ]?(?P<variable>\d*[a-z(](?!{LETTER}))|[ ]?[-−:][ ]?\d)", _operand, "[-−/:.,]"
)
VARIABLES = [
    Form(rf"(?:(?:[A-Z]{{1,3}}|[a-z])\^?'{{1,2}}){{1,8}}(?:[A-Z]{{1,2}})?(?!{LETTER})", _primed, "['^]"),
    Form(r"[A-Za-z]{1,2}(?=[-+−=/^])", _variable, "[-+−=/^]"),
]
OPERATORS = [
    Form(POWER, _power, f"[⁻^{SUPERSCRIPTS}]"),
    Form(r"\^", _caret, r"\^"),
    Form(r"[-−](?![-=>])", _dash, "[-−]"),
    Form(r"[*·](?!\*)", _times, "[*·]"),
    Form(r"[/:](?![/:])", _divided, "[/:]"),
    Form(r"[<>]=?(?![<>=]|-(?!\d))", _comparison, "[<>]"),
]
