"""A word that is no Vietnamese syllable may be several run together: `youtube` is `you tube`, `cảmơn` is `cảm ơn`."""

from normalizer.scoring.parts import words_and_choices
from normalizer.scoring.vocabulary import Spelling, Vocabulary
from normalizer.text.readings import Reading, chain, either
from normalizer.text.spelling import is_syllable

_MOST_PIECES = 4


class SpacingVocabulary(Vocabulary):
    """Also knows the letters of each code, to tell quickly whether spacing is worth a look."""

    def __init__(self, spelling: Spelling, *, has_syllables: bool) -> None:
        super().__init__(spelling)
        self._has_syllables = has_syllables
        self._letters: dict[int, str] = {}
        self._solid: set[str] = set()

    def __missing__(self, reading: Reading) -> str:
        codes = super().__missing__(reading)
        if self._has_syllables and codes and " " not in reading:
            self._letters.setdefault(ord(codes), reading)
            if _is_solid(reading):
                self._solid.add(codes)
        return codes

    def differ_in_spacing(self, one: str, other: str) -> bool:
        for codes, other_codes in ((one, other), (other, one)):
            if lacking := [code for code in self._solid.intersection(codes) if code not in other_codes]:
                letters = other_codes.translate(self._letters)
                if any(self._letters[ord(code)] in letters for code in lacking):
                    return True
        return False


def _is_solid(word: str) -> bool:
    return len(word) > 3 and not is_syllable(word)


def with_reference_spacing(reference: list[Reading], hypothesis: list[Reading]) -> list[Reading]:
    """The hypothesis, where the same letters may also be spaced as in the reference."""
    said, heard = " ".join(reference).split(), " ".join(hypothesis).split()
    to_part, to_join = _found_apart(heard, said), _found_apart(said, heard)
    others = {(word,): " ".join(pieces) for pieces, word in to_part.items()} | to_join
    parts = words_and_choices(hypothesis)
    result: list[Reading] = []
    start = 0
    while start < len(parts):
        runs = (tuple(parts[start : start + length]) for length in range(_MOST_PIECES, 0, -1))
        run = next(filter(others.__contains__, runs), (parts[start],))
        result.append(either(chain(*run), others[run]) if run in others else run[0])
        start += len(run)
    return result


def _found_apart(words: list[str], other: list[str]) -> dict[tuple[str, ...], str]:
    """The runs of the other text that spell one of the words."""
    solid = set(filter(_is_solid, set(words)))
    initials = {word[0] for word in solid}
    runs = (
        tuple(other[start:end])
        for start, first in enumerate(other)
        if first[0] in initials
        for end in range(start + 2, min(start + _MOST_PIECES, len(other)) + 1)
    )
    return {run: word for run in runs if (word := "".join(run)) in solid}
