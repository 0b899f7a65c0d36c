"""`chuan serve`."""

from importlib.util import find_spec
from typing import Annotated

import typer

from normalizer.cli.options import DialectOption, IdsOption, TaskOption, ToneStyleOption
from normalizer.errors import UsageError
from normalizer.messages import tr

_EXTRA_MODULES = ("fastapi", "python_multipart", "uvicorn")


def serve(
    host: Annotated[str, typer.Option(metavar="ADDRESS", help="0.0.0.0 lets other machines in.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(metavar="N", min=0, max=65535, help="0 takes any free port.")] = 8000,
    task: TaskOption = None,
    ids: IdsOption = None,
    workers: Annotated[int, typer.Option(metavar="N", min=1, max=256, help="Files worked on at once.")] = 2,
    max_body: Annotated[int, typer.Option(metavar="MIB", min=1, max=256, help="The largest request.")] = 64,
    dialect: DialectOption = None,
    tone_style: ToneStyleOption = None,
) -> None:
    """Serve the checking page and the HTTP API.

    \b
    Example:
      chuan serve --port 8000 --ids test_audio/
    """
    if not all(map(find_spec, _EXTRA_MODULES)):
        raise UsageError(tr("`chuan serve` needs the serve extra: pip install 'chuan[serve]'"))
    from normalizer.api.loaded_tasks import load_tasks
    from normalizer.api.settings import load_settings
    from normalizer.service.config import MIB, Limits
    from normalizer.service.server import run_server

    settings = load_settings(task=task, dialect=dialect, tone_style=tone_style)
    tasks = load_tasks(settings.task, ids, settings=settings, select=settings.select, ignore=settings.ignore)
    run_server(tasks, Limits(workers=workers, body_bytes=max_body * MIB), host, port)
