"""The data folder's files, and larger inputs made from them."""

import csv
import random
import re
from collections.abc import Iterator
from pathlib import Path

from openpyxl import Workbook

_DIGIT = re.compile(r"(?<=\d)\d")
SCORED = {
    "GigaSpeech 2, MERaLiON": "asr/gigaspeech2_meralion.tsv",
    "GigaSpeech 2, SeaLLMs": "asr/gigaspeech2_seallms.tsv",
    "mu-bench, Azure": "asr/mubench_azure.tsv",
    "mu-bench, Deepgram": "asr/mubench_deepgram-nova3.tsv",
    "mu-bench, Chirp 3": "asr/mubench_google-chirp3.tsv",
    # Never profile on these two: they show whether a gain carries over to other text.
    "VLSP 2020, held out": "spoken/vlsp2020_part.tsv",
    "FPT, held out": "spoken/fosd_uncleaned.txt",
}
RECORDINGS = {
    "spoken form": ("asr/gigaspeech2_seallms.tsv", 1, True),
    "digits in the hypothesis": ("news/sentences.txt", 0, False),
    "digits on both sides": ("news/sentences.txt", 0, True),
}


def lines(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").removesuffix("\n").split("\n")


def sentences(data: Path) -> list[str]:
    return list(dict.fromkeys(lines(data / "news" / "sentences.txt")))


def spliced_sentences(data: Path, count: int) -> Iterator[str]:
    """Half of one sentence and half of another, with new digits, so that lines and numbers do not repeat."""
    chance = random.Random(0)
    words = [sentence.split() for sentence in sentences(data)]
    for _ in range(count):
        head, tail = chance.choices(words, k=2)
        line = " ".join(head[: len(head) // 2] + tail[len(tail) // 2 :])
        yield _DIGIT.sub(lambda digit: digit[0] if digit[0] == "0" else chance.choice("123456789"), line)


def pairs(data: Path, title: str) -> tuple[list[str], list[str]]:
    """References and hypotheses. Where the file has no recognizer's output, one is made up."""
    rows = [line.split("\t") for line in lines(data / SCORED[title])]
    if len(rows[0]) == 3:
        return [row[1] for row in rows], [row[2] for row in rows]
    references = [row[-1] for row in rows]
    return references, _misheard(references)


def recording(data: Path, title: str) -> tuple[list[str], list[str]]:
    """One utterance of 120,000 words."""
    path, column, stays_as_it_is = RECORDINGS[title]
    reference = " ".join(" ".join(line.split("\t")[column] for line in lines(data / path)).split()[:120_000])
    hypothesis = _misheard([reference])
    if stays_as_it_is:
        return [reference], hypothesis
    from normalizer import Normalizer

    return [Normalizer()(reference)], hypothesis


def _misheard(texts: list[str]) -> list[str]:
    """The texts with a fifth of their words replaced, dropped or followed by another."""
    chance = random.Random(0)
    words = " ".join(texts).split()

    def hear(word: str) -> str:
        other = chance.choice(words)
        return chance.choices([word, other, "", f"{word} {other}"], [80, 12, 4, 4])[0]

    return [" ".join(filter(None, map(hear, text.split()))) for text in texts]


def repeat_table(source: Path, target: Path, times: int) -> Path:
    """The table's rows again and again, under new names."""
    text = "".join(f"{copy}-{line}\n" for copy in range(times) for line in lines(source))
    target.write_text(text, encoding="utf-8")
    return target


def as_workbook(table: Path, target: Path) -> Path:
    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet()
    for line in lines(table):
        sheet.append(line.split("\t"))
    workbook.save(target)
    return target


def as_folder(table: Path, target: Path) -> Path:
    """A text file for each audio, as Whisper writes them."""
    target.mkdir()
    for name, _, text in (line.split("\t") for line in lines(table)):
        (target / f"{name.removesuffix('.wav')}.txt").write_text(text, encoding="utf-8")
    return target


def repeat_responses(source: Path, target: Path, times: int) -> Path:
    with source.open(encoding="utf-8", newline="") as file:
        header, *rows = csv.reader(file)
    with target.open("w", encoding="utf-8", newline="") as file:
        copies = ([f"{copy}-{task}", text, f"{copy}-{who}"] for copy in range(times) for task, text, who in rows)
        csv.writer(file).writerows([header, *copies])
    return target
