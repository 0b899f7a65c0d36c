"""T: the spans of the rule engine. W: signs that a transcript went wrong."""

from normalizer.submission.checks.check import Check, Severity
from normalizer.text.spans import Rule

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
            "Text is not in its plain Unicode form (NFC).",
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
            "Words are not separated by one plain space.",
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
            "Reported only when `tone-style` is set: this example needs `old`.",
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


def _warning(code: str, name: str, summary: str, why: str, example: str, remedy: str) -> Check:
    return Check(code, name, summary, why, example, remedy, Severity.WARNING, harmless=True)


OTHER_SCRIPT = _warning(
    "W001",
    "other-script",
    "Text has letters that are not Latin.",
    "Multilingual recognizers drift into other languages, and a Cyrillic letter can pass for a Latin one.",
    "xin chào 谢谢",
    "Set the recognizer's language.",
)
MIXED_TONES = _warning(
    "W002",
    "mixed-tone-styles",
    "The file writes both `hòa` and `hoà`.",
    "Both are correct, but a platform that compares bytes accepts only the reference's style.",
    "hòa bình và toà án",
    "Choose one with `--tone-style old` or `new`, and `--fix`.",
)
EMPTY = _warning(
    "W003",
    "empty-transcript",
    "A transcript is empty.",
    "It is valid, and every word of its reference counts as deleted.",
    "",
    "See whether the recognizer failed on this audio.",
)
GARBLED = _warning(
    "W004",
    "garbled-text",
    "Text was decoded with the wrong encoding at some earlier step.",
    "Its letters are lost or replaced, and normalizing it would hide the cause.",
    "xin chÃ\xa0o cÃ¡c báº¡n",
    "Write the file again as UTF-8. Fixes leave such a transcript alone.",
)
LOOP = _warning(
    "W005",
    "looping-phrase",
    "A phrase repeats many times in a row.",
    "Recognizers loop on silence and music. Each repeat is an insertion, so one row can cost more than its length.",
    "cảm ơn cảm ơn cảm ơn cảm ơn cảm ơn cảm ơn",
    "Listen to the audio, and cut what was not said.",
)
READ_AS_MISSING = _warning(
    "W006",
    "read-as-missing",
    "The whole answer is a word that the official scorer reads as no answer.",
    "pandas takes `null` and `nan` for missing values. The task's profile lists such words: crowd2021 has them.",
    "null",
    "See whether a missing value was written out as text.",
)
