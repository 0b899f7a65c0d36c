from importlib import metadata

import pytest

from normalizer.competition import wheels
from normalizer.errors import UsageError


def test_versions_follow_requirements_but_not_extras_or_docopt():
    versions = {name.lower(): version for name, version in wheels.installed_versions(["jinja2", "num2words"]).items()}
    assert versions == {name: metadata.version(name) for name in ("jinja2", "markupsafe", "num2words")}


def test_without_pip_the_message_says_how_to_get_it(monkeypatch):
    monkeypatch.setattr(wheels, "find_spec", lambda name: None)
    with pytest.raises(UsageError, match="-m ensurepip"):
        wheels.unpacked_wheels({"jinja2": "3.1.6"})


def test_a_failed_download_gives_pips_reason(monkeypatch):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    with pytest.raises(UsageError, match=r"(?s)pip could not fetch.*jinja2==0\.0\.0"):
        wheels.unpacked_wheels({"jinja2": "0.0.0"})
