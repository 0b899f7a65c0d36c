"""From two transcripts to the two rows of words that are compared, as each mode has it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import filterfalse

from normalizer.errors import ChuanError
from normalizer.messages import tr
from normalizer.scoring.counts import UtteranceCounts, count_edits
from normalizer.scoring.encoder import Encoder
from normalizer.scoring.lenient.encoder import LenientEncoder
from normalizer.scoring.lenient.lists import Lists
from normalizer.scoring.lenient.widening import widener_for
from normalizer.scoring.search import ChosenReadings
from normalizer.scoring.vocabulary import Spelling, Vocabulary
from normalizer.text.engine import Normalizer, shared_normalizer
from normalizer.text.memo import TokenMemo
from normalizer.text.readings import Reading
from normalizer.text.settings import Language, TextSettings
from normalizer.text.spelling import standard_spelling

_MOST_WORDS = 300_000
"""A vocabulary with more is replaced, so that it never runs out of codes."""


@dataclass(frozen=True)
class Aligner:
    mode: str
    language: Language
    settings: TextSettings | None = None
    alternatives: bool = False
    """Whether braces in a reference hold alternatives."""

    @cached_property
    def normalizer(self) -> Normalizer:
        """Raw counts need none, so the rules are loaded on first use."""
        return shared_normalizer(self.settings, self.language)

    @property
    def lists_digest(self) -> str:
        """Changes with whatever lenient mode forgives. Empty in the other modes."""
        return self._lists.digest if self._lists else ""

    def fold(self, words: list[str]) -> list[str]:
        """Each word in the spelling that stands for all of its own."""
        return words if self.mode == "raw" else list(map(self._folded.__getitem__, words))

    def words(self, text: str) -> list[str]:
        """The words of a text that count, under its default readings."""
        words = (text if self.mode == "raw" else self.normalizer(text)).split()
        return list(filterfalse(self._lists.hesitation, words)) if self._lists else words

    def readings(self, text: str) -> list[Reading]:
        return self.normalizer.readings(text) if self._chooses else self.words(text)

    def count(
        self, references: Sequence[str], hypotheses: Sequence[str]
    ) -> tuple[list[UtteranceCounts], dict[int, tuple[ChosenReadings, ChosenReadings]]]:
        """Each utterance's counts and, by index, its wordings wherever they are not those of `words`."""
        if self.mode == "raw" and not self.alternatives:
            return list(map(count_edits, map(str.split, references), map(str.split, hypotheses))), {}
        encoder = self._encoder()
        counts: list[UtteranceCounts] = []
        chosen = {}
        for reference, hypothesis in zip(references, hypotheses, strict=True):
            if len(encoder.vocabulary) > _MOST_WORDS:
                encoder = self._encoder()
            try:
                said, heard, wordings = (
                    encoder.encode_alternatives(self.readings, reference, hypothesis)
                    if self.alternatives
                    else encoder.encode(reference, hypothesis)
                )
            except ChuanError as error:
                raise ChuanError(
                    tr("utterance {number:,} of the test set: {cause}", number=len(counts) + 1, cause=error)
                ) from None
            if wordings:
                chosen[len(counts)] = wordings
            counts.append(count_edits(said, heard))
        return counts, chosen

    def _encoder(self) -> Encoder:
        if self.mode == "lenient":
            return LenientEncoder(self.normalizer, widener_for(self.normalizer))
        return Encoder(self.normalizer, Vocabulary(self._spelling), chooses=self._chooses)

    @property
    def _chooses(self) -> bool:
        return self.mode in ("any-reading", "lenient")

    @cached_property
    def _lists(self) -> Lists | None:
        return widener_for(self.normalizer).lists if self.mode == "lenient" else None

    @cached_property
    def _spelling(self) -> Spelling:
        if self._lists:
            return self._lists.fold
        return str if self.mode == "raw" else standard_spelling(self.language)

    @cached_property
    def _folded(self) -> TokenMemo[str]:
        return TokenMemo(self._spelling)

    def __reduce__(self) -> tuple[type["Aligner"], tuple[object, ...]]:
        """The rules are loaded again rather than pickled."""
        return Aligner, (self.mode, self.language, self.settings, self.alternatives)
