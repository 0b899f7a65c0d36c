"""The one pass over a text. Its results are joined to normalize, and placed to give spans."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, overload

from normalizer.datafiles import validate
from normalizer.errors import UsageError
from normalizer.text.context import Context
from normalizer.text.memo import ChunkMemo, TokenMemo
from normalizer.text.phrases import with_phrases
from normalizer.text.placement import place_spans
from normalizer.text.readings import Reading
from normalizer.text.scanner import Grammar, Scan
from normalizer.text.settings import Language, TextSettings
from normalizer.text.spans import Span


class Normalizer:
    """A callable from written text to spoken form. Keep one: it remembers the tokens that it has read.

    Keyword arguments are the fields of `TextSettings`, and override `settings`.
    """

    def __init__(self, settings: TextSettings | None = None, *, language: Language = "vi", **overrides: Any) -> None:
        self.settings = validate(TextSettings, _text_fields(settings) | overrides, "Normalizer")
        self.language = language
        self._grammar = _load_grammar(language, _with_spoken_expansions(self.settings, language))
        self._read_token = self._grammar.read_token
        self._bonds_on_left = TokenMemo(self._grammar.bonds_on_left)
        self._bonds_on_right = TokenMemo(self._grammar.bonds_on_right)
        self._scan = ChunkMemo(self._grammar).scan

    @property
    def digest(self) -> str:
        """Changes whenever a lexicon or a setting does."""
        return self._grammar.digest

    @overload
    def __call__(self, text: str) -> str: ...  # type: ignore[overload-overlap]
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
        context = Context(tokens, words)
        for _, _, scan in self._read_in_context(context):
            if scan.may_hold_phrase:
                return with_phrases(self._grammar, context.said)
        return context.said

    def spans(self, text: str) -> list[Span]:
        """Every place that normalizing changes, in order, with offsets into `text`."""
        tokens = text.split()
        context = Context(tokens, list(map(self._read_token, tokens)))
        chunks = self._read_in_context(context)
        covered = {index for start, end, _ in chunks for index in range(start, end)}
        chunks += [
            (index, index + 1, self._scan(token, context))
            for index, (token, word) in enumerate(zip(tokens, context.words, strict=True))
            if word != token and index not in covered
        ]
        return place_spans(self._grammar, text, tokens, chunks)

    def _read_in_context(self, context: Context) -> list[tuple[int, int, Scan]]:
        """Read each token that has no reading yet, together with the neighbours that it bonds with."""
        tokens, words, said = context.tokens, context.words, context.said
        on_left, on_right = self._bonds_on_left, self._bonds_on_right
        chunks = []
        count = len(tokens)
        done = 0
        stops = [*words, None]
        while (start := stops.index(None, done)) < count:
            end = start + 1
            while start > done and (kinds := on_left[tokens[start]]) and kinds & on_right[tokens[start - 1]]:
                start -= 1
            while end < count and (kinds := on_right[tokens[end - 1]]) and kinds & on_left[tokens[end]]:
                end += 1
            said += filter(None, words[done:start])
            context.start, context.end = start, end
            scan = self._scan(tokens[start] if end - start == 1 else " ".join(tokens[start:end]), context)
            if scan.reading:
                said.append(scan.reading)
            chunks.append((start, end, scan))
            done = end
        said += filter(None, words[done:])
        return chunks

    def __reduce__(self) -> tuple[Any, ...]:
        return shared_normalizer, (self.settings, self.language)

    def __repr__(self) -> str:
        changed = self.settings.model_dump(exclude_defaults=True)
        return f"Normalizer({', '.join(f'{k}={v!r}' for k, v in {'language': self.language, **changed}.items())})"


def _text_fields(settings: TextSettings | None) -> dict[str, Any]:
    return {name: getattr(settings, name) for name in TextSettings.model_fields} if settings else {}


def _with_spoken_expansions(settings: TextSettings, language: Language) -> TextSettings:
    """Users write an expansion as they like, and the output must still be spoken form."""
    if not settings.abbreviations:
        return settings
    spoken = Normalizer(settings, language=language, abbreviations={})
    return settings.model_copy(
        update={"abbreviations": {key: spoken(each) for key, each in settings.abbreviations.items()}}
    )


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
