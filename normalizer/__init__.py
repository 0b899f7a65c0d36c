"""Normalize, lint, pack and score speech recognition transcripts."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from normalizer.errors import ChuanError as ChuanError
from normalizer.errors import UsageError as UsageError
from normalizer.version import __version__ as __version__

if TYPE_CHECKING:
    from normalizer.api.aggregating import Aggregation as Aggregation
    from normalizer.api.aggregating import aggregate as aggregate
    from normalizer.api.bundling import bundle as bundle
    from normalizer.api.linting import lint as lint
    from normalizer.api.packing import PackError as PackError
    from normalizer.api.packing import pack as pack
    from normalizer.api.ranking import rank as rank
    from normalizer.api.rejections import ReferenceRejectedError as ReferenceRejectedError
    from normalizer.api.rejections import RejectedError as RejectedError
    from normalizer.api.rejections import SubmissionRejectedError as SubmissionRejectedError
    from normalizer.api.scoring import compare as compare
    from normalizer.api.scoring import score as score
    from normalizer.api.scoring import score_texts as score_texts
    from normalizer.api.tabulating import table as table
    from normalizer.files.sources import Upload as Upload
    from normalizer.findings import Finding as Finding
    from normalizer.reports.system_table import format_table as format_table
    from normalizer.scoring.result import Score as Score
    from normalizer.text.engine import Normalizer as Normalizer
    from normalizer.text.engine import normalize as normalize
    from normalizer.text.settings import TextSettings as TextSettings
    from normalizer.text.spans import Span as Span

# Loaded on first use, so that normalizing a sentence does not pay for scoring.
_LAZY_MODULES: dict[str, str] = {
    "Normalizer": "normalizer.text.engine",
    "normalize": "normalizer.text.engine",
    "Span": "normalizer.text.spans",
    "TextSettings": "normalizer.text.settings",
    "aggregate": "normalizer.api.aggregating",
    "Aggregation": "normalizer.api.aggregating",
    "bundle": "normalizer.api.bundling",
    "rank": "normalizer.api.ranking",
    "lint": "normalizer.api.linting",
    "pack": "normalizer.api.packing",
    "PackError": "normalizer.api.packing",
    "Finding": "normalizer.findings",
    "Upload": "normalizer.files.sources",
    "ReferenceRejectedError": "normalizer.api.rejections",
    "RejectedError": "normalizer.api.rejections",
    "SubmissionRejectedError": "normalizer.api.rejections",
    "compare": "normalizer.api.scoring",
    "score": "normalizer.api.scoring",
    "score_texts": "normalizer.api.scoring",
    "table": "normalizer.api.tabulating",
    "format_table": "normalizer.reports.system_table",
    "Score": "normalizer.scoring.result",
}

__all__ = ["ChuanError", "UsageError", "__version__", *_LAZY_MODULES]


def __getattr__(name: str) -> Any:
    if name not in _LAZY_MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    globals()[name] = getattr(import_module(_LAZY_MODULES[name]), name)
    return globals()[name]


def __dir__() -> list[str]:
    return sorted(__all__)
