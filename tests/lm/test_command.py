import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from normalizer import aggregate
from normalizer.aggregation.revision.judging import Weights, shipped_weights
from normalizer.datafiles import load

ROOT = Path(__file__).parents[2]
RIVALS = ["we sat by the peer all day", "we sat by the pier all day"]


@pytest.mark.parametrize("learned", RIVALS)
def test_the_model_settles_a_tie(chuan, build_model, tmp_path, learned):
    rows = [f"1,{text},w{number}\n" for number, text in enumerate(RIVALS * 2)]
    (tmp_path / "responses.csv").write_text("task,output,performer\n" + "".join(rows))
    result = chuan("aggregate", "responses.csv", "--model", build_model("llama", [learned.capitalize() + "."]))
    assert (result.status, result.stdout) == (0, f"task,output\n1,{learned}\n")
    assert "00:00 left" in result.stderr


def test_the_result_pickles_without_the_model(build_model):
    result = aggregate(ROOT / "examples/responses.csv", model=build_model("gpt2"), progress=lambda done, total: None)
    assert b"torch" not in (pickled := pickle.dumps(result))
    assert pickle.loads(pickled).texts == result.texts


def test_a_missing_model_writes_nothing(chuan, tmp_path):
    result = chuan("aggregate", ROOT / "examples/responses.csv", "--model", "./no/such/folder", "-o", "out.csv")
    assert (result.status, list(tmp_path.iterdir())) == (2, [])
    assert "cannot load the model `./no/such/folder`" in result.stderr


def test_the_script_writes_weights_that_load(build_model, tmp_path):
    shutil.copy(ROOT / "examples/responses.csv", tmp_path)
    shutil.copy(ROOT / "examples/truth.csv", tmp_path / "gt.csv")
    command = [sys.executable, ROOT / "scripts/fit_revision.py", tmp_path, build_model("gpt2")]
    command += ["--output", tmp_path / "weights.toml", "--scores", tmp_path / "scores.jsonl"]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert printed.splitlines()[1].split()[:2] == ["gt.csv", "6"]
    fitted = load(Weights, tmp_path / "weights.toml")
    assert fitted.judge.keys() == shipped_weights().judge.keys()
    assert fitted.judge != shipped_weights().judge
