"""Every example in the README and the manual is run, and must print what the page shows."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import crew

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(page, language):
    text = page.read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```$", text, re.MULTILINE | re.DOTALL)


def pages_with(language):
    return [pytest.param(page, id=page.name) for page in PAGES if blocks(page, language)]


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    """A folder with a copy of the examples, where `crew` and `python` are this environment's."""
    for folder in "examples", "tutorial":
        shutil.copytree(ROOT / "docs" / folder, tmp_path / "docs" / folder)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.setenv("COLUMNS", "100")


@pytest.mark.parametrize("page", pages_with("console"))
def test_commands(page, scratch):
    for block in blocks(page, "console"):
        for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
            command, _, shown = example.replace("\\\n", " ").partition("\n")
            for program in {"node", "cc"}.intersection(command.split()):
                if not shutil.which(program):
                    pytest.skip(f"this page's examples need {program}")
            run = subprocess.run(
                command,
                shell=True,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
            )
            assert "Traceback" not in run.stdout
            assert shown.strip() or run.returncode == 0, f"$ {command}\n{run.stdout}"
            if shown.strip():
                agrees = doctest.OutputChecker().check_output(shown, run.stdout, FLAGS)
                assert agrees, f"$ {command}\n{run.stdout}"


@pytest.mark.parametrize("page", pages_with("pycon"))
def test_python(page, scratch):
    text = "\n".join(blocks(page, "pycon"))
    test = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    failed, attempted = doctest.DocTestRunner(optionflags=FLAGS).run(test)
    assert attempted
    assert not failed


def test_docstrings(scratch):
    public = [getattr(room, name) for room in (crew, crew.constraints) for name in room.__all__]
    modules = {sys.modules[each.__module__] for each in public}
    results = [doctest.testmod(module, optionflags=FLAGS) for module in modules]
    assert sum(result.attempted for result in results)
    assert not any(result.failed for result in results)
