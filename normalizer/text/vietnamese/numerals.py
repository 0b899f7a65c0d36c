"""Numbers in words, with the other ways to say them. It works on digits and integers, never on floats."""

from collections.abc import Iterator
from functools import lru_cache

from normalizer.text.readings import Reading, chain, either, or_else
from normalizer.text.settings import Dialect

LONGEST_CARDINAL = 24
"""Longer runs of digits are read one by one."""

_DIGITS: dict[str, Reading] = dict(
    zip("0123456789", ["không", "một", "hai", "ba", "bốn", "năm", "sáu", "bảy", "tám", "chín"], strict=True)
)
_DIGITS["7"] = either("bảy", "bẩy")
_LAST_DIGITS = _DIGITS | {"4": either("bốn", "tư"), "5": either("năm", "lăm")}
_LAM = either("lăm", "nhăm")
_CONTRACTED_TENS = {"2": "hăm", "3": "băm"}
_BILLION = either("tỷ", "tỉ")
_TENS = either("mươi", "chục")
_TENS_OR_NOTHING = either("mươi", "")
_NO_HUNDREDS = either("không trăm", "")
_ORDINALS = {1: either("nhất", "một"), 2: either("hai", "nhì"), 4: either("tư", "bốn")}
_MONTHS = {1: either("một", "giêng"), 4: either("tư", "bốn"), 12: either("mười hai", "chạp")}
_FIRST_DAYS = {day: chain(either("", "mùng", "mồng"), _DIGITS.get(str(day), "mười")) for day in range(1, 11)}
SHORT_ENDINGS = _DIGITS | {"1": "mốt", "4": either("tư", "bốn"), "5": either("rưỡi", "năm", "rưởi")}
"""A last digit said without its place: `một trăm hai`, `một triệu rưỡi`."""


class Numerals:
    def __init__(self, dialect: Dialect) -> None:
        def by_dialect(north: str, south: str) -> Reading:
            return either(north, south) if dialect == "north" else either(south, north)

        self.thousand = by_dialect("nghìn", "ngàn")
        self._odd = by_dialect("linh", "lẻ")
        self._after_tens = _DIGITS | {"1": either("mốt", "một"), "4": by_dialect("tư", "bốn"), "5": _LAM}
        self._no_hundreds = either("không trăm", "", self._odd)
        self._scales = ("", self.thousand, "triệu")
        self._group = lru_cache(maxsize=1000)(self._below_thousand)
        self._scaled = lru_cache(maxsize=6000)(self._scaled_group)

    def cardinal(self, number: int) -> Reading:
        if number < 1000:
            return self._group(number)
        billions, rest = divmod(number, 10**9)
        parts = [self.cardinal(billions), _BILLION] if billions else []
        for scale, group in ((2, rest // 10**6), (1, rest // 1000 % 1000), (0, rest % 1000)):
            if group:
                parts.append(self._scaled(group, scale, bool(parts)))
        return or_else(chain(*parts), Numerals._shortened, self, number)

    def amount(self, digits: str) -> Reading:
        return self.cardinal(int(digits)) if len(digits) <= LONGEST_CARDINAL else self.one_by_one(digits)

    def whole(self, digits: str) -> Reading:
        """Digits written together: a cardinal, or else a year or a code read in ones and pairs."""
        if len(digits) > LONGEST_CARDINAL:
            return self.one_by_one(digits)
        cardinal = self.cardinal(int(digits))
        if len(digits) > 2 or (digits[0] == "0" and len(digits) == 2):
            return or_else(cardinal, Numerals._other_wholes, self, digits)
        return cardinal

    def code(self, digits: str) -> Reading:
        """Digits that name rather than count: one by one, or else in groups."""
        if len(digits) > LONGEST_CARDINAL:
            return self.one_by_one(digits)
        return or_else(self.one_by_one(digits), Numerals._other_codes, self, digits)

    def label(self, digits: str) -> Reading:
        """The number in a name such as U23, C03 or ISO 27001."""
        return self.code(digits) if len(digits) > 4 or (digits[0] == "0" and len(digits) > 1) else self.whole(digits)

    def one_by_one(self, digits: str) -> Reading:
        return chain(*[_DIGITS[digit] for digit in digits[:-1]], _LAST_DIGITS[digits[-1]])

    def decimals(self, digits: str) -> Reading:
        """What follows the decimal mark."""
        if len(digits) == 1:
            return _LAST_DIGITS[digits]
        is_cardinal = len(digits) == 2 and digits[0] != "0"
        said = self._group(int(digits)) if is_cardinal else self.one_by_one(digits)
        return or_else(said, Numerals._other_decimals, self, digits) if len(digits) <= 4 else said

    def ordinal(self, number: int) -> Reading:
        """After `thứ` or `hạng`."""
        return _ORDINALS.get(number) or self.cardinal(number)

    def month(self, number: int) -> Reading:
        return _MONTHS.get(number) or self.cardinal(number)

    def day(self, number: int) -> Reading:
        return _FIRST_DAYS.get(number) or self._group(number)

    def _below_thousand(self, number: int) -> Reading:
        hundreds, tens, ones = list(f"{number:03}")
        if number < 10:
            return _DIGITS[ones]
        if number < 20:
            return chain("mười", "" if ones == "0" else _LAM if ones == "5" else _DIGITS[ones])
        if number < 100 and ones == "0":
            return chain(_DIGITS[tens], _TENS)
        if number < 100:
            start = chain(_DIGITS[tens], _TENS_OR_NOTHING)
            contracted = _CONTRACTED_TENS.get(tens)
            return chain(either(start, contracted) if contracted else start, self._after_tens[ones])
        if tens == "0":
            return chain(_DIGITS[hundreds], "trăm", "" if ones == "0" else chain(self._odd, _LAST_DIGITS[ones]))
        rest = self._group(number % 100)
        return chain(_DIGITS[hundreds], "trăm", either(rest, SHORT_ENDINGS[tens]) if ones == "0" else rest)

    def _scaled_group(self, group: int, scale: int, is_inner: bool) -> Reading:
        said = self._group(group)
        if is_inner and group < 10:
            odd = chain(_NO_HUNDREDS, self._odd, _LAST_DIGITS[str(group)])
            # Only a scale word after it keeps `hai triệu ba nghìn` apart from `hai triệu ba`.
            said = either(odd, said) if scale else odd
        elif is_inner and group < 100:
            said = chain(self._no_hundreds, said)
        return chain(said, self._scales[scale]) if scale else said

    def _shortened(self, number: int) -> Iterator[Reading]:
        """1.500.000 as `một triệu rưỡi` and `một triệu năm trăm`."""
        place = 1
        while number % (place * 1000) == 0:
            place *= 1000
        group = number // place % 1000
        if place <= 10**6 and number // (place * 1000) % 1000 and group >= 100:
            head = self.cardinal(number - group * place)
            head = getattr(head, "first", head)
            if group % 100 == 0:
                yield chain(head, SHORT_ENDINGS[str(group // 100)])
            if place > 1:
                yield chain(head, self._group(group))

    def _pair(self, digits: str) -> Reading:
        one_by_one = self.one_by_one(digits)
        if len(digits) == 1 or digits == "00":
            return one_by_one
        if digits[0] == "0":
            return either(one_by_one, chain(self._odd, _LAST_DIGITS[digits[1]]))
        return either(one_by_one, self._group(int(digits)))

    def _in_groups(self, digits: str) -> Reading:
        """In ones and pairs, counted from the end: `hai không hai hai`, `mười chín chín tư`."""
        odd = len(digits) % 2
        if len(digits) == 3:
            # `một hai mươi` and `một linh năm` are not how 120 and 105 are said.
            return self.one_by_one(digits)
        pairs = [self._pair(digits[index : index + 2]) for index in range(odd, len(digits), 2)]
        return chain(_DIGITS[digits[0]] if odd else "", *pairs)

    def _other_wholes(self, digits: str) -> Iterator[Reading]:
        yield self._in_groups(digits)

    def _other_decimals(self, digits: str) -> Iterator[Reading]:
        yield self._in_groups(digits)
        if significant := digits.lstrip("0"):
            yield chain(*["không"] * (len(digits) - len(significant)), self.cardinal(int(significant)))

    def _other_codes(self, digits: str) -> Iterator[Reading]:
        yield self._in_groups(digits)
        if digits[0] != "0" or len(digits) == 2:
            yield self.cardinal(int(digits))
        if len(digits) > 4 and digits[-3] != "0":
            yield chain(self.code(digits[:-3]), self._group(int(digits[-3:])))
