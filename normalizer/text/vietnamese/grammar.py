"""The Vietnamese grammar: which rules are tried at each kind of character, and in what order."""

import re
from functools import lru_cache

from normalizer.text.characters import clean
from normalizer.text.context import Context
from normalizer.text.memo import TokenMemo
from normalizer.text.readings import Reading
from normalizer.text.scanner import LONGEST_REMEMBERED, Forms, Rewrite, first_rewrite, reading_alone
from normalizer.text.settings import TextSettings
from normalizer.text.shared_forms import CRYING_FACE, EMOTICON, TAG, protected_form
from normalizer.text.spans import Rule
from normalizer.text.spelling import misplaced_tones
from normalizer.text.vietnamese.addresses import ADDRESS
from normalizer.text.vietnamese.codes import CODE, NUMBERED
from normalizer.text.vietnamese.formulas import OPERATORS, VARIABLES
from normalizer.text.vietnamese.letters import CHEMICAL, INITIALS
from normalizer.text.vietnamese.lexicon import Lexicon
from normalizer.text.vietnamese.neighbours import Neighbours
from normalizer.text.vietnamese.numerals import Numerals
from normalizer.text.vietnamese.numeric import SIGNED, US_DOLLARS, read_numeric
from normalizer.text.vietnamese.phones import DIAL_CODE
from normalizer.text.vietnamese.phrases import PhraseFinder
from normalizer.text.vietnamese.romans import ROMAN_PAIR, ROMANS, STAGES
from normalizer.text.vietnamese.scan import LETTER, Form, VietnameseScan
from normalizer.text.vietnamese.symbols import PUNCTUATION, SYMBOLS
from normalizer.text.vietnamese.units import UNITS_ALONE
from normalizer.text.vietnamese.words import COMPOUND, WORD, match_plain_word

_AT_LETTER = Forms(
    CRYING_FACE, ROMAN_PAIR, *UNITS_ALONE, US_DOLLARS, *VARIABLES, *NUMBERED, CHEMICAL, CODE, COMPOUND, *INITIALS, WORD
)
_AT_MARK = Forms(TAG, EMOTICON, DIAL_CODE, *OPERATORS, *PUNCTUATION, *SIGNED, *SYMBOLS)
_MARK_AFTER_LETTERS = re.compile(rf"{LETTER}{{0,32}}+ ?(.?)").match
_SILENT_EDGES = '.,;!?"“”…()'
_PAUSES = ".,;!?…)"
_NEEDS_ITS_EDGES = re.compile(r"""^\)|&|!(?i:sil)|\d["”]""").search
_IS_PAIR = re.compile(r"\d+[-/]\d").match
_MAY_HOLD_ADDRESS = re.compile(r"[A-Za-z\d]\.[A-Za-z]{2}").search


@lru_cache(maxsize=2 * LONGEST_REMEMBERED)
def _silence(end: int, rule: Rule) -> Rewrite:
    return Rewrite(end, rule, "")


def _next_rewrite(scan: VietnameseScan, position: int) -> Rewrite | None:
    character = scan.text[position]
    if character.isalpha():
        mark = _MARK_AFTER_LETTERS(scan.text, position)[1]  # type: ignore[index]
        return first_rewrite(_AT_LETTER[mark], scan, position)
    if "0" <= character <= "9":
        return read_numeric(scan, position)
    if character == " ":
        return _silence(position + 1, Rule.SPACING)
    return first_rewrite(_AT_MARK[character], scan, position)


class Vietnamese:
    def __init__(self, settings: TextSettings) -> None:
        self._lexicon = lexicon = Lexicon(settings)
        self._say = Numerals(settings.dialect)
        self._protected: list[Form] = protected_form(settings.protected)
        self._neighbours = Neighbours(lexicon)
        self._finder = PhraseFinder(lexicon, self._say)
        self.joins_on_left, self.joins_on_right = self._neighbours.on_left, self._neighbours.on_right
        self.read_token = TokenMemo(self._read_alone).__getitem__
        self.phrases = self._finder.find
        self._needs_rules = frozenset().union(
            lexicon.notable,
            ROMANS,
            STAGES,
            self._finder.key_words,
            self._neighbours.words,
            lexicon.restyled,
            misplaced_tones(),
        )

    def needs_neighbours(self, token: str) -> bool:
        return self._neighbours.are_needed_by(clean(token).strip(_SILENT_EDGES))

    def _read_alone(self, token: str) -> Reading | None:
        # A protected word may start or end with punctuation, as `.net` does.
        if not (self._protected and any(word in token.lower() for word in self._lexicon.protected)):
            # Most tokens are a word that no rule or table has anything to say about.
            if (match := match_plain_word(token)) and (word := match[1].lower()) not in self._needs_rules:
                # One object as key and value halves the memory that a hit has to touch.
                return token if word == token else word
            # Silent punctuation around a token changes nothing, unless the token needs context anyway.
            if (core := token.strip(_SILENT_EDGES)) and core != token and not _NEEDS_ITS_EDGES(token):
                return self.read_token(core)
        text = clean(token)
        # A pair of numbers always asks about the line, so it is not worth trying alone.
        if self._neighbours.are_needed_by(text.strip(_SILENT_EDGES)) or _IS_PAIR(text):
            return None
        return reading_alone(self, text)

    def scan(self, text: str, context: Context | None) -> VietnameseScan:
        scan = VietnameseScan(text, context, self._lexicon, self._say)
        # These may start at a letter or a digit, and win over any other form.
        leading = [*self._protected, ADDRESS] if "." in text and _MAY_HOLD_ADDRESS(text) else self._protected
        position, end = 0, len(text if leading else text.rstrip(_PAUSES))
        while position < end:
            rewrite = (leading and first_rewrite(leading, scan, position)) or _next_rewrite(scan, position)
            assert rewrite, "the last form of each list matches anything"
            scan.rewrites.append(rewrite)
            position = rewrite.end
        scan.join()
        if position < len(text):
            scan.rewrites.append(_silence(len(text), Rule.PUNCTUATION))
        scan.may_hold_phrase = self._finder.may_hold_phrase(scan)
        return scan
