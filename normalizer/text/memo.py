"""Bounded caches over a grammar: most tokens cost one look-up, and rules run once for each kind of context."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeAlias, TypeVar

from normalizer.text.characters import clean
from normalizer.text.context import Context, Question
from normalizer.text.readings import Reading
from normalizer.text.scanner import LONGEST_REMEMBERED, Grammar, Rewrite, Scan

_MOST_TOKENS = 150_000
_MOST_EXPRESSIONS = 30_000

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


class Parse(NamedTuple):
    reading: Reading
    may_hold_phrase: bool
    rewrites: Sequence[Rewrite]


_Fork: TypeAlias = tuple[Question, tuple[Any, ...], "dict[object, Parse | _Fork]"]
"""The first question that the rules asked, its arguments, and where each answer led."""


class ExpressionMemo:
    """Each expression's parse, under a tree of the questions that its rules asked."""

    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        self._trees: dict[object, Parse | _Fork] = {}

    def parse(self, expression: str, context: Context) -> Parse:
        node = self._trees.get(expression)
        while node is not None:
            if isinstance(node, Parse):
                return node
            question, arguments, branches = node
            node = branches.get(question(context, *arguments))
        text = " ".join(map(clean, expression.split(" "))) if " " in expression else clean(expression)
        scan = self._grammar.scan(text, context)
        parse = Parse(scan.reading, scan.may_hold_phrase, scan.rewrites if scan.with_others else ())
        if max(len(expression), len(text)) <= LONGEST_REMEMBERED:
            self._remember(expression, scan, parse)
        scan.forget_line()
        return parse

    def _remember(self, expression: str, scan: Scan, parse: Parse) -> None:
        if len(self._trees) >= _MOST_EXPRESSIONS:
            self._trees.clear()
        branches = self._trees
        key: object = expression
        for question, arguments, answer in scan.asked:
            fork = branches.setdefault(key, (question, arguments, {}))
            assert not isinstance(fork, Parse), "rules ask the same questions of the same expression"
            branches, key = fork[2], answer
        branches[key] = parse
