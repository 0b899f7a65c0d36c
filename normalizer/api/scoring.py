"""Score a submission, compare several, or score texts that are already in memory."""

from collections.abc import Iterable
from typing import TypedDict, Unpack, get_args

from normalizer.api.matching import Reference
from normalizer.errors import ChuanError, UsageError
from normalizer.files.sources import Source, source_name
from normalizer.scoring.aligner import Aligner
from normalizer.scoring.comparison import Comparison, compare_scores
from normalizer.scoring.formula import Formula
from normalizer.scoring.result import RESAMPLES, SEED, Method, Pairs, Score
from normalizer.tasks import Mode, Profile, Task, load_profile
from normalizer.text.settings import TextSettings

MIN_RESAMPLES, MAX_RESAMPLES = 100, 1_000_000


class Options(TypedDict, total=False):
    """The keyword arguments of `score`, after `mode`."""

    task: Task | None
    settings: TextSettings | None
    alternatives: bool
    """Read `{ a / b }` in the reference as sclite does."""
    groups: Source | None
    format: str | None
    """Of both files: task, tsv, kaldi, trn, nemo or lines. By default the files show it."""
    submission_format: str | None
    encoding: str | None
    resamples: int
    seed: int


def score(reference: Source, submission: Source, mode: str | None = None, **options: Unpack[Options]) -> Score:
    """Validate and score. Each file is a path or an `Upload`; `mode` defaults to the task's.

    A faulty file raises `ReferenceRejectedError` or `SubmissionRejectedError`.
    """
    return _score_each(reference, [submission], mode, options)[0]


def compare(
    reference: Source, *submissions: Source | list[Source], mode: str | None = None, **options: Unpack[Options]
) -> Comparison:
    """Rank submissions, given one by one or as a list, and test each pair for a significant difference."""
    sources = [source for given in submissions for source in (given if isinstance(given, list) else [given])]
    if len(sources) < 2:
        raise UsageError("give at least two submissions to compare")
    return compare_scores(_score_each(reference, sources, mode, options))


def score_texts(
    references: str | Iterable[str],
    hypotheses: str | Iterable[str],
    mode: str | None = None,
    *,
    task: Task | None = None,
    settings: TextSettings | None = None,
    alternatives: bool = False,
) -> Score:
    """Score transcripts matched by position. A bare string is one transcript."""
    pairs = Pairs(_texts(references, "references"), _texts(hypotheses, "hypotheses"))
    if len(pairs.references) != len(pairs.hypotheses):
        raise ChuanError(
            f"{len(pairs.references):,} references and {len(pairs.hypotheses):,} hypotheses do not pair up"
        )
    return Score(pairs, _method(load_profile(task), mode, {"settings": settings, "alternatives": alternatives}))


def _score_each(source: Source, submissions: list[Source], mode: str | None, options: Options) -> list[Score]:
    if unknown := options.keys() - Options.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    profile = load_profile(options.get("task"))
    method = _method(profile, mode, options)
    reference = Reference(
        source,
        profile,
        format=options.get("format"),
        encoding=options.get("encoding"),
        groups=options.get("groups"),
        alternatives=method.aligner.alternatives,
    )
    format = options.get("submission_format") or options.get("format")
    matched = [reference.match(submission, format) for submission in submissions]
    if len({bool(pairs.labels) for pairs, _ in matched}) > 1:
        raise UsageError("some submissions have labels and others have none, so their scores cannot be compared")
    return [
        Score(pairs, method, name=source_name(submission), notes=notes)
        for submission, (pairs, notes) in zip(submissions, matched, strict=True)
    ]


def _method(profile: Profile, mode: str | None, options: Options) -> Method:
    mode = mode or profile.metric.default_mode
    if mode not in get_args(Mode):
        raise UsageError(f"unknown mode {mode!r}: give one of {', '.join(get_args(Mode))}")
    resamples, seed = options.get("resamples", RESAMPLES), options.get("seed", SEED)
    if not MIN_RESAMPLES <= resamples <= MAX_RESAMPLES or seed < 0:
        raise UsageError(f"resamples must be from {MIN_RESAMPLES} to {MAX_RESAMPLES:,}, and the seed 0 or more")
    aligner = Aligner(mode, profile.language, options.get("settings"), options.get("alternatives", False))
    formula = Formula(*(getattr(profile.metric, name) for name in Formula._fields))
    return Method(profile.name, formula, aligner, profile.table.labels, resamples, seed)


def _texts(given: str | Iterable[str], what: str) -> list[str]:
    texts = [given] if isinstance(given, str) else list(given)
    if not texts:
        raise ChuanError(f"there are no {what} to score")
    for index, text in enumerate(texts):
        if not isinstance(text, str):
            raise ChuanError(f"{what}[{index}] is {type(text).__name__}, and must be a string")
    return texts
