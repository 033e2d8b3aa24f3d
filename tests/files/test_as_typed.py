"""Games and missions as other projects and people write them."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

import crew
from crew import Game, InputError, Mission, files
from crew.cli import main
from crew.files.card_names import card_words, find_card

EVENING = Game.load(Path(__file__).parents[2] / "docs" / "examples" / "games" / "evening.toml")
DATA = EVENING.to_dict()
SET_UP, CARDS = DATA["moves"][:3], DATA["moves"][3:]
NAMES = ["Rose", "Mary Jane", "P1", "Seat 1"]


def run(*arguments, text=None):
    return CliRunner().invoke(main, arguments, input=text, catch_exceptions=False)


def refusal(data, read=Game.from_dict):
    with pytest.raises(InputError) as error:
        read(data)
    return str(error.value)


def goal(**keys):
    return {"goals": {"g": {"count": "tricks", "exactly": 1, **keys}}}


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("9 BLUE, red 3", "B9 P3"),
        ("Grün 4 rose 1 fusée 2 Gelb 8 bleu 5 Rakete 1", "G4 P1 R2 Y8 B5 R1"),
        ("青7、ロケット4 緑の\uff12ピンク1", "B7 R4 G2 P1"),
        ("P 1 6 7  B 2 9", "P1 P6 P7 B2 B9"),
        ("pink: 1, 6; blue: 2", "P1 P6 B2"),
        ("P1 6 | B - | G2 4", "P1 P6 G2 G4"),
        ("1 6 pink 2 blue R4 9b", "P1 P6 B2 R4 B9"),
    ],
)
def test_cards(text, cards):
    assert list(map(find_card, card_words(text))) == cards.split()


@pytest.mark.parametrize(
    ("hand", "words"),
    [
        ("pink 1 6 blue", "Put every suit before its numbers"),
        ("R7", 'for red write "P7"'),
        (["rosé 1"], '"P1"?'),
        (["P 1 x"], '"x" is not a card'),
    ],
)
def test_what_is_no_card(hand, words):
    assert words in refusal({"hands": [hand, *DATA["hands"][1:]]})


@pytest.mark.parametrize(
    "hand",
    [
        "P 1 6 7  G 2 4 5 7  Y 1 5  R 1",
        ["P 1 6 7", "G 2 4 5 7", "Y 1 5", "R1"],
        {"red": [1, 6, 7], "green": "2 4 5 7", "yellow": [1, 5], "rocket": 1},
    ],
)
def test_a_hand_by_suit(hand):
    assert Game.from_dict(DATA | {"hands": [hand, *DATA["hands"][1:]]}) == EVENING


@pytest.mark.parametrize(
    "moves",
    [
        [*SET_UP, "R4 P5 R3 R1", "3 green, 9 green, 1 green, 7 green"],
        [*SET_UP, CARDS[:4], CARDS[4:]],
        [*SET_UP, "Trick 1 1:R4 2:P5 3:R3 0:R1 seat 1 wins Trick 2 G3 G9 G1 G7 seat 2 wins"],
        [*SET_UP, "1:R4 2:P5  3: rocket 3 0:1 rocket", "Trick 2: G3 G9 G1 G7"],
        ["1 take 5 pink", "2 take Grün 7", "2 signal 9 green highest", *CARDS],
        [*SET_UP[:2], "2 HINT G9 highest", *CARDS],
    ],
)
def test_moves(moves):
    assert Game.from_dict(DATA | {"moves": moves}) == EVENING


@pytest.mark.parametrize("names", [None, NAMES])
def test_our_own_lines_of_tricks_are_read(names):
    data = DATA | {"names": names}
    told = run("replay", "-", text=json.dumps(data)).stdout.splitlines()
    tricks = [line for line in told if line.startswith("Trick")]
    assert Game.from_dict(data | {"moves": "\n".join([*SET_UP, *tricks])}) == Game.from_dict(data)


def test_a_wrong_seat_in_a_line_of_tricks_is_illegal():
    result = run("replay", "-", text=json.dumps(DATA | {"moves": [*SET_UP, "1:R4 3:P5"]}))
    assert (result.exit_code, "move 5: seat 3 cannot play P5" in result.stdout) == (1, True)


NAMED = DATA | {
    "hands": dict(zip(NAMES, DATA["hands"], strict=True)),
    "moves": ["mary jane take rose 5", "P1 take G7", "Mary Jane:R4 P1:P5 Seat 1:R3 Rose:R1"],
}


def test_names_are_saved_and_read_again():
    saved = Game.from_dict(NAMED).to_dict()
    assert (saved["names"], saved["format"], saved["moves"][0]) == (NAMES, 2, "1 take P5")
    assert Game.from_dict(saved).play("Mary Jane play G3").to_dict()["names"] == NAMES
    assert Game.from_dict(DATA | {"players": NAMES}).to_dict()["names"] == NAMES


@pytest.mark.parametrize(
    "command", ["replay", "solve", "deduce --seat rose", "autoplay --effort 0"]
)
def test_names_are_kept_in_what_is_printed(command):
    printed = run(*command.split(), "-", text=json.dumps(NAMED)).stdout
    assert all(name in printed.replace("\xa0", " ") for name in NAMES)
    assert "seat " not in printed.lower()


def test_names_stay_text_in_pictures(tmp_path):
    named = DATA | {"names": ["<b>Al", "Bo&", "Cy", "Di"]}
    run("page", "-", "-o", str(tmp_path / "p.html"), text=json.dumps(named))
    for picture in Game.from_dict(named)._repr_svg_(), (tmp_path / "p.html").read_text("utf-8"):
        assert ("&lt;b&gt;Al" in picture, "<b>Al" in picture) == (True, False)


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"moves": ["4 take P5"]}, "Seats count from 0"),
        ({"hands": dict(zip("1234", DATA["hands"], strict=True))}, "if yours count from 1"),
        ({"hands": dict(zip(["0", "1", "2", "02"], DATA["hands"], strict=True))}, "the same seat"),
        ({"moves": ["Ann take P5"]}, 'lists them clockwise in "names"'),
        ({"names": NAMES, "moves": ["Rosa take P5"]}, 'Did you mean "Rose"?'),
        ({"names": ["Al", "al", "Bo", "Cy"]}, 'two players are called "al"'),
        ({"names": ["Al", "2", "Bo", "Cy"]}, "needs a letter"),
        ({"names": ["Al", "\x1b[2J", "Bo", "Cy"]}, "printable"),
        ({"names": "Al Bo"}, "2 names for 4 hands"),
        ({"moves": ["Trick 2 G3 G9 G1 G7"]}, "trick 2 cannot begin after 0 cards"),
        ({"moves": ["Trick 1 R4 P5 R3 R1 seat 1 wins; G3"]}, "is not a move"),
        ({"moves": ["2 9 green"]}, 'written as in "1:G9"'),
        ({"hands": [DATA["hands"][0]] * 4}, "seats 0, 1, 2 and 3 have the same hand"),
    ],
)
def test_seats_that_cannot_be_read(keys, words):
    [fault] = refusal(DATA | keys).splitlines()
    assert words in fault


def test_seats_that_count_from_1_are_suspected():
    result = run("replay", "-", text=json.dumps(DATA | {"moves": ["2 take P5", "3 take G7"]}))
    assert "these seem to count from 1" in result.stdout


def test_many_faults_of_one_cause_are_grouped_and_all_are_capped():
    hands = [[*DATA["hands"][0][:9], card] for card in ("R1", "R2", "R3", "R4")]
    told = refusal(DATA | {"hands": hands}).splitlines()
    assert (len(told), "(And 24 more like this.)" in told[2]) == (4, True)
    assert len(str(InputError(*(f"here: {'x' * n}" for n in range(99)))).splitlines()) == 20


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("pink 9s", "P9"),
        ("red 9s or blue 1s", ["P9", "B1"]),
        ("not rocket 4s", "not R4"),
        ("9 blue, grün 1", ["B9", "G1"]),
        ("B9 or grün", ["B9", "green"]),
        ("pink 9's", "P9"),
        ("pink blue", ["pink", "blue"]),
        ("pink, 9s", ["pink", "9s"]),
        ("rockets 9s P1 blue", ["rockets", "9s", "P1", "blue"]),
    ],
)
def test_sets(typed, meant):
    assert Mission.load(goal(won_with=typed)) == Mission.load(goal(won_with=meant))


@pytest.mark.parametrize(
    "typed",
    [
        "pink blue 9s",
        "pink or blue 9s",
        "pink 8s or 9s",
        "9s pink",
        "colours 9s",
        "odd pink",
        "9 pink or blue",
        "pink or blue 9",
        "2 rockets",
        "rockets 1s",
    ],
)
def test_words_that_could_join_in_two_ways_are_refused(typed):
    assert "can be read in two ways" in refusal(goal(won_with=typed), Mission.load)


@pytest.mark.parametrize("keys", [{"at": ""}, {"at": " , "}, {"at": []}])
def test_a_goal_about_no_trick_is_refused(keys):
    assert "names no trick" in refusal(goal(**keys), Mission.load)


@pytest.mark.parametrize("at", ["first 3 last 2", "last 1", "3 last", "even 1-6", ["odd 1-4"]])
def test_words_for_tricks_do_not_join_either(at):
    assert "can be read in two ways" in refusal(goal(at=at), Mission.load)


def test_an_exception_that_takes_nothing_away_is_refused():
    assert "no number" in refusal(goal(won_with="rockets but not 4s"), Mission.load)


def test_a_key_below_the_hands_is_no_player(tmp_path):
    (tmp_path / "g.toml").write_text(
        'leader=0\n[hands]\nA="B2"\nB="B9"\nC="B4"\nD="G3"\ntasks="P4"'
    )
    assert "above the first table" in refusal(tmp_path / "g.toml", Game.load)


def test_a_game_that_was_saved_with_a_goal_about_no_trick_still_opens():
    assert Game.from_dict({"hands": DATA["hands"], "mission": goal(at=[])}).players == 4


def test_a_role_may_fall_to_the_holder_of_a_card():
    mission = {"roles": {"cook": "holder-of P9"}} | goal(winner="cook", won_with="P9")
    game = Game(DATA["hands"], mission=mission)
    assert (game.roles, game.to_dict()["format"]) == ({"cook": 2}, 2)
    assert Game.from_dict(game.to_dict()) == game
    assert "says so, and is the cook" in " ".join(Mission.load(mission).sentences(4))
    assert crew.solve(game).verdict == "winnable"
    assert crew.deduce(game, 0).to_dict()["cards"]["P9"]["2"] == 1


def read(tmp_path, text, name="m.toml"):
    (tmp_path / name).write_text(text, encoding="utf-8")
    return files.read_mission(tmp_path / name)


def test_keys_as_people_write_them(tmp_path):
    text = '[signal]\ndead_zone = true\n[goals.équipe] # à\ncount = "tricks"\nat_least = 1\n'
    mission = read(tmp_path, text)
    assert (mission.goals[0].id, mission.radio.dead_zone) == ("équipe", True)


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("m.yaml", "title: Mine\ntasks:\n  count: 3\n", "m.yaml:1: this looks like YAML"),
        ("m.json", "---\ntitle: Mine\n", "YAML"),
        ("m.toml", "{\\rtf1\\ansi title}", "rich text"),
        ("m.toml", 'title = "Mine\nplayers = [3]\n', 'A quote (") is missing'),
        ("m.json", '{\n"title": Mine",\n"players": [3]}', 'A quote (") is missing'),
        ("m.json", '{\n"title": "Mine,\n"players": [3]}', 'A quote (") is missing'),
        ("m.toml", "[tasks]\ncount = 1\nplayers = [3]\n", "above the first table"),
        ("m.toml", '[roles]\na = "draft"\nplayers = [3]\n', "above the first table"),
        ("m.toml", "\n" * 2**21 + "[tasks]\ncount = 1\n", "limit of 1 MB"),
        ("m.toml", "title = 'a'" + "\n" * 2**21 + "[tasks]\ncount = 1\n", "limit of 1 MB"),
        ("m.toml", " " * 2**21 + "[tasks]\ncount = 1\n", "limit of 1 MB"),
    ],
    ids=lambda value: value[:20],
)
def test_a_refusal_names_its_cause(tmp_path, name, text, words):
    assert words in refusal(text, lambda text: read(tmp_path, text, name))


@pytest.mark.parametrize("opening", ["[ {\n", "[\n{", "\n[{ \n"])
def test_a_json_list_is_known_by_its_start(opening):
    text = opening + json.dumps(DATA)[1:] + "]"
    assert json.loads(run("replay", "-", "--json", text=text).stdout)["result"] == "won"


@pytest.mark.parametrize(
    "line", [b"\0", b"a\0b", b"\xff\xfe", b"\xff\xfe{\0", b"{\r}\rx", b" " * 2**21], ids=len
)
def test_a_bad_first_line_gets_one_error_from_the_server(line):
    result = run("serve", text=line + b'\n{"id": 1,\r"op": "hello"}\r\n')
    error, greeting = map(json.loads, result.stdout.splitlines())
    assert (error["id"], "error" in error, greeting["id"]) == (None, True, 1)
