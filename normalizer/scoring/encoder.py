"""Turns the pairs of one test set into the codes that are compared, searching only where a choice could help."""

from collections.abc import Callable
from operator import countOf
from typing import TypeAlias

from normalizer.scoring.alternatives import parse_alternatives, reading_of
from normalizer.scoring.search import ChosenReadings, closest_readings
from normalizer.scoring.vocabulary import TokenCodes, Vocabulary
from normalizer.text.engine import Normalizer
from normalizer.text.readings import Reading

Encoded: TypeAlias = tuple[str, str, tuple[ChosenReadings, ChosenReadings] | None]
"""The codes of the reference and of the hypothesis, and their wordings unless those are each text's own defaults."""


class Encoder:
    def __init__(self, normalizer: Normalizer, vocabulary: Vocabulary, *, chooses: bool) -> None:
        self._normalizer, self.vocabulary, self._chooses = normalizer, vocabulary, chooses
        self._token_codes = TokenCodes(vocabulary, self._read_alone if chooses else normalizer.read_token)

    def encode(self, reference: str, hypothesis: str) -> Encoded:
        said = self._encode_plain(reference.split())
        heard = said if hypothesis == reference else self._encode_plain(hypothesis.split())
        read, encode = self._normalizer.readings, self.vocabulary.encode
        if not self._chooses:
            return said or encode(read(reference)), heard or encode(read(hypothesis)), None
        if said is None or heard is None or self._may_forgive(said, heard):
            return self._search(read(reference), read(hypothesis), keeps_wordings=False)
        return said, heard, None

    def encode_alternatives(self, read: Callable[[str], list[Reading]], reference: str, hypothesis: str) -> Encoded:
        readings: list[Reading] = []
        for segment in parse_alternatives(reference):
            readings += read(segment) if isinstance(segment, str) else [reading_of([segment], read)]
        return self._search(readings, read(hypothesis), keeps_wordings=True)

    def _encode_plain(self, tokens: list[str]) -> str | None:
        """Nothing if the text must be read as a whole."""
        return self._token_codes.encode(tokens)

    def _read_alone(self, token: str) -> Reading | None:
        reading = self._normalizer.read_token(token)
        return reading if type(reading) is str else None

    def _may_forgive(self, said: str, heard: str) -> bool:
        """Whether two texts with no choices of their own are worth a search."""
        return False

    def _search(self, reference: list[Reading], hypothesis: list[Reading], *, keeps_wordings: bool) -> Encoded:
        said, heard = self.vocabulary.encode(reference), self.vocabulary.encode(hypothesis)
        return encode_closest(reference, hypothesis, said, heard, self.vocabulary, keeps_wordings=keeps_wordings)


def encode_closest(
    reference: list[Reading],
    hypothesis: list[Reading],
    said: str,
    heard: str,
    vocabulary: Vocabulary,
    *,
    keeps_wordings: bool,
) -> Encoded:
    """`said` and `heard` are the codes of the two sides' defaults."""
    has_choices = countOf(map(type, reference + hypothesis), str) < len(reference) + len(hypothesis)
    if has_choices and said != heard and (chosen := closest_readings(reference, hypothesis, vocabulary)):
        return vocabulary.encode(chosen[0].wordings), vocabulary.encode(chosen[1].wordings), chosen
    if keeps_wordings:
        left, right = (ChosenReadings.by_default(side, vocabulary) for side in (reference, hypothesis))
        return said, heard, (left, right)
    return said, heard, None
