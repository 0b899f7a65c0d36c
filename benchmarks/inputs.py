"""The data folder's files, and larger inputs made from them."""

import csv
import random
import re
from collections.abc import Iterator
from pathlib import Path

_DIGIT = re.compile(r"(?<=\d)\d")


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


def pairs(data: Path) -> tuple[list[str], list[str]]:
    rows = [line.split("\t") for path in sorted(data.glob("asr/gigaspeech2_*.tsv")) for line in lines(path)]
    return [row[1] for row in rows], [row[2] for row in rows]


def repeat_table(source: Path, target: Path, times: int) -> Path:
    """The table's rows again and again, under new names."""
    text = "".join(f"{copy}-{line}\n" for copy in range(times) for line in lines(source))
    target.write_text(text, encoding="utf-8")
    return target


def repeat_responses(source: Path, target: Path, times: int) -> Path:
    with source.open(encoding="utf-8", newline="") as file:
        header, *rows = csv.reader(file)
    with target.open("w", encoding="utf-8", newline="") as file:
        copies = ([f"{copy}-{task}", text, f"{copy}-{who}"] for copy in range(times) for task, text, who in rows)
        csv.writer(file).writerows([header, *copies])
    return target
