"""Small submissions, and ways to run the linter on them."""

import io
import json
import warnings
import zipfile
from pathlib import Path

from normalizer import Upload
from normalizer.checking.transcripts import read_transcripts
from normalizer.files.records import Request, Want
from normalizer.tasks import load_profile

ONE = "0001.wav\tneutral\tchào mừng các bạn đã tham dự cuộc thi\n"
TWO = "0002.wav\tnegative\ttôi sẽ kiện ra toà\n"
CLEAN = ONE + TWO
CROWD = "task,output\n1,good morning\n2,it's a long way\n"


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def save(name, content):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(as_bytes(content))
    return name


def zipped(*members, compression=zipfile.ZIP_DEFLATED):
    """Each member is a name, which gets the clean table, or a name and its content."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", compression) as archive, warnings.catch_warnings(action="ignore"):
        for member in members:
            name, content = (member, "" if member.endswith("/") else CLEAN) if isinstance(member, str) else member
            archive.writestr(name, content)
    return buffer.getvalue()


def unzipped(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def lint_json(chuan, *arguments):
    result = chuan("lint", *arguments, "--output-format", "json")
    return result.status, json.loads(result.stdout)


def codes_and_lines(chuan, *arguments):
    status, findings = lint_json(chuan, *arguments)
    return status, [(finding["code"], finding["line"]) for finding in findings]


def read(data, task=None):
    return read_transcripts(Upload("upload", data), Request(load_profile(task), Want.HYPOTHESIS, "task"))
