"""The rule engine's spans as findings and as fixes."""

from collections.abc import Collection

from normalizer.findings import FindingLog, Fix, Safety
from normalizer.messages import quote
from normalizer.submission.checks.check import Check
from normalizer.submission.checks.text import BY_RULE
from normalizer.submission.suspects import REPLACEMENT_CHARACTER, Locate, find_misdecoded
from normalizer.text.engine import Normalizer
from normalizer.text.spans import Certainty, Rule, Span, rewrite

_SAFETY = {Certainty.CERTAIN: Safety.SAFE, Certainty.GUESS: Safety.GUESS, Certainty.OPTIONAL: Safety.UNSAFE}
_MESSAGES = {
    Rule.UNICODE: "{} is not in its plain Unicode form (NFC)",
    Rule.CASE: "{} must be in lower case",
    Rule.PUNCTUATION: "punctuation in {}",
    Rule.SPACING: "irregular white space {}",
    Rule.DEBRIS: "{} is markup, not speech",
    Rule.TONE_STYLE: "{} is not in the chosen tone-mark style",
    Rule.ACRONYM: "the acronym {} must be one lower-case word",
    Rule.LETTERS: "{} is no common acronym, so its letters are spaced out",
    Rule.ABBREVIATION: "the abbreviation {} must be written in full",
    Rule.RESPELLING: "{} looks like a foreign name, which keeps its own spelling",
}
_GUESS_READINGS = 4
_FIX_PASSES = 5


def report_spans(text: str, normalizer: Normalizer, log: FindingLog, locate: Locate) -> bool:
    """Returns whether the text has any."""
    spans = _spans(text, normalizer)
    for span in spans:
        message = _MESSAGES.get(span.rule, "{} must be written in words, as spoken").format(quote(span.written))
        if span.certainty is Certainty.GUESS:
            message += f"; its meaning is a guess: {' or '.join(map(quote, span.readings(_GUESS_READINGS)))}"
        removal = "leave one space between words" if span.rule is Rule.SPACING else "remove it"
        fix = Fix(f"write {quote(span.default, 200)}" if span.default else removal, _SAFETY[span.certainty])
        optional = span.certainty is Certainty.OPTIONAL
        log.add(BY_RULE[span.rule], message, locate(span.start, span.end), fix, warning=optional)
    return bool(spans)


def fix_spans(text: str, normalizer: Normalizer, enabled: Collection[Check], safety: Safety) -> str:
    """Leaving some spans as written can give their neighbours a new context, so it goes on until nothing is left."""
    for _ in range(_FIX_PASSES):
        spans = [
            span
            for span in _spans(text, normalizer)
            if BY_RULE[span.rule] in enabled and _SAFETY[span.certainty] <= safety
        ]
        if not spans:
            break
        text = rewrite(text, spans)
    return text


def _spans(text: str, normalizer: Normalizer) -> list[Span]:
    """Garbled text has its own warning, and rewriting it would destroy what is left of it."""
    if normalizer(text) == text or find_misdecoded(text):
        return []
    return [span for span in normalizer.spans(text) if REPLACEMENT_CHARACTER not in span.written]
