from pathlib import Path

import pytest

from normalizer import ChuanError, UsageError, lint
from normalizer.files.records import Row
from normalizer.files.sources import Upload
from normalizer.files.writing import format_table
from normalizer.tasks import load_profile, shipped_tasks
from tests.checking.samples import codes_and_lines, read, save, unzipped

THIRD_TASK = """
format = 1
name = "moods"
language = "en"

[archive]
member = "answer.csv"

[table]
delimiter = ";"
header = true
quoting = true
columns = ["words", "seconds", "clip", "mood"]
name-column = "clip"
text-column = "words"
label-column = "mood"
labels = ["Calm", "Angry", "Sad"]

[metric]
text-weight = 0.5
label-weight = 0.5
"""


def test_shipped_profiles():
    assert [load_profile(name).name for name in shipped_tasks()] == ["crowd2021", "vietnamese", "vlsp2023"]
    assert [(phase.submissions_per_day, phase.submissions_in_all) for phase in load_profile().phases] == [
        (1, None),
        (None, 2),
    ]


def test_task_defined_in_toml_alone_lints_and_packs(chuan):
    save("mine.csv", 'words;seconds;clip;mood\n"Well; ""yes""";1.5;a;calm\nno;2;b;Sad\n')
    task = "--task", save("moods.toml", THIRD_TASK)
    status, found = codes_and_lines(chuan, "mine.csv", *task)
    assert (status, {("R001", 2), ("T002", 2)} <= set(found)) == (1, True)
    assert [(f.line, f.column) for f in lint("mine.csv", task="moods.toml", select="T003")] == [(2, 6), (2, 8), (2, 13)]
    assert chuan("pack", "mine.csv", *task).status == 0
    assert unzipped("mine.zip") == {"answer.csv": "words;seconds;clip;mood\nwell yes;1.5;a;Calm\nno;2;b;Sad\n"}


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("format = 1", "format = 2", "format"),
        ('name-column = "clip"', 'name-column = "id"', "'id' is not among the columns"),
        ('name-column = "clip"', 'name-column = "words"', "must differ"),
        ('label-column = "mood"', "", "both label-column and labels"),
        ('"Sad"', '"calm"', "more than letter case"),
        ("text-weight = 0.5", "text-weight = 0.6", "add up to 1"),
        ("[metric]", '[lint]\nignore = ["R004"]\n[metric]', "duplicate-name must stay an error"),
        ("quoting", "quotes", "table.quotes: unknown key"),
        ("answer.csv", "../answer.csv", "archive.member"),
        ("[metric]", '[lint]\nwarn = ["Z"]\n[metric]', "no check is called `Z`"),
    ],
)
def test_mistake_is_named_with_its_file(tmp_path, old, new, told):
    with pytest.raises(UsageError, match=f"moods.toml.*{told}"):
        lint(Upload("answer.csv", b""), task=Path(save(tmp_path / "moods.toml", THIRD_TASK.replace(old, new))))


@pytest.mark.parametrize(
    ("task", "rows"),
    [
        ("vlsp2023", [Row("1.wav", "neutral", 'anh "ơi', 1), Row("2.wav", "negative", "", 2)]),
        ("crowd2021", [Row("1", None, 'well, "yes"\nand no', 2), Row("2", None, "", 4), Row("3", None, "nan", 5)]),
    ],
)
def test_written_rows_read_back(task, rows):
    profile = load_profile(task)
    submission = read(format_table(rows, profile.table), task)
    assert (submission.rows, submission.findings) == (rows, [])


def test_table_without_quoting_cannot_hold_its_separator():
    with pytest.raises(ChuanError, match="no quoting"):
        format_table([Row("1.wav", "neutral", "a\tb")], load_profile().table)
