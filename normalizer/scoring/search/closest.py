"""The wordings of two texts that are fewest edits apart. Exact, without listing the wordings."""

from collections.abc import Sequence
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from normalizer.errors import ChuanError
from normalizer.messages import option, tr
from normalizer.scoring.parts import words_and_choices
from normalizer.scoring.search.band import search_in_band
from normalizer.scoring.search.bit_rows import BitRows
from normalizer.scoring.search.lattice import Lattice, count_options, is_plain, lay_out
from normalizer.scoring.search.walk import Rows, WayBack, walk
from normalizer.scoring.vocabulary import Vocabulary
from normalizer.text.readings import Reading

MAX_WORDS = 1_000_000
MAX_CELLS = 20_000_000_000
SMALL_TABLE = 500_000
"""Up to this many cells, counting the words of every choice, the whole table is filled."""
FEW_OPTIONS = 40
"""With more among the columns of one row, arrays are quicker than bits."""


class ChosenReadings(NamedTuple):
    """One side of an utterance, cut into words and choices: the default of each, and the wording that it took."""

    defaults: list[str]
    wordings: list[str]

    @classmethod
    def by_default(cls, readings: Sequence[Reading], vocabulary: Vocabulary) -> "ChosenReadings":
        """As plain strings, without the words that are not counted."""
        defaults = [
            part if type(part) is str and vocabulary[part] else " ".join(filter(vocabulary.__getitem__, part.split()))
            for part in words_and_choices(readings)
        ]
        return cls(defaults, defaults.copy())

    def words(self) -> list[str]:
        return " ".join(self.wordings).split()


def closest_readings(
    reference: Sequence[Reading], hypothesis: Sequence[Reading], vocabulary: Vocabulary
) -> tuple[ChosenReadings, ChosenReadings] | None:
    """Nothing, unless some wordings give fewer errors than the defaults."""
    sides = reference, hypothesis
    choices = [_words_in_choices(side, vocabulary) for side in sides]
    defaults = [vocabulary.encode(side) for side in sides]
    sizes = len(defaults[0]) + len(choices[0]), len(defaults[1]) + len(choices[1])
    # Striking out every word of every choice leaves the errors that no reading can mend.
    struck = set("".join(choices))
    strike = dict.fromkeys(map(ord, struck))
    errors = _distance(*defaults)
    mendable = errors - _distance(defaults[0].translate(strike), defaults[1].translate(strike))
    if not mendable:
        return None
    left, right = (_lattice_of(side, vocabulary) for side in sides)
    head = _shared_words(left, right)
    tail = _shared_words(left[head:][::-1], right[head:][::-1])
    middles = left[head : len(left) - tail], right[head : len(right) - tail]
    # A branch costs less among the rows than among the columns.
    order = 1 if len(choices[0]) > len(choices[1]) else -1
    lattice, other = middles[::order]
    if (sizes[0] + 1) * (sizes[1] + 1) <= SMALL_TABLE:
        taken = _search_whole_table(lattice, other, errors)
    else:
        share_wrong = errors / max(map(len, defaults))
        rows = _rows_for(other, mendable, sizes[0] * sizes[1] * share_wrong**2)
        taken = search_in_band(lattice, other, rows, struck, errors)
    if not taken:
        return None
    left[head : len(left) - tail], right[head : len(right) - tail] = taken[::order]
    return _chosen(reference, left, vocabulary), _chosen(hypothesis, right, vocabulary)


def _words_in_choices(readings: Sequence[Reading], vocabulary: Vocabulary) -> str:
    """It stops at the limit, since laying out the choices is itself much of the work."""
    codes, count = [], len(readings)
    for reading in readings:
        if type(reading) is not str:
            codes.append(lay_out(reading, vocabulary).codes)
            count += len(codes[-1])
        if count > MAX_WORDS:
            raise ChuanError(
                tr(
                    "its readings have over {limit:,} words; split it, or use {mode}",
                    limit=MAX_WORDS,
                    mode=option("mode", "normalized"),
                )
            )
    return "".join(codes)


def _distance(one: str, other: str) -> int:
    return Levenshtein.distance(one, other, score_hint=len(one) // 3)


def _lattice_of(readings: Sequence[Reading], vocabulary: Vocabulary) -> Lattice:
    lattice: Lattice = []
    for reading in readings:
        lattice += vocabulary[reading] if type(reading) is str else lay_out(reading, vocabulary).lattice
    return lattice


def _shared_words(one: Lattice, other: Lattice) -> int:
    """Equal plain words at one end are matched in some best alignment. Equal choices need not be."""
    for count, (slot, other_slot) in enumerate(zip(one, other, strict=False)):
        if slot != other_slot or not is_plain(slot):
            return count
    return min(len(one), len(other))


def _search_whole_table(lattice: Lattice, other: Lattice, errors: int) -> tuple[list[str], list[str]] | None:
    rows = BitRows(other)
    trail = walk(lattice, rows, rows.window(rows.start, 0, len(other)))
    if rows.cost(trail[-1][0], rows.joints[-1]) >= errors:
        return None
    way = WayBack(rows)
    way.follow(trail)
    return way.finish(trail[0][0])


def _rows_for(other: Lattice, width: int, cells: float) -> Rows:
    """`width` and `cells` are estimates, of the slots in one row of the band and of the cells in all."""
    if count_options(other) * min(width / (len(other) or 1), 1) <= FEW_OPTIONS:
        return BitRows(other)
    if cells > MAX_CELLS:
        raise ChuanError(
            tr(
                "its two sides are too long and unlike to search; split it, or use {mode}",
                mode=option("mode", "normalized"),
            )
        )
    from normalizer.scoring.search.array_rows import ArrayRows  # numpy is slow to import, and seldom needed

    return ArrayRows(other)


def _chosen(readings: Sequence[Reading], taken: Lattice, vocabulary: Vocabulary) -> ChosenReadings:
    """`taken` has the codes that each slot of the readings took."""
    readings = words_and_choices(readings)
    chosen = ChosenReadings.by_default(readings, vocabulary)
    start = 0
    for place, reading in enumerate(readings):
        if type(reading) is str:
            start += len(vocabulary[reading])
            continue
        layout = lay_out(reading, vocabulary)
        end = start + len(layout.lattice)
        codes = "".join(taken[start:end])  # type: ignore[arg-type]
        if codes != vocabulary[reading]:
            words = {vocabulary[word]: word for word in reversed(layout.words.split())}
            chosen.wordings[place] = " ".join([words[code] for code in codes])
        start = end
    return chosen
