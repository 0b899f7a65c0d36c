"""Jobs hold the GIL, so they run in other processes, and the server's own only moves bytes."""

import logging
from collections.abc import Callable
from typing import Any

import anyio
from anyio import to_process
from starlette.requests import Request

from normalizer.api.loaded_tasks import Tasks
from normalizer.messages import reader, tr
from normalizer.service import jobs
from normalizer.service.config import Limits
from normalizer.service.replies import Reply, problem

QUICK_BYTES = 2**18
"""A body of texts up to this size is soon done, so it never waits behind a file."""

_log = logging.getLogger(__name__)


class Workers:
    """AnyIO keeps the processes: it starts them on demand, replaces dead ones and ends them with the event loop."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._large = anyio.Semaphore(limits.workers)
        self._quick = anyio.Semaphore(limits.workers)
        self._processes = anyio.CapacityLimiter(2 * limits.workers)

    async def warm_up(self, tasks: Tasks) -> None:
        """One process for each queue, so that the first requests do not wait for imports."""
        async with anyio.create_task_group() as group:
            for queue in (self._large, self._quick):
                group.start_soon(self._run, queue, jobs.warm_up, tasks)

    async def run_quick(self, job: Callable[..., Reply], *arguments: Any) -> Reply:
        return await self._run(self._quick, job, *arguments)

    async def run_large(self, request: Request, job: Callable[..., Reply], *arguments: Any) -> Reply:
        """If the client hangs up, the job leaves the queue or its process is ended. The body must have been read."""
        reply = problem(499, "the client hung up")

        async def work() -> None:
            nonlocal reply
            reply = await self._run(self._large, job, *arguments)
            group.cancel_scope.cancel()

        async with anyio.create_task_group() as group:
            group.start_soon(work)
            while (await request.receive())["type"] != "http.disconnect":
                pass
            group.cancel_scope.cancel()
        return reply

    async def _run(self, queue: anyio.Semaphore, job: Callable[..., Reply], *arguments: Any) -> Reply:
        seconds = self._limits.job_seconds
        try:
            # Waiting here, and not at AnyIO's limiter, spares each waiting job a pickled copy of its files.
            async with queue:
                with anyio.fail_after(seconds):
                    return await to_process.run_sync(
                        jobs.run, reader.get(), job, *arguments, cancellable=True, limiter=self._processes
                    )
        except TimeoutError:
            return problem(413, tr("the work is past this server's limit of {seconds:g} seconds", seconds=seconds))
        except anyio.BrokenWorkerProcess:
            _log.error("a worker died during %s; it may have run out of memory", job.__name__)
            return problem(503, tr("the worker was stopped, perhaps for lack of memory; try again"))
        except jobs.JobError as error:
            _log.error("%s failed: %s", job.__name__, error)
            return problem(500, tr("the server failed on this input; its log says where"))
