"""Most tests bundle the libraries of the running interpreter, so that they need no package index."""

import io
import subprocess
import sys
import zipfile
from functools import partial
from importlib import metadata
from typing import NamedTuple

import pytest
import yaml

from normalizer.competition import wheels


class Run(NamedTuple):
    status: int
    stdout: str
    stderr: str
    outputs: dict[str, str]

    @property
    def visible(self):
        return "\n".join([self.stdout, self.stderr, *self.outputs.values()])


def _write(folder, name, data):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data.encode() if isinstance(data, str) else data)
    return path


def _unzip(source):
    with zipfile.ZipFile(io.BytesIO(source) if isinstance(source, bytes) else source) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _installed_files(versions):
    files = (file for name in versions for file in metadata.files(name))
    return {str(file): file.read_binary() for file in files if ".." not in file.parts and file.suffix != ".pyc"}


def _run_on_platform(root, platform, program, reference, upload, python=sys.executable):
    """Lay out the folders and run the command as the platform's worker does. `program` is a zip's members."""
    # Each worker adds a record of the step that passed the upload on.
    upload = upload | {"metadata": b"exitCode: null\n"}
    for folder, files in {"program": program, "input/ref": reference, "input/res": upload}.items():
        for name, data in files.items():
            _write(root / folder, name, data)
    (root / "output").mkdir()
    name, *arguments = yaml.safe_load(program["metadata"])["command"].split(" ")
    assert name == "python3"
    for variable in ("program", "input", "output"):
        arguments = [argument.replace(f"${variable}", str(root / variable)) for argument in arguments]
    folder = root / "program" if platform == "codabench" else root
    done = subprocess.run([python, *arguments], cwd=folder, env={"LC_ALL": "C"}, capture_output=True, check=False)
    outputs = {path.name: path.read_text(encoding="utf-8") for path in (root / "output").iterdir()}
    return Run(done.returncode, done.stdout.decode(), done.stderr.decode(), outputs)


@pytest.fixture
def unzip():
    return _unzip


@pytest.fixture
def run_on_platform(tmp_path_factory):
    return lambda *arguments, **options: _run_on_platform(tmp_path_factory.mktemp("worker"), *arguments, **options)


@pytest.fixture
def local_libraries(monkeypatch):
    monkeypatch.setattr(wheels, "unpacked_wheels", _installed_files)


@pytest.fixture
def no_libraries(monkeypatch):
    monkeypatch.setattr(wheels, "unpacked_wheels", lambda versions: {})


@pytest.fixture
def write(tmp_path):
    return partial(_write, tmp_path)
