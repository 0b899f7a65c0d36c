"""The tables in `rules/vi`, validated, with the user's settings applied."""

import re
from functools import cache
from typing import Literal, NamedTuple, TypeVar

from normalizer.datafiles import RULES, Schema, load
from normalizer.text.characters import clean, lower
from normalizer.text.cues import Cue
from normalizer.text.readings import Reading, either
from normalizer.text.rule_values import Glossary, ListedReadings, Phrases, Words
from normalizer.text.settings import TextSettings
from normalizer.text.spelling import RESTYLED, misplaced_tones, spellings
from normalizer.text.vietnamese.cues import Cues

FOLDER = RULES / "vi"
_CONNECTORS = re.compile(r"[-.&,/ ]")


ValueT = TypeVar("ValueT")
Usual = Literal["lower", "capitals", "any"]


class Meaning(NamedTuple):
    """One meaning of a short form or unit, and the cues that choose it. `short-forms.toml` explains the fields."""

    reading: Reading
    before: tuple[Cue, ...]
    after: tuple[Cue, ...]
    near: tuple[Cue, ...]
    before_name: bool
    usual: Usual | None
    may_be_meant: bool


Meanings = tuple[Meaning, ...]


class _Meaning(Schema):
    say: ListedReadings
    before: Phrases = ()
    after: Phrases = ()
    near: Phrases = ()
    before_name: bool = False
    usual: Usual | None = None
    only_with_cue: bool = False


_Meanings = dict[str, tuple[_Meaning, ...]]


class _Words(Schema):
    acronyms: Words
    kept: Words
    joined: Words
    solid: Phrases
    spelled_before_digits: Words
    spelled_in_capitals: Words
    said_before_digits: Words
    elements: Words
    fillers: Words
    domain_endings: Words
    greek: Glossary
    typed_letters: Glossary


class _Abbreviations(Schema):
    never_compound: Words
    any_case: Glossary
    before_number: Glossary
    before_name: Glossary
    document_parts: Glossary


class _ShortForms(Schema):
    typed: Glossary
    cued: _Meanings
    in_phrase: _Meanings


class _Topics(Schema):
    topics: dict[str, Phrases]


class _Units(Schema):
    currencies: Glossary
    anywhere: Glossary
    after_number: Glossary
    exact_case: Glossary
    unsure: _Meanings
    after_slash: Glossary
    symbols: Glossary


class _Respellings(Schema):
    everyday_syllables: Words
    names: dict[str, Phrases]


@cache
def _files() -> tuple[_Words, _Abbreviations, _ShortForms, _Units, _Respellings, Cues, dict[str, Cue]]:
    return (
        load(_Words, FOLDER / "words.toml"),
        load(_Abbreviations, FOLDER / "abbreviations.toml"),
        load(_ShortForms, FOLDER / "short-forms.toml"),
        load(_Units, FOLDER / "units.toml"),
        load(_Respellings, FOLDER / "respellings.toml"),
        load(Cues, FOLDER / "cues.toml"),
        {name: Cue(phrases) for name, phrases in load(_Topics, FOLDER / "topics.toml").topics.items()},
    )


def abbreviation_key(written: str) -> str:
    """One entry serves GD&ĐT, GD-ĐT and GDĐT. Marks between single letters stay, so initials match nothing."""
    parts = list(filter(None, _CONNECTORS.split(lower(written))))
    return ("/" if "/" in written else ".").join(parts) if any(len(part) == 1 for part in parts) else "".join(parts)


class Lexicon:
    def __init__(self, settings: TextSettings) -> None:
        words, abbreviations, short_forms, units, respellings, self.cues, self.topics = _files()
        self.countable = Cue([*self.cues.whole_things, *self.cues.counted, *self.cues.period])
        self.rank_or_calendar = Cue([*self.cues.ordinal, *self.cues.month, *self.cues.quarter, *self.cues.date])
        self.restyled = {} if settings.tone_style == "keep" else RESTYLED[settings.tone_style]
        self.protected = frozenset(lower(clean(word)) for word in settings.protected)

        own_acronyms = {lower(clean(word)) for word in settings.acronyms}
        own_abbreviations: Glossary = {
            abbreviation_key(clean(written)): (spoken,) for written, spoken in settings.abbreviations.items()
        }
        removed_acronyms = {lower(clean(word)) for word in settings.remove_acronyms}
        self.own_words = frozenset(own_abbreviations)
        self.acronyms = frozenset({*map(lower, words.acronyms), *own_acronyms} - removed_acronyms)
        self.kept = frozenset({*words.kept, *" ".join(respellings.names).split()} - removed_acronyms)
        self.joined = frozenset(words.joined)
        self.solid = {each.replace(" ", ""): each for each in words.solid}
        self.spelled_before_digits = frozenset(words.spelled_before_digits)
        self.spelled_in_capitals = frozenset(words.spelled_in_capitals)
        self.said_before_digits = frozenset(words.said_before_digits)
        self.elements = frozenset(words.elements)
        self.fillers = frozenset(words.fillers)
        self.domain_endings = frozenset(words.domain_endings)
        self.greek = self._readings(words.greek)
        self.typed_letters = {letter: either(letter, *said) for letter, said in words.typed_letters.items()}

        # What the user says of a word overrides whatever the tables say of it.
        self._hidden = {abbreviation_key(clean(word)) for word in settings.remove_abbreviations}
        self._hidden |= own_acronyms | self.own_words

        self.abbreviations = self._readings(self._shown(abbreviations.any_case) | own_abbreviations)
        self.before_number = self._readings(self._shown(abbreviations.before_number))
        self.before_name = self._readings(self._shown(abbreviations.before_name))
        self.document_parts = self._readings(self._shown(abbreviations.document_parts))
        self.never_compound = frozenset(abbreviations.never_compound)
        typed = {
            key: (Meaning(self._reading(said), (), (), (), False, "lower", True),)
            for key, said in self._shown(short_forms.typed).items()
        }
        self.short_forms = typed | self._meanings(self._shown(short_forms.cued))
        self.in_phrase = self._meanings(self._shown(short_forms.in_phrase))

        self.currencies = self._readings(units.currencies)
        self.free_units = self._readings(self._shown(units.anywhere))
        self.units = self._readings(units.anywhere | units.after_number) | self.currencies
        self.unsure_units = self._meanings(units.unsure)
        self.exact_case_units = self._readings(units.exact_case)
        self.rate_units = self._readings(units.after_slash)
        self.symbols = self._readings(units.symbols)

        self.read_otherwise = self.acronyms.union(self.free_units)
        """Short forms that are left to other rules when no cue chooses a meaning."""
        self.rewritten_alone = frozenset(
            {*self.abbreviations, *self.free_units, *filter(str.islower, self.short_forms)}
        )
        self.notable = self.rewritten_alone.union(map(str.lower, self.short_forms), self.before_name, self.solid)
        """Words that some table here has more to say about."""
        self.compound_starts = frozenset(
            key[:length] for key in (*self.notable, *self.joined) for length in range(1, len(key))
        )
        self.everyday_syllables = respellings.everyday_syllables
        self.respellings = {
            spelling: name
            for name, phrases in respellings.names.items()
            for phrase in phrases
            if self.protected.isdisjoint(phrase.split())
            for spelling in spellings(phrase)
        }

    def unit(self, written: str) -> Reading | None:
        """The likeliest reading of something that is known to be a unit."""
        if meanings := self.unsure_units.get(written):
            return meanings[0].reading
        return self.exact_case_units.get(written) or self.units.get(written.lower().replace("^", "").replace(" ", ""))

    def respelled(self, word: str) -> str:
        """With its syllables apart, and its tone mark on the right vowel and in the chosen style."""
        if word in self.solid:
            return self._styled(self.solid[word])
        word = misplaced_tones().get(word, word)
        return self.restyled.get(word, word)

    def _shown(self, table: dict[str, ValueT]) -> dict[str, ValueT]:
        return {key: value for key, value in table.items() if key.lower() not in self._hidden}

    def _meanings(self, table: _Meanings) -> dict[str, Meanings]:
        return {key: tuple(map(self._meaning, meanings)) for key, meanings in table.items()}

    def _meaning(self, listed: _Meaning) -> Meaning:
        before, after, near = self._cues(listed.before), self._cues(listed.after), self._cues(listed.near)
        reading = self._reading(listed.say)
        return Meaning(reading, before, after, near, listed.before_name, listed.usual, not listed.only_with_cue)

    def _cues(self, phrases: tuple[str, ...]) -> tuple[Cue, ...]:
        """`@name` stands for a list in `topics.toml` or `cues.toml`."""
        own = [phrase for phrase in phrases if phrase[0] != "@"]
        names = [phrase[1:] for phrase in phrases if phrase[0] == "@"]
        named = [self.topics.get(name) or getattr(self.cues, name.replace("-", "_")) for name in names]
        return (*named, Cue(own)) if own else tuple(named)

    def _readings(self, table: Glossary) -> dict[str, Reading]:
        return {written: self._reading(listed) for written, listed in table.items()}

    def _reading(self, listed: tuple[str, ...]) -> Reading:
        return either(*map(self._styled, listed)) if self.restyled else either(*listed)

    def _styled(self, words: str) -> str:
        return " ".join([self.restyled.get(word, word) for word in words.split()])
