"""A Codabench competition: its definition, public pages, scoring program and references in one zip."""

import json
from collections.abc import Mapping, Sequence
from importlib.resources import files
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from normalizer.files.writing import format_zip
from normalizer.platforms.references import CheckedReference
from normalizer.platforms.schedule import Period
from normalizer.platforms.scorer import Scorer
from normalizer.platforms.wheels import IMAGE
from normalizer.submission.tables import DELIMITER_NAMES

_PROGRAM = "scoring_program.zip"
# Codabench's database refuses longer ones.
_TITLE_LENGTH, _COLUMN_TITLE_LENGTH = 256, 36


def competition_zip(
    scorer: Scorer, program: bytes, periods: Sequence[Period], references: Mapping[str, CheckedReference]
) -> bytes:
    """`references` are by the name of their phase."""
    # JSON is YAML, and its quoting keeps a title or a date a string. Codabench drops the time of a YAML timestamp.
    definition = json.dumps(_definition(scorer, periods), ensure_ascii=False, indent=2)
    members = {
        "competition.yaml": f"{definition}\n".encode(),
        "logo.png": (files("normalizer.platforms") / "pages" / "logo.png").read_bytes(),
        **_pages(scorer, periods, references[periods[0].phase.name].signature),
        _PROGRAM: program,
    }
    for phase, reference in references.items():
        members[_reference_file(phase)] = format_zip({scorer.profile.archive.member: reference.table})
    return format_zip(members)


def _reference_file(phase: str) -> str:
    return f"reference_{phase}.zip"


def _definition(scorer: Scorer, periods: Sequence[Period]) -> dict[str, Any]:
    profile = scorer.profile
    title = (profile.title or profile.name)[:_TITLE_LENGTH]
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
        # A good submission is close to the reference.
        "can_participants_make_submissions_public": False,
        "phases": [_phase(index, period) for index, period in enumerate(periods)],
        "tasks": [
            {
                "index": index,
                "name": f"{profile.name} {phase.name}",
                "description": f"Scored by chuan in {scorer.mode} mode.",
                "scoring_program": _PROGRAM,
                "reference_data": _reference_file(phase.name),
            }
            for index, (phase, _, _) in enumerate(periods)
        ],
        "leaderboards": [
            {"title": "Results", "key": "results", "submission_rule": "Force_Best", "columns": _columns(scorer)}
        ],
    }


def _phase(index: int, period: Period) -> dict[str, Any]:
    return {
        "index": index,
        "name": period.phase.name,
        "description": f"Each participant may make {period.limits}.",
        "start": period.start,
        "end": period.end,
        # Null is no limit. Were the keys left out, Codabench would allow 5 a day and 100 in all.
        "max_submissions_per_day": period.phase.submissions_per_day,
        "max_submissions": period.phase.submissions_in_all,
        "tasks": [index],
    }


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


def _pages(scorer: Scorer, periods: Sequence[Period], signature: str) -> dict[str, bytes]:
    environment = Environment(
        loader=PackageLoader("normalizer.platforms", "pages"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
    )
    values = {
        **dict(scorer.profile),
        "mode": scorer.mode,
        "delimiter": DELIMITER_NAMES[scorer.profile.table.delimiter],
        "periods": periods,
        "signature": signature,
    }
    return {page: environment.get_template(page).render(values).encode() for page in ("overview.html", "terms.html")}
