"""The shapes of the answers, for the OpenAPI schema. The command line's own code writes them."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from normalizer.api.types import Certainty, Language, Mode, Rule, Severity, Status

Safety = Literal["safe", "copy", "guess", "unsafe"]


class Span(BaseModel):
    start: int = Field(description="In code points, from 0.")
    end: int
    written: str
    rule: Rule
    certainty: Certainty
    default: str
    readings: list[str]
    more_readings: bool


class Normalized(BaseModel):
    texts: list[str]
    spans: list[list[Span]] = Field(default_factory=list, description="One list for each text, if asked for.")


class Fix(BaseModel):
    description: str
    safety: Safety
    readings: list[str] = Field(description="Of a guess, the one that the fix writes first.")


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
    remedy: str = Field(description="Empty where it is to run a command.")
    count: int
    label: str = Field(description="The count and the severity, in words.")
    fixes: dict[Safety, int] = Field(description="How many have a fix of each safety.")
    findings: list[Finding] = Field(description="The first 100, and every guess. Those without a safe fix come first.")


class LintSummary(BaseModel):
    filename: str
    ok: bool = Field(description="Whether it has no errors.")
    status: Status
    verdict: str
    next_step: str
    can_pack: bool = Field(description="Whether /v1/pack, given the same fields, mends every error.")
    errors: int
    warnings: int
    utterances: int
    completeness_checked: bool
    all_checks: bool
    needs_packing: bool
    offers_fixes: bool = Field(description="False where the whole file is unreadable or ruined, or has no names.")
    missing: list[str] = Field(description="Every name of the test set that has no row.")
    notes: list[str]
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


class Headline(BaseModel):
    name: str
    value: str
    interval: str
    raw: str


class ScoreSummary(BaseModel):
    """Figures as the command prints them."""

    headlines: list[Headline]
    remarks: list[str]
    notes: list[str]
    signature: str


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
    side: Literal["reference", "submission", "ids"] | None = Field(None, description="The file that was rejected.")
    verdict: str | None = None
    advice: list[str] = Field(default_factory=list, description="What the findings suggest of the two files.")
    kinds: list[Kind] = Field(default_factory=list)
    findings: list[Finding] = Field(default_factory=list, description="Why a file was rejected.")
