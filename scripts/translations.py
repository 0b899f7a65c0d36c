"""Bring the Vietnamese catalogue up to date with the source, compile it, and list what is left to translate.

    python scripts/translations.py

Fill in each listed message in normalizer/translations/vi.po, remove its `fuzzy` mark if it has one, and run this again.
"""

import ast
import io
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from normalizer.checking.catalog import CHECKS
from normalizer.messages import CATALOGUE, COUNTED
from normalizer.reports.markup import messages_in
from normalizer.tasks import load_profile, shipped_tasks
from normalizer.text.spans import Certainty, Rule

PACKAGE = Path(__file__).parents[1] / "normalizer"
SOURCE = CATALOGUE.with_suffix(".po")


def extract() -> Catalog:
    template = Catalog()
    for path in sorted(PACKAGE.rglob("*.*")):
        place = [(path.relative_to(PACKAGE).as_posix(), 0)]
        if path.suffix == ".py":
            for context, message in _python_messages(path.read_text("utf-8")):
                template.add(message, locations=place, context=context)
        elif path.suffix in (".html", ".js"):
            for message in messages_in(path.read_text("utf-8")):
                template.add(message, locations=place)
    for comment, message in _data_messages():
        template.add(message, auto_comments=[comment])
    return template


def _python_messages(source: str) -> Iterator[tuple[str | None, str]]:
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        match call:
            case ast.Call(ast.Name("tr" | "translatable"), [ast.Constant(str(message)), *_]):
                yield None, message
            case ast.Call(ast.Name("plural"), [_, ast.Constant(str(noun))]):
                yield COUNTED, noun


def _data_messages() -> Iterator[tuple[str, str]]:
    """Texts that reach `tr` as values, each with a comment for the translator."""
    for check in CHECKS:
        # A sample of a file is the same in every language.
        is_sample = check.code.startswith(("T", "W")) or "→" in check.example or "\n" in check.example
        texts = check.summary, check.why, check.remedy, "" if is_sample else check.example
        yield from ((check.code, text) for text in texts if text)
    yield from (("of a span", each.value) for each in (*Rule, *Certainty))
    for profile in map(load_profile, shipped_tasks()):
        words = profile.metric.unit, profile.metric.score_name, profile.table.label_name
        yield from (("from a task's profile", word) for word in words if word)


def read() -> Catalog:
    with SOURCE.open("rb") as file:
        return read_po(file, abort_invalid=True)


def compiled(catalogue: Catalog) -> bytes:
    write_mo(output := io.BytesIO(), catalogue)
    return output.getvalue()


def problems(template: Catalog, catalogue: Catalog) -> list[str]:
    found = ((wanted, _problem(catalogue.get(wanted.id, wanted.context))) for wanted in template if wanted.id)
    return [f"{problem}: {wanted.id}" for wanted, problem in found if problem]


def _problem(message: Message | None) -> str | None:
    if message is None or not message.string or message.fuzzy:
        return "untranslated"
    return None if _fields(str(message.id)) == _fields(str(message.string)) else "fields differ"


def _fields(text: str) -> set[str]:
    return set(re.findall(r"\{\w[^{}]*\}|\{\{|\}\}", text))


def main() -> None:
    template, catalogue = extract(), read()
    catalogue.update(template, update_creation_date=False)
    for message in catalogue:
        # Babel takes `95% interval` for a format of printf's, and `problems` checks the real fields.
        message.flags -= {"python-format", "python-brace-format"}
    with SOURCE.open("wb") as file:
        write_po(file, catalogue, width=0, include_lineno=False, ignore_obsolete=True)
    CATALOGUE.write_bytes(compiled(read()))
    sys.exit("\n".join(problems(template, catalogue)) or None)


if __name__ == "__main__":
    main()
