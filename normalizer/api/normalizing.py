"""Normalizes a stream of records in order and in constant memory, on one core or several."""

import json
from collections import deque
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from normalizer.submission.streams import Batch
from normalizer.text.engine import Normalizer


def explain(normalizer: Normalizer, text: str) -> dict[str, Any]:
    """The shape that `normalize --json` and `explain --json` print."""
    return {"written": text, "text": normalizer(text), "spans": [span.to_json() for span in normalizer.spans(text)]}


def normalize_batches(normalizer: Normalizer, batches: Iterable[Batch], *, as_json: bool, jobs: int) -> Iterator[bytes]:
    """Each batch's lines of output, in UTF-8."""
    render = partial(_render_json if as_json else _render, normalizer)
    if jobs == 1:
        yield from map(render, batches)
        return
    from concurrent.futures import Future, ProcessPoolExecutor

    with ProcessPoolExecutor(jobs) as pool:
        running: deque[Future[bytes]] = deque()
        for batch in batches:
            running.append(pool.submit(render, batch))
            if len(running) > 4 * jobs:
                yield running.popleft().result()
        for future in running:
            yield future.result()


def _render(normalizer: Normalizer, batch: Batch) -> bytes:
    parts: list[str] = []
    places: list[int] = []
    for record in batch():
        places += range(len(parts) + 1, len(parts) + len(record), 2)
        parts += record
        parts.append("\n")
    for place, spoken in zip(places, normalizer([parts[place] for place in places]), strict=True):
        parts[place] = spoken
    return _encode(parts)


def _render_json(normalizer: Normalizer, batch: Batch) -> bytes:
    texts = (text for record in batch() for text in record[1::2])
    return _encode(json.dumps(explain(normalizer, text), ensure_ascii=False) + "\n" for text in texts)


def _encode(parts: Iterable[str]) -> bytes:
    # JSON input can hold half a surrogate pair, and this writes it back as the same escape.
    return "".join(parts).encode(errors="backslashreplace")
