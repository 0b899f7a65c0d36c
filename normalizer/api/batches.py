"""Transcripts that are already in memory, checked and paired by position."""

from collections.abc import Iterable, Mapping, Sequence, Set
from numbers import Integral
from typing import Any, TypeAlias

from normalizer.errors import ChuanError, UsageError
from normalizer.messages import quote, quote_some, tr
from normalizer.scoring.pairs import Pairs
from normalizer.tasks import Profile

Texts: TypeAlias = str | Iterable[str]
Keys: TypeAlias = Iterable[str | int]
"""A name or a group for each transcript."""


def texts_of(given: Texts, what: str, count: int | None = None) -> list[str]:
    """`what` is the argument's name, and `count` the number of references."""
    texts = _listed(given, what, count)
    for index, text in enumerate(texts):
        if not isinstance(text, str):
            raise _missing(what, index, text)
    return texts


def keys_of(given: Keys | None, what: str, count: int) -> list[str]:
    keys = [] if given is None else _listed(given, what, count)
    for index, key in enumerate(keys):
        if not isinstance(key, str | Integral) or not str(key).strip():
            raise _missing(what, index, key)
    return list(map(str, keys))


def unanswered(references: Texts, names: Keys | None, groups: Keys | None, resample_by: Keys | None) -> Pairs:
    """The side that every system shares."""
    texts = texts_of(references, "references")
    named = keys_of(names, "names", len(texts))
    first_seen: dict[str, int] = {}
    for index, name in enumerate(named):
        if first_seen.setdefault(name, index) != index:
            message = tr(
                "names[{index}] repeats names[{first}], {name}", index=index, first=first_seen[name], name=quote(name)
            )
            raise ChuanError(message)
    clusters = keys_of(resample_by, "resample_by", len(texts))
    return Pairs(texts, (), named, groups=keys_of(groups, "groups", len(texts)), clusters=clusters)


def label_pairs(
    truths: Texts | None, answers: Texts | None, profile: Profile, count: int
) -> Sequence[tuple[str, str | None]]:
    """None of them, for a system that gives no labels."""
    if truths is None and answers is None:
        return ()
    if truths is None:
        raise UsageError(tr("hypothesis_labels cannot be scored without reference_labels"))
    if not profile.table.labels:
        raise UsageError(tr("the task {task} has no labels", task=profile.name))
    true = _labels_of(truths, "reference_labels", profile, count)
    if answers is None:
        return ()
    return list(zip(true, _labels_of(answers, "hypothesis_labels", profile, count), strict=True))


def _labels_of(given: Texts, what: str, profile: Profile, count: int) -> list[str]:
    known, labels = profile.table.folded_labels, []
    for index, label in enumerate(texts_of(given, what, count)):
        if label.casefold() not in known:
            message = tr(
                "{what}[{index}] is {label}, and the task's labels are {known}",
                what=what,
                index=index,
                label=quote(label),
                known=quote_some(profile.table.labels, 10),
            )
            raise ChuanError(message)
        labels.append(known[label.casefold()])
    return labels


def _listed(given: object, what: str, count: int | None) -> list[Any]:
    # A mapping would give its keys, and a set any order. Either would score, and wrongly.
    if isinstance(given, Mapping | Set | bytes) or not isinstance(given, Iterable):
        raise ChuanError(tr("{what} is {kind}, and must be a list", what=what, kind=type(given).__name__))
    values = [given] if isinstance(given, str) else list(given)
    if count is None and not values:
        raise ChuanError(tr("there are no {what} to score", what=what))
    if count is not None and len(values) != count:
        message = tr(
            "{count:,} references and {given:,} {what} do not pair up", count=count, given=len(values), what=what
        )
        raise ChuanError(message)
    return values


def _missing(what: str, index: int, value: object) -> ChuanError:
    if isinstance(value, str):
        return ChuanError(tr("{what}[{index}] is empty", what=what, index=index))
    kind = "None" if value is None else type(value).__name__
    return ChuanError(tr("{what}[{index}] is {kind}, and must be a string", what=what, index=index, kind=kind))
