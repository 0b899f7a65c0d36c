"""What `chuan bundle` writes and refuses."""

from datetime import UTC, datetime
from pathlib import Path

import pytest
import yaml

import normalizer
from normalizer.datafiles import RULES

RELEASED = Path(__file__).parent / "released"
MARKER = "zebrafinch"
PUBLIC = f"1.wav\tneutral\txin chào {MARKER}\n2.wav\tnegative\thai\n"
PRIVATE = f'3.wav\tneutral\t{MARKER} nói "vâng"\n4.wav\tnegative\t\n'
BOTH = ("private=private.tsv", "public=public.tsv")

pytestmark = pytest.mark.usefixtures("no_libraries")


@pytest.fixture(autouse=True)
def references(write):
    write("public.tsv", PUBLIC)
    write("private.tsv", PRIVATE)


@pytest.fixture
def competition(chuan, unzip):
    def build(*arguments):
        result = chuan("bundle", "-o", "c.zip", *arguments)
        assert result.status == 0, result.stderr
        files = unzip("c.zip")
        return yaml.safe_load(files["competition.yaml"]), files

    return build


def test_phases_have_the_profiles_limits_and_their_own_reference(competition, unzip):
    definition, files = competition(*BOTH)
    found = [
        (
            phase["name"],
            phase["max_submissions_per_day"],
            phase["max_submissions"],
            unzip(files[definition["tasks"][phase["tasks"][0]]["reference_data"]]),
        )
        for phase in definition["phases"]
    ]
    assert found == [
        ("public", 1, None, {"results.tsv": PUBLIC.encode()}),
        ("private", None, 2, {"test-set-names.json": b'["3.wav", "4.wav"]'}),
    ]
    columns = definition["leaderboards"][0]["columns"]
    assert [(column["key"], column["sorting"]) for column in columns] == [
        ("score", "desc"),
        ("error_rate", "asc"),
        ("emotion_accuracy", "desc"),
    ]


def test_only_the_reference_data_holds_the_reference(competition, unzip):
    definition, files = competition(*BOTH)
    public = {"competition.yaml", definition["image"], definition["terms"], *(p["file"] for p in definition["pages"])}
    assert files.keys() - public == {"scoring_program.zip", "reference_public.zip", "reference_private.zip"}
    contents = [*map(files.get, public), *unzip(files["scoring_program.zip"]).values()]
    assert not any(MARKER.encode() in content for content in contents)
    assert "Score = 0.7 &times; text accuracy + 0.3 &times; emotion accuracy" in files["overview.html"].decode()


def test_dates_are_utc_and_a_phase_ends_before_the_next_starts(competition):
    definition, _ = competition(*BOTH, "--start", "2030-03-01", "--start=2030-04-01T06:00+07:00", "--end=2030-04-08")
    assert [(phase["start"], phase["end"]) for phase in definition["phases"]] == [
        ("2030-03-01 00:00:00", "2030-03-31 22:59:59"),
        ("2030-03-31 23:00:00", "2030-04-08 23:59:59"),
    ]


def test_without_dates_the_first_phase_is_open_and_the_last_has_no_end(competition):
    public, private = competition(*BOTH)[0]["phases"]
    assert public["start"] <= f"{datetime.now(UTC):%Y-%m-%d %H:%M:%S}" < public["end"] < private["start"]
    assert private["end"] is None


def test_a_users_profile_stays_text(competition, write):
    title = 'Thử: "1" # <b>🎤'
    profile = (RULES / "tasks" / "vlsp2023.toml").read_text(encoding="utf-8").partition("[[phases]]")[0]
    profile = profile.replace('"SyER"', '"<script>"').replace("title = ", f"title = '{title}'\n# ")
    definition, files = competition("public.tsv", "--task", write("my.toml", profile))
    assert definition["title"] == title
    assert [phase["name"] for phase in definition["phases"]] == ["test"]
    assert b"&lt;script&gt;" in files["overview.html"]
    assert b"<script>" not in files["overview.html"]


def test_a_reference_is_bundled_clean_however_it_was_saved(competition, write, unzip):
    write("gt.csv", '\ufefftask,output\r\n\r\n1.mp3,"café, ""yes"""\r\n'.encode("utf-16-le"))
    _, files = competition("gt.csv", "--task", RELEASED / "crowd2021.toml", "--encoding", "utf-16")
    assert unzip(files["reference_test.zip"]) == {"submission.csv": 'task,output\n1.mp3,"café, ""yes"""\n'.encode()}


@pytest.mark.parametrize(
    ("private", "note"),
    [
        (PUBLIC, "two phases have the same reference"),
        (PRIVATE.replace("negative", "neutral"), "no row has the label `negative`"),
        (f"{PRIVATE}xin chào\tneutral\t5.wav\n", "the name `xin chào` on line 3 could be a transcript"),
        (PRIVATE, "private.tsv: `chuan lint` finds errors in the transcripts"),
    ],
)
def test_notes_on_references(chuan, write, private, note):
    write("private.tsv", private)
    result = chuan("bundle", *BOTH, "-o", "c.zip", "--mode", "raw")
    assert result.status == 0
    assert note in result.stderr
    assert "public.tsv" not in result.stderr


def test_codalab_gets_the_program_alone(chuan, competition, unzip):
    result = chuan("bundle", *BOTH, "--platform", "codalab", "-o", "p.zip")
    assert "score, error_rate, emotion_accuracy" in result.stdout
    assert Path("p.zip").read_bytes() == competition(*BOTH)[1]["scoring_program.zip"]
    assert "lib/normalizer/rules/vi/units.toml" in unzip("p.zip")


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ([], 2, "as `public=FILE private=FILE`"),
        (["private.tsv", "public.tsv"], 2, "as `public=FILE private=FILE`"),
        (["public=public.tsv", "final=private.tsv"], 2, "as `public=FILE private=FILE`"),
        ([*BOTH, "public=private.tsv"], 2, "one reference for each"),
        (["public=public.tsv", "private=absent.tsv"], 2, "absent.tsv: No such file"),
        (["public=public.tsv", "private=faulty.tsv"], 1, "faulty.tsv:1:7: error R002"),
        (["public=public.tsv", "private=faulty.tsv", "--platform", "codalab"], 1, "the reference is rejected"),
        (["public=public.tsv", "private=silent.tsv"], 1, "silent.tsv: error F018 the reference has no words"),
        ([*BOTH, "--mode", "fast"], 2, "unknown mode"),
        ([*BOTH, "--start", "2030-03-01"], 2, "once for each phase"),
        ([*BOTH, "--start", "2030-03-01", "--start", "2030-03-01"], 2, "must be later"),
        ([*BOTH, "--end", "2001-01-01"], 2, "must be later"),
        ([*BOTH, "--end", "01/02/2030"], 2, "is not a date"),
        (["--platform", "codalab", "--end", "2030-01-01"], 2, "are for Codabench"),
        ([*BOTH, "--seed", "0"], 2, "for a task with a private part"),
        ([*BOTH, "--split", "public.tsv"], 2, "for a task with a private part"),
        ([*BOTH, "-o", "public.tsv"], 2, "ends in .zip"),
        (["public=public.tsv", "private=truth.zip", "-o", "truth.zip"], 2, "is also an input"),
    ],
)
def test_refusals_write_nothing(chuan, write, tmp_path, arguments, status, message):
    write("faulty.tsv", PUBLIC.replace("neutral", "calm"))
    write("silent.tsv", "1.wav\tneutral\t\n")
    write("truth.zip", b"PK")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    result = chuan("bundle", "-o", "c.zip", *arguments)
    assert (result.status, result.stdout) == (status, "")
    assert message in result.stderr
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_profile_is_never_the_target(chuan, write, tmp_path):
    profile = write("my.toml", (RELEASED / "vlsp2023.toml").read_bytes())
    (tmp_path / "c.zip").hardlink_to(profile)
    assert "is also an input" in chuan("bundle", *BOTH, "--task", "my.toml", "-o", "c.zip").stderr


def test_from_python(tmp_path, unzip):
    references = {"public": tmp_path / "public.tsv", "private": normalizer.Upload("p.tsv", PRIVATE.encode())}
    written = normalizer.bundle(references, tmp_path / "c.zip", start=["2030-03-01", "2030-04-01"])
    assert [(phase.period.start.month, len(phase.truth.rows)) for phase in written.phases] == [(3, 2), (4, 0)]
    assert "competition.yaml" in unzip(tmp_path / "c.zip")
    with pytest.raises(normalizer.UsageError, match="one reference for each"):
        normalizer.bundle(tmp_path / "public.tsv", tmp_path / "c.zip")


@pytest.mark.parametrize(
    ("name", "keys", "shown"),
    [
        ("private", "", False),
        ("Private-Test", "", False),
        ("final", "", True),
        ("final", 'visibility = "private"', False),
        ("private", 'visibility = "public"', True),
    ],
)
def test_visibility(competition, write, unzip, name, keys, shown):
    profile = (RELEASED / "vlsp2023.toml").read_text("utf-8").replace('name = "private"', f'name = "{name}"\n{keys}')
    _, files = competition("public=public.tsv", f"{name}=private.tsv", "--task", write("my.toml", profile))
    assert ("results.tsv" in unzip(files[f"reference_{name}.zip"])) == shown


def test_the_board_keeps_what_the_last_phase_with_figures_keeps(chuan, competition, write):
    profile = (RELEASED / "vlsp2023.toml").read_text("utf-8").replace("per-day = 1", 'per-day = 1\nkeep = "last"')
    definition, _ = competition(*BOTH, "--task", write("my.toml", profile))
    assert definition["leaderboards"][0]["submission_rule"] == "Force_Last"
    write("my.toml", f'{profile}visibility = "public"\n')
    assert "which is not that of `public`" in chuan("bundle", *BOTH, "--task", "my.toml", "-o", "c.zip").stderr


# What codalab/codabench reads, in competitions/unpackers/v2.py and api/serializers/leaderboards.py. It skips any other
# key in silence.
CODABENCH_KEYS = {
    "competition": "version title description image terms pages docker_image enable_detailed_results phases tasks "
    "leaderboards make_programs_available registration_auto_approve can_participants_make_submissions_public",
    "pages": "title file",
    "phases": "index name description start end max_submissions_per_day max_submissions tasks",
    "tasks": "index name description scoring_program reference_data",
    "leaderboards": "title key submission_rule columns",
    "columns": "index key title sorting precision",
}


def test_every_key_is_one_that_codabench_reads(competition):
    definition, _ = competition(*BOTH)
    (board,) = definition["leaderboards"]  # Every phase gets the first.
    sections = definition | {"competition": [definition], "columns": board["columns"]}
    for section, keys in CODABENCH_KEYS.items():
        assert {frozenset(item) for item in sections[section]} == {frozenset(keys.split())}
    assert board["submission_rule"] == "Force_Best"
    assert not (definition["registration_auto_approve"] or definition["can_participants_make_submissions_public"])
