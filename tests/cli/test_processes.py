"""`normalize` among other processes: a shell's redirection, signals and workers."""

import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

from tests.checking.samples import save

COMMAND = [sys.executable, "-m", "normalizer", "normalize"]


@pytest.mark.parametrize("arguments", [["a.txt"], []])
def test_appending_to_the_input_is_refused(tmp_path, arguments):
    path = save(tmp_path / "a.txt", "Có 2\n")
    with path.open("rb") as source, path.open("ab") as target:
        result = subprocess.run(
            [*COMMAND, *arguments], stdin=source, stdout=target, stderr=subprocess.PIPE, cwd=tmp_path
        )
    assert (result.returncode, b"also the output" in result.stderr, path.read_text("utf-8")) == (2, True, "Có 2\n")


@pytest.fixture
def running():
    """With two workers, and waiting for more input."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "-j", "2"], **pipes) as process:
        deadline, workers = time.monotonic() + 60, []
        while len(workers) < 2 and time.monotonic() < deadline:
            process.stdin.write("Có 25 người\n".encode() * 20_000)
            children = psutil.Process(process.pid).children(recursive=True)
            workers = [child for child in children if not any("resource_tracker" in part for part in child.cmdline())]
        yield process, workers
        process.kill()


def is_gone(worker):
    try:
        return worker.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_no_worker_outlives_the_command(running):
    process, workers = running
    process.terminate()
    deadline = time.monotonic() + 30
    while not all(map(is_gone, workers)) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert len(workers) >= 2
    assert all(map(is_gone, workers))


def test_a_killed_worker_gives_a_message(running):
    process, workers = running
    os.kill(workers[-1].pid, signal.SIGTERM)
    _, stderr = process.communicate("Có 25 người\n".encode() * 100_000, timeout=60)
    assert (process.returncode, stderr.decode().startswith("error: a worker was killed")) == (1, True)
