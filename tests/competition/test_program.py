"""The unpacked program, in a process that can import nothing but the standard library and what it carries."""

import json
import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path
from typing import get_args

import pytest
from packaging.tags import platform_tags

from normalizer.competition import program as scoring_program
from normalizer.competition import wheels
from normalizer.tasks import Mode

MARKER = "zebrafinch"
REFERENCE = f"1.wav\tneutral\thai mươi bốn ngàn {MARKER}\n2.wav\tnegative\tlúc 9h30 năm 2022 mã h p g\n"
RESULTS = "1.wav\tneutral\t24.000 đồng\n2.wav\tneutral\tLúc 9h35 năm 2023, mã HPG\n"


@pytest.fixture
def image_python(monkeypatch):
    """A Python that loads the image's wheels, on PATH or among pyenv's. Failing that, this one plays the image."""
    name = f"python{wheels.PYTHON}"
    pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"))
    if (sys.platform, platform.machine(), platform.libc_ver()[0]) == ("linux", "x86_64", "glibc"):
        for python in filter(None, [*pyenv.glob(f"versions/*/bin/{name}"), shutil.which(name)]):
            found = subprocess.run([python, "-c", "import sys; print(sys.executable)"], capture_output=True, text=True)
            if not found.returncode:
                return found.stdout.strip()
    monkeypatch.setattr(wheels, "PYTHON", "{}.{}".format(*sys.version_info))
    monkeypatch.setattr(wheels, "_PLATFORMS", list(platform_tags()))
    return sys.executable


def assert_same_figures(run, command, variant=""):
    assert (run.status, run.stderr) == (0, "")
    expected = json.loads(command.stdout)
    expected["signature"] = expected["signature"].replace("|rules:", f"{variant}|rules:")
    printed = dict(line.split(": ") for line in run.stdout.splitlines())
    assert printed == {key: str(expected[key]) for key in printed}
    assert {"errors", "reference_length", "signature"} < printed.keys()
    scores = {key: expected[key] for key in ("score", "error_rate", "emotion_accuracy") if key in expected}
    assert json.loads(run.outputs["scores.json"]) == scores
    # As CodaLab reads it.
    lines = (line.split(":") for line in run.outputs["scores.txt"].splitlines())
    assert {key: float(value) for key, value in lines} == scores
    assert run.outputs.keys() == {"scores.json", "scores.txt", "detailed_results.html"}
    assert MARKER not in run.visible


def test_fetched_wheels_run_on_both_platforms(chuan, write, unzip, run_on_platform, image_python):
    write("reference.tsv", REFERENCE)
    write("results.tsv", RESULTS)
    assert chuan("bundle", "public=reference.tsv", "private=reference.tsv", "-o", "c.zip").status == 0
    competition = unzip("c.zip")
    program, reference = unzip(competition["scoring_program.zip"]), unzip(competition["reference_public.zip"])
    command = chuan("score", "reference.tsv", "results.tsv", "--json")
    for site in ("codabench", "codalab"):
        assert_same_figures(run_on_platform(site, program, reference, {"results.tsv": RESULTS}, image_python), command)
        rejected = run_on_platform(site, program, reference, {"results.tsv": "1.wav\tvui vẻ\txin chào\n"}, image_python)
        assert (rejected.status, rejected.outputs) == (1, {})
        assert "unknown label `vui vẻ`" in rejected.stderr
        assert MARKER not in rejected.visible

    records = {name.split("/")[1] for name in program if ".dist-info/" in name}
    licensed = {name.split("/")[1] for name in program if Path(name).name.startswith(("LICEN", "COPYING"))}
    assert records and records <= licensed
    assert not {record.split("-")[0] for record in records} & {"docopt", "numpy", "pygments", "typer"}


@pytest.mark.parametrize("options", [*(["--mode", mode] for mode in get_args(Mode)), ["--dialect", "south"]])
def test_the_organizers_settings_travel_with_it(chuan, write, unzip, run_on_platform, local_libraries, options):
    write("chuan.toml", 'acronyms = ["hpg"]\nstrict = true\n')
    write("reference.tsv", REFERENCE)
    write("results.tsv", RESULTS)
    assert chuan("bundle", "--platform", "codalab", "-o", "p.zip", *options).status == 0
    run = run_on_platform("codalab", unzip("p.zip"), {"truth.tsv": REFERENCE}, {"results.tsv": RESULTS})
    if options[1] in ("raw", "normalized", "south"):
        assert_same_figures(run, chuan("score", "reference.tsv", "results.tsv", "--json", *options))
    else:
        assert chuan("pack", "results.tsv", "-o", "packed.zip").status == 0
        command = chuan("score", "reference.tsv", "packed.zip", "--json", *options)
        assert_same_figures(run, command, "|submission:normalized")


def test_an_english_task(chuan, write, unzip, run_on_platform, local_libraries):
    truth = write("gt.csv", f'task,output\n1.mp3,"twenty one, {MARKER}"\n2.mp3,yes\n')
    answers = write("submission.csv", "task,output\n1.mp3,21 birds\n3.mp3,no\n")
    options = ["--task", "crowd2021", "--mode", "normalized"]
    assert chuan("bundle", "--platform", "codalab", "-o", "p.zip", *options).status == 0
    files = ({path.name: path.read_bytes()} for path in (truth, answers))
    run = run_on_platform("codalab", unzip("p.zip"), *files)
    assert_same_figures(run, chuan("score", truth, answers, "--json", *options), "|submission:normalized")


def test_data_of_any_kind_travels_with_the_code(chuan, write, unzip, monkeypatch, tmp_path, no_libraries):
    for name in ("translations/vi.mo", "api/__pycache__/a.pyc", "cli/app.py", ".DS_Store"):
        write(f"package/{name}", b"")
    monkeypatch.setattr(scoring_program, "_PACKAGE", tmp_path / "package")
    chuan("bundle", "--platform", "codalab", "-o", "p.zip")
    carried = [name for name in unzip("p.zip") if name.startswith("lib/") and "/rules/" not in name]
    assert carried == ["lib/normalizer/translations/vi.mo"]


def test_libraries_that_cannot_load_name_the_image(chuan, unzip, run_on_platform, no_libraries):
    chuan("bundle", "--platform", "codalab", "-o", "p.zip")
    run = run_on_platform("codalab", unzip("p.zip"), {"results.tsv": REFERENCE}, {"results.tsv": RESULTS})
    assert (run.status, run.outputs) == (1, {})
    assert f"set the Docker image to {wheels.IMAGE}" in run.stderr
