"""The cues that rules can ask about."""

from typing import Annotated

from pydantic import BeforeValidator, ConfigDict

from normalizer.datafiles import Schema
from normalizer.text.cues import Cue
from normalizer.text.rule_values import split_phrases

CueField = Annotated[Cue, BeforeValidator(lambda value: Cue(map(str.lower, split_phrases(value))))]


class Cues(Schema):
    """`rules/vi/cues.toml` says what each one settles."""

    model_config = ConfigDict(arbitrary_types_allowed=True)

    date: CueField
    weak_date: CueField
    another_date: CueField
    another_fraction: CueField
    month: CueField
    every: CueField
    quarter: CueField
    season: CueField
    ordinal: CueField
    counted: CueField
    whole_things: CueField
    period: CueField
    fraction: CueField
    fraction_of: CueField
    tally: CueField
    ratio: CueField
    proportion: CueField
    score: CueField
    sport: CueField
    street: CueField
    document: CueField
    phone: CueField
    identifier: CueField
    plate: CueField
    place: CueField
    person: CueField
    quarter_report: CueField
    version: CueField
    product: CueField
    clock: CueField
    time_of_day: CueField
    hour_word: CueField
    minute_word: CueField
    weight: CueField
    dose: CueField
    height: CueField
    network: CueField
    not_money: CueField
    price: CueField
    currency_word: CueField
    range_word: CueField
    range_unit: CueField
    about: CueField
    minus_word: CueField
    value: CueField
    named_number: CueField
    per: CueField
    not_per: CueField
    numeral: CueField
    weak_numeral: CueField
    not_numeral: CueField
    at_place: CueField
    memory: CueField
    amount: CueField
    section: CueField
    stage: CueField
    loosely_counted: CueField
    multiple: CueField
    weekday: CueField
    month_short: CueField
    race: CueField
    sure_numeral: CueField
    named_letter: CueField
