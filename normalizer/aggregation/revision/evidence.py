"""What speaks for and against an edit, before any language model is asked."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from rapidfuzz.distance import Indel, Levenshtein
from rapidfuzz.process import cdist

from normalizer.aggregation.arrays import Array
from normalizer.aggregation.lexicon import UNKNOWN, english
from normalizer.aggregation.revision.passages import Edit, Passage, spoken
from normalizer.aggregation.sounds import english_sound

_ENDINGS = ("s", "d", "ed")


class Record:
    """In how many passages each word was typed, and in how many the election chose it."""

    def __init__(self, passages: Sequence[Passage]) -> None:
        self._typed = Counter(word for passage in passages for word in set().union(*passage.rows))
        self._chosen = Counter(word for passage in passages for word in set(passage.chosen))

    def right_elsewhere(self, word: str, passage: Passage) -> float:
        typed = self._typed[word] - any(word in row for row in passage.rows)
        return math.log((self._chosen[word] - (word in passage.chosen) + 0.5) / (typed + 1.5))


def edit_evidence(passage: Passage, edits: Sequence[Edit], elected: Passage, record: Record) -> dict[str, Array]:
    """By name, one figure for each edit. `elected` is the passage before any edit."""
    say = passage.weights * np.exp(-3 * passage.errors)
    say /= say.sum()
    undoings = [Edit(edit.start, tuple(passage.chosen[edit.start : edit.end])) for edit in edits]
    phrases = {edit: _phrase(passage, edit, say.tolist(), elected, record) for edit in {*edits, *undoings}}
    new, old = (_columns([phrases[edit] for edit in side]) for side in (edits, undoings))
    return {
        "constant": np.ones(len(edits)),
        "difficulty": np.full(len(edits), passage.errors.mean()),
        **{name: new[name] - old[name] for name in new},
        **_columns([_change(passage, *pair) for pair in zip(undoings, edits, strict=True)]),
        **_closeness(passage, edits, say),
    }


def _columns(rows: list[dict[str, float]]) -> dict[str, Array]:
    return dict(zip(rows[0], np.array([list(row.values()) for row in rows]).T, strict=True))


def _phrase(passage: Passage, edit: Edit, say: list[float], elected: Passage, record: Record) -> dict[str, float]:
    """The merits of a phrase in its place. An edit has those of its new phrase, less those of the old."""
    lexicon, words, slots = english(), spoken(edit.words), slice(edit.start, edit.end)
    beliefs = [slot.get(word, 0) for slot, word in zip(passage.beliefs[slots], edit.words, strict=True)]
    voters = [number for number, row in enumerate(passage.rows) if spoken(row[slots]) == words]
    anywhere = [sum([share for share, row in zip(say, passage.rows, strict=True) if word in row]) for word in words]
    frequencies = [lexicon.frequency(word) for word in words]
    around = [*spoken(passage.chosen[: edit.start])[-1:], *words, *spoken(passage.chosen[edit.end :])[:1]]
    return {
        "words": len(words),
        "silence": not words,
        "letters": sum(map(len, words)),
        "belief": sum(beliefs),
        "log-belief": sum([math.log(belief + 1e-3) for belief in beliefs]),
        "least-belief": math.log(min(beliefs) + 1e-5),
        "voters": len(voters) / len(say),
        "no-voters": not voters,
        "voters-say": sum([say[voter] for voter in voters]),
        "best-voter": math.log(max([passage.weights[voter] for voter in voters], default=0.3)),
        "best-voter-error-here": min([passage.errors[voter] for voter in voters], default=0.5),
        "say-in-any-slot": min(anywhere, default=0.5),
        "untyped": 0 in anywhere,
        "frequency": sum(frequencies),
        "rarest": min(frequencies, default=-3),
        "misspelled": frequencies.count(UNKNOWN),
        "right-elsewhere": record.right_elsewhere(min(words, key=lexicon.frequency), elected) if words else 0,
        "fit": sum(lexicon.affinities(pairwise(around))),
        "stutter": sum([first == second for first, second in pairwise(around)]),
        "apostrophes": sum(["'" in word for word in words]),
    }


def _change(passage: Passage, undoing: Edit, edit: Edit) -> dict[str, float]:
    old, new = "".join(undoing.words), "".join(edit.words)
    return {
        "size": Levenshtein.distance(spoken(undoing.words), spoken(edit.words)),
        "spelled-alike": Indel.normalized_similarity(old, new),
        "sound-alike": Indel.normalized_similarity(_sound(undoing.words), _sound(edit.words)),
        "only-spaces": old == new,
        "only-apostrophes": old != new and old.replace("'", "") == new.replace("'", ""),
        "adds-ending": sum([(new == old + ending) - (old == new + ending) for ending in _ENDINGS]),
        "at-start": passage.opens and not any(passage.chosen[: edit.start]),
        "at-end": passage.closes and not any(passage.chosen[edit.end :]),
    }


def _closeness(passage: Passage, edits: Sequence[Edit], say: Array) -> dict[str, Array]:
    """How much nearer to the responses an edit brings the whole passage, whatever slots their words fell in."""
    texts = [spoken(slots) for slots in (*passage.rows, passage.chosen, *map(passage.edited, edits))]
    units: dict[str, Sequence[Sequence[str]]] = {
        "words": texts,
        "letters": ["".join(words) for words in texts],
        "sounds": [_sound(words) for words in texts],
    }
    found: dict[str, Array] = {}
    for unit, forms in units.items():
        distances = cdist(forms[len(say) :], forms[: len(say)], scorer=Levenshtein.distance).astype(float)
        nearer, roots = distances[0] - distances[1:], np.sqrt(distances)
        found |= {
            f"{unit}-nearer": nearer.mean(axis=1),
            f"{unit}-nearer-weighted": nearer @ say,
            f"{unit}-nearer-root": (roots[0] - roots[1:]) @ passage.weights / passage.weights.sum(),
            f"{unit}-nearer-most": nearer.max(axis=1),
            f"{unit}-nearer-least": nearer.min(axis=1),
            f"{unit}-nearer-share": np.sign(nearer).mean(axis=1),
        }
    return found


def _sound(words: Sequence[str]) -> str:
    return "".join(map(english_sound, words))
