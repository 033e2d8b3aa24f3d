"""A game that was played to its end, as the constraints take it, and its result in each reading."""

from dataclasses import replace

from crew import engine
from crew.constraints import KnownGame, Outcome
from crew.constraints.goals import meets
from crew.constraints.sets import the
from crew.constraints.tricks import trick_of
from crew.shortcuts.demands import without_goals


def as_terms(state):
    seats = state.table.seats
    return [
        trick_of(
            the(trick.leader, seats),
            tuple({trick.cards[(s - trick.leader) % seats]: True} for s in range(seats)),
        )
        for trick in state.tricks
    ]


def result_of(record):
    """Won or lost, once the reference, the early reading and the late one are seen to agree."""
    state, _, illegal = engine.replay(record)
    assert (illegal, len(state.tricks)) == (None, state.table.tricks)
    verdict, known = state.verdict, KnownGame.of(record.start)
    for move in record.moves:
        known = known.after(move) if known.verdict.result == "open" else known
    assert (known.verdict.result, known.verdict.trick) == verdict[:2]
    assert verdict.result == "won" or verdict.rule in known.verdict.broken

    tricks = as_terms(state)
    tasks = Outcome(replace(known.setup, table=without_goals(state.table)), tricks).won
    met = tasks and all(meets(goal, known.setup, tricks) for goal in state.table.goals)
    assert met is (verdict.result == "won")
    return verdict.result
