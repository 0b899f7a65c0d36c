"""What every check states about itself."""

from dataclasses import dataclass
from enum import StrEnum


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"


@dataclass(frozen=True, eq=False)
class Check:
    code: str
    name: str
    summary: str
    why: str
    example: str
    """What sets it off. For text checks this is a transcript, and elsewhere `→` stands for a tab."""
    remedy: str
    severity: Severity = Severity.ERROR
    harmless: bool = False
    """The rows can be read without doubt in spite of it, so scoring goes ahead."""

    @property
    def is_format_error(self) -> bool:
        """About the archive, file or rows, where the others are about what a transcript says."""
        return self.severity is Severity.ERROR and not self.code.startswith("T")
