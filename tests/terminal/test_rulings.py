import json
from dataclasses import replace
from importlib.resources import files

import pytest
from click.testing import CliRunner

from crew import engine
from crew.cli import main
from crew.constraints import KnownGame
from crew.files.rulings import described_rulings
from crew.files.separating import separating_game
from crew.model.rulings import READINGS

# Worked out from each ruling's wording: the result, and the clause that is broken.
EXPECTED = {
    "radio-timing": {"any-trick": ("open", None), "first-trick": ("illegal", "radio.timing")},
    "singleton-mark": {"only": ("illegal", "radio.mark"), "any": ("open", None)},
    "same-trick-tasks": {"any-order": ("open", None), "strict": ("lost", "token.same-trick")},
    "mission-17-end": {"tasks-done": ("won", None), "nines-played": ("lost", "goal.too-many")},
    "leftover-pink": {"loses": ("lost", "goal.too-few"), "ignored": ("won", None)},
    "collector-fixed": {
        "before-distress": ("open", None),
        "after-distress": ("lost", "goal.too-few"),
    },
    "self-pick": {"forbidden": ("illegal", "role.pick"), "allowed": ("open", None)},
    "exchange-radio-card": {"spared": ("illegal", "exchange.shown"), "drawable": ("open", None)},
    "hand-over-timing": {
        "before-first-trick": ("open", None),
        "before-distress": ("illegal", "setup.order"),
    },
    "jarvis-exchange": {
        "after-uncovering": ("illegal", "jarvis.exchange"),
        "before-uncovering": ("open", None),
    },
}
EVERY_READING = [(ruling, reading) for ruling in READINGS for reading in READINGS[ruling]]


def by_the_reference(record):
    state, _, illegal = engine.replay(record)
    if illegal:
        return "illegal", illegal.rule
    return state.verdict.result, state.verdict.rule if state.verdict.result == "lost" else None


def by_the_constraints(record):
    known_game = KnownGame.of(record.start)
    for move in record.moves:
        if known_game.verdict.result != "open":
            break
        if broken := known_game.broken(move):
            return "illegal", *broken
        known_game = known_game.after(move)
    return known_game.verdict.result, *(known_game.verdict.broken or [None])


@pytest.mark.parametrize("judge", [by_the_reference, by_the_constraints])
@pytest.mark.parametrize(("ruling", "reading"), EVERY_READING)
def test_each_reading_makes_something_else_of_its_game(ruling, reading, judge):
    assert judge(separating_game(ruling, reading)) == EXPECTED[ruling][reading]


@pytest.mark.parametrize("ruling", READINGS)
def test_no_other_ruling_bears_on_a_game(ruling):
    others = {name: readings[-1] for name, readings in READINGS.items() if name != ruling}
    for reading in READINGS[ruling]:
        game = separating_game(ruling, reading)
        table = replace(game.start.table, rulings=game.start.table.rulings.updated(others))
        result, _ = by_the_reference(replace(game, start=replace(game.start, table=table)))
        assert result == EXPECTED[ruling][reading][0]


def test_there_is_one_game_a_ruling_and_none_stores_a_verdict():
    stored = {
        path.name: json.loads(path.read_text(encoding="utf-8"))
        for path in files("crew.spec").joinpath("separating").iterdir()
    }
    assert set(stored) == {f"{ruling}.json" for ruling in READINGS}
    assert not any("expect" in game or "rulings" in game for game in stored.values())


def test_the_games_in_json_replay_as_they_are_said_to():
    lines = map(json.loads, CliRunner().invoke(main, ["rulings", "--json"]).output.splitlines())
    seen = []
    for line in lines:
        for reading, said in line["readings"].items():
            command = ["replay", "-", "--json", "--ruling", f"{line['ruling']}={reading}"]
            replayed = CliRunner().invoke(main, command, json.dumps(line["game"]))
            assert json.loads(replayed.output)["result"] == said["result"]
            assert said["result"] == EXPECTED[line["ruling"]][reading][0]
            seen.append((line["ruling"], reading))
    assert seen == EVERY_READING


def test_people_get_every_question_every_reading_and_the_preset():
    output = " ".join(CliRunner().invoke(main, ["rulings"]).output.split())
    for ruling in described_rulings().values():
        assert ruling.question in output
        assert all(f"Under {reading}:" in output for reading in ruling.readings)
    assert "bga is the defaults with mission-17-end=nines-played, leftover-pink=ignored, " in output
    assert "hand-over-timing=before-distress and jarvis-exchange=before-uncovering" in output


def test_one_ruling_is_asked_for_by_name():
    assert "radio-timing" not in CliRunner().invoke(main, ["rulings", "Self_Pick"]).output
    misspelt = CliRunner().invoke(main, ["rulings", "self-pik"])
    assert misspelt.exit_code == 2
    assert 'Did you mean "self-pick"?' in misspelt.output
