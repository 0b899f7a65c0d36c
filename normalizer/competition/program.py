"""The scoring program as a zip. One layout serves both platforms."""

from collections.abc import Collection
from pathlib import Path

from normalizer.competition import wheels
from normalizer.competition.scorer import Scorer
from normalizer.datafiles import RULES
from normalizer.files.writing import format_zip

_PACKAGE = Path(__file__).parents[1]
_UNUSED_PACKAGES = {"aggregation", "cli", "service"}

# -I and -S keep the image's own packages out, and -B leaves no files of root's in the worker's folder.
_METADATA = "command: python3 -I -S -B $program/score.py $input $output\n"

# Any Python 3 can parse this, so that a wrong image is named as the cause.
_SCRIPT = f"""\
import io
import sys
from pathlib import Path

sys.stdout = io.TextIOWrapper(sys.stdout.buffer, "utf-8", "backslashreplace")
sys.stderr = io.TextIOWrapper(sys.stderr.buffer, "utf-8", "backslashreplace")
program = Path(__file__).resolve().parent
sys.path.insert(0, str(program / "lib"))
try:
    from normalizer.platforms.evaluation import evaluate
except Exception as error:
    sys.exit(
        "error: the scoring program needs Python {wheels.PYTHON} on x86-64 Linux, and cannot start on %s (%r). "
        "Please ask the organizers to set the Docker image to {wheels.IMAGE}" % (sys.version.split()[0], error)
    )
if len(sys.argv) != 3:
    sys.exit("usage: score.py INPUT OUTPUT, where INPUT holds the folders ref and res")
sys.exit(evaluate(program / "scorer.json", Path(sys.argv[1]), Path(sys.argv[2])))
"""


def program_zip(scorer: Scorer) -> bytes:
    libraries = wheels.unpacked_wheels(wheels.installed_versions(needed_libraries(scorer)))
    libraries |= _source_files(_PACKAGE, "normalizer", _UNUSED_PACKAGES)
    # An editable install keeps the rules outside the package.
    libraries |= _source_files(RULES, "normalizer/rules")
    return format_zip(
        {
            "metadata": _METADATA.encode(),
            "score.py": _SCRIPT.encode(),
            "scorer.json": scorer.model_dump_json(indent=2).encode(),
            **{f"lib/{name}": libraries[name] for name in sorted(libraries)},
        }
    )


def needed_libraries(scorer: Scorer) -> list[str]:
    """numpy is twice the size of all the rest, and only the search among readings uses it."""
    searches = scorer.mode not in ("raw", "normalized") or scorer.alternatives
    return ["jinja2", "num2words", "pydantic", "rapidfuzz", "regex", "rich", *(["numpy"] if searches else [])]


def _source_files(folder: Path, prefix: str, unused: Collection[str] = ()) -> dict[str, bytes]:
    """Files of every kind, so that rules, templates and translations travel with the code."""
    paths = (path.relative_to(folder) for path in folder.rglob("[!.]*") if path.is_file() and path.suffix != ".pyc")
    return {
        f"{prefix}/{path.as_posix()}": (folder / path).read_bytes() for path in paths if path.parts[0] not in unused
    }
