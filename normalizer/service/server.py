"""Listening, logging and stopping."""

import logging
import os
import signal
import socket

import uvicorn

from normalizer.api.loaded_tasks import Tasks
from normalizer.errors import UsageError
from normalizer.messages import option, tr
from normalizer.service.app import create_app
from normalizer.service.config import Limits

_log = logging.getLogger(__name__)


def run_server(tasks: Tasks, limits: Limits, host: str, port: int) -> None:
    """Returns after SIGTERM or Ctrl-C, once the requests under way are answered."""
    listener = _listen(host, port)
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("normalizer.service").setLevel(logging.INFO)
    # Its warnings quote bytes of a malformed upload.
    logging.getLogger("python_multipart").setLevel(logging.CRITICAL)
    # AnyIO kills each worker at the end and may reap it first, which asyncio's own watcher then warns of.
    logging.getLogger("asyncio").addFilter(lambda record: "will report returncode 255" not in str(record.msg))
    # Workers start with `python -m`, which would otherwise import any `random.py` in the current folder.
    os.environ["PYTHONSAFEPATH"] = "1"
    config = uvicorn.Config(
        create_app(tasks, limits),
        log_config=None,
        access_log=False,
        ws="none",
        lifespan="on",
        timeout_graceful_shutdown=limits.stop_seconds,
    )
    server = uvicorn.Server(config)
    # uvicorn raises the signal again after it has stopped, which by default would end the process as a failure.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, server.handle_exit)
    with listener:
        address, port = listener.getsockname()[:2]
        _log.info("serving %s at http://%s:%d/", ", ".join(tasks), f"[{address}]" if ":" in address else address, port)
        server.run([listener])
    _log.info("stopped")


def _listen(host: str, port: int) -> socket.socket:
    # To a socket, an empty host is every interface, and an unset shell variable must not mean that.
    if not host:
        raise UsageError(tr("{option} is empty; give an address, such as 127.0.0.1", option=option("host")))
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:
        cause = getattr(error, "strerror", error)
        raise UsageError(
            tr("cannot listen on {host} port {port}: {cause}", host=host, port=port, cause=cause)
        ) from error
    # asyncio sets this only on sockets of its own making. Without it, each small answer waits 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
