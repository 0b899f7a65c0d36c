"""The tables in `rules/vi`, validated, with the user's settings applied."""

import re
from functools import cache

from normalizer.datafiles import RULES, Schema, load
from normalizer.text.characters import clean, lower
from normalizer.text.context import Cue
from normalizer.text.readings import Reading, either
from normalizer.text.rule_values import Glossary, ListedReadings, Phrases, Words
from normalizer.text.settings import TextSettings
from normalizer.text.spelling import RESTYLED, spellings
from normalizer.text.vietnamese.cues import Cues

FOLDER = RULES / "vi"
_CONNECTORS = re.compile(r"[-.&,/ ]")


class _Words(Schema):
    acronyms: Words
    kept: Words
    joined: Words
    spelled_before_digits: Words
    spelled_in_capitals: Words
    domain_endings: Words


class _CuedAbbreviation(Schema):
    before: Phrases = ()
    after: Phrases = ()
    near: Phrases = ()
    reading: ListedReadings


class _Abbreviations(Schema):
    any_case: Glossary
    capitals: Glossary
    before_number: Glossary
    before_name: Glossary
    document_parts: Glossary
    cued: dict[str, tuple[_CuedAbbreviation, ...]]


class _Units(Schema):
    currencies: Glossary
    anywhere: Glossary
    after_number: Glossary
    exact_case: Glossary
    after_slash: Glossary
    symbols: Glossary


class _Respellings(Schema):
    everyday_syllables: Words
    names: dict[str, Phrases]


@cache
def _files() -> tuple[_Words, _Abbreviations, _Units, _Respellings, Cues]:
    return (
        load(_Words, FOLDER / "words.toml"),
        load(_Abbreviations, FOLDER / "abbreviations.toml"),
        load(_Units, FOLDER / "units.toml"),
        load(_Respellings, FOLDER / "respellings.toml"),
        load(Cues, FOLDER / "cues.toml"),
    )


def abbreviation_key(written: str) -> str:
    """One entry serves GD&ĐT, GD-ĐT and GDĐT. Marks between single letters stay, so initials match nothing."""
    parts = list(filter(None, _CONNECTORS.split(lower(written))))
    return ".".join(parts) if any(len(part) == 1 for part in parts) else "".join(parts)


class Lexicon:
    def __init__(self, settings: TextSettings) -> None:
        words, abbreviations, units, respellings, self.cues = _files()
        self.countable = Cue([*self.cues.whole_things, *self.cues.counted, *self.cues.period])
        self.rank_or_calendar = Cue([*self.cues.ordinal, *self.cues.month, *self.cues.quarter, *self.cues.date])
        self.tone_style = settings.tone_style
        self.restyled = {} if self.tone_style == "keep" else RESTYLED[self.tone_style]
        self.protected = frozenset(lower(clean(word)) for word in settings.protected)

        own_acronyms = {lower(clean(word)) for word in settings.acronyms}
        own_abbreviations: Glossary = {
            abbreviation_key(clean(written)): (spoken,) for written, spoken in settings.abbreviations.items()
        }
        removed_acronyms = {lower(clean(word)) for word in settings.remove_acronyms}
        self.acronyms = frozenset({*map(lower, words.acronyms), *own_acronyms} - removed_acronyms)
        self.kept = frozenset({*words.kept, *" ".join(respellings.names).split()} - removed_acronyms)
        self.joined = frozenset(words.joined)
        self.spelled_before_digits = frozenset(words.spelled_before_digits)
        self.spelled_in_capitals = frozenset(words.spelled_in_capitals)
        self.domain_endings = frozenset(words.domain_endings)

        # What the user says of a word overrides whatever the tables say of it.
        hidden = {abbreviation_key(clean(word)) for word in settings.remove_abbreviations}
        hidden |= own_acronyms | own_abbreviations.keys()

        def shown(table: Glossary) -> dict[str, Reading]:
            return self._readings({key: said for key, said in table.items() if key.lower() not in hidden})

        self.abbreviations = shown(abbreviations.any_case) | self._readings(own_abbreviations)
        self.capital_abbreviations = shown(abbreviations.capitals)
        self.before_number = shown(abbreviations.before_number)
        self.before_name = shown(abbreviations.before_name)
        self.document_parts = shown(abbreviations.document_parts)
        self.cued = {
            key: [
                (Cue(each.before), Cue(each.after), Cue(each.near) if each.near else None, self._reading(each.reading))
                for each in meanings
            ]
            for key, meanings in abbreviations.cued.items()
            if key.lower() not in hidden
        }
        self.currencies = self._readings(units.currencies)
        self.free_units = shown(units.anywhere)
        self.notable = frozenset(
            map(
                str.lower,
                (*self.abbreviations, *self.capital_abbreviations, *self.before_name, *self.cued, *self.free_units),
            )
        )
        self.units = self._readings(units.anywhere | units.after_number) | self.currencies
        self.exact_case_units = self._readings(units.exact_case)
        self.rate_units = self._readings(units.after_slash)
        self.symbols = self._readings(units.symbols)
        self.everyday_syllables = respellings.everyday_syllables
        self.respellings = {
            spelling: name
            for name, phrases in respellings.names.items()
            for phrase in phrases
            if self.protected.isdisjoint(phrase.split())
            for spelling in spellings(phrase)
        }

    def unit(self, written: str) -> Reading | None:
        return self.exact_case_units.get(written) or self.units.get(written.lower())

    def styled(self, word: str) -> str:
        return self.restyled.get(word, word)

    def _readings(self, table: Glossary) -> dict[str, Reading]:
        return {written: self._reading(wordings) for written, wordings in table.items()}

    def _reading(self, wordings: tuple[str, ...]) -> Reading:
        if self.tone_style != "keep":
            wordings = tuple(" ".join(map(self.styled, wording.split())) for wording in wordings)
        return either(*wordings)
