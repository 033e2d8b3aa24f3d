"""The build passes on sound evidence and fails on any other. These build a site of one mission."""

import json
import shutil
import sys
from dataclasses import replace
from itertools import islice

import pytest
import ratings as stored
from rules_site import coverage, evidence, statements
from sphinx.cmd.build import main as sphinx_build

from crew import files
from crew.analysis.rate.fingerprint import fingerprint
from crew.conform import vectors
from crew.model.clauses import clauses
from proofs.reading import NOT_READ

THEOREM = "rocket_4_makes_the_commander_who_leads"
NAME = "deep-sea/no-pink"
CONF = """
extensions = ["myst_parser", "rules_site"]
exclude_patterns = ["checks"]
"""
INDEX = "# Home\n\nSee `trick.follow`.\n\n```{toctree}\nmissions/01\n```\n"


def write_ratings(path, **changes):
    table = stored._table((1, 4))
    share = {"deals": 1_000, "winnable": 900, "unknown": 0}
    entry = {"mission": 1, "players": 4, "rules": fingerprint(table), "seed": 1}
    path.write_text(json.dumps({"ratings": [entry | {"best": share, "random": share} | changes]}))


def make_small(patch, folder):
    """One mission, one theorem, one rating and a few vectors, all of them real."""
    mission, suite = files.logbook_mission(1), vectors.suite()
    patch.setattr(evidence, "logbook", lambda: {1: mission})
    patch.setattr(evidence, "library", lambda: {NAME: files.shipped_mission(NAME)})
    patch.setattr(evidence, "PROVE", (*evidence.PROVE, THEOREM))
    patch.setitem(NOT_READ, "crew.engine", "Its theorems are left out here.")
    store = stored.STORES["open"]._replace(path=folder / "ratings.json", deals={(1, 4): 1_000})
    patch.setitem(stored.STORES, "open", store)
    patch.setattr(vectors, "suite", lambda: tuple(islice(suite, 20)))


def build(folder):
    return sphinx_build(["-W", "-q", "-b", "html", str(folder / "docs"), str(folder / "out")])


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sound")
    (folder / "docs").mkdir()
    (folder / "docs" / "conf.py").write_text(CONF)
    (folder / "docs" / "index.md").write_text(INDEX)
    write_ratings(folder / "ratings.json")
    with pytest.MonkeyPatch.context() as patch:
        make_small(patch, folder)
        assert build(folder) == 0
    return folder


@pytest.fixture
def folder(sound, tmp_path, monkeypatch):
    """The sound site's source and its cached checks."""
    shutil.copytree(sound / "docs", tmp_path / "docs")
    shutil.copytree(sound / "out/.doctrees/evidence", tmp_path / "out/.doctrees/evidence")
    shutil.copy(sound / "ratings.json", tmp_path)
    make_small(monkeypatch, tmp_path)
    return tmp_path


@pytest.fixture
def failure(folder):
    """Build, having forgotten some checks, and give what the failed build says."""

    def fail(*forgotten):
        for name in forgotten:
            next(folder.glob(f"out/.doctrees/evidence/{name}-*")).unlink()
        with pytest.raises(SystemExit) as stopped:
            build(folder)
        assert not (folder / "out" / "index.html").exists()
        return stopped.value.code

    return fail


def test_a_sound_site_has_its_mission_page_and_links_to_clauses(sound):
    page = (sound / "out/missions/01.html").read_text(encoding="utf-8")
    assert all(words in page for words in ("A game that wins", "A game that loses", "90.0%"))
    named = (sound / f"out/library/{NAME}.html").read_text(encoding="utf-8")
    assert all(words in named for words in ("A game that wins", "Won with hidden hands"))
    index = (sound / "out/index.html").read_text(encoding="utf-8")
    assert 'href="rules/01-cards-and-tricks.html#trick.follow"' in index


def test_an_inconsistent_mission_fails_the_build(failure, monkeypatch):
    goals = {
        "one": {"count": "tricks", "winner": "commander", "at": [1], "exactly": 1},
        "none": {"count": "tricks", "winner": "commander", "exactly": 0},
    }
    mission = files.mission_from(files.Node({"title": "Mission 1", "players": [4], "goals": goals}))
    monkeypatch.setattr(evidence, "logbook", lambda: {1: mission})
    assert "Mission 1 is not consistent for 4 players" in failure("missions")


def test_a_theorem_that_is_not_proved_fails_the_build(folder, failure, monkeypatch):
    faulty = (
        "from proofs.command import main; from proofs.faults import FAULTY_RULES as faults\n"
        "with next(f for f in faults.values() if f.clause == 'deal.commander').installed(): main()"
    )
    monkeypatch.setattr(evidence, "PROVE", (sys.executable, "-c", faulty, "--json", THEOREM))
    assert f"The theorem {THEOREM} is not proved" in failure("theorems")
    assert not list(folder.glob("out/.doctrees/evidence/theorems-*"))


def test_proofs_that_crash_fail_the_build(failure, monkeypatch):
    monkeypatch.setattr(evidence, "PROVE", (sys.executable, "-c", "raise SystemExit('no solver')"))
    assert "no solver" in failure("theorems")


def test_an_example_that_does_not_replay_fails_the_build(failure, monkeypatch):
    right = vectors.example("task.owner")
    game = right["game"] | {"moves": right["game"]["moves"][::-1]}
    monkeypatch.setattr(vectors, "suite", lambda: (right | {"game": game},))
    assert f"The example {right['id']} does not replay" in failure()


def test_a_clause_without_evidence_fails_the_build(failure, monkeypatch):
    new = replace(clauses()["trick.follow"], id="trick.wink")
    monkeypatch.setattr(coverage, "clauses", lambda: clauses() | {new.id: new})
    monkeypatch.setitem(coverage.STATED_BY, new.id, [])
    lacks = "no code in the reference, no formula, no title, no example, no theorem or vector"
    assert f"The clause trick.wink lacks evidence: {lacks}." in failure()


def test_a_piece_of_a_sentence_that_is_not_accounted_for_fails_the_build(failure, monkeypatch):
    monkeypatch.delitem(statements.written()["token.swap"], "once, before the draft.")
    assert "token.swap: the pieces are not its whole sentence" in failure()


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"rules": "0" * 16}, "is stale"),
        ({"best": {"deals": 999, "winnable": 0, "unknown": 0}}, "only 999 deals"),
        ({"players": 3}, "is missing"),
    ],
)
def test_a_stale_figure_fails_the_build(folder, failure, change, said):
    write_ratings(folder / "ratings.json", **change)
    message = failure()
    assert said in message
    assert "make ratings" in message


def test_checks_run_again_after_a_change_to_the_rules_but_not_to_a_page(tmp_path, monkeypatch):
    runs = []
    graph = evidence.harder_than_graph([evidence.Table.of(files.logbook_mission(1), 4)])
    monkeypatch.setattr(evidence, "ROOT", tmp_path)
    monkeypatch.setattr(evidence, "logbook", dict)
    monkeypatch.setattr(evidence, "library", dict)
    monkeypatch.setattr(evidence, "_prove", lambda: runs.append("theorems") or [])
    monkeypatch.setattr(evidence, "harder_than_graph", lambda *_: runs.append("graph") or graph)

    def runs_after_editing(name):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("edited")
        runs.clear()
        evidence.gather(tmp_path / "cache")
        return runs

    assert runs_after_editing("docs/index.md") == ["theorems", "graph"]
    assert runs_after_editing("docs/rules.md") == []
    assert runs_after_editing("proofs/topics/cards.py") == ["theorems"]
    assert runs_after_editing("spec/missions/01.toml") == ["theorems", "graph"]
    assert runs_after_editing("crew/constraints/tricks.py") == ["theorems", "graph"]


def test_a_clause_whose_function_no_theorem_reads_fails_the_build(failure, monkeypatch):
    monkeypatch.delitem(NOT_READ, "crew.engine")
    assert "No theorem reads crew.engine.tricks.playable, which states a clause." in failure()
