"""Every check, and the choice among them that a task and a user make."""

from collections.abc import Iterable

from normalizer.checking import completeness, conventions, conversion, legibility, official, reading, suspects
from normalizer.errors import UsageError
from normalizer.files import archive, line_breaks, listing, schema, sources
from normalizer.files.formats import table, task
from normalizer.findings import Check, Selection
from normalizer.messages import quote, tr, translatable
from normalizer.tasks import Profile

GROUPS = {
    "A": translatable("Archive"),
    "F": translatable("File"),
    "R": translatable("Rows"),
    "T": translatable("Text conventions"),
    "W": translatable("Suspect transcripts"),
}
_MODULES = (
    archive,
    line_breaks,
    listing,
    schema,
    sources,
    table,
    task,
    completeness,
    conventions,
    conversion,
    legibility,
    official,
    reading,
    suspects,
)
_NAMED = {value for module in _MODULES for value in vars(module).values() if isinstance(value, Check)}
CHECKS = sorted(_NAMED | set(conventions.BY_RULE.values()), key=lambda check: check.code)
# A row with one of these is not read, so scoring past it would give a wrong figure.
_ALWAYS_ERRORS = {
    *(schema.COLUMN_COUNT, schema.UNKNOWN_LABEL, schema.BAD_NAME, table.BROKEN_QUOTES, reading.DUPLICATE),
}
_UNREAD = frozenset({schema.BAD_RECORD, schema.BAD_TIME, legibility.RUINED})


def resolve_checks(selectors: Iterable[str]) -> frozenset[Check]:
    """Each selector is a code, the start of one, a name or `ALL`, or several of these with commas between."""
    chosen: set[Check] = set()
    for selector in (selectors if isinstance(selectors, str) else ",".join(selectors)).replace(",", " ").split():
        prefix = "" if selector.upper() == "ALL" else selector.upper()
        matches = [check for check in CHECKS if check.code.startswith(prefix) or check.name == selector.lower()]
        if not matches:
            raise UsageError(tr("no check is called {name}; `chuan rule` lists them", name=quote(selector)))
        chosen.update(matches)
    return frozenset(chosen)


def select_checks(profile: Profile, selected: Iterable[Check] = CHECKS) -> Selection:
    """The user's selection, under the task's severities."""
    file = profile.file or profile.name
    try:
        lowered, ignored = (resolve_checks(each) - _UNREAD for each in (profile.lint.warn, profile.lint.ignore))
    except UsageError as error:
        raise UsageError(f"{file}: lint: {error}") from error
    if refused := (lowered | ignored) & (_ALWAYS_ERRORS | ({task.SWAPPED} if profile.table.labels else set())):
        names = ", ".join(sorted(check.name for check in refused))
        raise UsageError(tr("{file}: lint: {names} must stay an error", file=file, names=names))
    return Selection(frozenset(selected) - ignored, lowered | completeness.tolerated(profile))


def unsafe_checks(unsafe_fixes: bool | Iterable[str]) -> frozenset[Check]:
    """Those whose fixes apply whatever their safety: all, none, or the ones named."""
    return frozenset(CHECKS if unsafe_fixes else ()) if isinstance(unsafe_fixes, bool) else resolve_checks(unsafe_fixes)
