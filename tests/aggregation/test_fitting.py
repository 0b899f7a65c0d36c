import shutil
import subprocess
import sys
from pathlib import Path

from normalizer.aggregation.election import Weights, shipped_weights
from normalizer.datafiles import load

ROOT = Path(__file__).parents[2]


def test_the_script_writes_weights_that_load(tmp_path):
    shutil.copy(ROOT / "examples/responses.csv", tmp_path)
    shutil.copy(ROOT / "examples/truth.csv", tmp_path / "gt.csv")
    command = [sys.executable, ROOT / "scripts/fit_aggregation.py", tmp_path, "--output", tmp_path / "weights.toml"]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    name, validated, _ = printed.splitlines()[1].split()
    assert (name, float(validated) > 90) == ("gt.csv", True)
    fitted = load(Weights, tmp_path / "weights.toml")
    assert fitted.english.keys() == shipped_weights().english.keys()
    assert fitted.english != shipped_weights().english
