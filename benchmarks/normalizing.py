"""Normalizing: speed and accuracy beside donglao-g2p and sea-g2p."""

import random
import re
import tempfile
import unicodedata
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from time import process_time

from benchmarks.inputs import lines, sentences, spliced_sentences
from benchmarks.timing import CHUAN, Row, fastest, rate_row, run_command, time_call
from normalizer.text.spelling import fold_spelling

_DOMAINS = ("law", "medicine", "customer", "science")
_STREAMED_LINES = 1_000_000
_MOST_MEGABYTES = 200
# Wordings that a label lists only once, though either is right.
_SAME_WORDING = {
    "ngàn": "nghìn",
    "lẻ": "linh",
    "bẩy": "bảy",
    "mươi bốn": "mươi tư",
    "xen ti": "xăng ti",
    "độ xê": "độ c",
    "đô la mĩ": "đô la",
    "mùng": "",
    "mồng": "",
    "không trăm": "",
}


def _load(name: str) -> Callable[[str], str]:
    normalize: Callable[[str], str]
    if name == "donglao-g2p":
        from donglao_g2p import Pipeline

        normalize = Pipeline(language="vi", num_threads=1).normalize
    elif name == "sea-g2p":
        from sea_g2p import Normalizer

        normalize = Normalizer("vi").normalize
    else:
        from normalizer import normalize
    normalize("xin chào")
    return normalize


def _inputs(data: Path) -> dict[str, tuple[list[str], float | None]]:
    """Each input's sentences, and the ratio that is asked of it."""
    domains = {name: lines(data / "domains" / f"{name}.txt") for name in _DOMAINS}
    mixed = [text for texts in domains.values() for text in texts]
    random.Random(0).shuffle(mixed)
    return {
        "news": (sentences(data), 2),
        **{name: (texts, 1.5) for name, texts in domains.items()},
        "the four domains, mixed": (mixed, 1.5),
        "their first 700 sentences": (mixed[:700], 1.5),
        # Never profile on this one: it shows whether a gain carries over to other text.
        "FPT transcripts, held out": (lines(data / "spoken" / "fosd_uncleaned.txt"), None),
    }


def _first_pass(name: str, texts: list[str]) -> Callable[[], object]:
    normalize = _load(name)
    return lambda: [normalize(text) for text in texts]


def _donglao_batch(path: Path) -> Callable[[], object]:
    from donglao_g2p import Pipeline

    return partial(Pipeline(language="vi", num_threads=2).normalize_batch, lines(path))


def per_sentence(data: Path) -> Iterator[Row]:
    for title, (texts, target) in _inputs(data).items():
        timers = (partial(time_call, _first_pass, name, texts, clock=process_time) for name in ("chuan", "donglao-g2p"))
        ours, peer = fastest(3, *timers)
        yield rate_row(f"`normalize()`, first pass: {title}", len(texts), ours, "donglao-g2p", peer, target)


def streaming(data: Path) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "lines.txt")
        with path.open("w", encoding="utf-8") as file:
            file.writelines(f"{line}\n" for line in spliced_sentences(data, _STREAMED_LINES))
        usages = []

        def run_ours() -> float:
            usages.append(run_command([*CHUAN, "normalize", "--jobs", "2", path]))
            return usages[-1].seconds

        ours, peer = fastest(3, run_ours, partial(time_call, _donglao_batch, path))
    work = f"`chuan normalize --jobs 2`, {_STREAMED_LINES:,} lines"
    yield rate_row(work, _STREAMED_LINES, ours, "donglao-g2p batch", peer, 2)
    peak = max(usage.megabytes for usage in usages)
    yield Row("  its largest process", f"{peak:.0f} MB", target=f"{_MOST_MEGABYTES} MB", met=peak < _MOST_MEGABYTES)


def _comparable(text: str) -> str:
    """Words between single spaces. Case, punctuation and markup are not held against a peer."""
    text = re.sub(r"</?en>|['’]", "", unicodedata.normalize("NFC", text).lower())
    words = " " + " ".join(fold_spelling(re.findall(r"[^\W_]+|[%$€°&+=@]", text))) + " "
    for wording, same in _SAME_WORDING.items():
        words = re.sub(f"(?<= ){wording}(?= )", same, words)
    return "".join(f"{word} " for word in words.split())


def is_right(label: str, output: str) -> bool:
    """`{a|b}` in a label lists accepted readings."""
    parts = ("|".join(re.escape(_comparable(choice)) for choice in part.split("|")) for part in re.split("[{}]", label))
    return re.fullmatch("".join(f"(?:{part})" for part in parts), _comparable(output)) is not None


def accuracy(data: Path) -> Iterator[Row]:
    normalizers = {name: _load(name) for name in ("chuan", "donglao-g2p", "sea-g2p")}
    labelled = {"news": [line.split("\t") for line in lines(data / "news" / "labelled.tsv")]}
    for line in lines(data / "domains" / "labelled.tsv"):
        labelled.setdefault(line.partition("\t")[0].removesuffix("-hard"), []).append(line.split("\t"))
    for title, rows in labelled.items():
        shares = {
            name: sum(is_right(label, normalize(written)) for _, written, label in rows) / len(rows)
            for name, normalize in normalizers.items()
        }
        ours, target = shares.pop("chuan"), 0.98 if title == "news" else 0.94
        peers = ", ".join(f"{name} {share:.1%}" for name, share in shares.items())
        work = f"Sentences wholly right: {title}, of {len(rows)}"
        yield Row(work, f"{ours:.1%}", peers, target=f"{target:.0%}", met=ours >= target)
