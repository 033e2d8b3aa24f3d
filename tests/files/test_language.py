"""The wider language of missions: its sets, its faults, the library, and the format of a file."""

import json
import tomllib
from pathlib import Path
from random import Random

import pytest
from jsonschema import Draft202012Validator

from crew import Game, InputError, Mission, files
from crew.files import Node
from crew.files.missions import library_missions, read_mission_file
from crew.files.sets import named_cards_from, set_data
from crew.generate.missions import random_mission
from crew.model.cards import in_order


def read(text):
    return files.mission_from(Node(tomllib.loads(text)))


@pytest.mark.parametrize(
    ("spelt", "cards"),
    [
        ("pink but not even", "P1 P3 P5 P7 P9"),
        ("Blue except 2\u20139", "B1"),
        ("not colours", "R1 R2 R3 R4"),
        (["not pink, blue or green or 1-8"], "Y9 R1 R2 R3 R4"),
        ("8-9 or R1 but not pink, Blue 9 or green", "B8 Y8 Y9 R1"),
        ("odd but not 3-9", "P1 B1 G1 Y1"),
    ],
)
def test_a_set_has_these_cards_and_reads_back(spelt, cards):
    named = named_cards_from(Node(spelt))
    assert " ".join(in_order(named.cards)) == cards
    assert named_cards_from(Node(set_data(named))) == named


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ('won_with = "odd pink", exactly = 1', '"odd pink" can be read in two ways'),
        ('won_with = ["not pink", "blue"], exactly = 1', '"not" stands once, in one text'),
        ('won_with = "pink but not colours", exactly = 1', "leaves no card"),
        ('won_with = "9-7", exactly = 1', 'no range of numbers. Write one such as "7-9"'),
        ('won_with = "that colour", exactly = 1', 'needs for_some = "colour"'),
        ('led_by = "that player", exactly = 1', 'needs for_some = "player"'),
        ('led_by = "each", exactly = 1', 'write for_each = "player"'),
        ('winner = "each", for_some = "player", exactly = 1', "already stands for another player"),
        ('at = "4-1", exactly = 1', "tricks from 1 to 13, in order"),
        ('at = "last 6", exactly = 1', '"last 2" to "last 5" can be named'),
        ('at = "8-last", exactly = 1', '"last 2" to "last 5" can be named'),
        ('won_with = "rockets 1-3", exactly = 1', "can be read in two ways"),
        ('won_with = "any 9s", exactly = 1', "can be read in two ways"),
        ('won_with = "any colour", exactly = 1', 'write for_some = "colour"'),
        ('won_with = "pink and green", exactly = 1', 'Write "or" between sets'),
        ('won_with = "pink 1-3", exactly = 1', 'write "P1 P2 P3"'),
        ('winner = "commander", more_than.winner = "commander"', "the count with itself"),
        ("exactly = 3, any_of = [{ exactly = 0 }, { exactly = 5 }]", "every part replaces this"),
        ('at = "frist", exactly = 1', 'Did you mean "first"?'),
        ('more_than = "commander"', 'write more_than.winner = "commander"'),
        ('more_than.of = "pink"', '"of" is for a count of cards'),
        ('more_than.winner = "each other"', 'needs a "winner" who is one player'),
        ("more_than.plus = 1", "say what the other count changes"),
        ("more_than = 1, at_least = 3", 'cannot be used together with "at_least"'),
        ("fewer_than = 0", "a whole number from 1"),
        ("at_least = { 3 = 1, 4 = 2 }", "a value for each of 3, 4 and 5 players"),
        ("at_least = 1, always = true", '"always" compares two counts'),
        ("containing.at_least = 2, exactly = 1", "say which cards are counted"),
        ('sum = "22-23", exactly = 1', "use sum.at_least and sum.at_most"),
        ('played = "pink", exactly = 1', 'as in played.commander = "pink"'),
        ("any_of = [{ exactly = 1 }]", "list two or more parts"),
        ("any_of = [{ exactly = 1 }, { at = 1 }]", 'part 2 of any_of in goal "g": a count needs'),
        ("in_some = 2, any_of = [{ exactly = 1 }, { exactly = 1, in_some = 3 }]", "another run"),
        ('winner = "commander", exactly = "bid"', "the mission has no bids"),
        (
            'for_each = "colour number player", in_some = 2, exactly = 1',
            "stands for 2,340 comparisons, and the limit is 1,000",
        ),
    ],
)
def test_a_goal_at_fault_is_told_why(keys, message):
    with pytest.raises(InputError) as caught:
        read(f'goals.g = {{ count = "tricks", {keys} }}')
    assert message in str(caught.value)
    assert len(caught.value.faults) == 1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('redeal = ["R2", "R3", "R4"]', "Put the cards of one hand in one text"),
        ('bids = "secret"', 'say whose bid this is, as in bids.commander = "secret"'),
        ('bids.pilot = "open"', 'unknown key "pilot" in [bids]'),
        ('roles.p5 = "draft"', '"take p5" would take a card'),
        ("tasks.count = { 3 = 2, 4 = 0, 5 = 1 }", "every crew size needs at least one task"),
        ('include = ["deep-sea/no-pnik"]', 'Did you mean "deep-sea/no-pink"?'),
        ('include = ["no-pink"]', 'Did you mean "deep-sea/no-pink"?'),
        ('include = ["mine.toml"]', "expected a name from the library"),
        ('include = ["deep-sea/no-9s", "deep-sea/no-9s"]', "is included twice"),
        (
            'tasks.count = 1\ngoals.g = {count = "tricks", more_than = 0, until = "tasks-done"}',
            "only a goal without a lower bound can lapse",
        ),
        (
            'include = "deep-sea/no-9s"\ngoals.g = {win_in_order = "R1", winner = "owner"}',
            '"no-9s-owner"',
        ),
        ("include = 3\ntasks.count = 3", "count in [tasks]: an included mission sets this"),
        ("include = 3\ntasks.per_player = 2", "per_player in [tasks]: an included mission sets"),
        ("include = 6\nradio.dead_zone = false", "dead_zone in [radio]: an included mission"),
        ("include = 23\ntasks.assign = 'random'", "tokens can be moved only before a draft"),
        ("include = 1\ntasks.tokens = '1 2'", "there are 2 tokens for 1 task"),
        ("radio = false", 'write radio.silent = "crew"'),
        ('radio = "none"', 'write radio.silent = "crew"'),
        ("include = [1, 2]", "this has its own [tasks]"),
        ('include = ["deep-sea/open-bid", "add-ons/neighbours-orders"]', "has its own bids"),
        ('include = "deep-sea/no-9s"\ngoals.no-9s.max_lead = 1', "already called"),
        ('include = "add-ons/endurance-silence"', "campaign"),
    ],
)
def test_a_mission_at_fault_is_told_why(text, message):
    with pytest.raises(InputError) as caught:
        read(text)
    assert message in str(caught.value)
    assert len(set(caught.value.faults)) == len(caught.value.faults)


def test_a_files_tasks_and_radio_add_to_those_that_it_includes():
    mission = read("include = 6\ntasks = { count = 3, from = 'pink' }\nradio.from_trick = 2")
    data, six = files.mission_data(mission), Mission(6).to_dict()
    assert data["tasks"] == six["tasks"] | {"from": "pink"}
    assert data["radio"] == {"dead_zone": True, "from_trick": 2}


def test_included_tasks_keep_their_own_owners_bids_and_redeals(write):
    text = """title = "Drawn"
    include = ["deep-sea/only-rocket-1", "deep-sea/secret-bid", "deep-sea/open-bid"]
    [goals.apart]
    count = "tricks"
    winner = "open-bid-owner"
    more_than.winner = "secret-bid-owner"
    """
    file = read_mission_file(write(text, "drawn.toml"))
    data = files.mission_data(file.mission)
    assert list(data["roles"]) == ["only-rocket-1-owner", "secret-bid-owner", "open-bid-owner"]
    assert data["bids"] == {"secret-bid-owner": "secret", "open-bid-owner": "open"}
    assert data["redeal"] == ["R1, R4", "R1, R2, R3"]
    assert (file.line("open-bid"), file.line("apart")) == (2, 3)
    assert files.mission_from(Node(data)) == file.mission


def test_any_task_can_be_included_and_drafted_by_its_name():
    for mission in library_missions():
        if mission.name.startswith("deep-sea/"):
            game = Game.deal({"include": [mission.name]}, 4, seed=1)
            game = game.play(f"{game.turn} pass")
            move = f"{game.turn} take {mission.name.removeprefix('deep-sea/')}-owner"
            assert Game.from_dict(game.play(move).to_dict()).moves[-1] == move


def test_a_game_file_names_a_library_mission_and_never_a_path(write):
    data = Game.deal("Deep-Sea/No-Pink", 4, seed=1).to_dict()
    assert (data["format"], data["mission"]) == (2, "deep-sea/no-pink")
    with pytest.raises(InputError, match="a name from the library, or a mission as a table"):
        Game.from_dict(data | {"mission": write("tasks.count = 0", "mine.toml")})
    for slip in "deep-sea/no-pinc", "no-pink":
        with pytest.raises(InputError, match='Did you mean "deep-sea/no-pink"'):
            Mission(slip)


def test_no_task_of_the_sequel_needs_more_than_about_a_dozen_lines():
    names = [name for name in files.library_names() if name.startswith("deep-sea/")]
    lines = [len(list(filter(None, files.shipped_text(name).splitlines()))) for name in names]
    assert (len(names), max(lines)) == (96, 13)


def test_a_mission_is_saved_as_format_1_just_if_the_first_release_can_read_it():
    """That release's schema knows every key and value, but not which winners there are."""
    path = Path(__file__).parents[1] / "promises" / "format-1" / "mission.schema.json"
    first = Draft202012Validator(json.loads(path.read_text(encoding="utf-8")))
    drawn = (random_mission(Random(n), [0, 1], format=1 + (n % 4 > 0)) for n in range(400))
    missions = [*library_missions(), *(files.mission_from(Node(data)) for data in drawn)]
    for data in map(files.mission_data, missions):
        version = data.pop("format", 1)
        winners = [goal.get("winner") for goal in data.get("goals", {}).values()]
        is_first = first.is_valid(data) and "crew" not in [
            *winners,
            *data.get("radio", {}).values(),
        ]
        assert version == (1 if is_first else 2), data
