"""A phase's test set, and as much of it as a platform is given."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from normalizer.competition.parts import PUBLIC, Split
from normalizer.files.records import Row
from normalizer.files.writing import format_table, format_zip
from normalizer.tasks import Phase, Profile

NAMES_FILE = "test-set-names.json"
"""In reference data that withholds rows. Any table beside it is the public part."""


class Truth(NamedTuple):
    names: Sequence[str]
    """All that a submission covers. They are sorted, since a reference's own order may follow its labels or parts."""
    rows: Sequence[Row]
    """Those that are scored."""
    part: str = ""

    @classmethod
    def of(cls, rows: Sequence[Row]) -> "Truth":
        return cls(sorted(row.name for row in rows), rows)

    def select(self, split: Split, part: str) -> "Truth":
        return Truth(self.names, [row for row in self.rows if split[row.name] == part], part)

    def shown_in(self, phase: Phase, split: Split) -> "Truth":
        """Codabench shows any score to its owner, whatever it is told to hide, so it gets no private row at all."""
        if phase.private_part:
            return self.select(split, PUBLIC)
        return Truth(self.names, []) if phase.is_private else self

    def reference_data(self, profile: Profile) -> bytes:
        """The table is in the task's format and UTF-8, however the file was saved."""
        members = {profile.archive.member: format_table(self.rows, profile.table)} if self.rows else {}
        if len(self.rows) < len(self.names):
            members[NAMES_FILE] = json.dumps(self.names).encode()
        return format_zip(members)
