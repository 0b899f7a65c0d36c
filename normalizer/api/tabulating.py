"""A table of systems by data sets or groups."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import PurePath
from typing import Any, Unpack, get_args

from normalizer.api.rejections import SubmissionRejectedError
from normalizer.api.scoring import Options, Systems, score_systems
from normalizer.errors import UsageError
from normalizer.messages import option, quote, tr
from normalizer.scoring.result import Score
from normalizer.scoring.tabulation import Figure, SystemTable, tabulate


def table(
    *given: Systems,
    data_sets: Mapping[str, Sequence[Systems]] | None = None,
    figure: Figure = "error-rate",
    mode: str | None = None,
    **options: Unpack[Options],
) -> SystemTable:
    """Give one data set as `compare` takes it, or several in `data_sets`: each one's name, and those arguments."""
    if bool(given) == bool(data_sets):
        raise UsageError(tr("give the files of one data set, or give every data set a name"))
    if figure not in get_args(Figure):
        raise UsageError(tr("unknown figure {figure}: give error-rate or score", figure=quote(figure)))
    scored = {}
    for data_set, arguments in (data_sets or {"": given}).items():
        listed: list[Any] = list(arguments) if type(arguments) in (list, tuple) else [arguments]
        try:
            scored[data_set] = scores = score_systems(listed, mode, options)
        except SubmissionRejectedError as error:
            if error.advice and not error.fitting_task and not data_set:
                error.advice.append(tr("for several data sets, put a name such as `News:` before each one's files"))
            raise
        if figure == "score" and not scores[0].score_name:
            message = tr(
                "there is no score here but the error rate; leave out {option}", option=option("figure", figure)
            )
            raise UsageError(message)
        named = {name for each in listed if isinstance(each, Mapping) for name in each}
        _shorten_names([score for score in scores if score.name not in named], data_set)
        for name, count in Counter(score.name for score in scores).items():
            if count > 1:
                raise UsageError(
                    tr("two systems are both called {name}; name each one, as in A=FILE", name=quote(name))
                )
    return tabulate(scored, figure)


def _shorten_names(scores: list[Score], data_set: str) -> None:
    """A system is called after its file, or after its folder where the file's name does not tell it apart."""
    paths = [PurePath(score.name) for score in scores]
    own = re.escape(data_set)
    stems = [re.sub(rf"(?i)^{own}(?:[-_.]|$)|[-_.]{own}$", "", path.stem) if own else path.stem for path in paths]
    folders = [path.parent.name for path in paths]
    for names in (stems, folders):
        if all(names) and len(set(names)) == len(names):
            for score, name in zip(scores, names, strict=True):
                score.name = name
            return
