"""Normalize, lint, pack and score speech recognition transcripts."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from normalizer.errors import ChuanError as ChuanError
from normalizer.errors import UsageError as UsageError
from normalizer.text.engine import Normalizer as Normalizer
from normalizer.text.engine import normalize as normalize
from normalizer.text.spans import Span as Span
from normalizer.version import __version__ as __version__

if TYPE_CHECKING:
    pass

# Loaded on first use, so that normalizing a sentence does not pay for scoring.
_LAZY_MODULES: dict[str, str] = {}

__all__ = ["ChuanError", "Normalizer", "Span", "UsageError", "__version__", "normalize", *_LAZY_MODULES]


def __getattr__(name: str) -> Any:
    if name not in _LAZY_MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_LAZY_MODULES[name]), name)
