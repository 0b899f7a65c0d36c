"""The default aggregation beside crowd-kit's ROVER, from the responses' file to a submission."""

import re
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from benchmarks.timing import Row, time_call


def _ours(responses: Path, output: Path) -> Callable[[], object]:
    from normalizer import aggregate

    return partial(aggregate, responses, output)


def _rover(responses: Path, output: Path) -> Callable[[], object]:
    import pandas
    from crowdkit.aggregation import ROVER

    def work() -> None:
        table = pandas.read_csv(responses, keep_default_na=False)
        table["text"] = [re.sub(r"[^a-z' ]", "", " ".join(text.lower().split())) for text in table["output"]]
        chosen = ROVER(str.split, " ".join).fit_predict(table.rename(columns={"performer": "worker"}))
        chosen.rename("output").to_csv(output)

    return work


def aggregation(data: Path) -> Iterator[Row]:
    from normalizer import score

    seconds, scores = [], []
    with tempfile.TemporaryDirectory() as folder:
        for prepare in (_ours, _rover):
            output = Path(folder, "submission.csv")
            seconds.append(time_call(prepare, data / "crowd" / "responses.csv", output))
            scores.append(score(data / "crowd" / "gt.csv", output, task="crowd2021").score)
    ours, peer = seconds
    yield Row(
        "`aggregate`, 31,514 responses",
        f"{ours:.1f} s",
        f"ROVER {peer:.1f} s",
        f"{peer / ours:.2f}x",
        "3x",
        peer >= 3 * ours,
    )
    yield Row("  its AWAcc", f"{scores[0]:.2f}", f"ROVER {scores[1]:.2f}", target="94.15", met=scores[0] >= 94.15)
