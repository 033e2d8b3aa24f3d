"""Files as people type and save them read like clean ones."""

import json

import pytest
import tomli_w

from crew.files import (
    Node,
    logbook_mission,
    mission_from,
    read_mission,
    read_record,
    read_records,
    record_from,
)

WIDE = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}


def layouts(data):
    return {
        "json": json.dumps(data),
        "pretty": json.dumps(data, indent=1),
        "toml": tomli_w.dumps(data),
    }


@pytest.mark.parametrize("layout", ["json", "pretty", "toml"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\n\n"])
def test_any_encoding_line_end_and_extension(evening, write, layout, encoding, end):
    text = f"\n{layouts(evening)[layout]}\n".replace("\n", end)
    name = write(text.encode(encoding), "GAME.TXT")
    assert read_record(name) == record_from(Node(evening))


@pytest.mark.parametrize(
    "spell",
    [
        str.lower,
        lambda card: card.translate(WIDE),
        lambda card: f" {card[0]} {card[1]} ",
        *(
            lambda card, joint=joint: joint.join(
                (
                    {"P": "Pink", "B": "BLUE", "G": "green", "Y": "Yellow", "R": "rocket"}[card[0]],
                    card[1],
                )
            )
            for joint in ("", " ", "-", "\u3000")
        ),
    ],
)
@pytest.mark.parametrize("joint", [None, " ", ",", ", "])
def test_cards_and_hands(evening, spell, joint):
    hands = [list(map(spell, hand)) for hand in evening["hands"]]
    typed = evening | {
        "hands": [joint.join(hand) for hand in hands] if joint else hands,
        "tasks": [spell("P5"), {"card": spell("G7")}],
        "moves": [
            " ".join(spell(word) if len(word) == 2 else word.upper() for word in move.split())
            for move in evening["moves"]
        ],
    }
    assert record_from(Node(typed)) == record_from(Node(evening))


def test_keys_in_any_case_numbers_as_text_and_moves_as_one_text(evening):
    typed = {
        "Mission": " 3 ".translate(WIDE),
        "HANDS": evening["hands"],
        "Format": "1",
        "variant": "Standard",
        "roles": None,
        "Tasks": [{"CARD": "P5", "Token": 1}, {"card": "G7", "token": "2"}],
        "moves": "1 take P5, 2 take G7\n2 radio G9 highest\nR4 P5 R3 R1\nG3, G9, G1, G7",
    }
    assert record_from(Node(typed)) == record_from(Node(evening))


@pytest.mark.parametrize("omega", ["omega", "OMEGA", "\u03a9", "\u03c9", "\u2126"])
def test_tokens(omega):
    typed = {"TITLE": "Mission 28", "Radio": {"From Trick": "3"}}
    typed["tasks"] = {"count": 6.0, "tokens": [1, omega], "hand-over": "Yes"}
    assert mission_from(Node(typed)) == logbook_mission(28)


def test_words_of_a_mission(write):
    clean = """
        roles.chosen = "commander-picks-other"
        tasks = { count = 2, one_colour = true, from = ["1s", "P9"] }
        [goals.a]
        count = "tricks"
        winner = "not chosen"
        won_with = "colours"
        at = [1, "last"]
        exactly = "all"
    """
    typed = """
        ROLES.Chosen = "Commander picks other"
        Tasks = { Count = "2", One_Color = true, FROM = "1S, pink 9" }
        [Goals.a]
        COUNT = "Tricks"
        Winner = "NOT chosen"
        won-with = "Colors"
        at = "1 LAST"
        Exactly = "All"
    """
    assert read_mission(write(typed, "a.TOML")) == read_mission(write(clean, "b.toml"))


def test_pasted_spaces_count_as_spaces_but_stay_in_a_title(write):
    mission = read_mission(write('title\xa0=\u3000"a\xa0b"\n\xa0tasks.count\xa0= 1', "m.toml"))
    assert (mission.title, mission.tasks.count) == ("a\xa0b", 1)


@pytest.mark.parametrize("indent", [None, 2])
def test_a_json_list_is_a_batch(evening, write, indent):
    games = read_records(write(json.dumps([evening, evening], indent=indent)))
    assert [record for _, record in games] == [record_from(Node(evening))] * 2
