"""The commands, programs, examples and links in the manual."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from normalizer import Normalizer
from normalizer.cli.app import COMMANDS
from normalizer.text.readings import chain, paths

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page):
    return re.findall(r"^```(\w+)\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)


def run(chuan, command):
    result = chuan(*shlex.split(command, comments=True)[1:])
    assert result.status == command.endswith("# exits 1"), (command, result.stderr)
    return result.stdout


@each_page
def test_commands_and_programs_run(page, chuan, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    for language, code in blocks(page):
        if language == "python" and not code.startswith("# not run:"):
            exec(code, {})
        elif language == "sh":
            for line in code.splitlines():
                if line.startswith("chuan ") and "# not run:" not in line:
                    run(chuan, line)
        elif language == "console":
            for command, *shown in (part.splitlines() for part in code.split("$ ")[1:]):
                printed = run(chuan, command).splitlines()
                assert [line for line in shown if line not in (*printed, "...", "")] == []
        elif language == "toml" and page.name == "settings.md":
            (tmp_path / "chuan.toml").write_text(code, "utf-8")


def test_the_readmes_table_of_commands_runs(chuan, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    commands = re.findall(r"\| `(chuan [^`]+)` \|", (ROOT / "README.md").read_text("utf-8"))
    assert any("format valid and complete" in printed for printed in [run(chuan, command) for command in commands])


@each_page
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def convention_rows():
    vietnamese, english = (ROOT / "docs" / "conventions.md").read_text("utf-8").split("## English")
    for language, text in (("vi", vietnamese), ("en", english)):
        normalizer = Normalizer(language=language)
        for forms, default, others in re.findall(r"^\| (`.+`) \| (.+?) \|(.*)\|$", text, re.MULTILINE):
            for written in re.findall("`(.+?)`", forms):
                yield pytest.param(normalizer, written, default, others.strip(), id=written)


@pytest.mark.parametrize(("normalizer", "written", "default", "others"), list(convention_rows()))
def test_convention(normalizer, written, default, others):
    assert normalizer(written) == default
    assert set(filter(None, others.split("; "))) <= set(paths(chain(*normalizer.readings(written))))


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_an_example(chuan, command):
    assert re.search(rf"Examples?:\n.*chuan {command}", chuan(command, "--help").stdout)
