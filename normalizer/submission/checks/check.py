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
