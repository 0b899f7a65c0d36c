"""The lists in `rules/lenient/`, with the user's changes."""

from collections.abc import Iterable
from functools import cache, lru_cache
from hashlib import sha256
from itertools import groupby

from normalizer.datafiles import RULES, Schema, load
from normalizer.scoring.read_back import NumberReader
from normalizer.text.engine import Normalizer
from normalizer.text.rule_values import Phrases, Words
from normalizer.text.spelling import standard_spelling


class _Addresses(Schema):
    marks: Phrases
    introductions: Words


class _Numbers(Schema):
    forms: tuple[str, ...]
    everyday: Words


class _Shipped(Schema):
    hesitations: Phrases
    answers: Phrases
    closing_particles: Phrases
    spellings: tuple[Phrases, ...]
    addresses: _Addresses
    numbers: _Numbers


@cache
def shipped_lists(language: str) -> _Shipped:
    return load(_Shipped, RULES / "lenient" / f"{language}.toml")


@lru_cache(maxsize=8)
def number_reader(normalizer: Normalizer) -> NumberReader:
    return NumberReader(normalizer, shipped_lists(normalizer.language).numbers.forms)


class Lists:
    """Every entry is normalized, since it is looked for in normalized text."""

    def __init__(self, normalizer: Normalizer) -> None:
        shipped, own = shipped_lists(normalizer.language), normalizer.settings.lenient
        self._standard = standard_spelling(normalizer.language)

        def entries(*lists: Iterable[str]) -> list[str]:
            spoken = (normalizer(entry).split() for each in lists for entry in each)
            return [" ".join(map(self._standard, words)) for words in spoken if words]

        # A user's own hesitation is one in every place, even if it is shipped as an answer.
        added, removed = set(entries(own.hesitations)), set(entries(own.remove_hesitations))
        self.answers = set(entries(shipped.answers)) - added - removed
        self.closing_particles = set(entries(shipped.closing_particles)) - added - removed
        hesitations = (set(entries(shipped.hesitations)) | added) - removed
        self.hesitant_phrases = sorted((each.split() for each in hesitations if " " in each), key=_longest_first)
        self.hesitations = hesitations | self.answers | self.closing_particles
        self._initials = {sound[0] for sound in self.hesitations}
        unwanted = set(entries(own.remove_spellings))
        groups = [[each for each in entries(group) if each not in unwanted] for group in shipped.spellings]
        groups = _joined([*groups, *map(entries, own.spellings)])
        words = ([each for each in group if " " not in each] for group in groups)
        self._same = {word: group[0] for group in words for word in group}
        self.phrases = {
            tuple(map(self.fold, each.split())): group for group in groups if " " in "".join(group) for each in group
        }
        """From the folded words of a spelling to all spellings, where folding alone cannot make them equal."""
        self.hesitant_openings = {self.fold(phrase[0]) for phrase in self.hesitant_phrases}
        self.addresses = shipped.addresses
        content = shipped.model_dump_json(), sorted(hesitations), sorted(self.answers), sorted(self.closing_particles)
        self.digest = sha256(repr((content, sorted(map(sorted, groups)))).encode()).hexdigest()[:8]

    def hesitation(self, word: str) -> str | None:
        """The listed sound that the word is, however drawn out."""
        if word[:1] not in self._initials:
            return None
        word = self._standard(word)
        sound = word if word in self.hesitations else "".join(letter for letter, _ in groupby(word))
        return sound if sound in self.hesitations else None

    def fold(self, word: str) -> str:
        word = self.hesitation(word) or self._standard(word)
        return self._same.get(word, word)


def _longest_first(words: list[str]) -> tuple[int, list[str]]:
    return -len(words), words


def _joined(groups: Iterable[list[str]]) -> list[list[str]]:
    """Groups that share a spelling are one."""
    group_of: dict[str, list[str]] = {}
    for group in groups:
        joined = list(dict.fromkeys(member for each in group for member in group_of.get(each, [each])))
        group_of |= dict.fromkeys(joined, joined)
    return [group for each, group in group_of.items() if each == group[0] and len(group) > 1]
