"""The edits worth a look: phrases that someone typed, and words that nobody typed but that sound like them."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist

from normalizer.aggregation.arrays import Array
from normalizer.aggregation.ballots import MAX_COMPARED_LETTERS
from normalizer.aggregation.lexicon import english
from normalizer.aggregation.revision.passages import Edit, Passage, spoken
from normalizer.aggregation.sounds import english_sound

MAX_DIFFERENCES = 5
# The best few responses each bring their nearest words, and those nearest to all the responses are proposed.
LEADING_RESPONSES = 4
NEIGHBOURS = 12
SOUNDALIKES = 4
# With this share of the responses behind a word, or a pair of words, no untyped word is tried in its place.
SETTLED_WORD, SETTLED_PAIR = 0.8, 0.5
# What a unit of log probability is worth in likeness.
COMMONNESS = 0.014


def propose(passage: Passage) -> list[Edit]:
    """For each other text within reach, the shortest edit that gives it."""
    if max(map(len, passage.chosen)) > MAX_COMPARED_LETTERS:
        return []
    by_text: dict[str, Edit] = {}
    for edit in sorted({*_typed(passage), *_untyped(passage)}, key=lambda edit: (len(edit.words), edit)):
        by_text.setdefault(" ".join(spoken(passage.edited(edit))), edit)
    return [edit for text, edit in by_text.items() if text not in ("", " ".join(spoken(passage.chosen)))]


def _typed(passage: Passage) -> Iterator[Edit]:
    """Each part of each stretch in which a response differs. A stretch goes on over one word that is the same."""
    for row in passage.rows:
        differences = [slot for slot, word in enumerate(row) if word != passage.chosen[slot]]
        for place, start in enumerate(differences):
            end = start
            for last in differences[place : place + MAX_DIFFERENCES]:
                if len(spoken(row[end:last])) > 1:
                    break
                end = last + 1
                yield Edit(start, tuple(row[start:end]))


def _untyped(passage: Passage) -> Iterator[Edit]:
    """One word in place of a chosen word, or of two."""
    filled = [slot for slot, word in enumerate(passage.chosen) if word]
    for first, last in [*zip(filled, filled, strict=True), *pairwise(filled)]:
        heard = ["".join(row[first : last + 1]) for row in passage.rows]
        chosen = "".join(passage.chosen[first : last + 1])
        agreement, padding = heard.count(chosen) / len(heard), ("",) * (last - first)
        words = [chosen] if padding and agreement < 1 and chosen in english().words else []
        if agreement < (SETTLED_PAIR if padding else SETTLED_WORD):
            heard = spoken(heard) or [chosen]
            near = {word for text in {chosen, *heard[:LEADING_RESPONSES]} for word in _neighbours(text)}
            words += _nearest(near - {chosen, *heard}, heard)[: 1 if padding else SOUNDALIKES]
        yield from (Edit(first, (word, *padding)) for word in words)


@lru_cache(2**16)
def _neighbours(text: str) -> list[str]:
    filed = _words_by_sound()
    return _nearest({word for key in _keys(text) for word in filed.get(key, ())}, [text])[:NEIGHBOURS]


def _nearest(words: set[str], heard: list[str]) -> list[str]:
    """Listed words, with those first that are most like what was heard, and common."""
    listed = sorted(words)
    forms = ([text + english_sound(text) for text in texts] for texts in (listed, heard))
    likeness: Array = cdist(*forms, scorer=Indel.normalized_similarity)
    merit = likeness.mean(axis=1) + COMMONNESS * np.array([english().words[word] for word in listed])
    return [listed[place] for place in np.argsort(-merit, kind="stable")]


@cache
def _words_by_sound() -> dict[str, list[str]]:
    filed = defaultdict(list)
    for word in english().words:
        for key in _keys(word):
            filed[key].append(word)
    return filed


def _keys(text: str) -> set[str]:
    """The sound, whole and less any one letter. Two sounds that differ in one place share a key."""
    sound = english_sound(text[:MAX_COMPARED_LETTERS])
    return {sound[:place] + sound[place + 1 :] for place in range(len(sound) + 1)}
