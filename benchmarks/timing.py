"""Times calls and commands, each in a fresh process."""

import gc
import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple

CHUAN = (sys.executable, "-m", "normalizer")
# A child's peak memory starts at its parent's, so a small process stands between this one and the command.
_MEASURE = """import resource, subprocess, sys, time
start = time.perf_counter()
status = subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
print(status, time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""
Prepare = Callable[..., Callable[[], object]]
"""Imports, builds and reads what is needed, and returns the work to time."""


class Row(NamedTuple):
    work: str
    ours: str
    peer: str = ""
    ratio: str = ""
    target: str = ""
    met: bool | None = None


class Usage(NamedTuple):
    seconds: float
    megabytes: float


def _time(clock: Callable[[], float], prepare: Prepare, *arguments: object) -> float:
    work = prepare(*arguments)
    gc.collect()  # or the first call pays for the imports' garbage
    start = clock()
    work()
    return clock() - start


def time_call(prepare: Prepare, *arguments: object, clock: Callable[[], float] = time.perf_counter) -> float:
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(_time, clock, prepare, *arguments).result()


def run_command(command: Sequence[str | Path], statuses: tuple[int, ...] = (0,)) -> Usage:
    """The whole process, and the peak memory of it or of its largest child."""
    # An installed package has its bytecode, so an editable one must be allowed to write it.
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONDONTWRITEBYTECODE"}
    measured = subprocess.check_output([sys.executable, "-c", _MEASURE, *command], env=environment, text=True)
    status, seconds, peak = map(float, measured.split())
    if status not in statuses:
        raise subprocess.CalledProcessError(int(status), command)
    return Usage(seconds, peak / (2**20 if sys.platform == "darwin" else 2**10))


def fastest(rounds: int, *contenders: Callable[[], float]) -> list[float]:
    """Each one's best time. They take turns, so that a busy moment does not fall on one alone."""
    times = [[contender() for contender in contenders] for _ in range(rounds)]
    return [min(column) for column in zip(*times, strict=True)]


def rate_row(work: str, count: int, ours: float, peer_name: str, peer: float, target: float | None) -> Row:
    rates = f"{count / ours:,.0f}/s", f"{peer_name} {count / peer:,.0f}/s", f"{peer / ours:.2f}x"
    return Row(work, *rates, f"{target:g}x", peer / ours >= target) if target else Row(work, *rates)
