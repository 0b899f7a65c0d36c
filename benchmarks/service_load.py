"""Time and load a `chuan serve` that this script starts on 127.0.0.1.

    python benchmarks/service_load.py DATA

DATA holds vlsp/reference.tsv and vlsp/results.tsv. The exit status is 1 if a target is missed.
"""

import argparse
import io
import itertools
import re
import statistics
import subprocess
import sys
import tempfile
import time
import zipfile
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import httpx
import psutil

CLIENTS = 32
LARGE_ROWS = 100_000
HEALTH_SECONDS = 0.25
MOST_GROWTH = 0.10
MIB = 2**20

Call = tuple[str, dict[str, Any]]
"""A path, and the arguments of its POST."""


@contextmanager
def serving() -> Iterator[tuple[str, psutil.Process]]:
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "log")
        command = [sys.executable, "-m", "normalizer", "serve", "--port", "0"]
        with log.open("wb") as stderr, subprocess.Popen(command, cwd=folder, stderr=stderr) as process:
            try:
                while not (url := re.search(r"http://\S+", log.read_text())):
                    if process.poll() is not None:
                        sys.exit(log.read_text())
                    time.sleep(0.05)
                with connect(url[0]) as client:
                    timed(client, "/healthz")
                yield url[0], psutil.Process(process.pid)
            finally:
                process.terminate()


def connect(url: str) -> httpx.Client:
    return httpx.Client(base_url=url, timeout=300, trust_env=False)


def memory(server: psutil.Process) -> float:
    """Resident MiB of the server and its workers."""
    return sum(process.memory_info().rss for process in [server, *server.children()]) / MIB


def repeated(table: Path, count: int) -> list[str]:
    """`count` rows of a table, over and over under new names."""
    rows = table.read_text("utf-8").removesuffix("\n").split("\n")
    return [f"{number // len(rows)}_{rows[number % len(rows)]}\n" for number in range(count)]


def calls(data: Path, count: int) -> dict[str, Call]:
    reference, results = (repeated(data / "vlsp" / name, count) for name in ("reference.tsv", "results.tsv"))
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as writer:
        writer.writestr("results.tsv", "".join(results))
    submission = ("results.zip", archive.getvalue())
    one = {"files": {"file": submission}}
    both = {"files": {"reference": ("reference.tsv", "".join(reference).encode()), "submission": submission}}
    texts = [row.rstrip("\n").rpartition("\t")[2] for row in results]
    return {
        "normalize": ("/v1/normalize", {"json": {"texts": texts}}),
        "normalize, spans": ("/v1/normalize", {"json": {"texts": texts, "spans": True}}),
        "lint": ("/v1/lint", one),
        "lint/summary": ("/v1/lint/summary", one),
        "pack": ("/v1/pack", one),
        "score": ("/v1/score", both),
        "score/report": ("/v1/score/report", both),
    }


def timed(client: httpx.Client, path: str, arguments: dict[str, Any] | None = None) -> float:
    """Seconds until the whole answer has come. Without arguments it is a GET."""
    request = client.build_request("POST" if arguments else "GET", path, **arguments or {})
    started = time.perf_counter()
    client.send(request).raise_for_status()
    return time.perf_counter() - started


def time_routes(data: Path, usual: int) -> None:
    print(f"{'route':<18}{usual:>10,} rows{10 * usual:>10,} rows   ratio")
    small, large = calls(data, usual), calls(data, 10 * usual)
    with serving() as (url, _), connect(url) as client:
        for name in small:
            first, second = timed(client, *small[name]), timed(client, *large[name])
            print(f"{name:<18}{first:>13.2f} s{second:>13.2f} s{second / first:>8.1f}")
        others = {
            "one sentence": calls(data, 1)["normalize"],
            "tasks": ("/v1/tasks", None),
            "healthz": ("/healthz", None),
        }
        for name, call in others.items():
            print(f"{name:<18}{1000 * statistics.median(timed(client, *call) for _ in range(200)):>12.1f} ms")


def crowd(data: Path, usual: int, seconds: float) -> bool:
    """Each client goes round whole submissions for lint, pack and score, and batches of 100 sentences."""
    whole, batch = calls(data, usual), calls(data, 100)
    mix = [whole["lint"], batch["normalize"], whole["pack"], batch["normalize, spans"], whole["score"]]

    def send_until(deadline: float, client: httpx.Client, start: int) -> Counter[str]:
        outcomes: Counter[str] = Counter()
        with client:
            for path, arguments in itertools.islice(itertools.cycle(mix), start, None):
                if time.monotonic() > deadline:
                    break
                try:
                    outcomes[str(client.post(path, **arguments).status_code)] += 1
                except httpx.HTTPError as error:
                    outcomes[type(error).__name__] += 1
        return outcomes

    with serving() as (url, server), connect(url) as probe, ThreadPoolExecutor(CLIENTS) as pool:
        clients = [connect(url) for _ in range(CLIENTS)]
        deadline = time.monotonic() + seconds
        running = [pool.submit(send_until, deadline, client, start) for start, client in enumerate(clients)]
        sizes, waits = [], []
        while time.monotonic() < deadline:
            sizes.append(memory(server))
            waits.append(timed(probe, "/healthz"))
            time.sleep(0.1)
        outcomes = sum((future.result() for future in running), Counter[str]())
    # In the first third, workers start and their caches fill.
    third = len(sizes) // 3
    middle, last = statistics.median(sizes[third : 2 * third]), statistics.median(sizes[2 * third :])
    failed = outcomes.total() - outcomes["200"]
    print(f"\n{CLIENTS} clients for {seconds:g} s; slowest /healthz {1000 * max(waits):.0f} ms")
    return all(
        [
            judge(f"{failed} of {outcomes.total():,} requests failed: {dict(outcomes)}", not failed),
            judge(
                f"memory {middle:.0f} MiB in the middle third, {last:.0f} in the last, {max(sizes):.0f} at most",
                last <= middle * (1 + MOST_GROWTH),
            ),
        ]
    )


def health_while_scoring(data: Path) -> bool:
    large, sentence = calls(data, LARGE_ROWS)["score"], calls(data, 1)["normalize"]
    with serving() as (url, server), connect(url) as probe, connect(url) as client, ThreadPoolExecutor(1) as pool:
        before = peak = memory(server)
        scoring = pool.submit(timed, client, *large)
        waits, sentences = [], []
        while not scoring.done():
            waits.append(timed(probe, "/healthz"))
            sentences.append(timed(probe, *sentence))
            peak = max(peak, memory(server))
            time.sleep(0.01)
        print(
            f"\n{LARGE_ROWS:,} rows scored in {scoring.result():.1f} s; slowest sentence {1000 * max(sentences):.0f} ms"
        )
        print(f"  memory {before:.0f} MiB before, {peak:.0f} at most, {memory(server):.0f} after")
    return judge(f"slowest of {len(waits):,} /healthz: {1000 * max(waits):.0f} ms", max(waits) <= HEALTH_SECONDS)


def judge(measure: str, met: bool) -> bool:
    print(f"  {measure}: {'ok' if met else 'MISSED'}")
    return met


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("--seconds", type=float, default=30, help="of load from all clients")
    options = parser.parse_args()
    usual = (options.data / "vlsp" / "results.tsv").read_bytes().count(b"\n")
    time_routes(options.data, usual)
    met = [crowd(options.data, usual, options.seconds), health_while_scoring(options.data)]
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
