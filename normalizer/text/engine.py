"""The normalizer: a language's grammar under the user's settings."""

from collections.abc import Callable, Iterable
from functools import cache, cached_property, lru_cache
from hashlib import sha256
from typing import Any, overload

from normalizer.datafiles import RULES, validate
from normalizer.errors import UsageError
from normalizer.messages import tr
from normalizer.text.reader import LineReader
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
        self._rules = _with_spoken_expansions(self.settings, language)
        self._reader = LineReader(_load_grammar(language, self._rules))
        self.read_token = self._reader.grammar.read_token
        """One token's reading, or None if that depends on the line."""
        self.readings = self._reader.readings
        """What is said, in order. Each reading is its default, and carries its alternatives."""

    @cached_property
    def digest(self) -> str:
        """Changes whenever a lexicon or a setting does."""
        digest = sha256(f"{self.language} {self._rules.model_dump_json(exclude={'lenient'})}".encode())
        for path in sorted([*RULES.glob(f"{self.language}/*.toml"), RULES / "debris.toml"]):
            digest.update(path.read_text(encoding="utf-8").encode())
        return digest.hexdigest()[:8]

    @overload
    def __call__(self, text: str) -> str: ...  # type: ignore[overload-overlap]
    @overload
    def __call__(self, text: Iterable[str]) -> list[str]: ...
    def __call__(self, text: str | Iterable[str]) -> str | list[str]:
        if isinstance(text, str):
            return " ".join(self.readings(text))
        return [" ".join(self.readings(each)) for each in text]

    def spans(self, text: str) -> list[Span]:
        """Every place that normalizing changes, in order, with offsets into `text`."""
        return self._reader.spans(text)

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
    raise UsageError(tr("Normalizer: language: {language} is neither 'vi' nor 'en'", language=repr(language)))


def shared_normalizer(settings: TextSettings | None = None, language: Language = "vi") -> Normalizer:
    """One instance for each choice of settings, so that callers share its caches."""
    fields = set(TextSettings.model_fields)
    return _shared(settings.model_dump_json(include=fields, exclude_defaults=True) if settings else "{}", language)


@lru_cache(maxsize=8)
def _shared(settings: str, language: Language) -> Normalizer:
    return Normalizer(TextSettings.model_validate_json(settings), language=language)


@cache
def _default_readings() -> Callable[[str], list[Reading]]:
    return shared_normalizer().readings


def normalize(text: str) -> str:
    """Vietnamese text in spoken form, under the default settings."""
    return " ".join(_default_readings()(text))
