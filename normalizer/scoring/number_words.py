"""From spoken words to the digits that they might stand for.

What each word is worth is learnt from the way the grammar says a few numbers. The arithmetic here is loose on
purpose: `read_back.py` keeps a candidate only if the grammar can say it in those very words.
"""

from collections.abc import Callable, Iterator, Sequence
from enum import Enum, auto

_MOST_DIGITS = 24
_MOST_GROUPINGS = 16


class _Role(Enum):
    DIGIT = auto()
    TENS = auto()
    """Worth 10 to 90: `mười`, `hăm`, `twelve`."""
    TIMES_TEN = auto()
    HUNDRED = auto()
    SCALE = auto()
    GAP = auto()
    """A zero, or nothing: `lẻ`, `oh`, `and`."""


_NO_NUMBER = None, 0


class NumberWords:
    def __init__(self, wordings: Callable[[int], list[list[str]]]) -> None:
        self.meanings: dict[str, tuple[_Role | None, int]] = {}

        def learn(number: int, role: _Role, worth: int) -> None:
            for words in wordings(number):
                if len(unknown := set(words) - self.meanings.keys()) == 1:
                    self.meanings[unknown.pop()] = role, worth

        for digit in range(10):
            learn(digit, _Role.DIGIT, digit)
        for number in (*range(10, 20), *range(20, 100, 10)):
            self.meanings |= {words[0]: (_Role.TENS, number) for words in wordings(number) if len(words) == 1}
        learn(90, _Role.TIMES_TEN, 10)
        for digit in range(1, 10):
            learn(90 + digit, _Role.DIGIT, digit)
            learn(digit * 10 + 9, _Role.TENS, digit * 10)
        learn(900, _Role.HUNDRED, 100)
        for scale in (10**3, 10**6, 10**9, 10**12):
            learn(9 * scale, _Role.SCALE, scale)
        learn(909, _Role.GAP, 0)
        learn(1909, _Role.GAP, 0)
        learn(950, _Role.DIGIT, 5)

    def multiplies(self, word: str) -> bool:
        return self.meanings.get(word, _NO_NUMBER)[0] in (_Role.TIMES_TEN, _Role.HUNDRED, _Role.SCALE)

    def candidates(self, words: Sequence[str], start: int) -> dict[int, list[str]]:
        """The digits that the words from `start` might be, by where they would end, the longest first."""
        meanings = []
        for word in words[start:]:
            if word not in self.meanings:
                break
            meanings.append(self.meanings[word])
        meanings.append(_NO_NUMBER)
        found: dict[int, dict[str, None]] = {}
        for length, digits in (*_amounts(meanings, 1), *_amounts(meanings, 10), *_digit_strings(meanings)):
            found.setdefault(start + length, {})[digits] = None
        return {end: list(found[end]) for end in sorted(found, reverse=True)}


def _amounts(meanings: list[tuple[_Role | None, int]], after_hundred: int) -> Iterator[tuple[int, str]]:
    """`after_hundred` is the place of a lone digit there: `hai trăm ba` is 230, and `two hundred three` is 203."""
    total = group = scale = last_worth = 0
    last: _Role | None = None
    for length, (role, worth) in enumerate(meanings, 1):
        if role is _Role.DIGIT and last is _Role.DIGIT and group % 100 == last_worth:
            group += 9 * last_worth + worth
        elif role is _Role.DIGIT and last is not _Role.DIGIT and group % 10 == 0:
            is_lone = last is _Role.HUNDRED and meanings[length][0] not in (_Role.DIGIT, _Role.TIMES_TEN)
            group += worth * (after_hundred if is_lone else 1)
        elif role is _Role.TENS and group % 100 == 0:
            group += worth
        elif role is _Role.TIMES_TEN and last is _Role.DIGIT:
            group += 9 * last_worth
        elif role is _Role.HUNDRED and last and group < 100:
            group *= worth
        elif role is _Role.SCALE and last and (worth != scale or last is _Role.SCALE):
            total, group, scale = total - total % worth + (total % worth + group) * worth, 0, worth
        elif role is not _Role.GAP or last not in (_Role.HUNDRED, _Role.SCALE):
            return
        if total >= 10**_MOST_DIGITS:
            return
        yield length, str(total + group)
        # The last place may go unsaid: `một triệu hai` and `một triệu hai trăm`.
        if scale and group and (last is _Role.SCALE or group >= 100):
            yield length, str(total + group * scale // (10 if last is _Role.SCALE else 1000))
        last, last_worth = role, worth


def _digit_strings(meanings: list[tuple[_Role | None, int]]) -> Iterator[tuple[int, str]]:
    """Ones and pairs. A digit after a round ten completes it or follows it: `hai mươi hai hai` is 222 or 2022."""
    strings = [""]
    is_open = False
    for length, (role, worth) in enumerate(meanings[: 2 * _MOST_DIGITS], 1):
        if role in (None, _Role.HUNDRED, _Role.SCALE) or len(strings[0]) >= _MOST_DIGITS:
            return
        said = "0" if role is _Role.TIMES_TEN else str(worth)
        completes = is_open and role is _Role.DIGIT and worth and meanings[length][0] is not _Role.TIMES_TEN
        completed = [digits[:-1] + said for digits in strings] if completes else []
        strings = (completed + [digits + said for digits in strings])[:_MOST_GROUPINGS]
        is_open = role is _Role.TIMES_TEN or (role is _Role.TENS and worth % 10 == 0)
        yield from ((length, digits) for digits in strings)
