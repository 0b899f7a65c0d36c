"""What the API's functions take and give, for a shell that must describe or validate them."""

from normalizer.checking.verdict import Status
from normalizer.files.formats import FORMAT_NAMES
from normalizer.files.sources import MAX_LINE_LENGTH, Upload
from normalizer.findings import FIRST_FEW, Severity
from normalizer.scoring.result import Score
from normalizer.tasks import Mode
from normalizer.text.settings import Dialect, Language, ToneSetting
from normalizer.text.spans import Certainty, Rule

__all__ = [
    "FIRST_FEW",
    "FORMAT_NAMES",
    "MAX_LINE_LENGTH",
    "Certainty",
    "Dialect",
    "Language",
    "Mode",
    "Rule",
    "Score",
    "Severity",
    "Status",
    "ToneSetting",
    "Upload",
]
