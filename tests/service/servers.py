"""A real `chuan serve` on a free loopback port, and files to send it."""

import re
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import httpx

from tests.checking.samples import as_bytes, zipped

REFERENCE = "0001.wav\tneutral\tchào mừng hai mươi lăm bạn\n0002.wav\tnegative\ttôi sẽ kiện ra toà\n"
FLAWED = "0001.wav\tNeutral\tChào mừng 25 bạn\n0002.wav\tnegative\ttôi sẽ kiện ra toà.\n"
FLAWED_ZIP = zipped(("run/results.tsv", FLAWED))
UNFIXABLE = REFERENCE.replace("negative", "angry")


class Server(NamedTuple):
    process: subprocess.Popen
    url: str
    client: httpx.Client
    log: Path

    def upload(self, path, fields=None, **files):
        """Each file is its name and content."""
        files = {field: (name, as_bytes(content)) for field, (name, content) in files.items()}
        return self.client.post(path, data=fields, files=files)


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result


@contextmanager
def serving(folder, *arguments):
    log = folder / "server.log"
    command = [sys.executable, "-m", "normalizer", "serve", "--port", "0", *arguments]
    with log.open("wb") as stderr, subprocess.Popen(command, cwd=folder, stderr=stderr, process_group=0) as process:
        try:
            wait_for(lambda: "http://" in log.read_text() or process.poll() is not None)
            assert process.poll() is None, log.read_text()
            url = re.search(r"http://\S+", log.read_text())[0]
            with httpx.Client(base_url=url, timeout=60, trust_env=False) as client:
                client.get("/healthz").raise_for_status()
                yield Server(process, url, client, log)
        finally:
            process.terminate()
