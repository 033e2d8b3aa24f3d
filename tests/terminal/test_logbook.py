import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files

import jsonschema
import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from crew import Game, IllegalMove, InputError
from crew.api.logbook import Logbook, amend
from crew.cli import main
from crew.files import logbooks
from crew.model.clauses import STATED_BY, clauses

SCHEMA = jsonschema.Draft202012Validator(
    json.loads(files("crew.spec").joinpath("schemas/logbook.json").read_text(encoding="utf-8"))
)
FORMAT_1 = """{"format": 1, "players": 3, "variant": "challenge", "order": "any",
"rulings": {"self-pick": "allowed"}, "attempts": [
{"mission": 7, "result": "lost", "distress": true, "deal": "0123456789abcdef"},
{"mission": 2, "result": "won"}]}"""


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "voyage.json"
    Logbook(3).record(1, "lost").save(path)
    return path


def crew(*arguments):
    return CliRunner().invoke(main, ["logbook", *map(str, arguments)])


def played_out(game, choice=-1):
    while game.verdict.result == "open":
        game = game.play((game.legal_cards or game.legal_moves)[choice])
    return game


def test_every_logbook_clause_is_stated():
    ours = [clause.id for clause in clauses().values() if clause.kind == "logbook"]
    assert len(ours) == 3
    assert all(STATED_BY[clause] for clause in ours)


def test_attempts_are_counted_until_the_mission_is_won():
    empty = Logbook()
    logbook = empty.record(1, "lost").record(1, "lost").record(1, "won")
    assert (logbook.attempts(1), logbook.score(1), logbook.is_won(1)) == (3, 3, True)
    assert (empty.attempts(1), logbook.attempts(2), logbook.is_won(2)) == (0, 0, False)
    with pytest.raises(IllegalMove, match=r"already won. \[logbook.attempts\]"):
        logbook.record(1, "lost")


def test_a_lost_attempt_is_dealt_again_tasks_too():
    logbook = Logbook(order="any").record(47, "lost")
    first, second = logbook.deal(seed=1), logbook.record(47, "lost").deal(seed=1)
    assert first == logbook.deal(47, seed=1)
    assert first.to_dict()["mission"] == second.to_dict()["mission"] == 47
    assert first.hands != second.hands
    assert first.tasks != second.tasks


def test_the_distress_signal_stays_active_and_costs_one_attempt_once():
    logbook = Logbook(order="any").record(1, "lost")
    assert not logbook.distress_active(1)
    logbook = logbook.record(1, "lost", distress=True).record(2, "won").record(1, "lost")
    assert (logbook.distress_active(1), logbook.distress_active(3)) == (True, False)
    logbook = logbook.record(1, "won", distress=True)
    assert not logbook.distress_active(1)
    assert (logbook.attempts(1), logbook.score(1), logbook.score(2), logbook.score()) == (
        4,
        5,
        1,
        6,
    )


def test_story_order_opens_one_mission_and_any_order_all():
    story, free = Logbook().record(1, "won"), Logbook(order="any").record(9, "won")
    assert story.open_missions == (2,)
    assert set(free.open_missions) == set(range(1, 51)) - {9}
    for attempt in lambda: story.record(3, "won"), lambda: story.deal(3):
        with pytest.raises(IllegalMove, match=r"\[logbook.order\]"):
            attempt()


def test_a_finished_campaign_deals_nothing():
    logbook = Logbook()
    for mission in range(1, 51):
        logbook = logbook.record(mission, "won")
    assert (logbook.open_missions, logbook.score()) == ((), 50)
    with pytest.raises(IllegalMove, match="every mission is already won"):
        logbook.deal()


def test_a_game_gives_its_own_result_and_signal_and_counts_once():
    logbook = Logbook(2, rulings="bga")
    dealt = logbook.deal(seed=1)
    drafted = dealt.play(dealt.legal_moves[0])
    game = played_out(drafted.play("crew distress left"), 0)
    once = logbook.record_game(game)
    assert (once.attempts(1), once.score(1)) == (1, 2)
    assert once.is_won(1) == (game.verdict.result == "won")
    assert Logbook.from_dict(once.to_dict()).record_game(Game.from_dict(game.to_dict())) == once
    with pytest.raises(IllegalMove, match="a deal is played only once"):
        once.record_game(played_out(drafted))


@pytest.mark.parametrize(
    ("game", "cause"),
    [
        (Game.deal(1, 3, seed=1), "not decided yet"),
        (Game.deal(1, 4, seed=1), "is for 3 players, and this game is for 4"),
        (Game.deal(1, 3, variant="challenge", seed=1), "in the challenge"),
        (Game.deal(1, 3, rulings="bga", seed=1), "this game mission-17-end=nines-played"),
        (Game.deal({"tasks": {"count": 1}}, 3, seed=1), "is none of them"),
    ],
)
def test_a_game_that_is_not_an_attempt_of_this_crew_is_refused(game, cause):
    with pytest.raises(InputError, match=cause):
        Logbook(3).record_game(game)


@settings(max_examples=25, derandomize=True, deadline=None)
@given(
    crew=st.sampled_from(
        [(2, None), (2, "jarvis-challenge"), (3, "challenge"), (3, None), (5, None)]
    ),
    attempts=st.lists(st.tuples(st.integers(1, 50), st.booleans(), st.booleans())),
    suffix=st.sampled_from([".json", ".TOML"]),
)
def test_what_is_written_reads_back_and_fits_the_schema(tmp_path_factory, crew, attempts, suffix):
    logbook = Logbook(crew[0], variant=crew[1], order="any", rulings="bga")
    logbook = logbook.record_game(played_out(logbook.deal(seed=0)))
    for mission, won, distress in attempts:
        if mission in logbook.open_missions:
            logbook = logbook.record(mission, "won" if won else "lost", distress=distress)
    path = tmp_path_factory.mktemp("logbook") / f"voyage{suffix}"
    logbook.save(path)
    assert {Logbook.load(path)} == {logbook}
    SCHEMA.validate(logbook.to_dict())


ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 6) | st.floats() | st.sampled_from(["won", "any"]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(logbooks.Attempt._fields), inner)
    ),
    max_leaves=6,
)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.sampled_from(["format", *logbooks.Log._fields]), ANYTHING)
def test_any_data_is_a_logbook_or_our_own_error(key, value):
    try:
        logbook = Logbook.from_dict(json.loads(FORMAT_1) | {key: value})
    except InputError as error:
        assert error.faults
    else:
        SCHEMA.validate(logbook.to_dict())


def test_format_1_opens_for_ever():
    logbook = Logbook.from_dict(json.loads(FORMAT_1))
    assert (logbook.distress_active(7), logbook.is_won(2), logbook.score()) == (True, True, 3)
    assert logbook.to_dict() == json.loads(FORMAT_1)


def test_a_deal_is_recognised_by_every_release():
    game = played_out(Game.deal(1, 4, seed=1))
    assert Logbook().record_game(game).to_dict()["attempts"][0]["deal"] == "d000e2ec05a5eb69"


def test_a_full_logbook_refuses_more_and_still_opens(tmp_path):
    attempt = {"mission": 50, "result": "lost", "distress": True, "deal": "0" * 16}
    data = {"players": 4, "order": "any", "attempts": [attempt] * logbooks.MOST_ATTEMPTS}
    Logbook.from_dict(data).save(tmp_path / "full.json")
    with pytest.raises(InputError, match="at most 10,000"):
        Logbook.load(tmp_path / "full.json").record(1, "won")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "there is nothing in it"),
        (FORMAT_1[:-9], "not valid JSON"),
        ("\0" * 64, "not text"),
        (FORMAT_1.replace('"format": 1', '"format": 3, "new": 0'), "Upgrade"),
        (FORMAT_1.replace('"won"', '"wun"'), 'attempt 2: unknown result "wun". Did you mean "won"'),
        (FORMAT_1.replace('"distress"', '"distres"'), 'Did you mean "distress"'),
        (FORMAT_1.replace('"any"', '"story"'), ":3, attempt 1: in story order"),
        (FORMAT_1.replace('"players": 3', '"players": 4'), "challenge is for 3 players, not 4"),
        (json.dumps(Game.deal(1, seed=1).to_dict()), "this is a game"),
        ("{}", 'a logbook needs "players" and "attempts"'),
    ],
    ids=lambda value: ascii(value[:24]),
)
def test_a_damaged_or_newer_file_is_reported_and_never_overwritten(path, content, cause):
    path.write_text(content, encoding="utf-8")
    with pytest.raises(InputError, match=cause):
        Logbook(3).save(path)
    play = CliRunner().invoke(main, ["play", "--logbook", str(path)])
    for result in crew("show", path), crew("record", path, "won"), crew("deal", path), play:
        assert result.exit_code == 2
        assert cause in result.output
    assert crew("start", path).exit_code == 2
    assert path.read_text(encoding="utf-8") == content


KILLED = """
import os, pathlib, sys
from crew.cli import main

def die(*_):
    os._exit(9)

def die_half_way(descriptor):
    os.ftruncate(descriptor, os.fstat(descriptor).st_size // 2)
    die()

if sys.argv[2] == "writing":
    os.fsync = die_half_way
else:
    pathlib.Path.replace = die
main(["logbook", "record", sys.argv[1], "won"])
"""


@pytest.mark.parametrize("moment", ["writing", "renaming"])
def test_a_kill_in_mid_write_loses_nothing_and_leaves_no_lock(path, moment):
    before = path.read_bytes()
    assert subprocess.run([sys.executable, "-c", KILLED, path, moment]).returncode == 9
    assert path.read_bytes() == before
    assert crew("record", path, "won").exit_code == 0
    assert Logbook.load(path).attempts(1) == 2


def test_a_stale_copy_does_not_replace_what_another_program_added(path):
    mine, theirs = Logbook.load(path), Logbook.load(path)
    theirs.record(1, "won").save(path)
    for stale in mine, mine.record(1, "lost"), Logbook(4):
        with pytest.raises(InputError, match="left as it is"):
            stale.save(path)
    assert Logbook.load(path).is_won(1)


def test_writers_at_the_same_time_lose_no_attempt(path):
    with ThreadPoolExecutor(6) as writers:
        list(writers.map(lambda _: amend(path, lambda old: old.record(1, "lost")), range(24)))
    assert Logbook.load(path).attempts(1) == 25


def test_a_writer_that_never_finishes_is_reported(path, monkeypatch):
    monkeypatch.setattr(logbooks, "_SECONDS_TO_WAIT", 0)
    with logbooks.locked(path):
        assert "another program is still writing" in crew("record", path, "won").output


def test_an_evening_at_a_real_table(tmp_path):
    path, attempt = tmp_path / "voyage.toml", tmp_path / "attempt.json"
    assert crew("start", path, "--players", 3, "--order", "any").exit_code == 0
    assert "say which mission" in crew("record", path, "lost").output
    assert "stays active" in crew("record", path, "Lost", "--mission", 9, "--distress").output
    assert "which the distress signal makes 3" in crew("record", path, "won").output
    crew("deal", path, "--mission", 47, "--seed", 1, "--output", attempt)
    played_out(Game.load(attempt)).save(attempt, overwrite=True)
    twice = [json.loads(crew("record", path, attempt, "--json").output) for _ in range(2)]
    assert [line["recorded"] for line in twice] == [True, False]
    assert crew("deal", path, "--output", path, "--force").exit_code == 2
    assert crew("record", path, "won", "--mission", 9).exit_code == 1
    shown = json.loads(crew("show", path, "--json").output)
    rows = [(row["mission"], row["score"], row["won"]) for row in shown["missions"]]
    assert (rows, shown["score"]) == ([(9, 3, True), (47, 1, False)], 4)


def test_the_logbook_loads_no_solver():
    code = "import sys, crew.cli.logbook; sys.exit(bool({'z3', 'pysat'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
