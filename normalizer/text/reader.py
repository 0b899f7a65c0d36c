"""The pass over a line. Its readings are joined to normalize, and its expressions are placed to give spans."""

from itertools import compress
from operator import ne, not_
from typing import Any

from normalizer.text.context import Context
from normalizer.text.memo import ExpressionMemo, TokenMemo
from normalizer.text.phrases import with_phrases
from normalizer.text.placement import Expression, place_spans
from normalizer.text.readings import Reading
from normalizer.text.scanner import Grammar
from normalizer.text.spans import Span


class LineReader:
    def __init__(self, grammar: Grammar) -> None:
        self.grammar = grammar
        self._read_token = grammar.read_token
        self._joins_on_left = TokenMemo(grammar.joins_on_left)
        self._joins_on_right = TokenMemo(grammar.joins_on_right)
        self._needs_neighbours = TokenMemo(grammar.needs_neighbours).__getitem__
        self._scan = ExpressionMemo(grammar).scan

    def readings(self, text: str) -> list[Reading]:
        tokens = text.split()
        words: list[Any] = list(map(self._read_token, tokens))
        if all(words):
            return words
        context = Context(text, tokens, words)
        for _, _, scan in self._read_in_context(context):
            if scan.may_hold_phrase:
                return with_phrases(self.grammar, context.said)
        return context.said

    def spans(self, text: str) -> list[Span]:
        tokens = text.split()
        words = list(map(self._read_token, tokens))
        if words == tokens and " ".join(tokens) == text:
            return []
        context = Context(text, tokens, words)
        expressions = [] if all(words) else self._read_in_context(context)
        changed = set(compress(range(len(tokens)), map(ne, words, tokens)))
        for start, end, _ in expressions:
            changed.difference_update(range(start, end))
        expressions += [(index, index + 1, self._scan(tokens[index], context)) for index in changed]
        return place_spans(self.grammar, text, tokens, expressions)

    def _read_in_context(self, context: Context) -> list[Expression]:
        """Fill `context.said`, and return the expressions that could not be read without the line.

        In `đi 5 - 7 km , rồi`, the cache gives `words` as [đi, None, None, None, None, "", rồi]. The first None, `5`,
        joins the three tokens after it, and they are scanned as `5 - 7 km`. The comma is silent, and is skipped.
        """
        tokens, words, said = context.tokens, context.words, context.said
        on_left, on_right, count = self._joins_on_left, self._joins_on_right, len(tokens)
        expressions: list[Expression] = []
        done = apart_until = 0
        for index in compress(range(count), map(not_, words)):
            if index < done:
                continue
            if words[index] is not None:
                said += words[done:index]
                done = index + 1
                continue
            start, end, expression = index, index + 1, tokens[index]
            if index >= apart_until:
                # The neighbour is asked first: it is nearly always a plain word that has been seen before.
                while start > done and (kinds := on_right[tokens[start - 1]]) and kinds & on_left[tokens[start]]:
                    start -= 1
                while end < count and (kinds := on_left[tokens[end]]) and kinds & on_right[tokens[end - 1]]:
                    end += 1
            if end - start > 1:
                if any(map(self._needs_neighbours, tokens[start:end])):
                    expression = " ".join(tokens[start:end])
                else:
                    # As in `1 2 4`. Remembering where the run ends keeps a long one from being walked again.
                    apart_until, start, end = end, index, index + 1
            said += words[done:start]
            context.start = start
            context.end = done = end
            scan = self._scan(expression, context)
            if scan.reading:
                said.append(scan.reading)
            expressions.append((start, end, scan))
        said += words[done:]
        return expressions
