"""Score a submission, compare several, or score texts that are already in memory."""

import json
import os
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import replace
from hashlib import sha256
from typing import Any, NamedTuple, TypeAlias, TypedDict, Unpack, cast, get_args

from normalizer.api.batches import Keys, Texts, label_pairs, texts_of, unanswered
from normalizer.api.keywords import read_keywords
from normalizer.api.matching import Reference, both_sides, has_both_sides
from normalizer.checking.syntax import has_alternatives
from normalizer.checking.transcripts import read_groups
from normalizer.errors import UsageError
from normalizer.files.sources import Source, Upload, rereadable, source_name
from normalizer.messages import option, quote, tr, translatable
from normalizer.scoring.aligner import Aligner
from normalizer.scoring.comparison import Comparison, compare_scores
from normalizer.scoring.formula import Formula
from normalizer.scoring.method import RESAMPLES, SEED, Method
from normalizer.scoring.pairs import Pairs
from normalizer.scoring.result import Score
from normalizer.tasks import PLAIN_TASK, Mode, Profile, Task, load_profile
from normalizer.text.settings import TextSettings

MIN_RESAMPLES, MAX_RESAMPLES = 100, 1_000_000
_FEW_CLUSTERS = 10
_FILE = (str, os.PathLike, Upload)
_MIXED = translatable("give files throughout, or lists of texts throughout")

Systems: TypeAlias = Source | Iterable[Source] | Iterable[Iterable[str]] | Mapping[str, Source | Iterable[str]]
"""A file or a list of texts, a list of those, or those by name."""


class TextOptions(TypedDict, total=False):
    """The keyword arguments that files and texts share."""

    task: Task | None
    settings: TextSettings | None
    alternatives: bool
    """Read `{ a / b }` in the reference as sclite does."""
    keywords: Source | Iterable[str] | None
    """A file with a term on each line, or a list of terms."""
    resamples: int
    seed: int


class Options(TextOptions, total=False):
    """The keyword arguments of `score`, `compare` and `table`, after `mode`."""

    groups: Source | Keys | None
    """For files, a file of names and their groups. For texts, a list."""
    resample_by: Source | Keys | None
    """In the form of `groups`: the speakers or conversations that the bootstrap draws whole."""
    format: str | None
    """Of all files. By default the files show it."""
    reference_format: str | None
    submission_format: str | None
    reference_field: str | None
    """The column or key, where it has no usual name."""
    hypothesis_field: str | None
    encoding: str | None


class _Matched(NamedTuple):
    name: str
    pairs: Pairs
    notes: list[str]


def score(
    reference: Source, submission: Source | None = None, mode: str | None = None, **options: Unpack[Options]
) -> Score:
    """Validate and score. Each file is a path or an `Upload`, and one alone holds both sides.

    A faulty file raises `ReferenceRejectedError` or `SubmissionRejectedError`.
    """
    return _score_files(
        [(None, each) for each in (reference, submission) if each is not None],
        mode,
        options,
        is_pair=submission is not None,
    )[0]


def compare(
    reference: Systems, *submissions: Systems, mode: str | None = None, **options: Unpack[Options]
) -> Comparison:
    """Rank systems, and test each pair for a significant difference. Give files throughout, or lists of texts."""
    scores = score_systems([reference, *submissions], mode, options)
    if len(scores) < 2:
        raise UsageError(tr("give at least two submissions to compare"))
    return compare_scores(scores)


def score_texts(
    references: Texts,
    hypotheses: Texts,
    mode: str | None = None,
    *,
    names: Keys | None = None,
    groups: Keys | None = None,
    resample_by: Keys | None = None,
    reference_labels: Texts | None = None,
    hypothesis_labels: Texts | None = None,
    **options: Unpack[TextOptions],
) -> Score:
    """Score transcripts matched by position. A bare string is one transcript."""
    _refuse_unknown(options, TextOptions.__optional_keys__)
    profile = load_profile(options.get("task") or (PLAIN_TASK if reference_labels is None else None))
    pairs = unanswered(references, names, groups, resample_by)
    count = len(pairs.references)
    labels = label_pairs(reference_labels, hypothesis_labels, profile, count)
    pairs = replace(pairs, hypotheses=texts_of(hypotheses, "hypotheses", count), labels=labels)
    return _score_all([_Matched("", pairs, [])], _method_for_texts(pairs, profile, mode, options))[0]


def score_systems(given: Sequence[Systems], mode: str | None, options: Options) -> list[Score]:
    """A score for each system among the arguments of `compare`. If the first is a list, they are all texts."""
    if len(given) > 1 and not isinstance(given[0], (*_FILE, Mapping)):
        return _score_lists(given[0], given[1:], mode, options)
    files = [named for each in given for named in _named(each, is_one=isinstance(each, _FILE))]
    if not all(isinstance(file, _FILE) for _, file in files):
        raise UsageError(tr(_MIXED))
    return _score_files(files, mode, options)


def _score_lists(references: Any, systems: Sequence[Systems], mode: str | None, options: Options) -> list[Score]:
    _refuse_unknown(options, TextOptions.__optional_keys__ | {"groups", "resample_by"})
    lists: Any = options.get("groups"), options.get("resample_by")
    if any(isinstance(each, _FILE) for each in (*systems, *lists)):
        raise UsageError(tr(_MIXED))
    pairs, matched = unanswered(references, None, *lists), list[_Matched]()
    for given in systems:
        listed: Any = given if isinstance(given, Mapping | Set) or not isinstance(given, Iterable) else list(given)
        nested = isinstance(listed, list) and listed and all(map(_is_list, listed))
        for name, texts in _named(listed, is_one=not nested):
            if isinstance(texts, _FILE):
                raise UsageError(tr(_MIXED))
            name = name or tr("system {number}", number=len(matched) + 1)
            hypotheses = texts_of(texts, quote(name), len(pairs.references))
            matched.append(_Matched(name, replace(pairs, hypotheses=hypotheses), []))
    return _score_all(matched, _method_for_texts(pairs, load_profile(options.get("task") or PLAIN_TASK), mode, options))


def _method_for_texts(pairs: Pairs, profile: Profile, mode: str | None, options: TextOptions) -> Method:
    if any(has_alternatives(text, sclite=False) for text in pairs.references if "{" in text):
        options = options | {"alternatives": True}
    return make_method(profile, mode, options)


def _is_list(given: object) -> bool:
    return isinstance(given, Iterable) and not isinstance(given, str)


def _named(given: Any, *, is_one: bool) -> list[tuple[str | None, Any]]:
    if isinstance(given, Mapping):
        return [(str(name), system) for name, system in given.items()]
    return [(None, given)] if is_one else [(None, system) for system in given]


def _score_files(
    files: list[tuple[str | None, Source]], mode: str | None, options: Options, *, is_pair: bool = False
) -> list[Score]:
    """The reference comes first, unless every file holds both sides. A system with no name takes its file's."""
    _refuse_unknown(options, Options.__optional_keys__)
    if not files:
        raise UsageError(tr("give a reference and at least one submission"))
    groups: Any = options.get("groups")
    resample_by: Any = options.get("resample_by")
    if not all(isinstance(each, _FILE) for each in (groups, resample_by) if each is not None):
        raise UsageError(tr(_MIXED))
    profile, encoding = load_profile(options.get("task")), options.get("encoding")
    fields = {"reference": options.get("reference_field"), "hypothesis": options.get("hypothesis_field")}
    request = both_sides(profile, options.get("reference_format") or options.get("format"), encoding, fields)
    (first_name, first), *others = files = [(name, rereadable(file)) for name, file in files]
    # A manifest that is given twice is the reference, and then a system.
    may_be_whole = not is_pair and all(file != first for _, file in others)
    both = not others or (may_be_whole and all(has_both_sides(file, request) for _, file in files))
    if first_name and not both:
        raise UsageError(tr("{name} names a system, but the first file is the reference", name=quote(first_name)))
    is_raw, alternatives = _mode(profile, mode) == "raw", options.get("alternatives", False)
    reference = Reference(first, request, is_raw=is_raw, alternatives=alternatives, both=both)
    if options.get("task") is None and not reference.read.format.labelled:
        reference.read.file.refuse_other_task()
        profile = load_profile(PLAIN_TASK)
    matched = [_Matched(first_name or source_name(first), *reference.own_side())] if both else []
    format = options.get("submission_format") or options.get("format")
    matched += (_Matched(name or source_name(file), *reference.match(file, format)) for name, file in others)
    names, tables = matched[0].pairs.names, {"groups": groups, "clusters": resample_by}
    keys: Any = {key: read_groups(file, names, encoding) for key, file in tables.items() if file is not None}
    matched = [each._replace(pairs=replace(each.pairs, **keys)) for each in matched]
    options = options | {"alternatives": reference.has_alternatives}
    return _score_all(matched, make_method(profile, mode, options))


def _score_all(matched: list[_Matched], method: Method) -> list[Score]:
    if len({bool(pairs.labels) for _, pairs, _ in matched}) > 1:
        note = tr("some submissions have no labels, so all are compared by their error rates")
        matched = [_Matched(name, replace(pairs, labels=()), [*notes, note]) for name, pairs, notes in matched]
    return [Score(pairs, method, name=name, notes=notes + _cluster_notes(pairs)) for name, pairs, notes in matched]


def _cluster_notes(pairs: Pairs) -> list[str]:
    count, name = pairs.cluster_count, option("resample-by")
    if count == 1:
        raise UsageError(tr("{option} puts every utterance in one cluster, which leaves nothing to draw", option=name))
    if count is None or count >= _FEW_CLUSTERS:
        return []
    return [tr("with only {count} clusters to draw, intervals are too narrow and p-values too small", count=count)]


def _refuse_unknown(options: Mapping[str, object], known: frozenset[str]) -> None:
    if unknown := options.keys() - known:
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")


def _mode(profile: Profile, mode: str | None) -> str:
    mode = mode or profile.metric.default_mode
    if mode not in get_args(Mode):
        raise UsageError(
            tr("unknown mode {mode}: give one of {modes}", mode=quote(mode), modes=", ".join(get_args(Mode)))
        )
    return mode


def make_method(profile: Profile, mode: str | None, options: TextOptions) -> Method:
    mode = _mode(profile, mode)
    resamples, seed = options.get("resamples", RESAMPLES), options.get("seed", SEED)
    if not MIN_RESAMPLES <= resamples <= MAX_RESAMPLES or seed < 0:
        message = tr(
            "resamples must be from {fewest} to {most:,}, and the seed 0 or more",
            fewest=MIN_RESAMPLES,
            most=MAX_RESAMPLES,
        )
        raise UsageError(message)
    aligner = Aligner(mode, profile.language, options.get("settings"), options.get("alternatives", False))
    formula = Formula(*(getattr(profile.metric, name) for name in Formula._fields))
    table = profile.table
    given, encoding = options.get("keywords"), cast("Options", options).get("encoding")
    keywords = () if given is None else read_keywords(given, aligner.normalizer, encoding)
    return Method(
        profile.name, formula, aligner, table.labels, resamples, seed, table.label_name, _digest(profile), keywords
    )


def _digest(profile: Profile) -> str:
    """Of what can change a figure. Titles, file names, phases and checks cannot, and `rules` covers the language."""
    metric, rows = profile.metric, profile.rows
    formula = metric.kind, metric.scale, metric.text_weight, metric.label_weight
    deciding = formula, sorted(set(rows.missing_words)), rows.spaces_only
    return sha256(json.dumps(deciding).encode()).hexdigest()[:8]
