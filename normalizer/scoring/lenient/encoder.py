"""Any-reading's encoder, with hesitations settled and the hypothesis widened before the search."""

from functools import cache

from normalizer.scoring.encoder import Encoded, Encoder, encode_closest
from normalizer.scoring.lenient.hesitations import ends_in_word, may_open_phrase, settle_hesitations
from normalizer.scoring.lenient.widening import NO_SOUNDS, Widener
from normalizer.text.engine import Normalizer
from normalizer.text.readings import Reading


class LenientEncoder(Encoder):
    def __init__(self, normalizer: Normalizer, widener: Widener) -> None:
        self._widener = widener
        self._vocabulary_counting = cache(widener.vocabulary)
        super().__init__(normalizer, self._vocabulary_counting(NO_SOUNDS), chooses=True)

    def _encode_plain(self, tokens: list[str]) -> str | None:
        codes = self._token_codes.encode(tokens)
        last = next(filter(None, map(self._normalizer.read_token, reversed(tokens))), "")
        return codes if ends_in_word(last, self._widener.lists) else None

    def _read_alone(self, token: str) -> Reading | None:
        reading = super()._read_alone(token)
        return None if reading and may_open_phrase(reading, self._widener.lists) else reading

    def _may_forgive(self, said: str, heard: str) -> bool:
        return self._widener.may_help(said, heard, self._vocabulary_counting(NO_SOUNDS))

    def _search(self, reference: list[Reading], hypothesis: list[Reading], *, keeps_wordings: bool) -> Encoded:
        settled = settle_hesitations(reference, hypothesis, self._widener.lists)
        reference, hypothesis, counted = settled or (reference, hypothesis, NO_SOUNDS)
        vocabulary = self._vocabulary_counting(counted)
        said, heard = vocabulary.encode(reference), vocabulary.encode(hypothesis)
        hypothesis = self._widener.widen(reference, hypothesis, said, heard, vocabulary)
        keeps_wordings = keeps_wordings or bool(settled)
        return encode_closest(reference, hypothesis, said, heard, vocabulary, keeps_wordings=keeps_wordings)
