"""Runs chuan and its peers side by side, and prints a Markdown table. Exits with 1 if a target is missed."""

import argparse
import os
import platform
import sys
from importlib.util import find_spec
from pathlib import Path

from benchmarks import aggregating, commands, normalizing, scoring

SUITES = {
    "accuracy": normalizing.accuracy,
    "sentences": normalizing.per_sentence,
    "stream": normalizing.streaming,
    "score": scoring.score_texts,
    "recordings": scoring.long_recordings,
    "start-up": commands.start_up,
    "aggregate": aggregating.aggregation,
    "growth": commands.growth,
}
_PEERS = ("crowdkit", "donglao_g2p", "sea_g2p", "werx")


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("data", type=Path, help="the data folder that docs/benchmarks.md describes")
    parser.add_argument("--only", nargs="+", choices=SUITES, default=list(SUITES))
    arguments = parser.parse_args()
    if missing := [name for name in _PEERS if find_spec(name) is None]:
        parser.error(f"{', '.join(missing)} not installed: run `pip install '.[bench]'`")
    if absent := [
        name for name in ("asr", "crowd", "domains", "news", "spoken", "vlsp") if not (arguments.data / name).is_dir()
    ]:
        parser.error(f"{arguments.data} has no folder {', '.join(absent)}")

    print(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, {os.cpu_count()} cores\n")
    print("| Work | chuan | Peer | Ratio | Target | Met |\n|---|---|---|---|---|---|")
    missed = False
    for name in arguments.only:
        for *cells, met in SUITES[name](arguments.data):
            print("|", " | ".join(map(str, [*cells, {True: "yes", False: "NO", None: ""}[met]])), "|", flush=True)
            missed = missed or met is False
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
