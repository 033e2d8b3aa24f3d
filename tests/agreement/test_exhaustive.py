"""Where the domain is finite, all of it is compared."""

from math import perm

import pytest

from crew.model.cards import COLOURS, Card
from crew.model.rulings import READINGS, Rulings
from crew.model.table import Table
from crew.model.tasks import Task
from tests.agreement.exhaustive import every_order_of_tasks, every_signal, every_trick
from tests.agreement.profile import LONG
from tests.agreement.small_deck import cards, every_game
from tests.agreement.tables import LIBRARY, MISSIONS, written


@pytest.mark.parametrize("seats", [3, 4, 5] if LONG else [3, 4])
def test_every_trick_has_the_same_winner(seats):
    assert every_trick(seats) == perm(40, seats)


@pytest.mark.parametrize("suit", [*COLOURS, "rocket"])
def test_every_holding_has_the_same_signals(suit):
    ranks = 4 if suit == "rocket" else 9
    for singleton_mark in READINGS["singleton-mark"]:
        for dead_zone in (False, True):
            assert every_signal(suit, singleton_mark, dead_zone) == 2**ranks * ranks * 4


@pytest.mark.parametrize("count", range(1, 8 if LONG else 6))
def test_every_order_of_tasks_breaks_the_same_tokens(count, record_property):
    covered = sum(every_order_of_tasks(count, ruling) for ruling in READINGS["same-trick-tasks"])
    record_property("cases", covered)
    assert covered > 2**count


TWO_TRICKS = cards("P1 P2 P9 B1 B9 R3 R4")
"""For three seats, with a card left over."""
THREE_TRICKS = cards("P1 P2 P9 B1 B2 B9 Y1 R3 R4")
FOUR_SEATS = cards("P1 P2 P3 P9 B1 B9 R3 R4")


def position(mission, tasks="", roles=(), **rulings):
    """Tasks are written `card:owner` or `card:owner:token`."""
    mission = (MISSIONS | LIBRARY).get(mission) or written(mission)
    parts = (task.split(":") for task in tasks.split())
    laid = tuple(Task(Card(card), int(owner), *token) for card, owner, *token in parts)
    return mission, laid, roles, Rulings(**rulings)


POSITIONS = {
    "numbers": position("mission-3", "P1:0:1 B9:1:2"),
    "arrows": position("mission-6", "P1:0:> B9:1:>> P2:0"),
    "omega": position("mission-7", "P1:0:omega B9:1 P2:0"),
    "strict": position("mission-7", "P1:0:omega B9:0 P2:0", same_trick_tasks="strict"),
    "no-trick": position("mission-5", roles=(("chosen", 1),)),
    "a-1-wins": position("mission-9"),
    "every-rocket": position("mission-13"),
    "no-nines": position("mission-16"),
    "until-tasks-done": position("mission-17", "P1:0 P2:0"),
    "nines-played": position("mission-17", "P1:0 P2:0", mission_17_end="nines-played"),
    "balance": position("mission-29"),
    "one-trick": position("mission-33", roles=(("chosen", 2),)),
    "first-and-last": position("mission-34"),
    "rockets-in-order": position("mission-44"),
    "all-pink": position("mission-46"),
    "all-played-pink": position("mission-46", leftover_pink="ignored"),
    "omega-last": position("mission-48", "P1:0:omega B9:1 P2:0"),
    "never-twice": position("add-ons-never-twice"),
    "shared-room": position(
        'goals.g = {count = "cards", winner = "each", of = "pink", at_least = 1}'
    ),
    "some-run": position(
        'goals.g = {count = "tricks", led_with = "blue", in_some = 2, exactly = 1}'
    ),
}
SMALL_GAMES = [
    pytest.param(name, seats, deck, id=f"{name}-{len(deck)}-cards")
    for seats, deck, quick in [
        (3, TWO_TRICKS, POSITIONS),
        (4, FOUR_SEATS, ["numbers", "all-pink"]),
        (3, THREE_TRICKS, ["omega-last"]),
    ]
    for name in (POSITIONS if LONG else quick)
]


@pytest.mark.parametrize(("name", "seats", "deck"), SMALL_GAMES)
def test_a_small_deck_has_the_same_complete_games(name, seats, deck, record_property):
    mission, tasks, roles, rulings = POSITIONS[name]
    verdicts = every_game(Table(mission, seats, rulings=rulings, deck=deck), tasks, roles)
    record_property("cases", verdicts.total())
    assert verdicts.total() > 1000
