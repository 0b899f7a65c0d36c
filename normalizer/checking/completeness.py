"""The names in a file against those of the test set, with the likely cause of a difference."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping

from normalizer.files.names import AUDIO_SUFFIX
from normalizer.findings import Check, FindingLog, Fix, Place, Safety
from normalizer.messages import plural, quote, quote_some, tr, translatable
from normalizer.tasks import Profile

MISSING = Check(
    "R005",
    "missing-utterance",
    "An expected utterance has no row.",
    "An incomplete submission is void. Where the task scores it as an empty answer, this is a warning.",
    "with `--ids`, the test set has 0002.wav and the table does not",
    "Add a row, with an empty transcript if need be.",
)
UNKNOWN = Check(
    "R006",
    "unknown-utterance",
    "A row's name is not in the test set.",
    "The scorer has no reference for it. Where the task ignores such rows, this is a warning.",
    "with `--ids`, the table has 9999.wav and the test set does not",
    "Correct the name or remove the row.",
)
ALTERED_NAME = Check(
    "R007",
    "altered-name",
    "Names differ from the expected ones in a regular way.",
    "Scripts drop `.wav` or keep a directory, and spreadsheets drop leading zeros. Each row then counts as missing.",
    "with `--ids`, audio/0001.wav, 0001 or 1 for 0001.wav",
    "`--fix` with `--unsafe-fixes` writes the expected name, where only one matches.",
)
OTHER_TEST_SET = Check(
    "R008",
    "other-test-set",
    "No name is in the test set.",
    "The table was probably made for the other phase. Where missing and unknown rows are allowed, this is a warning.",
    "the public test's results, with the private test's names as `--ids`",
    "Run the system on this phase's audio.",
)
INCOMPLETE = frozenset({MISSING, ALTERED_NAME, OTHER_TEST_SET})

# Each undoes one way in which names get altered, and is applied on top of those before it.
_ALTERATIONS: list[tuple[Callable[[str], str], str]] = [
    (lambda name: name.replace("\\", "/").rpartition("/")[2], translatable("a directory prefix was added or dropped")),
    (
        lambda name: AUDIO_SUFFIX.sub("", AUDIO_SUFFIX.sub("", name)),
        translatable("the extension was dropped or changed"),
    ),
    (lambda name: name.removesuffix(".0").lstrip("0"), translatable("a spreadsheet lost leading zeros or added `.0`")),
    (lambda name: unicodedata.normalize("NFC", name).casefold(), translatable("letter case or Unicode form differs")),
]


def tolerated(profile: Profile) -> frozenset[Check]:
    allowed = {MISSING: profile.rows.missing != "reject", UNKNOWN: profile.rows.unknown != "reject"}
    return frozenset(
        check for check, is_allowed in (allowed | {OTHER_TEST_SET: all(allowed.values())}).items() if is_allowed
    )


def check_names(
    names: Mapping[str, int], expected: Collection[str], profile: Profile, log: FindingLog
) -> dict[str, str]:
    """Returns the expected name for each altered one.

    `names` gives each name's line, negated for a row that could not be read and has been reported already.
    """
    missing = [name for name in expected if name not in names]
    if not missing and len(names) == len(expected):
        return {}
    unknown = [name for name, line in names.items() if line > 0 and name not in expected]
    renamed = _report_altered(unknown, missing, names, log) if missing else {}
    if len(unknown) == len(names) > 1 and not renamed:
        message = tr(
            "none of the {count:,} names is in the test set: is this the other phase's test set? "
            "The table has {found}; expected are {expected}",
            count=len(names),
            found=quote_some(unknown, 2),
            expected=quote_some(missing, 2),
        )
        log.add(OTHER_TEST_SET, message)
        return {}
    for name in (name for name in unknown if name not in renamed):
        if profile.rows.unknown == "ignore":
            message = tr("unknown utterance {name} is not in the test set; the scorer ignores it", name=quote(name))
        else:
            message = tr("unknown utterance {name} is not in the test set", name=quote(name))
        log.add(UNKNOWN, message, Place(names[name]))
    found = set(renamed.values())
    for name in (name for name in missing if name not in found):
        if profile.rows.missing == "empty":
            log.add(MISSING, tr("utterance {name} is missing, so it scores as an empty answer", name=quote(name)))
        else:
            log.add(MISSING, tr("utterance {name} is missing, so the submission is incomplete", name=quote(name)))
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
        by_cause[_causes(name, wanted)].append(name)
    for causes, (name, *others) in by_cause.items():
        values = {"name": quote(name), "wanted": quote(renamed[name]), "causes": "; ".join(map(tr, causes))}
        message = tr("{name} is unknown and {wanted} is missing: {causes}", **values)
        if others:
            message = tr("{message} (and {more} likewise)", message=message, more=plural(len(others), "more name"))
        log.add(ALTERED_NAME, message, Place(lines[name]), Fix(tr("write the expected names"), Safety.UNSAFE))
    return renamed


def _plain(name: str) -> str:
    for undo, _ in _ALTERATIONS:
        name = undo(name)
    return name


def _causes(name: str, wanted: str) -> tuple[str, ...]:
    causes = []
    for undo, cause in _ALTERATIONS:
        if name.replace(undo(name), "", 1) != wanted.replace(undo(wanted), "", 1) or undo(name) == undo(wanted):
            causes.append(cause)
        name, wanted = undo(name), undo(wanted)
        if name == wanted:
            break
    return tuple(causes)
