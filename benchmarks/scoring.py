"""`score_texts` beside werx and jiwer, each giving substitutions, deletions and insertions."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from benchmarks.inputs import pairs
from benchmarks.timing import Row, fastest, rate_row, time_call

_MODES = ("raw", "normalized", "any-reading")


def _first_pass(name: str, data: Path) -> Callable[[], object]:
    scorer: Callable[[list[str], list[str]], object]
    if name == "werx":
        from werx import analysis as scorer
    elif name == "jiwer":
        from jiwer import process_words as scorer
    else:
        from normalizer import score_texts

        def scorer(references: list[str], hypotheses: list[str]) -> object:
            score = score_texts(references, hypotheses, mode=name)
            return score.substitutions, score.deletions, score.insertions

    scorer(["một hai"], ["1 ba"])
    return partial(scorer, *pairs(data))


def score_texts(data: Path) -> Iterator[Row]:
    names = (*_MODES, "werx", "jiwer")
    times = dict(zip(names, fastest(5, *(partial(time_call, _first_pass, name, data) for name in names)), strict=True))
    count = len(pairs(data)[0])
    for mode, peer, target in zip(_MODES, ("werx", "jiwer", "jiwer"), (1, 2, 1), strict=True):
        yield rate_row(f"`score_texts`, {mode}", count, times[mode], peer, times[peer], target)
