"""Bounded caches over a grammar: most tokens cost one look-up, and rules run once for each kind of context."""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

from normalizer.text.characters import clean
from normalizer.text.context import Context
from normalizer.text.scanner import LONGEST_REMEMBERED, Grammar, Scan

MOST_TOKENS = 150_000
MOST_EXPRESSIONS = 30_000

ValueT = TypeVar("ValueT")


class TokenMemo(dict[str, ValueT]):
    """A function of a token, remembered. A hit runs no Python code, and a long token is never kept."""

    __slots__ = ("_compute",)

    def __init__(self, compute: Callable[[str], ValueT]) -> None:
        self._compute = compute

    def __missing__(self, token: str) -> ValueT:
        value = self._compute(token)
        if len(token) <= LONGEST_REMEMBERED:
            if len(self) >= MOST_TOKENS:
                self.clear()
            self[token] = value
        return value


_Fork: TypeAlias = list[Any]
"""Where the answers no and yes led, then the question that the rules asked, and its arguments."""


class ExpressionMemo:
    """Each expression's finished scans, under a tree of the questions that its rules asked."""

    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        self._trees: dict[str, Scan | _Fork] = {}

    def scan(self, expression: str, context: Context) -> Scan:
        node = self._trees.get(expression)
        while type(node) is list:
            node = node[node[2](context, *node[3])]
        if node is not None:
            return node  # type: ignore[return-value]
        text = " ".join(map(clean, expression.split(" "))) if " " in expression else clean(expression)
        scan = self._grammar.scan(text, context)
        if len(expression) <= LONGEST_REMEMBERED >= len(text):
            self._remember(expression, scan)
        scan.forget_line()
        return scan

    def _remember(self, expression: str, scan: Scan) -> None:
        """The same answers always lead to the same next question, so threads may share a tree without a lock."""
        if len(self._trees) >= MOST_EXPRESSIONS:
            self._trees.clear()
        parent: Any = self._trees
        branch: str | bool = expression
        node = parent.get(expression)
        for question, arguments, answer in scan.asked:
            if node is None:
                node = parent[branch] = [None, None, question, arguments]
            parent, branch, node = node, answer, node[answer]
        parent[branch] = scan
