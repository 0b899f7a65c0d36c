"""Bounded caches over a grammar: most tokens cost one look-up, and rules run once for each kind of context."""

from typing import Any, NamedTuple

from normalizer.text.characters import clean
from normalizer.text.context import Context, Question
from normalizer.text.readings import Reading, chain
from normalizer.text.scanner import Grammar, NeedsContext, Piece, Scan

_MOST_TOKENS = 150_000
_MOST_CHUNKS = 30_000
_LONGEST_KEY = 48
SILENT_EDGES = '.,;:!?"“”…()'


class Parse(NamedTuple):
    pieces: list[Piece]
    reading: Reading
    may_end_phrase: bool


class _Fork(NamedTuple):
    """The first question that the rules asked, and where each answer led."""

    question: Question
    arguments: tuple[Any, ...]
    branches: "dict[object, Parse | _Fork]"


def _parse(grammar: Grammar, scan: Scan) -> Parse:
    pieces = scan.pieces
    reading = pieces[0].reading if len(pieces) == 1 else chain(*[piece.reading for piece in pieces])
    return Parse(pieces, reading, grammar.may_end_phrase(reading))


class TokenMemo(dict[str, Reading | None]):
    """Each token's reading, or None where it depends on the line."""

    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar

    def __missing__(self, token: str) -> Reading | None:
        word = token.strip(SILENT_EDGES)
        reading = self[word] if word != token and word.isalpha() else self._read_alone(token)
        if len(self) >= _MOST_TOKENS:
            self.clear()
        if len(token) <= _LONGEST_KEY:
            self[token] = reading
        return reading

    def _read_alone(self, token: str) -> Reading | None:
        text = clean(token)
        if self._grammar.is_sticky(text):
            return None
        try:
            parse = _parse(self._grammar, self._grammar.scan(text, None))
        except NeedsContext:
            return None
        return None if parse.may_end_phrase else parse.reading


class ChunkMemo:
    """Each chunk's pieces, under a tree of the questions that its rules asked."""

    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        self._trees: dict[object, Parse | _Fork] = {}

    def parse(self, chunk: str, context: Context) -> Parse:
        node = self._trees.get(chunk)
        while type(node) is _Fork:
            node = node.branches.get(node.question(context, *node.arguments))
        if type(node) is Parse:
            return node
        scan = self._grammar.scan(" ".join(map(clean, chunk.split(" "))), context)
        parse = _parse(self._grammar, scan)
        if len(chunk) <= _LONGEST_KEY:
            self._remember(chunk, scan, parse)
        return parse

    def _remember(self, chunk: str, scan: Scan, parse: Parse) -> None:
        if len(self._trees) >= _MOST_CHUNKS:
            self._trees.clear()
        branches = self._trees
        key: object = chunk
        for question, arguments, answer in scan.asked:
            fork = branches.setdefault(key, _Fork(question, arguments, {}))
            assert isinstance(fork, _Fork), "rules ask the same questions of the same chunk"
            branches, key = fork.branches, answer
        branches[key] = parse
