"""`chuan rank` on a folder for each team, and on a download from Codabench."""

import json
import pickle
import random
from typing import get_args

import openpyxl
import pytest

import normalizer
from normalizer.datafiles import RULES
from normalizer.files.writing import format_zip
from normalizer.tasks import Mode

WORDS = "một cơn mưa nhỏ vừa đi qua phố chiều nay".split()
LIST = "Submission ID,File Name,Owner,Created When,Status,Phase\r\n"


def table(errors=0):
    text = " ".join(["sai"] * errors + WORDS[errors:])
    return "".join(f"{n}a.wav\tneutral\t{text}\n{n}b.wav\tnegative\t{text}\n" for n in range(6))


def zipped(errors=0):
    return format_zip({"results.tsv": table(errors).encode()})


def named(number, team="an", day="2030-04-02", phase=7, clock=None):
    return f"{number}_{team}_PhaseId{phase}_{day}_{clock or f'{number % 60:02}-09'}_results.zip"


@pytest.fixture
def rank(chuan, write):
    """Files are given by their number of errors in ten words, or by their content."""
    write("reference.tsv", table())
    profile = (RULES / "tasks" / "vlsp2023.toml").read_text("utf-8")
    write("last.toml", profile.replace("submissions-in-all = 2", 'keep = "last"'))

    def run(files, *options, folder="in"):
        for name, content in files.items():
            write(f"in/{name}", zipped(content) if isinstance(content, int) else content)
        return chuan("rank", "reference.tsv", folder, *options)

    return run


@pytest.fixture
def standings(rank):
    """Each team's errors, and the causes of the void submissions."""

    def run(files, *options, **where):
        result = rank(files, "--json", *options, **where)
        assert result.status == 0, result.stderr
        found = json.loads(result.stdout)
        errors = {ranked["name"]: ranked["errors"] // 12 for ranked in found["ranking"]}
        return errors, [outcome["cause"] for outcome in found["submissions"] if outcome["cause"]]

    return run


def test_order_is_not_needed_where_it_decides_nothing(standings):
    files = {"an/x.zip": 3, "an/y.zip": 1, "an/z.zip": b"junk", "bo/run/results.tsv": table(2), "cy/a.tsv": table(4)}
    errors, void = standings(files | {".DS_Store": b"", "an/Thumbs.db": b""})
    assert list(errors.items()) == [("an", 1), ("bo", 2), ("cy", 4)]
    assert len(void) == 1


@pytest.mark.parametrize(
    "names",
    [
        ["1.zip", "2.zip", "03.zip"],
        ["2030-04-01.zip", "2030-04-01_b.zip", "2030-04-02 a.zip"],
        ["2030-04-02T0500+0700.zip", "2030-04-01T2300.zip", "2030-04-01T230001Z_final.zip"],
        [named(8), named(9), named(10)],
    ],
)
def test_the_limit_voids_the_latest(standings, names):
    files = {f"an/{name}": errors for name, errors in zip(names, [3, 2, 0], strict=True)}
    assert standings(files) == ({"an": 2}, ["it is past the limit of 2 submissions in all"])


def test_ten_comes_after_nine(standings):
    assert standings({f"an/{number}.zip": number % 7 for number in range(1, 11)}, "--task=last.toml")[0] == {"an": 3}


def test_a_daily_limit_is_by_the_utc_day(standings):
    files = {"an/2030-03-01T0800.zip": 3, "an/2030-03-02T0600+0700.zip": 0, "an/2030-03-02.zip": 2}
    cause = "it is past the limit of 1 submission on 2030-03-01 (UTC)"
    assert standings(files, "--phase=public") == ({"an": 2}, [cause])


def test_untimely_submissions_use_up_no_limit(standings):
    days = {"03-31": 0, "04-01": 4, "04-07": 3, "04-08": 0}
    files = {named(number, day=f"2030-{day}"): errors for number, (day, errors) in enumerate(days.items())}
    errors, (early, late) = standings(files, "--start=2030-04-01", "--end=2030-04-07")
    assert (errors, "before" in early, "after" in late) == ({"an": 3}, True, True)


@pytest.mark.parametrize(
    ("names", "options", "message"),
    [
        (["an/a.zip", "an/b.zip", "an/c.zip"], [], "depend on the order"),
        (["an/run1.zip", "an/run2.zip"], ["--task=last.toml"], "depend on the order"),
        (["an/100.zip", "an/200.zip"], ["--task=last.toml"], "depend on the order"),
        (["an/2030-04-02_a.zip", "an/2030-04-02T0900.zip"], ["--task=last.toml"], "depend on the order"),
        (["an/1.zip", "an/2.zip"], ["--phase=public"], "depend on the date"),
        (["an/1.zip"], ["--end=2030-04-07"], "depend on the date"),
        ([named(1)], ["--end=2030-04-02T12:00"], "its hour is not known"),
        (["an/1.zip", "bo.zip"], [], "no team is known for `bo.zip`"),
        ([named(1), named(2, phase=6)], [], "mixes phases"),
        ([named(1), "failed.txt"], [], "the download is incomplete"),
        ([named(1), "an/1.zip"], [], "`1.zip` is among Codabench's submissions"),
        (["an/1.zip"], ["--phase=final"], "only `public`, `private`"),
        (["an/1.zip"], ["--exclude=An"], "no team `An`"),
        (["an/1.zip"], ["--part=private"], "has none"),
        (["an/1.zip"], ["--start=2030-04-02", "--end=2030-04-01"], "must be later"),
    ],
)
def test_nothing_is_guessed(rank, names, options, message):
    result = rank({name: errors for errors, name in enumerate(names)}, *options)
    assert (result.status, result.stdout) == (2, "")
    assert message in result.stderr


def test_a_private_part_needs_its_split(chuan, write):
    write("in/an/submission.csv", "task,output\n1,yes\n")
    result = chuan("rank", write("gt.csv", "task,output\n1,yes\n2,no\n"), "in", "--task=crowd2021")
    assert (result.status, "`--split`" in result.stderr) == (2, True)


@pytest.mark.parametrize("folder", ["in", "in/bulk_submissions.zip"])
def test_a_download_stays_zipped_and_a_rerun_is_not_the_last(standings, folder):
    members = {
        named(1, "an_2", clock="05-09"): zipped(0),
        named(2, "an_2", clock="05-09"): zipped(2),  # Another hour of that day.
        named(3, "an_2", clock="05-09"): zipped(0),
    }
    found = standings({"bulk_submissions.zip": format_zip(members)}, "--task=last.toml", folder=folder)
    assert found == ({"an_2": 2}, ["it is a re-run of submission 1"])


def test_the_list_gives_phases_hours_and_failures(standings):
    rows = [
        "1,results.zip,an,2030-03-02T08:01:09.5Z,Finished,public",
        "2,results.zip,an,2030-04-02T08:02:09.5Z,Failed,private",
        "3,results.zip,an,2030-04-02T09:03:09.5Z,Finished,private",
        "4,results.zip,an,2030-04-02T10:04:09.5Z,Finished,private",
        "5,results.zip,bo,2030-04-02T11:05:09.5Z,Failed,private",
        "6,results.zip,bo,2030-04-02T12:06:09.5Z,Finished,private",
        "7,results.zip,bo,2030-04-03T07:00:00.5Z,Finished,private",
        "8,results.zip,bo,2030-04-02T07:00:00.5Z,Finished,private",
        "9,Deleted File,bo,2030-04-02T07:00:00.5Z,Finished,private",
    ]
    files = {named(1, phase=6): 0, named(2): 0, named(3): 3, named(4): 2, named(5, "bo"): 4, named(6, "bo"): 0}
    files |= {named(7, "bo", clock="05-09"): 4, named(8, "bo", "2030-04-05"): 0}
    errors, void = standings(files | {"download.csv": LIST + "\r\n".join(rows)}, "--end=2030-04-02T12:00")
    assert errors == {"an": 2, "bo": 4}
    late = "it was made after the phase ended, at 2030-04-02 12:00:00 UTC"
    assert void == ["Codabench lists it as Failed", late, "it is a re-run of submission 5", late]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (["2,r.zip,an,2030-04-02T08:00:00Z,Finished,private"], "list lacks"),
        ([f"{n},r.zip,an,2030-04-02T08:00:00Z,Finished,private" for n in (1, 2)], "download lacks submissions"),
        (["1,r.zip,an,2030-04-02T08:00:00Z,Finished,Final"], "no phase `private`, only `Final`"),
        (["1,r.zip,an,4/2/2030 8:00,Finished,private"], "is not a date"),
        ([], "list"),
    ],
)
def test_a_list_that_does_not_fit_is_refused(rank, rows, message):
    result = rank({named(1): 0, "list.csv": LIST + "\n".join(rows)})
    assert (result.status, message in result.stderr) == (2, True)


def test_what_a_platform_would_reject_is_void_and_stops_nothing(standings, tmp_path):
    book = openpyxl.Workbook()
    for line in table().splitlines():
        book.active.append(line.split("\t"))
    book.save(tmp_path / "book.xlsx")
    files = {
        "an/1.zip": 1,
        "bo/1.zip": (tmp_path / "book.xlsx").read_bytes(),
        "cy/1.tsv": table().replace(" ".join(WORDS), ""),
        "di/1.tsv": table().encode("ascii", "replace"),
        "em/1.tsv": table() + "3.name\ttext\nwav\tneutral\n",
    }
    errors, void = standings(files)
    assert errors == {"an": 1}
    assert [cause.partition("first ")[2][:4] for cause in void] == ["A007", "F018", "F018", "F012"]


def test_a_task_without_labels(chuan, write):
    for name, text in {"truth.tsv": "xin chào", "in/an/a.tsv": "xin cháo", "in/bo/a.tsv": "Xin chào!"}.items():
        write(name, f"1.wav\t{text}\n2.wav\tcảm ơn\n")
    ranking = json.loads(chuan("rank", "truth.tsv", "in", "--task=vietnamese", "--json").stdout)["ranking"]
    assert [(ranked["name"], ranked["error_rate"]) for ranked in ranking] == [("bo", 0), ("an", 0.25)]


def test_the_wrong_reference_gives_no_standings(rank):
    result = rank({"an/1.tsv": table().replace(".wav", "7.wav")})
    assert (result.status, result.stdout) == (1, "")
    assert "the other phase's test set" in result.stderr


def test_the_report(rank):
    result = rank({"an/1.zip": 0, "bo/1.zip": 9, "cy\x1b[2J/1.zip": b"junk"})
    assert "Standings (private), by each team's best valid submission" in result.stdout
    assert "Submissions that stand\n  an/1.zip\n  bo/1.zip\n" in result.stdout
    assert "Void submissions\n  cy\\x1b[2J/1.zip: rejected" in result.stdout
    assert "Teams without a valid submission\n  cy\\x1b[2J\n" in result.stdout


def test_an_excluded_team_is_not_judged(standings):
    files = {"an/1.zip": 1, "us/a.zip": 0, "us/b.zip": 0, "us/c.zip": 0}
    assert standings(files, "--exclude=us") == ({"an": 1}, [])


def test_many_teams_get_only_the_telling_pairs(rank):
    result = rank({f"t{team}/1.zip": errors for team, errors in enumerate([0, 0, 0, 5, 6, 7, 8])})
    pairs = ["".join(line.split()[:2]) for line in result.stdout.splitlines() if line.endswith((" yes", " no"))]
    assert pairs == ["t0t1", "t0t3", "t1t2", "t1t3", "t2t3", "t3t4", "t4t5", "t5t6"]


def test_significance_is_that_of_compare_and_standings_pickle(rank, tmp_path):
    rank({"an/1.zip": 0, "bo/1.zip": 1, "cy/1.zip": 9})
    ranked = pickle.loads(pickle.dumps(normalizer.rank("reference.tsv", "in")))
    compared = normalizer.compare("reference.tsv", "in/an/1.zip", "in/bo/1.zip", "in/cy/1.zip")
    tests = [[(pair.p_value, pair.significant) for pair in each.pairs] for each in (ranked.comparison, compared)]
    assert tests[0] == tests[1]
    assert ranked.comparison.signature == compared.signature


CASES = {
    "vlsp2023": (
        "{}.wav\tneutral\t{}\n",
        ["2022", "24.000đ", "Lúc 9h30,", "HPG", "hpg", "2/3", "phây búc", "105", "TP.HCM", "ko", "xin chào"],
        ["hai không hai hai", "hai tư ngàn đồng", "lúc chín rưỡi", "hpg", "facebook", "một trăm lẻ năm", "15%"],
    ),
    "crowd2021": (
        "{},{}\n",
        ["1984", "None", "NULL", "Null", "Dr. Who", "21st"],
        ["nineteen eighty four", "none", "null"],
    ),
}


@pytest.mark.parametrize("mode", [mode for mode in get_args(Mode) if mode != "raw"])
@pytest.mark.parametrize("task", CASES)
def test_following_the_rules_never_costs_points(write, tmp_path, task, mode):
    row, written, spoken = CASES[task]
    draw = random.Random(0)

    def file(name, phrases):
        rows = (row.format(n, " ".join(draw.choices(phrases, k=draw.randint(1, 3)))) for n in range(1, 150))
        return write(name, "task,output\n" * (task == "crowd2021") + "".join(rows))

    reference, submission = file("reference", spoken), file("in/plain/answers", written)
    for team in ("packed", "unsafe"):
        (tmp_path / "in" / team).mkdir()
        normalizer.pack(submission, tmp_path / "in" / team / "1.zip", task=task, unsafe_fixes=team == "unsafe")
    parts = write("parts", "".join(f"{n}\t{'private' if n > 1 else 'public'}\n" for n in range(1, 150)))
    split = parts if task == "crowd2021" else None
    comparison = normalizer.rank(reference, tmp_path / "in", task=task, mode=mode, split=split).comparison
    assert [ranked.rank for ranked in comparison.ranking] == [1, 1, 1]
    plain = normalizer.score(reference, submission, mode, task=task)
    assert (comparison.signature == plain.signature) == ((task, mode) == ("vlsp2023", "normalized"))
