"""What is scored."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Pairs:
    """Matched utterances, as parallel columns. Names, labels, groups and clusters may each be left out."""

    references: Sequence[str]
    hypotheses: Sequence[str]
    names: Sequence[str] = ()
    labels: Sequence[tuple[str, str | None]] = ()
    """The true label, and the submitted one."""
    groups: Sequence[str] = ()
    missing: int = 0
    """Utterances that the submission lacks, here with an empty hypothesis."""
    unknown: int = 0
    """Rows of the submission that the reference lacks, left out."""
    clusters: Sequence[str] = ()
    """The speaker or conversation of each utterance, which the bootstrap then draws whole."""

    @property
    def cluster_count(self) -> int | None:
        return len(set(self.clusters)) or None

    @property
    def independent(self) -> int:
        """How many clusters, or else utterances, the bootstrap draws from."""
        return self.cluster_count or len(self.references)

    def only(self, indices: Sequence[int]) -> "Pairs":
        columns = ("references", "hypotheses", "names", "labels", "groups", "clusters")
        given = {name: column for name in columns if (column := getattr(self, name))}
        kept: dict[str, Any] = {name: [column[index] for index in indices] for name, column in given.items()}
        return Pairs(**kept)

    @property
    def empty(self) -> int:
        """Answers that were given and hold no text."""
        return sum(not text.strip() for text in self.hypotheses) - self.missing
