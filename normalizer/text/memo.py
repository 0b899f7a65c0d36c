"""Bounded caches over a grammar: most tokens cost one look-up, and rules run once for each kind of context."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from normalizer.text.characters import clean
from normalizer.text.context import Context, Question
from normalizer.text.scanner import LONGEST_REMEMBERED, Grammar, Scan

_MOST_TOKENS = 150_000
_MOST_CHUNKS = 30_000

ValueT = TypeVar("ValueT")


class TokenMemo(dict[str, ValueT]):
    """A function of a token, remembered. A hit runs no Python code, and a long token is never kept."""

    def __init__(self, compute: Callable[[str], ValueT]) -> None:
        self._compute = compute

    def __missing__(self, token: str) -> ValueT:
        value = self._compute(token)
        if len(token) <= LONGEST_REMEMBERED:
            if len(self) >= _MOST_TOKENS:
                self.clear()
            self[token] = value
        return value


class _Fork(NamedTuple):
    """The first question that the rules asked, and where each answer led."""

    question: Question
    arguments: tuple[Any, ...]
    branches: "dict[object, Scan | _Fork]"


class ChunkMemo:
    """Each chunk's scan, under a tree of the questions that its rules asked."""

    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        self._trees: dict[object, Scan | _Fork] = {}

    def scan(self, chunk: str, context: Context) -> Scan:
        node = self._trees.get(chunk)
        while isinstance(node, _Fork):
            question, arguments, branches = node
            node = branches.get(question(context, *arguments))
        if node is not None:
            return node
        text = " ".join(map(clean, chunk.split(" "))) if " " in chunk else clean(chunk)
        scan = self._grammar.scan(text, context)
        if max(len(chunk), len(text)) <= LONGEST_REMEMBERED:
            self._remember(chunk, scan)
        scan.forget_line()
        return scan

    def _remember(self, chunk: str, scan: Scan) -> None:
        if len(self._trees) >= _MOST_CHUNKS:
            self._trees.clear()
        branches = self._trees
        key: object = chunk
        for question, arguments, answer in scan.asked:
            fork = branches.setdefault(key, _Fork(question, arguments, {}))
            assert isinstance(fork, _Fork), "rules ask the same questions of the same chunk"
            branches, key = fork.branches, answer
        branches[key] = scan
