"""The one pass over a line. Its readings are joined to normalize, and its expressions are placed to give spans."""

from itertools import compress
from operator import not_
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
        self._parse = ExpressionMemo(grammar).parse

    def readings(self, text: str) -> list[Reading]:
        tokens = text.split()
        words: list[Any] = list(map(self._read_token, tokens))
        if all(words):
            return words
        context = Context(tokens, words)
        may_hold_phrase = self._read_in_context(context, None)
        return with_phrases(self.grammar, context.said) if may_hold_phrase else context.said

    def spans(self, text: str) -> list[Span]:
        tokens = text.split()
        context = Context(tokens, list(map(self._read_token, tokens)))
        expressions: list[Expression] = []
        self._read_in_context(context, expressions)
        covered = {index for start, end, _ in expressions for index in range(start, end)}
        expressions += [
            (index, index + 1, self._parse(token, context))
            for index, token in enumerate(tokens)
            if context.words[index] != token and index not in covered
        ]
        return place_spans(self.grammar, text, tokens, expressions)

    def _read_in_context(self, context: Context, expressions: list[Expression] | None) -> bool:
        """Read each token that has no reading yet, with the neighbours that it joins, into `context.said`.

        Returns whether what is said may hold a phrase.
        """
        tokens, words, said = context.tokens, context.words, context.said
        on_left, on_right = self._joins_on_left, self._joins_on_right
        may_hold_phrase = False
        count = len(tokens)
        done = loose_until = 0
        # Indices of the tokens with no reading, or an empty one.
        for index in compress(range(count), map(not_, words)):
            if index < done:
                continue
            start, end = index, index + 1
            if words[index] is not None:
                said += words[done:index]
                done = end
                continue
            if index >= loose_until:
                # The neighbour is asked first: it is nearly always a plain word that has been seen before.
                while start > done and (kinds := on_right[tokens[start - 1]]) and kinds & on_left[tokens[start]]:
                    start -= 1
                while end < count and (kinds := on_left[tokens[end]]) and kinds & on_right[tokens[end - 1]]:
                    end += 1
                # Which other tokens need context depends on what is asked for, and expressions must not.
                if end - start > 1 and not any(map(self._needs_neighbours, tokens[start:end])):
                    loose_until, start, end = end, index, index + 1
            said += words[done:start]
            context.start = start
            context.end = done = end
            parse = self._parse(tokens[start] if end - start == 1 else " ".join(tokens[start:end]), context)
            if parse.reading:
                said.append(parse.reading)
                may_hold_phrase |= parse.may_hold_phrase
            if expressions is not None:
                expressions.append((start, end, parse))
        said += words[done:]
        return may_hold_phrase
