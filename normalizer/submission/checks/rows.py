"""R: utterance names and labels."""

from normalizer.submission.checks.check import Check, Severity

LABEL_CASE = Check(
    "R001",
    "label-case",
    "A label has other letter case, or spaces around it.",
    "The scorer compares labels exactly.",
    "0001.wav→Neutral→xin chào",
    "`--fix` writes the task's label.",
    harmless=True,
)
UNKNOWN_LABEL = Check(
    "R002",
    "unknown-label",
    "A label is not one of the task's.",
    "A class number, a short form or an empty cell is not a label.",
    "0001.wav→neg→xin chào",
    "Write the label in full. No fix guesses one.",
)
BAD_NAME = Check(
    "R003",
    "bad-name",
    "A name is empty, or has spaces around it, a stray quote or an invisible character.",
    "It matches no utterance, though it may look right.",
    "0001.wav →neutral→xin chào",
    "`--fix` trims spaces. Mend the rest by hand.",
)
DUPLICATE = Check(
    "R004",
    "duplicate-name",
    "Two rows have one name.",
    "Only one answer can count. A resumed job that appends to its output is the usual cause.",
    "0001.wav→neutral→xin chào\n0001.wav→negative→thôi đi",
    "Keep one of the rows. No fix drops an utterance.",
)
MISSING = Check(
    "R005",
    "missing-utterance",
    "An expected utterance has no row. Needs `--ids`.",
    "An incomplete submission is void. Where the task scores it as an empty answer, this is a warning.",
    "the test set has 0002.wav and the table does not",
    "Add a row, with an empty transcript if need be.",
)
UNKNOWN = Check(
    "R006",
    "unknown-utterance",
    "A row's name is not in the test set. Needs `--ids`.",
    "The scorer has no reference for it. Where the task ignores such rows, this is a warning.",
    "the table has 9999.wav and the test set does not",
    "Correct the name or remove the row.",
)
ALTERED_NAME = Check(
    "R007",
    "altered-name",
    "Names differ from the expected ones in a regular way. Needs `--ids`.",
    "Scripts drop `.wav` or keep a directory, and spreadsheets drop leading zeros. Each row then counts as missing.",
    "audio/0001.wav, 0001 or 1 for 0001.wav",
    "`--fix` with `--unsafe-fixes` writes the expected name, where only one matches.",
)
OTHER_TEST_SET = Check(
    "R008",
    "other-test-set",
    "No name is in the test set. Needs `--ids`.",
    "The table was probably made for the other phase. Where missing and unknown rows are allowed, this is a warning.",
    "the public test's results, checked against the private test's names",
    "Run the system on this phase's audio.",
)
ONE_LABEL = Check(
    "R009",
    "one-label",
    "Every row of ten or more has the same label.",
    "A placeholder was probably never replaced. Accuracy is averaged over labels, so this scores as chance does.",
    "4,000 rows, all neutral",
    "Write the classifier's labels.",
    Severity.WARNING,
)
