"""`score_texts` beside what a user would otherwise run, each giving substitutions, deletions and insertions."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from benchmarks.inputs import RECORDINGS, SCORED, pairs, recording
from benchmarks.timing import Row, fastest, rate_row, time_call

_PIPELINE = "donglao-g2p, then werx"
_TARGETS = {
    "raw": ("werx", 1.5),
    "normalized": (_PIPELINE, 2),
    "any-reading": (_PIPELINE, 1),
    "lenient": (_PIPELINE, 0.75),
}
_FEW_SECONDS = 8
_time = partial(time_call, clock=time.process_time)


def _scorer(name: str) -> Callable[[list[str], list[str]], object]:
    if name in _TARGETS:
        from normalizer import score_texts

        return lambda references, hypotheses: score_texts(references, hypotheses, mode=name).counts
    from werx import analysis

    if name == "werx":
        return analysis
    from donglao_g2p import Pipeline

    normalize = Pipeline(language="vi", num_threads=1).normalize_batch
    return lambda references, hypotheses: analysis(normalize(references), normalize(hypotheses))


def _first_pass(name: str, read: Callable[[], tuple[list[str], list[str]]]) -> Callable[[], object]:
    scorer = _scorer(name)
    scorer(["một hai"], ["1 ba"])
    return partial(scorer, *read())


def score_texts(data: Path) -> Iterator[Row]:
    names = (*_TARGETS, "werx", _PIPELINE)
    for title in SCORED:
        read = partial(pairs, data, title)
        times = dict(zip(names, fastest(3, *(partial(_time, _first_pass, name, read) for name in names)), strict=True))
        for mode, (peer, target) in _TARGETS.items():
            yield rate_row(f"`score_texts`, {mode}: {title}", len(read()[0]), times[mode], peer, times[peer], target)


def long_recordings(data: Path) -> Iterator[Row]:
    for title in RECORDINGS:
        for mode in _TARGETS:
            seconds = _time(_first_pass, mode, partial(recording, data, title))
            work = f"One recording of ten hours, {mode}: {title}"
            yield Row(work, f"{seconds:.1f} s", target=f"{_FEW_SECONDS} s", met=seconds <= _FEW_SECONDS)
