"""Whatever we write reads back equal and fits its schema; whatever we read gives our own error."""

import contextlib
import json
from copy import deepcopy
from importlib.resources import files as package_files
from random import Random

import pytest
import tomli_w
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from crew import CrewError, Game, files, strategies
from crew.api.game import record_of
from crew.files import Node
from crew.files.goals import KEYS
from crew.files.missions import library_missions
from crew.generate.missions import random_mission
from crew.render.missions import describe

seeded = settings(
    deadline=None, derandomize=True, database=None, suppress_health_check=list(HealthCheck)
)


def schema(name):
    data = json.loads(package_files("crew.spec").joinpath(f"schemas/{name}.json").read_text())
    Draft202012Validator.check_schema(data)
    return Draft202012Validator(data)


GAME, MISSION = schema("game"), schema("mission")
BEYOND_THE_LOGBOOK = strategies.missions(format=2) | st.sampled_from(
    [mission.name for mission in library_missions()]
)
WORDS = st.sampled_from(
    [
        *KEYS,
        *("3", "4", "5", "that colour", "each other", "not 9s", "7-9", "draft", "secret", "plus"),
        *GAME.schema["properties"],
        *MISSION.schema["properties"],
        *(
            "count",
            "tricks",
            "cards",
            "exactly",
            "all",
            "bid",
            "winner",
            "each",
            "of",
            "at",
            "last",
        ),
        *("P5", "R4", "omega", "task omega", "1 take P5", "crew", "card", "owner", "jarvis", ""),
    ]
)
LEAVES = (
    st.none() | st.booleans() | st.integers() | st.integers(0, 5) | st.floats() | st.text() | WORDS
)
ANYTHING = st.recursive(
    LEAVES,
    lambda inner: (
        st.lists(inner, max_size=4) | st.dictionaries(WORDS | st.text(), inner, max_size=4)
    ),
    max_leaves=8,
)


@settings(seeded, max_examples=60)
@given(
    strategies.games() | strategies.games(BEYOND_THE_LOGBOOK),
    st.sampled_from(["json", "jsonl", "toml"]),
)
def test_a_game_reads_back_equal(write, game, extension):
    game.save(f"game.{extension}", overwrite=True)
    again = Game.load(f"game.{extension}")
    assert (again, again.to_dict()) == (game, game.to_dict())
    GAME.validate(game.to_dict())


@settings(seeded, max_examples=100)
@given(strategies.missions() | strategies.missions(format=2), st.text())
def test_a_mission_reads_back_equal_and_has_its_sentences(write, data, title):
    mission = files.mission_from(Node(data | {"title": title}))
    written = files.mission_data(mission)
    assert files.read_mission(write(tomli_w.dumps(written) + "\n# end", "m.toml")) == mission
    MISSION.validate(written)
    assert all(sentence.endswith(".") for sentence in describe(mission))


@pytest.mark.parametrize("number", files.LOGBOOK)
def test_the_logbook_is_in_the_form_that_we_write(number):
    data = files.missions.mission_document(number).value
    assert data == files.mission_data(files.logbook_mission(number))
    MISSION.validate(data)


def test_the_library_follows_the_schema_as_written_and_as_saved():
    for mission in library_missions():
        MISSION.validate(files.missions.mission_document(mission.name).value)
        MISSION.validate(files.mission_data(mission))


def test_the_schema_of_games_holds_that_of_missions():
    own = {key: MISSION.schema[key] for key in ("type", "properties", "additionalProperties")}
    assert GAME.schema["$defs"] == MISSION.schema["$defs"] | {"mission": own}
    keys = (MISSION.schema["$defs"][name]["properties"] for name in ("part", "filters"))
    assert set().union(*keys) == set(KEYS)


def test_the_schemas_can_say_no(evening):
    assert not GAME.is_valid(evening | {"moves": ["1 takes P5"]})
    assert not MISSION.is_valid({"goals": {"a": {"count": "tricks"}}})
    for bound in {"3": 1}, {"winer": "commander"}, "some":
        assert not MISSION.is_valid({"goals": {"a": {"count": "tricks", "at_least": bound}}})


def test_labels_are_kept(evening, write):
    labels = {"id": 7, "note": "é\x1b", "tags": ["a"], "expect": {"Result": [None, 1.5]}}
    Game.from_dict(evening | labels).save("game.json")
    assert Game.load("game.json").to_dict() == evening | labels


def read_every_way(name):
    for reader in Game.load, files.read_mission:
        with contextlib.suppress(CrewError):
            assert reader(name)


@settings(seeded, max_examples=300)
@given(
    st.binary() | st.text("[]{}\"'=.,:#\\\n a1").map(str.encode),
    st.sampled_from(["a.json", "a.toml"]),
)
def test_arbitrary_bytes_give_our_own_error(write, content, name):
    read_every_way(write(content, name))


def places(data):
    for key in data if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from places(data[key])


@settings(seeded, max_examples=600)
@given(st.sampled_from([3, 11, 12, 17, 34, 40, 44, 46, 48, 50]), st.integers(2, 3), st.data())
def test_arbitrary_json_anywhere_in_a_file_gives_our_own_error(write, number, players, data):
    game = Game.deal(number, players, seed=0, rulings="bga")
    mission = files.mission_data(record_of(game).start.table.mission)
    game = game.play(game.legal_moves[0]).to_dict() | {"mission": mission}
    whole = data.draw(st.sampled_from([game, mission]))
    holder, key = data.draw(st.sampled_from(list(places(whole))))
    holder[key] = data.draw(ANYTHING)
    read_every_way(write(json.dumps(whole, indent=data.draw(st.sampled_from([None, 1])))))


@settings(seeded, max_examples=300)
@given(st.integers(0, 10**6), st.data())
def test_a_damaged_mission_of_format_2_is_refused_or_told_and_saved(seed, data):
    whole = random_mission(Random(seed), [1], format=2)
    holder, key = data.draw(st.sampled_from(list(places(whole))))
    if isinstance(holder, dict) and data.draw(st.booleans()):
        key = data.draw(st.sampled_from(KEYS))
    holder[key] = deepcopy(data.draw(st.sampled_from([h[k] for h, k in places(whole)]) | ANYTHING))
    try:
        mission = files.mission_from(Node(whole))
    except CrewError:
        return
    assert files.mission_from(Node(files.mission_data(mission))) == mission
    assert describe(mission)
