"""The shapes of the answers, for the OpenAPI schema. The command line's own code writes them."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from normalizer.findings import Severity
from normalizer.tasks import Mode
from normalizer.text.settings import Language
from normalizer.text.spans import Certainty, Rule

Safety = Literal["safe", "copy", "guess", "unsafe"]


class Span(BaseModel):
    start: int = Field(description="In code points, from 0.")
    end: int
    written: str
    rule: Rule
    certainty: Certainty
    default: str
    readings: list[str]


class Normalized(BaseModel):
    texts: list[str]
    spans: list[list[Span]] = Field(default_factory=list, description="One list for each text, if asked for.")


class Fix(BaseModel):
    description: str
    safety: Safety


class Excerpt(BaseModel):
    before: str
    marked: str
    after: str


class Finding(BaseModel):
    code: str
    name: str
    severity: Severity
    message: str
    filename: str
    line: int | None
    column: int | None = Field(description="In code points, from 1.")
    end_column: int | None
    fixable: bool
    fix: Fix | None
    excerpt: Excerpt | None


class Kind(BaseModel):
    code: str
    name: str
    severity: Severity
    summary: str
    why: str
    count: int
    fixes: dict[Safety, int] = Field(description="How many have a fix of each safety.")
    findings: list[Finding] = Field(description="The first of them. Those without a safe fix come first.")


class LintSummary(BaseModel):
    filename: str
    ok: bool = Field(description="Whether it has no errors.")
    verdict: str
    errors: int
    warnings: int
    utterances: int
    completeness_checked: bool
    all_checks: bool
    needs_packing: bool
    kinds: list[Kind]


class Score(BaseModel):
    """What `chuan score --json` prints. Rates are fractions."""

    model_config = ConfigDict(extra="allow")

    error_rate: float | None
    substitutions: int
    deletions: int
    insertions: int
    correct: int
    reference_length: int
    utterances: int
    emotion_accuracy: float | None = None
    score: float | None
    signature: str
    task: str
    mode: Mode


class Task(BaseModel):
    """A task's profile."""

    model_config = ConfigDict(extra="allow")

    name: str
    title: str
    language: Language
    expected_utterances: int | None = Field(description="Null where the server has no list of names.")


class Health(BaseModel):
    status: Literal["ok"]
    version: str


class Problem(BaseModel):
    detail: str = Field(description="The cause.")
    side: Literal["reference", "submission"] | None = Field(None, description="The file that scoring rejected.")
    findings: list[Finding] = Field(default_factory=list, description="Why a file was rejected.")
