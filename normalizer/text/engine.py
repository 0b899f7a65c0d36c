"""The one pass over a text. Its results are joined to normalize, and placed to give spans."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, overload

from normalizer.datafiles import validate
from normalizer.errors import UsageError
from normalizer.text.context import Context
from normalizer.text.memo import ChunkMemo, Parse, TokenMemo
from normalizer.text.phrases import merged_phrases
from normalizer.text.placement import changed_spans, place_pieces, token_starts
from normalizer.text.readings import Reading
from normalizer.text.scanner import Grammar
from normalizer.text.settings import Language, TextSettings
from normalizer.text.spans import Span


class Normalizer:
    """A callable from written text to spoken form. Keep one: it remembers the tokens that it has read.

    Keyword arguments are the fields of `TextSettings`, and override `settings`.
    """

    def __init__(self, settings: TextSettings | None = None, *, language: Language = "vi", **overrides: Any) -> None:
        self.settings = validate(TextSettings, _text_fields(settings) | overrides, "Normalizer")
        self.language = language
        self._grammar = _load_grammar(language, self.settings)
        self._read_token = TokenMemo(self._grammar).__getitem__
        self._parse = ChunkMemo(self._grammar).parse

    @property
    def digest(self) -> str:
        """Changes whenever a lexicon or a setting does."""
        return self._grammar.digest

    @overload
    def __call__(self, text: str) -> str: ...
    @overload
    def __call__(self, text: Iterable[str]) -> list[str]: ...
    def __call__(self, text: str | Iterable[str]) -> str | list[str]:
        if isinstance(text, str):
            return " ".join(self.readings(text))
        return [" ".join(self.readings(each)) for each in text]

    def readings(self, text: str) -> list[Reading]:
        """What is said, in order. Each reading carries its alternatives."""
        tokens = text.split()
        words: list[Any] = list(map(self._read_token, tokens))
        if all(words):
            return words
        chunks = self._read_in_context(Context(tokens, words))
        words = list(filter(None, words))
        for _, _, parse in chunks:
            if parse.may_end_phrase:
                while merges := merged_phrases(self._grammar, words):
                    for phrase in merges:
                        words[phrase.start : phrase.end] = [phrase.reading] + [""] * (phrase.end - phrase.start - 1)
                    words = list(filter(None, words))
                break
        return words

    def spans(self, text: str) -> list[Span]:
        """Every place that normalizing changes, in order, with offsets into `text`."""
        tokens = text.split()
        context = Context(tokens, list(map(self._read_token, tokens)))
        chunks = {start: (end, parse) for start, end, parse in self._read_in_context(context)}
        starts = token_starts(text)
        placed: list[Span] = []
        index = 0
        while index < len(tokens):
            end, parse = chunks.get(index) or (index + 1, None)
            pieces = None if parse is None else parse.pieces
            if pieces is None and context.words[index] != tokens[index]:
                pieces = self._parse(tokens[index], context).pieces
            placed += place_pieces(text, tokens[index:end], starts[index:end], pieces)
            index = end
        return changed_spans(self._grammar, text, placed)

    def _read_in_context(self, context: Context) -> list[tuple[int, int, Parse]]:
        """Fill in the words that are None, each with the neighbours that belong to it."""
        tokens, words, bonds = context.tokens, context.words, self._grammar.bonds
        chunks = []
        count = len(tokens)
        end = 0
        for index in [index for index, word in enumerate(words) if word is None]:
            if index < end:
                continue
            start = index
            while start > end and bonds(tokens[start - 1], tokens[start]):
                start -= 1
            end = index + 1
            while end < count and bonds(tokens[end - 1], tokens[end]):
                end += 1
            context.start, context.end = start, end
            if end - start == 1:
                parse = self._parse(tokens[start], context)
            else:
                parse = self._parse(" ".join(tokens[start:end]), context)
                words[start:end] = [""] * (end - start)
            words[start] = parse.reading
            chunks.append((start, end, parse))
        return chunks

    def __reduce__(self) -> tuple[Any, ...]:
        return shared_normalizer, (self.settings, self.language)

    def __repr__(self) -> str:
        changed = self.settings.model_dump(exclude_defaults=True)
        return f"Normalizer({', '.join(f'{k}={v!r}' for k, v in {'language': self.language, **changed}.items())})"


def _text_fields(settings: TextSettings | None) -> dict[str, Any]:
    return {name: getattr(settings, name) for name in TextSettings.model_fields} if settings else {}


def _load_grammar(language: str, settings: TextSettings) -> Grammar:
    if language == "vi":
        from normalizer.text.vietnamese.grammar import Vietnamese

        return Vietnamese(settings)
    if language == "en":
        from normalizer.text.english import English

        return English(settings)
    raise UsageError(f"Normalizer: language: {language!r} is neither 'vi' nor 'en'")


def shared_normalizer(settings: TextSettings | None = None, language: Language = "vi") -> Normalizer:
    """One instance for each choice of settings, so that callers share its caches."""
    fields = set(TextSettings.model_fields)
    return _shared(settings.model_dump_json(include=fields, exclude_defaults=True) if settings else "{}", language)


@lru_cache(maxsize=8)
def _shared(settings: str, language: Language) -> Normalizer:
    return Normalizer(TextSettings.model_validate_json(settings), language=language)


def normalize(text: str) -> str:
    """Vietnamese text in spoken form, under the default settings."""
    return " ".join(_shared("{}", "vi").readings(text))
