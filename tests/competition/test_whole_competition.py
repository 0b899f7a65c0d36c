"""Three teams, from the bundle through its scoring program to the standings."""

import json
import shlex
from pathlib import Path

import pytest

from normalizer.files.writing import format_zip

pytestmark = pytest.mark.usefixtures("local_libraries")


@pytest.fixture
def host(chuan, unzip, run_on_platform, write):
    class Platform:
        def __init__(self, *arguments):
            result = chuan("bundle", *arguments, "-o", "c.zip")
            assert result.status == 0, result.stderr
            self.rank_command = shlex.split(result.stdout.rpartition(": chuan ")[2])
            self.bundle, self.uploads = Path("c.zip").read_bytes(), {}

        def upload(self, team, day, phase, files):
            members = unzip(self.bundle)
            name = f"{len(self.uploads) + 8}_{team}_PhaseId4_{day}_15-30_{team}{len(self.uploads)}.zip"
            self.uploads[name] = format_zip({member: text.encode() for member, text in files.items()})
            program, reference = unzip(members["scoring_program.zip"]), unzip(members[f"reference_{phase}.zip"])
            return run_on_platform("codabench", program, reference, files)

        def standings(self, *options):
            write("DOWNLOADS/bulk_submissions.zip", format_zip(self.uploads))
            result = chuan(*self.rank_command, "--json", *options)
            assert result.status == 0, result.stderr
            return json.loads(result.stdout)

    return Platform


def ranking(standings):
    return [(ranked["name"], pytest.approx(ranked["score"])) for ranked in standings["ranking"]]


def causes(standings):
    return [(outcome["team"], outcome["cause"]) for outcome in standings["submissions"] if outcome["cause"]]


def test_vlsp2023(host, write):
    public = "1.wav\tneutral\tmưa rơi trên mái\n2.wav\tnegative\tgió thổi qua đồi\n"
    private = "3.wav\tneutral\tcon mèo nằm ngủ trưa\n4.wav\tnegative\ttrời đã về chiều muộn\n"
    arguments = (
        "public=public.tsv",
        "private=private.tsv",
        "--start=2030-03-01",
        "--start=2030-04-01",
        "--end=2030-04-07",
    )
    write("public.tsv", public)
    write("private.tsv", "4.wav\tneutral\tkhác hẳn\n3.wav\tnegative\tcũng khác\n")
    other = host(*arguments)
    write("private.tsv", private)
    platform = host(*arguments)
    # All that the platform holds, and so all that it can show, is the same for another private reference.
    assert platform.bundle == other.bundle

    shown = platform.upload("an", "2030-03-02", "public", {"results.tsv": public.replace("mái", "sân")})
    assert json.loads(shown.outputs["scores.json"])["score"] == pytest.approx(0.7 * 7 / 8 + 0.3)
    platform.uploads.clear()

    def upload(team, day, table):
        return platform.upload(team, f"2030-04-{day}", "private", {"results.tsv": table})

    one_error, two_errors = private.replace("mèo", "chó"), private.replace("con mèo", "cái chó")
    accepted = [upload("an", "01", one_error), upload("an", "02", two_errors)]
    rejected = upload("binh", "02", private.splitlines()[0])
    accepted += [upload("binh", "03", two_errors), upload("binh", "03", private)]
    accepted += [upload("chi", "07", private.replace("negative", "neutral")), upload("chi", "08", private)]

    assert all(run == accepted[0] for run in accepted)
    assert (accepted[0].status, json.loads(accepted[0].outputs["scores.json"])) == (0, {"accepted": 1})
    assert (rejected.status, rejected.outputs) == (1, {})
    assert "`4.wav` is missing" in rejected.stderr

    standings = platform.standings()
    assert ranking(standings) == [("binh", 1), ("an", 0.7 * 0.9 + 0.3), ("chi", 0.7 + 0.15)]
    (first, missing), (second, late) = causes(standings)
    assert (first, second) == ("binh", "chi")
    assert "`4.wav` is missing" in missing
    assert "after the phase ended" in late


def test_crowd2021(host, write):
    def table(*texts):
        return "task,output\n" + "".join(f"{number},{text}\n" for number, text in enumerate(texts, 1) if text)

    right, half, wrong = "red kite", "red hawk", "owl"
    write("parts.tsv", "1\tpublic\n2\tprivate\n3\tpublic\n4\tprivate\n")
    arguments = ("gt.csv", "--task=crowd2021", "--split=parts.tsv", "--start=2030-05-01", "--end=2030-05-31")
    write("gt.csv", table(right, "quite another", right, "text"))
    other = host(*arguments)
    write("gt.csv", table(right, right, right, right))
    platform = host(*arguments)
    assert platform.bundle == other.bundle

    def upload(team, day, *texts):
        return platform.upload(team, f"2030-05-{day}", "test", {"submission.csv": table(*texts)})

    runs = [
        upload("ada", "02", right, right, right, right),
        upload("ada", "02", half, wrong, half, half),
        upload("bo", "03", half, wrong, half, ""),
        upload("bo", "04", half, right, half, right),
        upload("cy", "05", right, "", wrong, right),
        upload("cy", "05", right, right, "", right),
    ]
    broken = platform.upload("bo", "2030-05-06", "test", {"submission.csv": table(right) + "1,again\n"})
    assert [json.loads(run.outputs["scores.json"])["score"] for run in runs] == [100, 50, 50, 50, 50, 50]
    assert (broken.status, broken.outputs) == (1, {})
    # Private answers change nothing, and a missing row is counted alike in either part.
    assert runs[1] == runs[3]
    assert runs[4].stdout.endswith("missing: 1\n") and runs[5].stdout.endswith("missing: 1\n")

    final, board = platform.standings(), platform.standings("--part", "public")
    assert ranking(final) == [("bo", 100), ("cy", 100), ("ada", 25)]
    assert [ranked["rank"] for ranked in final["ranking"]] == [1, 1, 3]
    assert ranking(board) == [("ada", 100), ("bo", 50), ("cy", 50)]
    assert [team for team, _ in causes(final)] == ["bo"]
    assert f"signature: {board['signature']}\n" in runs[0].stdout
    assert "|part:public|" in board["signature"] and "|part:private|" in final["signature"]
