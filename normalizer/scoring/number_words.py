"""From spoken words to the digits that they might stand for.

What each word is worth is learnt from the way the grammar says a few numbers. The arithmetic here is loose on
purpose: `read_back.py` keeps a candidate only if the grammar can say it in those very words.
"""

from collections.abc import Callable, Iterator, Sequence
from operator import itemgetter
from typing import TypeAlias

_MOST_DIGITS = 24
_MOST_GROUPINGS = 16


_DIGIT = "digit"
_TENS = "worth 10 to 90: mười, hăm, twelve"
_TIMES_TEN = "mươi"
_HUNDRED = "hundred"
_SCALE = "a thousand or more"
_GAP = "a zero, or nothing: lẻ, oh, and"
_Meaning: TypeAlias = tuple[str, int]
"""A word's role, and its worth."""
_NO_NUMBER = "", 0


class NumberWords:
    def __init__(self, wordings: Callable[[int], list[list[str]]]) -> None:
        self.meanings: dict[str, _Meaning] = {}

        def learn(number: int, role: str, worth: int) -> None:
            for words in wordings(number):
                if len(unknown := set(words) - self.meanings.keys()) == 1:
                    self.meanings[unknown.pop()] = role, worth

        for digit in range(10):
            learn(digit, _DIGIT, digit)
        for number in (*range(10, 20), *range(20, 100, 10)):
            self.meanings |= {words[0]: (_TENS, number) for words in wordings(number) if len(words) == 1}
        learn(90, _TIMES_TEN, 10)
        for digit in range(1, 10):
            learn(90 + digit, _DIGIT, digit)
            learn(digit * 10 + 9, _TENS, digit * 10)
        learn(900, _HUNDRED, 100)
        for scale in (10**3, 10**6, 10**9, 10**12):
            learn(9 * scale, _SCALE, scale)
        learn(909, _GAP, 0)
        learn(1909, _GAP, 0)
        learn(950, _DIGIT, 5)

    def multiplies(self, words: Sequence[str], place: int) -> bool:
        return place < len(words) and self.meanings.get(words[place], _NO_NUMBER)[0] in (_TIMES_TEN, _HUNDRED, _SCALE)

    def candidates(self, words: Sequence[str]) -> list[tuple[int, str]]:
        """How many of the first words might be a number, and its digits. The longest come first."""
        meanings = []
        for word in words:
            if word not in self.meanings:
                break
            meanings.append(self.meanings[word])
        meanings.append(_NO_NUMBER)
        shortened = _amounts(meanings, 10) if (_HUNDRED, 100) in meanings else ()
        found = dict.fromkeys([*_amounts(meanings, 1), *shortened, *_digit_strings(meanings)])
        return sorted(found, key=itemgetter(0), reverse=True)


def _amounts(meanings: list[_Meaning], after_hundred: int) -> Iterator[tuple[int, str]]:
    """`after_hundred` is the place of a lone digit there: `hai trăm ba` is 230, and `two hundred three` is 203."""
    total = group = scale = last_worth = 0
    last = ""
    for length, (role, worth) in enumerate(meanings, 1):
        if role == _DIGIT and last == _DIGIT and group % 100 == last_worth:
            group += 9 * last_worth + worth
        elif role == _DIGIT and last != _DIGIT and group % 10 == 0:
            is_lone = last == _HUNDRED and meanings[length][0] not in (_DIGIT, _TIMES_TEN)
            group += worth * (after_hundred if is_lone else 1)
        elif role == _TENS and group % 100 == 0:
            group += worth
        elif role == _TIMES_TEN and last == _DIGIT and group % 100 == last_worth:
            group += 9 * last_worth
        elif role == _HUNDRED and last and group < 100:
            group *= worth
        elif role == _SCALE and last and (worth != scale or last == _SCALE):
            total, group, scale = total - total % worth + (total % worth + group) * worth, 0, worth
        elif role != _GAP or last not in (_HUNDRED, _SCALE):
            return
        if total >= 10**_MOST_DIGITS:
            return
        yield length, str(total + group)
        # The last place may go unsaid: `một triệu hai` and `một triệu hai trăm`.
        if scale and group and (last == _SCALE or group >= 100):
            yield length, str(total + group * scale // (10 if last == _SCALE else 1000))
        last, last_worth = role, worth


def _digit_strings(meanings: list[_Meaning]) -> Iterator[tuple[int, str]]:
    """Ones and pairs. A digit after a round ten completes it or starts a pair: `hai mươi hai hai` may be 2022."""
    strings = [""]
    is_open, last = False, ""
    for length, (role, worth) in enumerate(meanings[: 2 * _MOST_DIGITS], 1):
        if role in ("", _HUNDRED, _SCALE) or len(strings[0]) >= _MOST_DIGITS:
            return
        if role == _TIMES_TEN and last != _DIGIT:
            return
        said = "0" if role == _TIMES_TEN else str(worth)
        completes = is_open and role == _DIGIT and worth and meanings[length][0] != _TIMES_TEN
        completed = [digits[:-1] + said for digits in strings] if completes else []
        strings = (completed + [digits + said for digits in strings])[:_MOST_GROUPINGS]
        is_open, last = role == _TIMES_TEN or (role == _TENS and worth % 10 == 0), role
        yield from ((length, digits) for digits in completed or strings)
