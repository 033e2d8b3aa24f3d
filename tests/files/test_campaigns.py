"""Campaign files, and what the tools make of them."""

import json
import tomllib
from importlib.resources import files
from pathlib import Path

import jsonschema
import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

import crew
from crew import Campaign, InputError, Mission
from crew.cli import main
from crew.files.shipped import library_campaigns, shipped_text

FORMAT_2 = Path(__file__).parents[1] / "promises" / "format-2"
SCHEMA = json.loads(files("crew.spec").joinpath("schemas/campaign.json").read_text("utf-8"))
IDLE = """missions = [1, { title = "Idle", goals.idle.winner = "commander" }, { players = [5] }]
[every_mission]
goals.idle = { count = "tricks", won_with = "R4", exactly = 0 }
"""


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def save(text, name="trip.toml"):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text, encoding="utf-8")
        return name

    return save


def run(*arguments, **options):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False, **options)


def test_format_2_opens_for_ever():
    first, named, filed, written, again = Campaign.load(FORMAT_2 / "campaign.toml").missions
    assert (first, named, again) == (Mission(3), Mission("deep-sea/no-pink"), first)
    assert filed == Mission(FORMAT_2 / "campaign-part.toml")
    assert written.to_dict()["bids"] == {"open-bid-owner": "open"}
    assert [m.to_dict() for m in Campaign.load(FORMAT_2 / "campaign-shared.toml").missions] == [
        Mission(2).to_dict() | {"radio": {"dead_zone": True, "from_trick": 2}},
        {
            "title": "Campaign 2",
            "tasks": {"count": 4},
            "radio": {"dead_zone": True, "from_trick": 3},
        },
    ]


def test_what_ships_fits_the_schema():
    texts = [
        *map(shipped_text, library_campaigns()),
        (FORMAT_2 / "campaign.toml").read_text("utf-8"),
    ]
    for text in texts:
        jsonschema.validate(tomllib.loads(text), SCHEMA)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"missions": [{"missions": [1]}]}, SCHEMA)


def test_a_path_starts_from_the_campaigns_folder(write):
    write('title = "Wrong"', "mine.toml")
    write('title = "Right"', "box/mine.toml")
    path = write("missions = ['mine.toml', '..\\box\\mine.toml']", "box/trip.toml")
    assert [mission.title for mission in Campaign.load(path).missions] == ["Right", "Right"]


def test_shared_rules_join_a_missions_own_however_they_are_spelt():
    shared = {"Tasks": {"assign": "random"}, "include": "add-ons/never-twice"}
    own = {"title": "Both", "tasks": {"count": 2}, "include": ["deep-sea/no-pink"]}
    (mission,) = Campaign.load({"missions": [own], "every mission": shared}).missions
    both = {
        "tasks": {"count": 2, "assign": "random"},
        "include": [*own["include"], shared["include"]],
    }
    assert mission == Mission(own | both)


def under(shared, *missions):
    campaign = Campaign.load({"missions": missions, "every_mission": shared})
    return [mission.to_dict() for mission in campaign.missions]


def test_shared_rules_reach_a_mission_alike_whether_it_is_listed_or_included():
    shared = {
        "tasks": {"hand_over": True, "per_player": 2, "one_colour": False},
        "radio": {"from_trick": 2},
        "exchange": {"after_trick": 3},
        "answers": ["maybe"],
    }
    numbers = [number for number in range(1, 51) if number != 11]  # Its silent role is renamed.
    included = under(shared, *({"include": number, "title": "T"} for number in numbers))
    for listed, titled in zip(under(shared, *numbers), included, strict=True):
        assert [listed[key] for key in shared] == [titled[key] for key in shared]
    assert (included[2]["tasks"]["count"], included[2]["tasks"]["hand_over"]) == (2, True)
    assert [included[numbers.index(n)]["radio"]["from_trick"] for n in (3, 19)] == [2, 3]


@pytest.mark.parametrize(("own", "shared"), [("count", "per_player"), ("Per Player", "count")])
def test_a_missions_number_of_tasks_replaces_the_shared_one(own, shared):
    (mission,) = under({"tasks": {shared: 2}}, {"tasks": {own: 1}})
    assert mission["tasks"] == Mission({"tasks": {own: 1}}).to_dict()["tasks"]


def test_no_mission_gets_the_same_include_twice():
    name = "deep-sea/no-pink"
    missions = under({"include": [name, "deep-sea/no-9s"]}, name, {"include": name.upper()}, 1)
    assert [sorted(mission["goals"]) for mission in missions] == [["no-9s", "no-pink"]] * 3


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("missions = []", "trip.toml:1, missions: a campaign needs at least one"),
        ("missions = [\n1,\n51]", "trip.toml:3, mission 2: there is no mission 51"),
        ('missions = ["no-pink"]', 'Did you mean "deep-sea/no-pink"?'),
        ('missions = ["gone.toml"]', "mission 1: there is no file gone.toml"),
        ('missions = ["bad.toml"]', 'bad.toml:2: unknown key "tsaks"'),
        ('missions = ["trip.toml"]', "a campaign cannot be inside another"),
        ("missions = [{ missions = [1] }]", "a campaign cannot be inside another"),
        ('missions = ["add-ons/endurance-silence"]', "is a campaign, and one mission is wanted"),
        (f"missions = {[1] * 201}", "the limit is 200"),
        ("[missions]\ntitle = 'a'", "Begin each mission with [[missions]]"),
        ("[[mission]]\ntitle = 'a'", 'Did you mean "missions"?'),
        ("[every_mission]\nmissions = [1]", "above [every_mission]"),
        ("[[missions]]\n[[missions]]\n[missions.tasks]\ncuont = 1", "trip.toml:4: unknown key"),
        ("missions = [1, 2]\n[every_mission]\nradio.ded_zone = true", "trip.toml:3: unknown key"),
        (
            "missions = [1, 16]\n[every_mission]\ntasks.hand_over = true",
            '"per_player". (mission 2)',
        ),
        ("format = 3\nmissions = [1]", "Upgrade"),
        ("title = 'One'", "trip.toml: this is one mission, and a campaign is wanted"),
        ("players = 3\nattempts = []", "this is a logbook"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_a_fault_is_told_once_with_its_place_and_cause(write, text, fault):
    write("\n[tsaks]", "bad.toml")
    with pytest.raises(InputError) as raised:
        Campaign.load(write(text))
    assert fault in raised.value.faults[0]
    assert len(raised.value.faults) == 1 or "[[mission]]" in text


@pytest.mark.parametrize("command", ["deal", "replay", "solve", "compare 1", "logbook show"])
def test_a_campaign_is_named_as_such_where_it_is_not_wanted(write, command):
    refused = run(*command.split(), write("missions = [1]"))
    assert (refused.exit_code, "trip.toml: this is a campaign, and" in refused.stderr) == (2, True)


ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 3) | st.text("a/.\0\ud800", max_size=3),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(["include", "tasks", "count", "missions"]), inner)
    ),
    max_leaves=5,
)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(ANYTHING, ANYTHING)
def test_any_data_is_a_campaign_or_our_own_error(mission, shared):
    try:
        assert len(Campaign.load({"missions": [1, mission], "every_mission": shared}).missions) == 2
    except InputError as error:
        assert error.faults


def test_check_points_into_the_campaign_and_leaves_out_other_crews(write):
    checked = run("check", write(IDLE.replace("[1, ", "[")), "--players", 4, "--jobs", 1)
    assert checked.exit_code == 1
    assert checked.stderr == "Left out of trip.toml, as not for 4 players: mission 2.\n"
    assert "trip.toml:1, idle: " in checked.stdout
    assert checked.stdout.endswith("1 check: 1 impossible.\n  1. Idle, 4 players: impossible.\n")


def test_python_gives_the_lines_of_the_commands(write):
    path = write('missions = [{ players = [5] }, 1, { tasks.count = 2, title = "Two" }]')
    options = "--players", 4, "--jobs", 1, "--json"
    checked, rated = crew.check(path, 4), crew.rate(path, 4, deals=2)
    assert [(each.place, each.mission) for each in checked.missions] == [(2, 1), (3, "trip.toml#3")]
    assert checked.missions[1].win.verdict.result == "won"
    assert "3. Two\n4 players: consistent" in repr(checked)
    for result, command in (checked, ["check"]), (rated, ["rate", "--deals", 2]):
        lines = map(json.loads, run(*command, path, *options).stdout.splitlines())
        keys = "campaign", "place", "mission"
        assert [[line[key] for key in keys] for line in lines] == [
            [line[key] for key in keys] for line in result.to_dict()["missions"]
        ]
    assert crew.check(write(IDLE), 4, findings=False).verdict == "impossible"
    with pytest.raises(InputError, match="has no mission for 3 players"):
        crew.rate({"missions": [{"players": 4}]}, 3)


@pytest.mark.slow
@pytest.mark.parametrize("players", [3, 4, 5])
@pytest.mark.parametrize("name", library_campaigns())
def test_a_rising_add_on_goes_as_far_as_a_crew_can(name, players):
    levels = [mission.to_dict() for mission in Campaign.load(name).missions]
    meant = [level for level in levels if players in level.pop("players", [players])]
    assert meant == levels[: len(meant)]
    assert crew.check(meant[-1], players, findings=False).verdict == "consistent"
    for beyond in levels[len(meant) :][:1]:
        assert crew.check(beyond, players, findings=False).verdict == "impossible"
