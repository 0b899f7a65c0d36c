"""How a score is made, and the signature that says so."""

from collections.abc import Sequence
from dataclasses import dataclass

from normalizer.scoring.aligner import Aligner
from normalizer.scoring.formula import Formula
from normalizer.version import __version__

RESAMPLES = 1000
SEED = 0


@dataclass(frozen=True)
class Method:
    """All that decides the figures, apart from the texts."""

    task: str
    formula: Formula
    aligner: Aligner
    labels: Sequence[str] = ()
    resamples: int = RESAMPLES
    seed: int = SEED
    label_name: str = ""
    """What the labels tell, such as Emotion."""
    profile_digest: str = ""
    keywords: Sequence[str] = ()
    variant: tuple[tuple[str, str], ...] = ()
    """Further fields of the signature, where a competition has prepared or selected the pairs."""

    def signature(self, *, labelled: bool) -> str:
        aligner = self.aligner
        fields = {
            "task": self.task,
            "mode": aligner.mode,
            "alternatives": "yes" if aligner.alternatives else "",
            "labels": "none" if self.labels and not labelled else "",
            **dict(self.variant),
            "rules": "none" if aligner.mode == "raw" else aligner.normalizer.digest,
            "lists": aligner.lists_digest,
            "profile": self.profile_digest,
            "version": __version__,
        }
        return "|".join(f"{key}:{value}" for key, value in fields.items() if value)
