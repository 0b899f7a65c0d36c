"""The rule engine's spans as findings and as fixes."""

from collections.abc import Collection

from normalizer.checking.legibility import REPLACEMENT_CHARACTER
from normalizer.checking.suspects import Locate, find_garbled
from normalizer.checking.syntax import rewrite_speech, speech_spans
from normalizer.findings import Check, FindingLog, Fix, Safety
from normalizer.messages import quote, tr, translatable
from normalizer.text.engine import Normalizer
from normalizer.text.spans import Certainty, Rule, Span

_SPOKEN = "References are written in words, as spoken, so every written form counts as an error."
_REWRITE = "`--fix` writes the default reading. If the meaning is a guess, that takes `--unsafe-fixes` or `pack`."
_CLEAN = "`--fix` corrects it."
_OPTIONAL = "A warning where the task may accept it as written; `--fix` and `pack` then need `--unsafe-fixes`."


def _rule(
    code: str, rule: Rule, summary: str, example: str, why: str = _SPOKEN, remedy: str = _REWRITE
) -> tuple[Rule, Check]:
    return rule, Check(code, rule.value, summary, why, example, remedy, harmless=True)


BY_RULE = dict(
    [
        _rule(
            "T001",
            Rule.UNICODE,
            "Text is not in its plain Unicode form (NFC), or a tone mark is on the wrong letter.",
            "xin cha\u0300o",
            "A letter with a separate tone mark looks the same and compares as different.",
            _CLEAN,
        ),
        _rule("T002", Rule.CASE, "Text has capital letters.", "chào Hà Nội", "References are in lower case.", _CLEAN),
        _rule(
            "T003",
            Rule.PUNCTUATION,
            "Text has punctuation.",
            "vâng, đúng rồi",
            "A mark stuck to a syllable makes it wrong.",
            _CLEAN,
        ),
        _rule(
            "T004",
            Rule.SPACING,
            "Syllables are not separated by one plain space.",
            "xin  chào",
            "A scorer that splits on single spaces sees an empty or a joined word.",
            _CLEAN,
        ),
        _rule(
            "T005",
            Rule.DEBRIS,
            "Text holds a recognizer's tag or other markup.",
            "xin <unk> chào",
            "Nobody said it, so it counts as an error.",
            _CLEAN,
        ),
        _rule(
            "T006",
            Rule.TONE_STYLE,
            "A tone mark is not in the chosen style.",
            "hoà bình",
            "It is reported only when a tone style is chosen.",
            _CLEAN,
        ),
        _rule("T101", Rule.NUMBER, "A number is in digits.", "có 25 người"),
        _rule("T102", Rule.ORDINAL, "An ordinal is in digits.", "lần thứ 4"),
        _rule("T103", Rule.FRACTION, "A fraction is in digits.", "chiếm 2/3 dân số"),
        _rule("T104", Rule.RANGE, "A range is in digits.", "mất 3-5 ngày"),
        _rule("T105", Rule.SCORE, "A match score is in digits.", "đội nhà thắng 2-0"),
        _rule("T106", Rule.ROMAN, "A number is in Roman numerals.", "thế kỷ XXI"),
        _rule("T107", Rule.DIGITS, "A phone number or other string of digits is not spelled out.", "gọi 0912345678"),
        _rule("T108", Rule.DATE, "A date is in digits.", "ngày 2/9/1945"),
        _rule("T109", Rule.TIME, "A time is in digits.", "lúc 9h30"),
        _rule("T110", Rule.MONEY, "An amount of money is not in words.", "giá 50.000đ"),
        _rule("T111", Rule.MEASURE, "A measure is not in words.", "nặng 5kg"),
        _rule("T112", Rule.SYMBOL, "A symbol stands for a word.", "anh & em"),
        _rule("T113", Rule.CODE, "A word mixes letters and digits.", "đội u23"),
        _rule("T114", Rule.ADDRESS, "A web or mail address is not in words.", "gửi về an@gmail.com"),
        _rule(
            "T201",
            Rule.ACRONYM,
            "A common acronym is not one lower-case word.",
            "khối n a t o",
            "The task writes a common acronym as one word, however it was said.",
        ),
        _rule(
            "T202",
            Rule.LETTERS,
            "Spelled letters are not spaced out.",
            "cổ phiếu hpg",
            "The task writes any other spelled sequence as single letters.",
            _OPTIONAL,
        ),
        _rule("T203", Rule.ABBREVIATION, "An abbreviation stands for words that are said in full.", "UBND tỉnh"),
        _rule(
            "T204",
            Rule.RESPELLING,
            "A foreign name is respelled as Vietnamese syllables.",
            "lên phây búc",
            "The task keeps a foreign name's own spelling.",
            _OPTIONAL,
        ),
    ]
)

SAFETY = {Certainty.CERTAIN: Safety.SAFE, Certainty.GUESS: Safety.GUESS, Certainty.OPTIONAL: Safety.UNSAFE}
_MESSAGES = {
    Rule.UNICODE: translatable("{text} is not in its plain Unicode form (NFC)"),
    Rule.CASE: translatable("{text} must be in lower case"),
    Rule.PUNCTUATION: translatable("punctuation in {text}"),
    Rule.SPACING: translatable("irregular white space {text}"),
    Rule.DEBRIS: translatable("{text} is markup, not speech"),
    Rule.TONE_STYLE: translatable("{text} is not in the chosen tone-mark style"),
    Rule.ACRONYM: translatable("the acronym {text} must be one lower-case word"),
    Rule.LETTERS: translatable("{text} is no common acronym, so its letters are spaced out"),
    Rule.ABBREVIATION: translatable("the abbreviation {text} must be written in full"),
    Rule.RESPELLING: translatable("{text} looks like a foreign name, which keeps its own spelling"),
}
_UNSPOKEN = translatable("{text} must be written in words, as spoken")
_GUESS_READINGS = 4
_FIX_PASSES = 5


def find_spans(text: str, normalizer: Normalizer, *, sclite: bool) -> list[Span]:
    """Garbled text has its own warning, and no fix."""
    if normalizer(text) == text or find_garbled(text):
        return []
    return [span for span in speech_spans(text, normalizer, sclite=sclite) if REPLACEMENT_CHARACTER not in span.written]


def report_span(span: Span, log: FindingLog, locate: Locate) -> None:
    message = tr(_MESSAGES.get(span.rule, _UNSPOKEN), text=quote(span.written))
    readings = tuple(span.readings()) if span.certainty is Certainty.GUESS else ()
    if len(readings) > 1:
        listed = tr(" or ").join(map(quote, readings[:_GUESS_READINGS]))
        message = tr("{message}; its meaning is a guess: {readings}", message=message, readings=listed)
    if span.default:
        change = tr("write {text}", text=quote(span.default, 200))
    else:
        change = tr("leave one space between words") if span.rule is Rule.SPACING else tr("remove it")
    fix = Fix(change, SAFETY[span.certainty], readings)
    log.add(
        BY_RULE[span.rule], message, locate(span.start, span.end), fix, warning=span.certainty is Certainty.OPTIONAL
    )


def fix_spans(
    text: str, spans: list[Span], normalizer: Normalizer, allowed: Collection[tuple[Check, Safety]], *, sclite: bool
) -> str:
    """Leaving some spans as written can give their neighbours a new context, so it goes on until nothing is left."""
    for _ in range(_FIX_PASSES):
        if not (spans := [span for span in spans if (BY_RULE[span.rule], SAFETY[span.certainty]) in allowed]):
            break
        text = rewrite_speech(text, spans, sclite=sclite)
        spans = find_spans(text, normalizer, sclite=sclite)
    return text
