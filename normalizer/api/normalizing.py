"""Normalizes a stream of records in order and in constant memory, on one core or several."""

import json
from collections import deque
from collections.abc import Iterable, Iterator
from typing import Any

from normalizer.submission.streams import Record
from normalizer.text.engine import Normalizer

_BATCH_CHARACTERS = 200_000


def explain(normalizer: Normalizer, text: str) -> dict[str, Any]:
    """The shape that `normalize --json` and `explain --json` print."""
    return {"written": text, "text": normalizer(text), "spans": [span.to_json() for span in normalizer.spans(text)]}


def normalize_records(normalizer: Normalizer, records: Iterable[Record], *, as_json: bool, jobs: int) -> Iterator[str]:
    """Pieces of output, each of whole lines."""
    if jobs == 1:
        for record in records:
            yield _render(normalizer, record, as_json)
        return
    from concurrent.futures import Future, ProcessPoolExecutor

    with ProcessPoolExecutor(jobs) as pool:
        running: deque[Future[str]] = deque()
        for batch in _batches(records):
            running.append(pool.submit(_render_batch, normalizer, batch, as_json))
            if len(running) > 2 * jobs:
                yield running.popleft().result()
        for future in running:
            yield future.result()


def _render(normalizer: Normalizer, record: Record, as_json: bool) -> str:
    if as_json:
        return "".join(json.dumps(explain(normalizer, text), ensure_ascii=False) + "\n" for text in record[1::2])
    parts = [*record, "\n"]
    for index in range(1, len(record), 2):
        parts[index] = normalizer(record[index])
    return "".join(parts)


def _render_batch(normalizer: Normalizer, batch: list[Record], as_json: bool) -> str:
    return "".join([_render(normalizer, record, as_json) for record in batch])


def _batches(records: Iterable[Record]) -> Iterator[list[Record]]:
    batch: list[Record] = []
    size = 0
    for record in records:
        batch.append(record)
        size += sum(map(len, record)) + 16
        if size >= _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    yield batch
