"""Work on several processes, with results in order, bounded memory, and no process left behind."""

import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from normalizer.errors import ChuanError
from normalizer.messages import Reader, option, reader, tr

Kept = TypeVar("Kept")
Given = TypeVar("Given")
Result = TypeVar("Result")


def in_order(
    function: Callable[[Given], Result], work: Iterable[tuple[Kept, Given]], jobs: int
) -> Iterator[tuple[Kept, Result]]:
    """The first of each pair stays in this process."""
    if jobs == 1:
        yield from ((kept, function(given)) for kept, given in work)
        return
    from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor

    running: deque[tuple[Kept, Future[Result]]] = deque()
    pool = ProcessPoolExecutor(jobs, initializer=_start, initargs=(reader.get(),))
    try:
        for kept, given in work:
            running.append((kept, pool.submit(function, given)))
            if len(running) > 2 * jobs:
                kept, future = running.popleft()
                yield kept, future.result()
        yield from ((kept, future.result()) for kept, future in running)
    except BrokenExecutor as error:
        raise ChuanError(
            tr("a worker was killed, perhaps for lack of memory; try a lower {option}", option=option("jobs"))
        ) from error
    finally:
        pool.shutdown(cancel_futures=True)


def _start(parents_reader: Reader) -> None:
    reader.set(parents_reader)
    _end_with_parent()


def _end_with_parent() -> None:
    from multiprocessing import parent_process

    def watch() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    # Ctrl-C reaches the whole group, and the parent alone answers it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
