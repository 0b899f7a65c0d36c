"""A Codabench competition: its definition, public pages, scoring program and reference data in one zip."""

import json
from collections.abc import Sequence
from importlib.resources import files
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from normalizer.competition.parts import SPLIT_FILE, Split, format_split
from normalizer.competition.program import program_zip
from normalizer.competition.references import Truth
from normalizer.competition.schedule import Period, format_time
from normalizer.competition.scorer import Scorer
from normalizer.competition.wheels import IMAGE
from normalizer.files.cells import DELIMITER_NAMES
from normalizer.files.writing import format_zip
from normalizer.tasks import Keep

_PROGRAM = "scoring_program.zip"
# Codabench's database refuses longer ones.
_TITLE_LENGTH, _COLUMN_TITLE_LENGTH = 256, 36
_SUBMISSION_RULES = {"best": "Force_Best", "last": "Force_Last"}


class BundledPhase(NamedTuple):
    period: Period
    reference: str
    """The name of its file."""
    truth: Truth
    """As the platform has it."""
    signature: str


class Bundle(NamedTuple):
    """What was written. CodaLab gets the scoring program alone, and so no phases."""

    output: str
    scorer: Scorer
    phases: list[BundledPhase]
    split: Split
    """Empty unless the last phase has a private part."""
    notes: list[str]

    @property
    def board_keeps(self) -> Keep:
        """Codabench gives every phase the same leaderboard, so the last that shows figures sets its rule."""
        shown = [bundled.period.phase.keep for bundled in self.phases if bundled.truth.rows]
        return shown[-1] if shown else "last"


def competition_zip(bundle: Bundle) -> bytes:
    # JSON is YAML, and its quoting keeps a title or a date a string. Codabench drops the time of a YAML timestamp.
    definition = json.dumps(_definition(bundle), ensure_ascii=False, indent=2)
    members = {
        "competition.yaml": f"{definition}\n".encode(),
        "logo.png": (files("normalizer.competition") / "pages" / "logo.png").read_bytes(),
        **_pages(bundle),
        _PROGRAM: program_zip(bundle.scorer),
    }
    for phase in bundle.phases:
        members[_reference_file(phase.period)] = phase.truth.reference_data(bundle.scorer.profile)
    if bundle.split:
        members[SPLIT_FILE] = format_split(bundle.split)
    return format_zip(members)


def _reference_file(period: Period) -> str:
    return f"reference_{period.phase.name}.zip"


def _definition(bundle: Bundle) -> dict[str, Any]:
    scorer = bundle.scorer
    periods = [phase.period for phase in bundle.phases]
    title = (scorer.profile.title or scorer.profile.name)[:_TITLE_LENGTH]
    rule = _SUBMISSION_RULES[bundle.board_keeps]
    return {
        "version": 2,
        "title": title,
        "description": title,
        "image": "logo.png",
        "terms": "terms.html",
        "pages": [{"title": "Submission and scoring", "file": "overview.html"}],
        "docker_image": IMAGE,
        "enable_detailed_results": True,
        "make_programs_available": False,
        # Only the browser checks a phase's dates, but nobody can upload before the organizer approves them.
        "registration_auto_approve": False,
        # A good submission is close to the reference.
        "can_participants_make_submissions_public": False,
        "phases": [_phase(index, period) for index, period in enumerate(periods)],
        "tasks": _tasks(scorer, periods),
        "leaderboards": [{"title": "Results", "key": "results", "submission_rule": rule, "columns": _columns(scorer)}],
    }


def _phase(index: int, period: Period) -> dict[str, Any]:
    return {
        "index": index,
        "name": period.phase.name,
        "description": f"Each participant may make {period.limits}.",
        "start": format_time(period.start),
        "end": period.end and format_time(period.end),
        # Null is no limit. Were the keys left out, Codabench would allow 5 a day and 100 in all.
        "max_submissions_per_day": period.phase.submissions_per_day,
        "max_submissions": period.phase.submissions_in_all,
        "tasks": [index],
    }


def _tasks(scorer: Scorer, periods: Sequence[Period]) -> list[dict[str, Any]]:
    return [
        {
            "index": index,
            "name": f"{scorer.profile.name} {period.phase.name}",
            "description": f"Scored by chuan in {scorer.mode} mode.",
            "scoring_program": _PROGRAM,
            "reference_data": _reference_file(period),
        }
        for index, period in enumerate(periods)
    ]


def _columns(scorer: Scorer) -> list[dict[str, Any]]:
    return [
        {
            "index": index,
            "key": column.key,
            "title": column.title[:_COLUMN_TITLE_LENGTH],
            "sorting": "asc" if column.lowest_first else "desc",
            "precision": 4,
        }
        for index, column in enumerate(scorer.columns)
    ]


def _pages(bundle: Bundle) -> dict[str, bytes]:
    environment = Environment(
        loader=PackageLoader("normalizer.competition", "pages"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
    )
    scorer = bundle.scorer
    values = {
        **dict(scorer.profile),
        "mode": scorer.mode,
        "label_accuracy": scorer.label_accuracy_name,
        "delimiter": DELIMITER_NAMES[scorer.profile.table.delimiter],
        "periods": [phase.period for phase in bundle.phases],
        "signature": bundle.phases[0].signature,
    }
    return {page: environment.get_template(page).render(values).encode() for page in ("overview.html", "terms.html")}
