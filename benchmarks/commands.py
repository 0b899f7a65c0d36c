"""Whole commands: start-up cost, and growth with the size of the input."""

import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from benchmarks.inputs import as_folder, as_workbook, repeat_responses, repeat_table
from benchmarks.timing import CHUAN, Row, fastest, run_command, time_call

# `import pydantic` alone is lazy, so the floor also asks for the class that every use of it needs.
_FLOOR = "import typer, regex; from pydantic import BaseModel"
_HEAVY = """import sys, normalizer
normalizer.normalize("Ngày 2/9")
print(*{"typer", "numpy", "jinja2", "fastapi"} & set(sys.modules))"""
_RUNS = {
    "digits": "1",
    "dots": ".",
    "slashes": "/",
    "capitals": "A",
    "single letters": "a ",
    "digits and slashes": "1/",
    "letters and commas": "a,",
}
_MOST_GROWTH = 13


def start_up(data: Path) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        upload = Path(folder, "results.zip")
        with zipfile.ZipFile(upload, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.write(data / "vlsp" / "results.tsv", "results.tsv")
        ours, floor = fastest(
            10,
            lambda: run_command([*CHUAN, "lint", upload], (0, 1)).seconds,
            lambda: run_command([sys.executable, "-c", _FLOOR]).seconds,
        )
    times = f"{ours:.2f} s", f"imports alone {floor:.2f} s", f"{ours / floor:.2f} of it"
    yield Row("`chuan lint`, 4,422-row zip, whole process", *times)
    loaded = subprocess.check_output([sys.executable, "-c", _HEAVY], text=True).strip()
    yield Row("Heavy libraries loaded for one sentence", loaded or "none", target="none", met=not loaded)


def _growth_row(work: str, usual: float, tenfold: float) -> Row:
    times = f"{usual:.2f} s, then {tenfold:.2f} s"
    return Row(
        work, times, "", f"{tenfold / usual:.1f} times", f"{_MOST_GROWTH} at most", tenfold <= _MOST_GROWTH * usual
    )


def _time_commands(data: Path, times: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        reference = repeat_table(data / "vlsp" / "reference.tsv", folder / "reference.tsv", times)
        results = repeat_table(data / "vlsp" / "results.tsv", folder / "results.tsv", times)
        fixed = repeat_table(data / "vlsp" / "results.tsv", folder / "fixed.tsv", times)
        responses = repeat_responses(data / "crowd" / "responses.csv", folder / "responses.csv", times)
        workbook = as_workbook(results, folder / "results.xlsx")
        whisper = as_folder(results, folder / "whisper")
        for team in ("a", "b"):
            (folder / "teams" / team).mkdir(parents=True)
            shutil.copy(results, folder / "teams" / team)
        commands: dict[str, list[str | Path]] = {
            "lint --fix": ["lint", "--fix", fixed],
            "pack": ["pack", results, "-o", folder / "results.zip"],
            "pack WORKBOOK": ["pack", workbook, "-o", folder / "results.zip"],
            "pack --like": ["pack", results, "--like", reference, "-o", folder / "results.zip"],
            "score": ["score", reference, results],
            "score REFERENCE FOLDER": ["score", reference, whisper],
            "score --mode lenient": ["score", reference, results, "--mode", "lenient"],
            "score --html": ["score", reference, results, "--html", folder / "report.html"],
            "compare": ["compare", reference, results, fixed],
            "table": ["table", reference, results, fixed],
            "rank": ["rank", reference, folder / "teams"],
            "aggregate": ["aggregate", responses, "-o", folder / "submission.csv"],
        }
        # Errors may remain after --fix.
        statuses = {"lint --fix": (0, 1)}
        return {key: run_command([*CHUAN, *each], statuses.get(key, (0,))).seconds for key, each in commands.items()}


def _one_line(unit: str, length: int) -> Callable[[], object]:
    from normalizer import Normalizer

    return partial(Normalizer(), unit * (length // len(unit)))


def growth(data: Path) -> Iterator[Row]:
    usual, tenfold = _time_commands(data, 1), _time_commands(data, 10)
    for name in usual:
        yield _growth_row(f"`chuan {name}`, usual size and ten times it", usual[name], tenfold[name])
    for name, unit in _RUNS.items():
        times = fastest(2, *(partial(time_call, _one_line, unit, length) for length in (100_000, 1_000_000)))
        yield _growth_row(f"One line of 100,000 and 1,000,000 {name}", *times)
