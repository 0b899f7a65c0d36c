"""The Vietnamese grammar: which rules are tried at each kind of character, and in what order."""

import re

from normalizer.text.characters import clean
from normalizer.text.context import Context
from normalizer.text.memo import TokenMemo
from normalizer.text.readings import Reading
from normalizer.text.scanner import Rewrite, first_rewrite, reading_alone
from normalizer.text.settings import TextSettings
from normalizer.text.shared_forms import match_tag, protected_form, read_tag
from normalizer.text.spans import Rule
from normalizer.text.vietnamese.addresses import ADDRESS
from normalizer.text.vietnamese.codes import CODES
from normalizer.text.vietnamese.lexicon import Lexicon
from normalizer.text.vietnamese.neighbours import Neighbours
from normalizer.text.vietnamese.numerals import Numerals
from normalizer.text.vietnamese.numeric import SIGNED, US_DOLLARS, read_numeric
from normalizer.text.vietnamese.phrases import PhraseFinder
from normalizer.text.vietnamese.romans import ROMAN_PAIR, ROMANS
from normalizer.text.vietnamese.scan import Form, VietnameseScan
from normalizer.text.vietnamese.symbols import AREA, SYMBOLS
from normalizer.text.vietnamese.words import COMPOUNDS, WORD, match_plain_word

_AT_LETTER: list[Form] = [ROMAN_PAIR, AREA, US_DOLLARS, *CODES, *COMPOUNDS, WORD]
_AT_LETTER_WITHOUT_DIGITS: list[Form] = [ROMAN_PAIR, AREA, *COMPOUNDS, WORD]
_ONLY_WORD: list[Form] = [WORD]
_AT_MARK: list[Form] = [(match_tag, read_tag), *SIGNED, *SYMBOLS]
_SILENT_EDGES = '.,;!?"“”…()'
_PUNCTUATION = re.compile(r"[.,;:!?\"“”…()]+|-(?![-=>$€£¥]| ?\d)").match
_HAS_DIGIT = re.compile(r"\d").search
_MAY_HOLD_ADDRESS = re.compile(r"[A-Za-z\d]\.[A-Za-z]{2}").search


def _next_rewrite(scan: VietnameseScan, position: int, at_letter: list[Form]) -> Rewrite | None:
    character = scan.text[position]
    if character.isalpha():
        return first_rewrite(at_letter, scan, position)
    if "0" <= character <= "9":
        return read_numeric(scan, position)
    if character == " ":
        return Rewrite(position + 1, Rule.SPACING, "")
    if punctuation := _PUNCTUATION(scan.text, position):
        return Rewrite(punctuation.end(), Rule.PUNCTUATION, "")
    return first_rewrite(_AT_MARK, scan, position)


class Vietnamese:
    def __init__(self, settings: TextSettings, with_others: bool) -> None:
        self._with_others = with_others
        self._lexicon = Lexicon(settings)
        self._say = Numerals(settings.dialect)
        self._protected: list[Form] = [*protected_form(settings.protected)]
        self._neighbours = Neighbours(self._lexicon)
        self._finder = PhraseFinder(self._lexicon, self._say)
        self.joins_on_left, self.joins_on_right = self._neighbours.on_left, self._neighbours.on_right
        self.read_token = TokenMemo(self._read_alone).__getitem__
        self.phrases = self._finder.find
        lexicon = self._lexicon
        self._needs_rules = frozenset(
            {*lexicon.notable, *ROMANS, *self._finder.key_words, *self._neighbours.words, *lexicon.restyled}
        )

    def needs_neighbours(self, token: str) -> bool:
        return self._neighbours.needs_neighbours(clean(token.strip(_SILENT_EDGES)))

    def _read_alone(self, token: str) -> Reading | None:
        # A protected word may start or end with punctuation, as `.net` does.
        if not (self._protected and any(word in token.lower() for word in self._lexicon.protected)):
            # Most tokens are a word that no rule or table has anything to say about.
            if (match := match_plain_word(token)) and (word := match[1].lower()) not in self._needs_rules:
                # One object as key and value halves the memory that a hit has to touch.
                return token if word == token else word
            # Silent punctuation around a token changes nothing, unless the token needs context anyway.
            if (core := token.strip(_SILENT_EDGES)) and core != token:
                return self.read_token(core)
        return None if self.needs_neighbours(token) else reading_alone(self, clean(token))

    def scan(self, text: str, context: Context | None) -> VietnameseScan:
        scan = VietnameseScan(text, context, self._with_others, self._lexicon, self._say)
        # Forms that the expression as a whole rules out are not tried at each position.
        leading = [*self._protected, ADDRESS] if "." in text and _MAY_HOLD_ADDRESS(text) else self._protected
        is_one_word = text.strip(_SILENT_EDGES).isalpha()
        at_letter = _ONLY_WORD if is_one_word else _AT_LETTER if _HAS_DIGIT(text) else _AT_LETTER_WITHOUT_DIGITS
        position = 0
        while position < len(text):
            rewrite = (leading and first_rewrite(leading, scan, position)) or _next_rewrite(scan, position, at_letter)
            assert rewrite, "the last form of each list matches anything"
            scan.add(rewrite)
            position = rewrite.end
        scan.join()
        scan.may_hold_phrase = self._finder.may_hold_phrase(scan)
        return scan
