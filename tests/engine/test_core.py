"""Claims that no mission file can spell yet, decided as soon as public facts allow."""

from dataclasses import replace

import pytest

from crew import engine
from crew.api.game import record_of
from crew.model.cards import Card
from crew.model.goals import (
    AddingUpTo,
    AfterEveryTrick,
    AllOf,
    AnyOf,
    AtTheEnd,
    CardsWon,
    Containing,
    Everyone,
    ForEachSeat,
    Goal,
    InOrder,
    LedBy,
    Member,
    NamedCards,
    NotAt,
    Rival,
    SizeOf,
    Tricks,
    UntilTasksDone,
    WonBy,
    WonWith,
)
from crew.model.tasks import Task
from crew.render.verdicts import explained
from tests.scripted import scripted

# Seat 0 wins with P9, seat 1 with B8 and then G1, seat 2 with R1. There are ten tricks.
TRICKS = "P9 G9 P1 P2", "B1 B8 B2 B3", "G1 Y1 Y2 Y3", "G2 R1 Y4 Y5"
COMMANDER, EACH = Member("commander"), Member("each")


def cards(*words):
    return NamedCards(words)


def tricks(*tests):
    return Tricks(tests)


def won_with(*words):
    return tricks(WonWith(cards(*words)))


def verdict(claim, tasks=()):
    to_the_end = {"goals": {"it": {"count": "tricks", "at_least": 10}}}
    record = record_of(scripted(*TRICKS, mission=to_the_end))
    mission = replace(record.start.table.mission, goals=(Goal("it", claim),))
    start = replace(record.start, table=replace(record.start.table, mission=mission), tasks=tasks)
    return explained(engine.replay(replace(record, start=start)).state)


AHEAD_FOR_A_TRICK = AfterEveryTrick(won_with("P9"), Rival(won_with("B8")))
"""Broken in trick 1, and level again from trick 2."""
UNTIL_TRICK_3 = AtTheEnd(won_with("G1"), 0, 0)


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        (AtTheEnd(tricks(LedBy(COMMANDER)), 2), ("won", 2)),
        (AtTheEnd(tricks(AddingUpTo(14, 14)), 1), ("won", 2)),
        (AtTheEnd(tricks(AddingUpTo(11, 11)), 1), ("won", 4)),
        (AtTheEnd(tricks(Containing(cards("yellow"), 1, 2)), 1), ("won", 4)),
        (AtTheEnd(tricks(Containing(cards("1s"), *[cards("yellow")] * 2)), 1), ("open", None)),
        (AtTheEnd(tricks(Containing(cards("1s"), *[cards("2s")] * 2)), 2), ("won", 2)),
        (AtTheEnd(tricks(Containing(cards("P9"), 0, 0)), 3), ("won", 4)),
        (AtTheEnd(tricks(NotAt(("last",)), WonBy(COMMANDER)), 8), ("lost", 3)),
        (AtTheEnd(won_with("P9"), 0, Rival(won_with("B8"))), ("won", 2)),
        (AtTheEnd(won_with("P9"), 0, Rival(won_with("B1"))), ("lost", 2)),
        (AtTheEnd(won_with("P9"), Rival(won_with("G2"), 1)), ("won", 4)),
        (AtTheEnd(won_with("P9"), Rival(won_with("B8"), 1)), ("lost", 2)),
        (AfterEveryTrick(won_with("B8"), Rival(won_with("P9"))), ("won", 1)),
        (AnyOf((AHEAD_FOR_A_TRICK, UNTIL_TRICK_3)), ("lost", 3)),
        (AnyOf((AllOf((AHEAD_FOR_A_TRICK,)), UNTIL_TRICK_3)), ("lost", 3)),
        (AnyOf((ForEachSeat("each", Everyone(), AHEAD_FOR_A_TRICK), UNTIL_TRICK_3)), ("lost", 3)),
        (AnyOf((AtTheEnd(won_with("R1"), SizeOf(cards("R1"))), UNTIL_TRICK_3)), ("won", 4)),
        (
            ForEachSeat("each", Everyone(), AtTheEnd(CardsWon(cards("1s"), (WonBy(EACH),)), 1)),
            ("lost", 3),
        ),
        (
            ForEachSeat("each", Everyone(), AtTheEnd(tricks(WonBy(EACH), NotAt((1,))), 2)),
            ("open", None),
        ),
    ],
)
def test_claims_without_tasks(claim, expected):
    assert verdict(claim)[:2] == expected


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        (AtTheEnd(won_with("G1"), 1), ("won", 3)),
        (AtTheEnd(won_with("R1"), 1), ("lost", 3)),
        (AtTheEnd(won_with("P9"), 0, Rival(won_with("R1"))), ("lost", 3)),
        (AnyOf((AHEAD_FOR_A_TRICK, UNTIL_TRICK_3)), ("lost", 3)),
        (AtTheEnd(tricks(WonBy(COMMANDER)), 0, 1), ("won", 3)),
    ],
)
def test_a_claim_is_settled_by_the_trick_that_does_the_last_task(claim, expected):
    assert verdict(UntilTasksDone(claim), (Task(Card("Y1"), 1),))[:2] == expected


@pytest.mark.parametrize(
    ("claim", "reason"),
    [
        (
            AfterEveryTrick(
                CardsWon(cards("9s"), (WonBy(COMMANDER),)), Rival(tricks(WonBy(COMMANDER)))
            ),
            "Seat 0 has won 2 of the 9s and 1 trick.",
        ),
        (AtTheEnd(InOrder((Card("P9"),)), 2), "and no P9 is left."),
    ],
)
def test_reasons(claim, reason):
    assert verdict(claim).reason.endswith(reason)
