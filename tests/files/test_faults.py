"""What is wrong with a file is said with its place and cause."""

import json

import pytest

from crew import InputError
from crew.files import read_mission, read_record, read_records, record_data


def changed_hand(seat, old, *new):
    def change(game):
        game["hands"][seat] = [card for card in game["hands"][seat] if card != old] + list(new)

    return change


def with_keys(**keys):
    return lambda game: game.update(keys)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (changed_hand(1, "P8", "P1"), "hands: P1 is dealt twice, to seats 0 and 1. [deal.hands]"),
        (changed_hand(1, "P8", "B2"), "hand of seat 1: B2 is in this hand twice. [deal.hands]"),
        (changed_hand(2, "P2"), "hands: seat 2 has 9 cards, not 10. [deal.hands]"),
        (changed_hand(2, "P2", "R5"), 'hand of seat 2: "R5" is not a card. Cards are P1-P9'),
        (changed_hand(2, "P2", "pnik 2"), '"pnik 2" is not a card. Did you mean "P2"?'),
        (lambda game: game.pop("hands"), 'a game needs "hands".'),
        (with_keys(move=[]), 'unknown key "move". Did you mean "moves"?'),
        (with_keys(Moves=[]), 'the key "Moves" repeats "moves".'),
        (with_keys(mission=51), "mission: there is no mission 51: the logbook has missions 1 to"),
        (with_keys(mission=True), "expected a logbook number from 1 to 50"),
        (with_keys(mission=4), "tasks: the mission has 3 tasks, not 2. [task.draw]"),
        (with_keys(mission=2), "the mission has no tokens, but the tasks carry 1 and 2."),
        (with_keys(tasks=["P5", "R1"]), "R1 is not among the task cards of this game."),
        (with_keys(tasks=["P5", "P5"]), "task P5 is drawn twice."),
        (with_keys(tasks=[{"card": "P5", "owner": 1}, "G7"]), "task 2: give every task an owner"),
        (with_keys(tasks=[{"card": "P5", "owner": 4}]), "from 0 to 3, not 4."),
        (with_keys(roles={"chosen": 1}), "roles: the mission has no roles."),
        (with_keys(variant="challenge"), "the challenge game is for 3 players, not 4."),
        (with_keys(variant="jarvis"), "two players have three hands"),
        (with_keys(rulings="bag"), 'unknown preset "bag". Did you mean "bga"?'),
        (with_keys(rulings={"self-pick": "alowed"}), 'Did you mean "allowed"?'),
        (with_keys(moves=["1 taek P5"]), 'move 1: "1 taek P5" is not a move. Did you mean "take"?'),
        (with_keys(moves=["R4", "1 take"]), 'move 2: "1 take" is not a move. It is written "SEAT'),
        (with_keys(moves=["4 take P5"]), "move 1: expected a whole number from 0 to 3"),
        (with_keys(format=3, novelty=1), "format 3, and this release reads up to 2. Upgrade"),
        (with_keys(note=float("nan")), "note: expected a number of at most 18 digits"),
        (with_keys(id="\ud800"), "id: this is not valid Unicode text."),
    ],
)
def test_a_file_that_is_not_a_game(evening, write, faults, change, message):
    change(evening)
    first = faults(read_record, write(evening))[0]
    assert first.startswith("game.json:1")
    assert message in first


def test_every_fault_of_a_mission_at_once_each_with_its_line(write, faults):
    text = '''title = """Two
lines"""
[tasks]
cuont = 2
[radio]
silent = "choosen"
[roles]
chosen = "commander-picks"
[goals.no-nines]
count = "tricks"
win_with = "9s"
exactly = 0
[goals."a.b"]
count = "cards"
of = [
  "pink",  # [not a table]
  "rokets",
]
at_most = -1
max_lead = 1
'''
    assert faults(read_mission, write(text, "ceres.toml")) == [
        'ceres.toml:4: unknown key "cuont" in [tasks]. Did you mean "count"?',
        'ceres.toml:6, silent in [radio]: unknown role "choosen". Did you mean "chosen"?',
        'ceres.toml:11: unknown key "win_with" in goal "no-nines". Did you mean "won_with"?',
        'ceres.toml:17, of in goal "a.b": unknown set of cards "rokets". Did you mean "rockets"?',
        'ceres.toml:19, at_most in goal "a.b": expected a whole number '
        "from 0 to 1,000,000, not -1.",
        'ceres.toml:13, goal "a.b": a goal has one of "count", "win_in_order" and "max_lead", '
        'not "count" and "max_lead" together.',
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("tasks = {count = 1, tokens = [1, 2]}", "there are 2 tokens for 1 task."),
        ("tasks = {count = 3, tokens = [1, 1]}", 'there is only one token "1".'),
        ("tasks = {assign = 'random'}", "say how many tasks there are"),
        ("goals.a = {count = 'tricks'}", 'a count needs "exactly", "at_least" or "at_most".'),
        ("goals.a = {count = 'tricks', exactly = 1, at_most = 2}", 'together with "exactly"'),
        ("goals.a = {count = 'tricks', exactly = 'all'}", '"won_with", which is missing'),
        ("goals.a = {count = 'tricks', exactly = 'bid', winner = 'each'}", "has no bids"),
        ("goals.a = {count = 'cards', exactly = 1, of = 'tasks'}", "the mission has none"),
        ("goals.a = {max_lead = 1, win_in_order = 'R1'}", 'not "win_in_order" and "max_lead"'),
        ("goals.a = {win_in_order = 'R1 R1'}", "R1 is listed twice"),
        ("roles.each = 'crew-picks'", "already has a meaning"),
        ("title = 'a'\ntitle = 'b'", "m.toml:2: this key is given twice: title = 'b'"),
        ("[goals.a]\nmax_lead = 1\n[goals.a]", "m.toml:3: this key is given twice"),
        ("\n[tasks]\nassign = draft", "m.toml:3: this is not valid TOML"),
        ("\n \n", "m.toml: there is nothing in it."),
        ("title = 'é'".encode("latin-1"), "m.toml:1: this is not text in UTF-8 or UTF-16."),
    ],
)
def test_a_file_that_is_not_a_mission(write, faults, text, message):
    assert message in faults(read_mission, write(text, "m.toml"))[0]


def test_json_faults_have_lines_too(evening, write, faults):
    text = json.dumps(evening, indent=1)
    line = text.splitlines().index('   "Y9"') + 1
    assert faults(read_record, write(text.replace('"Y9"', '"Y0"')))[0].startswith(
        f"game.json:{line}, hand of seat 2:"
    )
    assert faults(read_record, write(text.replace('"Y9"', "Y9")))[0].startswith(
        f"game.json:{line}: this is not valid JSON"
    )
    repeated = text.replace('"mission": 3', '"mission": 3, "mission": 3')
    assert faults(read_record, write(repeated)) == ['game.json: the key "mission" is given twice.']


@pytest.mark.parametrize("name", ["games.jsonl", "games.txt"])
@pytest.mark.parametrize("bad", [b"{oops", b"oops", b"\xff{}", b"[1]", b"[" * 99])
def test_a_bad_line_of_a_batch_is_reported_and_the_rest_still_read(evening, write, name, bad):
    good = json.dumps(evening).encode()
    first, second, third, fourth = read_records(
        write(b"\n".join([bad, good, b"", bad, good]), name)
    )
    assert isinstance(first, InputError)
    assert (str(first)[:12], str(third)[:12]) == (f"{name}:1: "[:12], f"{name}:4: "[:12])
    assert record_data(second[1]) == record_data(fourth[1]) == evening


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("title = '" + "x" * 2**20 + "'", "longer than the limit of 1 MB"),
        ("# a comment\n" * 100_000, "longer than the limit of 1 MB"),
        ("a = " + "[" * 100_000, "nests more than 32 levels"),
        ('{"a":' * 100_000, "nests more than 32 levels"),
        ("a" + ".a" * 100_000 + " = 1", "nests more than 32 levels"),
        ("tasks.count = " + "9" * 5000, "far too many digits"),
        ("tasks.count = 0x" + "f" * 5000, "not such a number"),
        ("goals.a.max_lead = 1000001", "from 0 to 1,000,000"),
        (
            "".join(f"goals.g{n}.max_lead = 1\n" for n in range(201)),
            "201 entries, and the limit is",
        ),
    ],
    ids=lambda value: value[:20],
)
def test_limits(write, faults, text, message):
    assert message in faults(read_mission, write(text, "m.toml"))[0]


def test_what_cannot_be_read(write, faults):
    assert faults(read_record, "absent.json") == [
        "absent.json: cannot be read: no such file or directory."
    ]
    assert faults(read_record, ".")[0].startswith(".: cannot be read")
