"""`crew new`."""

import re
import tomllib

from click.testing import CliRunner

from crew import files
from crew.cli import main


def crew(*arguments):
    return CliRunner().invoke(main, arguments)


def test_the_starter_passes_its_check(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert crew("new").exit_code == 0
    result = crew("check", "my-mission.toml", "--players", "4", "--json")
    assert (result.exit_code, '"findings": []' in result.stdout) == (0, True)


def test_every_suggestion_in_the_starter_can_be_switched_on():
    starter = crew("new", "-").stdout
    everything = re.sub(r"(?m)^# (\[|[\w.]+ = )", r"\1", starter)
    assert len(files.mission_from(files.Node(tomllib.loads(everything))).goals) == 7


def test_a_file_is_overwritten_only_when_asked(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text("mine")
    refused = crew("new", str(path))
    assert (refused.exit_code, "--force" in refused.stderr, path.read_text()) == (2, True, "mine")
    assert crew("new", str(path), "--force").exit_code == 0
    assert files.read_mission(path).title == "My mission"
    assert crew("new", str(tmp_path / "mine.json")).exit_code == 2
