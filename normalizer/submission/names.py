"""Completeness: the names in a table against those of the test set, with the likely cause of a difference."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping

from normalizer.findings import FindingLog, Fix, Place, Safety
from normalizer.messages import plural, quote, quote_some
from normalizer.submission.checks import rows
from normalizer.submission.layout import AUDIO_SUFFIX
from normalizer.tasks import Profile

# Each undoes one way in which names get altered, and is applied on top of those before it.
_ALTERATIONS: list[tuple[Callable[[str], str], str]] = [
    (lambda name: name.replace("\\", "/").rpartition("/")[2], "a directory prefix was added or dropped"),
    (lambda name: AUDIO_SUFFIX.sub("", AUDIO_SUFFIX.sub("", name)), "the extension was dropped or changed"),
    (lambda name: name.removesuffix(".0").lstrip("0"), "a spreadsheet lost leading zeros or added `.0`"),
    (lambda name: unicodedata.normalize("NFC", name).casefold(), "letter case or Unicode form differs"),
]


def check_names(
    names: Mapping[str, int], expected: Collection[str], profile: Profile, log: FindingLog
) -> dict[str, str]:
    """Returns the expected name for each altered one.

    `names` gives each name's line, negated for a row that could not be read and has been reported already.
    """
    missing = [name for name in expected if name not in names]
    if not missing and len(names) == len(expected):
        return {}
    known = expected if isinstance(expected, Mapping | set | frozenset) else set(expected)
    unknown = [name for name, line in names.items() if line > 0 and name not in known]
    renamed = _report_altered(unknown, missing, names, log) if missing else {}
    if len(unknown) == len(names) > 1 and not renamed:
        message = (
            f"none of the {len(names):,} names is in the test set: is this the other phase's test set? "
            f"The table has {quote_some(unknown, 2)}; expected are {quote_some(missing, 2)}"
        )
        log.add(rows.OTHER_TEST_SET, message)
        return {}
    ignored = "; the scorer ignores it" if profile.rows.unknown == "ignore" else ""
    for name in unknown:
        if name not in renamed:
            log.add(
                rows.UNKNOWN, f"unknown utterance {quote(name)} is not in the test set{ignored}", Place(names[name])
            )
    result = "it scores as an empty answer" if profile.rows.missing == "empty" else "the submission is incomplete"
    found = set(renamed.values())
    for name in missing:
        if name not in found:
            log.add(rows.MISSING, f"utterance {quote(name)} is missing, so {result}")
    return renamed


def _report_altered(
    unknown: list[str], missing: list[str], lines: Mapping[str, int], log: FindingLog
) -> dict[str, str]:
    candidates: dict[str, str | None] = {}
    for name in missing:
        key = _plain(name)
        candidates[key] = None if key in candidates else name
    claims: dict[str, str | None] = {}
    for name in unknown:
        if wanted := candidates.get(_plain(name)):
            claims[wanted] = None if wanted in claims else name
    renamed = {name: wanted for wanted, name in claims.items() if name}
    by_cause = defaultdict(list)
    for name, wanted in renamed.items():
        by_cause[_cause(name, wanted)].append(name)
    for cause, (name, *others) in by_cause.items():
        more = f" (and {plural(len(others), 'more name')} likewise)" if others else ""
        message = f"{quote(name)} is unknown and {quote(renamed[name])} is missing: {cause}{more}"
        log.add(rows.ALTERED_NAME, message, Place(lines[name]), Fix("write the expected names", Safety.UNSAFE))
    return renamed


def _plain(name: str) -> str:
    for undo, _ in _ALTERATIONS:
        name = undo(name)
    return name


def _cause(name: str, wanted: str) -> str:
    causes = []
    for undo, cause in _ALTERATIONS:
        if name.replace(undo(name), "", 1) != wanted.replace(undo(wanted), "", 1) or undo(name) == undo(wanted):
            causes.append(cause)
        name, wanted = undo(name), undo(wanted)
        if name == wanted:
            break
    return ", and ".join(causes)
