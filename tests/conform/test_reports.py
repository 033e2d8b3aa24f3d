"""The tutorial under Node, and what a run prints and writes."""

import difflib
import json
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from crew import Game
from crew.cli import main
from crew.conform.features import FEATURES
from crew.conform.findings import TROUBLES
from crew.conform.known import known_from
from crew.model.errors import InputError
from crew.testing import assert_conforms
from tests.conform.engines import Terse

DOCS = Path(__file__).resolve().parents[2] / "docs"
SMALL = ("--mission", "3", "--games", "10")

needs_node = pytest.mark.skipif(not shutil.which("node"), reason="Node is not installed")


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def conform(engine, *options):
    command = ["--timeout", "60", "--", "node", str(DOCS / "tutorial" / f"{engine}.js")]
    return CliRunner().invoke(main, ["conform", *options, *command], catch_exceptions=False)


@needs_node
def test_the_tutorial_s_bug_is_found_shrunk_and_saved():
    result = conform("engine", "--json", "--games", "20", "--players", "4")
    failure, summary = map(json.loads, result.stdout.splitlines())
    assert (result.exit_code, summary["passed"], failure["rule"]) == (1, False, "token.same-trick")
    assert failure["got"]["result"] == "lost" != failure["expected"]["result"]
    game = Game.load(failure["file"])
    assert game == Game.from_dict(failure["game"])
    assert (game.verdict.result, len(game.tricks)) == (failure["expected"]["result"], 1)


@needs_node
def test_the_tutorial_s_fix_passes_and_writes_nothing():
    result = conform("engine-fixed", "--games", "50")
    assert result.exit_code == 0, result.output
    assert list(Path().iterdir()) == []


def test_the_fix_is_the_one_in_the_manual():
    names = ("engine.js", "engine-fixed.js")
    lines = [(DOCS / "tutorial" / name).read_text().splitlines() for name in names]
    diff = list(difflib.unified_diff(*lines, n=0, lineterm=""))[3:]
    assert "\n".join(["```diff", *diff, "```"]) in (DOCS / "implementers.md").read_text("utf-8")


def test_the_manual_names_every_feature_and_every_trouble():
    for page, names in ("protocol.md", FEATURES), ("implementers.md", TROUBLES):
        text = (DOCS / page).read_text("utf-8")
        assert [name for name in names if f"\n| `{name}` |" not in text] == []


@needs_node
def test_a_saved_game_that_was_edited_is_kept():
    conform("engine", *SMALL)
    conform("engine", *SMALL)
    [saved] = Path("crew-failures").iterdir()
    saved.write_text("mine")
    conform("engine", *SMALL)
    assert (saved.read_text(), len(list(saved.parent.iterdir()))) == ("mine", 2)


@needs_node
@pytest.mark.parametrize(
    ("engine", "entry", "status", "words"),
    [
        ("engine", "token.same-trick 3  # soon", 0, "KNOWN token.same-trick"),
        ("engine", "token.same-trick 8", 1, "FAIL token.same-trick"),
        ("engine-fixed", "token.same-trick 3", 1, "known.txt:1: token.same-trick in mission 3 is"),
        ("engine-fixed", "token.same-trick", 0, "passed"),
    ],
)
def test_known_failures(engine, entry, status, words):
    Path("known.txt").write_text(entry)
    result = conform(engine, *SMALL, "--known-failures", "known.txt")
    assert (result.exit_code, words in result.output) == (status, True)


def test_every_fault_of_a_known_failures_file_is_reported():
    with pytest.raises(InputError) as error:
        known_from(["", "task.ownr", "hang 51"], "known.txt")
    first, second = error.value.faults
    assert first == 'known.txt:2: unknown clause "task.ownr". Did you mean "task.owner"?'
    assert second.startswith("known.txt:3: expected a whole number from 1 to 50")


@needs_node
def test_junit_counts_its_cases_and_is_not_overwritten_unasked():
    options = (*SMALL, "--mission", "1", "--junit", "out.xml")
    conform("engine", *options)
    suite = ElementTree.parse("out.xml").find("testsuite")
    assert [case.get("name") for case in suite][:2] == ["mission 1", "token.same-trick"]
    assert (suite.get("failures"), suite.get("tests")) == ("1", str(len(suite)))
    assert conform("engine-fixed", *options).exit_code == 2
    assert conform("engine-fixed", *options, "--force").exit_code == 0
    assert ElementTree.parse("out.xml").find("testsuite").get("failures") == "0"


class Mine:
    missions, players = range(1, 3), frozenset([4])

    def judge(self, game):
        reply = Terse().judge(game)
        return reply | {"legal": set(reply["legal"])}


def test_an_object_is_checked_inside_a_test():
    class Raising(Mine):
        def judge(self, game):
            return super().judge(game) if game["mission"] == 1 else 1 / 0

    assert_conforms(Mine(), games=4)
    assert_conforms(Raising(), games=4, known_failures=["error 2"])
    with pytest.raises(AssertionError, match=r"(?s)^Raising failed.*mission 2.*in judge.*Saved as"):
        assert_conforms(Raising(), games=4, output="failed")
    with pytest.raises(AssertionError, match="now passes"):
        assert_conforms(Mine(), games=4, known_failures=["error"])


def test_got_is_what_the_engine_sent():
    class Chatty(Mine):
        def judge(self, game):
            return {"result": "open", "legal": [], "mood": None}

    with pytest.raises(
        AssertionError, match=r'Got: +{"result": "open", "legal": \[\], "mood": null}'
    ):
        assert_conforms(Chatty(), games=0)


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("cc"), reason="no C compiler is installed")
@pytest.mark.parametrize("mended", [False, True])
def test_one_default_run_names_both_bugs_of_the_engine_in_c(mended):
    source = (DOCS / "tutorial" / "tasks.c").read_text()
    fixes = {"== 4) return 0;": "== 4) return card > best;", "owner > 0": "owner >= 0"}
    for wrong, right in fixes.items() if mended else ():
        source = source.replace(wrong, right)
    subprocess.run(["cc", "-x", "c", "-o", "tasks", "-"], input=source, text=True, check=True)
    log = subprocess.run(["./tasks", "500"], capture_output=True, check=True).stdout
    for command in ["audit", "--json", "-"], ["conform", "--json", "--", "./tasks"]:
        *failures, _ = CliRunner().invoke(main, command, input=log).stdout.splitlines()
        named = {json.loads(failure)["rule"] for failure in failures}
        assert named == (set() if mended else {"trick.trump", "task.owner"})


def test_the_manual_gives_the_adapter_s_true_length():
    source = (DOCS / "tutorial" / "tasks.c").read_text()
    adapter = source[source.index("char *after") : source.index("/* ---- Either")]
    lines = sum(bool(line.strip()) for line in adapter.splitlines())
    assert f"takes {lines} lines" in (DOCS / "implementers.md").read_text("utf-8")
