"""Every check, with the text that `chuan rule` and the reference page show. Codes and names never change."""

from collections.abc import Iterable

from normalizer.errors import UsageError
from normalizer.submission.checks import archive, file, rows, text
from normalizer.submission.checks.check import Check

GROUPS = {"A": "Archive", "F": "File", "R": "Rows", "T": "Text conventions", "W": "Suspect transcripts"}

_NAMED = [
    value for module in (archive, file, rows, text) for value in vars(module).values() if isinstance(value, Check)
]
CHECKS = sorted([*_NAMED, *text.BY_RULE.values()], key=lambda check: check.code)


def resolve_checks(selectors: Iterable[str]) -> frozenset[Check]:
    """Each selector is a code, the start of one, a name or `ALL`, or several of these with commas between."""
    chosen: set[Check] = set()
    for selector in (selectors if isinstance(selectors, str) else ",".join(selectors)).replace(",", " ").split():
        prefix = "" if selector.upper() == "ALL" else selector.upper()
        matches = [check for check in CHECKS if check.code.startswith(prefix) or check.name == selector.lower()]
        if not matches:
            raise UsageError(f"no check is called {selector!r}; `chuan rule` lists them")
        chosen.update(matches)
    return frozenset(chosen)
