"""The way in: from a model's name to what turns an election into texts."""

from importlib.util import find_spec
from typing import NamedTuple

from normalizer.aggregation.arrays import Array
from normalizer.aggregation.ballots import Ballots
from normalizer.aggregation.revision.evidence import Record
from normalizer.aggregation.revision.judging import shipped_weights
from normalizer.aggregation.revision.passages import cut_passages, spoken
from normalizer.aggregation.revision.rounds import Model, Progress, revise
from normalizer.errors import UsageError
from normalizer.messages import option, tr
from normalizer.text.settings import Language


class Reviser(NamedTuple):
    model: Model
    progress: Progress | None = None

    def __call__(self, ballots: Ballots, belief: Array) -> list[str]:
        passages = cut_passages(ballots, belief)
        words: list[list[str]] = [[] for _ in ballots.audio_width]
        for passage in revise(passages, Record(passages), self.model, shipped_weights(), self.progress):
            words[passage.audio] += spoken(passage.chosen)
        return list(map(" ".join, words))


def load_reviser(name: str, method: str, language: Language, progress: Progress | None) -> Reviser:
    model = option("model")
    if method != "weighted":
        raise UsageError(tr("{model} works only with {method}", model=model, method=option("method", "weighted")))
    if language != "en":
        raise UsageError(tr("{model} works only for English tasks; leave it out for this one", model=model))
    if not (find_spec("torch") and find_spec("transformers")):
        raise UsageError(tr("{model} needs the lm extra: in chuan's folder, run pip install '.[lm]'", model=model))
    from normalizer.aggregation.revision.language_model import LanguageModel

    return Reviser(LanguageModel(name), progress)
