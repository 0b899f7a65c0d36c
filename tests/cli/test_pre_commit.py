import os
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
import yaml

from tests.checking.samples import CLEAN, save

ROOT = Path(__file__).parents[2]
PACKAGED = ["normalizer", "rules", "pyproject.toml", "README.md", ".pre-commit-hooks.yaml"]


@pytest.mark.parametrize(
    ("path", "matches"),
    [("results.tsv", True), ("run1/results.zip", True), ("train.tsv", False), ("benchmark_results.tsv", False)],
)
def test_hooks_match_only_submissions(path, matches):
    hooks = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text("utf-8"))
    assert [bool(re.search(hook["files"], path)) for hook in hooks] == [matches, matches]


def test_try_repo_blocks_fixes_and_passes(tmp_path):
    # pre-commit builds and installs chuan for real. Its dependencies come from this environment, to save fetching them.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")} | {
        "PRE_COMMIT_HOME": str(tmp_path / "cache"),
        "PYTHONPATH": sysconfig.get_path("purelib"),
        "PIP_NO_DEPS": "1",
        "PIP_IGNORE_INSTALLED": "1",
    }

    def run(folder, *command):
        return subprocess.run(command, cwd=folder, env=environment, capture_output=True, encoding="utf-8", check=False)

    def commit(folder):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
        for command in (["init"], ["add", "."], [*identity, "commit", "--no-verify", "-m", "test"]):
            run(folder, "git", *command).check_returncode()

    def try_repo(*arguments):
        return run(work, sys.executable, "-m", "pre_commit", "try-repo", str(hooks), *arguments)

    hooks, work = tmp_path / "hooks", tmp_path / "work"
    hooks.mkdir()
    for name in PACKAGED:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, hooks / name)
    save(work / "bad/results.tsv", CLEAN.replace("negative", "neg"))
    save(work / "fixable/results.tsv", CLEAN.replace("negative", "Negative"))
    save(work / "unrelated.tsv", CLEAN.upper())
    commit(hooks)
    commit(work)

    blocked = try_repo("--all-files")
    assert blocked.returncode == 1
    assert "bad/results.tsv:2:10: error R002" in blocked.stdout
    assert "files were modified by this hook" in blocked.stdout
    assert (work / "fixable/results.tsv").read_text("utf-8") == CLEAN
    assert (work / "unrelated.tsv").read_text("utf-8") == CLEAN.upper()
    passed = try_repo("--files", "fixable/results.tsv", "unrelated.tsv")
    assert (passed.returncode, passed.stdout.count("Passed")) == (0, 2)
