import os
import time
from functools import partial
from pathlib import Path

import anyio
import pytest
from starlette.requests import Request

from normalizer.service.config import Limits
from normalizer.service.replies import json_reply
from normalizer.service.workers import Workers

PATIENT = Request({"type": "http"}, anyio.sleep_forever)


def held_job(marker: Path):
    """Says that it has started, and runs until the marker is removed."""
    marker.with_suffix(".new").write_text(str(os.getpid()))
    marker.with_suffix(".new").rename(marker)
    while marker.exists():
        time.sleep(0.01)
    return json_reply("done")


async def started(marker):
    with anyio.fail_after(60):
        while not marker.exists():
            await anyio.sleep(0.01)
    return int(marker.read_text())


def test_large_jobs_take_turns_and_quick_ones_pass_them(tmp_path):
    first, second = tmp_path / "first", tmp_path / "second"

    async def scenario():
        workers = Workers(Limits(workers=1))
        async with anyio.create_task_group() as group:
            group.start_soon(workers.run_large, PATIENT, held_job, first)
            first_process = await started(first)
            group.start_soon(workers.run_large, PATIENT, held_job, second)
            assert (await workers.run_quick(json_reply, "quick")).content == b'"quick"'
            assert not second.exists()
            first.unlink()
            assert await started(second) == first_process
            second.unlink()

    anyio.run(scenario)


def test_a_job_ends_when_its_client_hangs_up(tmp_path):
    marker = tmp_path / "job"

    async def hang_up():
        await started(marker)
        return {"type": "http.disconnect"}

    async def scenario():
        await Workers(Limits()).run_large(Request({"type": "http"}, hang_up), held_job, marker)
        with pytest.raises(ProcessLookupError):
            os.kill(int(marker.read_text()), 0)

    anyio.run(scenario)


@pytest.mark.parametrize(
    ("limits", "job", "status", "cause"),
    [
        (Limits(job_seconds=0.2), (time.sleep, 600), 413, b"limit of 0.2 seconds"),
        (Limits(), (os._exit, 1), 503, b"worker was stopped"),
        (Limits(), (int, "lời riêng tư"), 500, b"server failed"),
    ],
)
def test_a_failed_job_is_answered_and_not_quoted(caplog, limits, job, status, cause):
    reply = anyio.run(partial(Workers(limits).run_large, PATIENT, *job))
    assert reply.status_code == status
    assert cause in reply.content
    assert "riêng" not in caplog.text + reply.content.decode()
    assert ("ValueError" in caplog.text) == (status == 500)


def test_a_dead_worker_is_replaced():
    async def scenario():
        workers = Workers(Limits(workers=1))
        await workers.run_large(PATIENT, os._exit, 1)
        return await workers.run_large(PATIENT, json_reply, "again")

    assert anyio.run(scenario).content == b'"again"'
