"""The steps of an attempt, in their order. The known game and the search walk the same list."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import Final, TypeAlias

from crew.constraints.assignment import has_hand_over
from crew.constraints.deal import tricks_to_come
from crew.constraints.draft import free_roles
from crew.constraints.roles import open_roles
from crew.constraints.rules import condition, definition
from crew.constraints.state import SetUp
from crew.logic import Term
from crew.model import moves
from crew.model.moves import Move
from crew.model.rulings import Rulings


class Step(Enum):
    """One decision, or one round in which every seat may act."""

    SWAP = auto()
    SHIFT = auto()
    ASK_ABOUT_ROLES = auto()
    APPOINT = auto()
    DRAFT = auto()
    """All the turns of the draft of roles, however many they are."""
    BID = auto()
    TAKE = auto()
    ASK_ABOUT_TASKS = auto()
    ASSIGN = auto()
    HAND_OVER = auto()
    DISTRESS = auto()
    PASS = auto()
    """Not on any agenda until the distress signal is sent."""
    TRICK = auto()
    EXCHANGE = auto()


Agenda: TypeAlias = tuple[Step, ...]

MOVES: Final[Mapping[Step, tuple[type[Move], ...]]] = {
    Step.SWAP: (moves.Swap,),
    Step.SHIFT: (moves.Shift,),
    Step.ASK_ABOUT_ROLES: (moves.Answer,),
    Step.APPOINT: (moves.Appoint,),
    Step.DRAFT: (moves.Draft,),
    Step.BID: (moves.Bid,),
    Step.TAKE: (moves.Take,),
    Step.ASK_ABOUT_TASKS: (moves.Answer,),
    Step.ASSIGN: (moves.Assign,),
    Step.HAND_OVER: (moves.HandOver,),
    Step.DISTRESS: (moves.Distress,),
    Step.PASS: (moves.Pass,),
    Step.TRICK: (moves.Radio, moves.Play),
    Step.EXCHANGE: (moves.Draw,),
}
OPTIONAL: Final = frozenset(
    {
        Step.SWAP,
        Step.SHIFT,
        Step.ASK_ABOUT_ROLES,
        Step.ASK_ABOUT_TASKS,
        Step.HAND_OVER,
        Step.DISTRESS,
    }
)


@definition("setup.order")
def agenda_of(setup: SetUp, owners_given: bool) -> Agenda:
    """The steps that this attempt has. Given owners close token moves, assignment and hand-over."""
    table, mission = setup.table, setup.table.mission
    to_assign = 0 if owners_given else len(setup.tasks)
    steps: list[Step] = []
    if to_assign and mission.tasks.move_tokens:
        steps.append(Step.SWAP if mission.tasks.move_tokens == "swap" else Step.SHIFT)
    if open_roles(setup) and mission.answers:
        steps.append(Step.ASK_ABOUT_ROLES)
    steps += [Step.APPOINT] * len(open_roles(setup))
    if free_roles(setup):
        steps.append(Step.DRAFT)
    steps += [Step.BID] * (table.seats if mission.bids else len(mission.role_bids))
    steps += {
        "draft": [Step.TAKE] * to_assign,
        "decision": [Step.ASK_ABOUT_TASKS, Step.ASSIGN] * min(to_assign, 1),
        "distribution": [Step.ASK_ABOUT_TASKS, Step.ASSIGN] * to_assign,
        "random": [],
    }[mission.tasks.assign]
    if to_assign and has_hand_over(table):
        steps.append(Step.HAND_OVER)
    steps.append(Step.DISTRESS)
    for trick in tricks_to_come(table, 0):
        if trick - 1 == mission.exchange_after:
            steps.append(Step.EXCHANGE)
        steps.append(Step.TRICK)
    return tuple(steps)


def open_steps(agenda: Agenda) -> Agenda:
    """The next compulsory step, and the optional ones before it."""
    compulsory = (place for place, step in enumerate(agenda) if step not in OPTIONAL)
    return agenda[: next(compulsory, len(agenda)) + 1]


@condition("setup.order")
def step_is_open(agenda: Agenda, move: Move) -> Term:
    """A move belongs to the next compulsory step, or to an optional one before it."""
    return any(isinstance(move, MOVES[step]) for step in open_steps(agenda))


@definition("task.hand-over")
def hand_over_outlasts(rulings: Rulings, move: Move) -> bool:
    """Unless a ruling puts it before the distress signal, only a card skips the hand-over."""
    late = rulings.hand_over_timing == "before-first-trick"
    return late and isinstance(move, moves.Distress | moves.Radio)


def agenda_after(rulings: Rulings, agenda: Agenda, move: Move, ends_step: bool) -> Agenda:
    """What is left after a move. The distress signal puts the passing of cards in its own place."""
    own = next((place for place, step in enumerate(agenda) if isinstance(move, MOVES[step])), 0)
    waits = Step.HAND_OVER in agenda[:own] and hand_over_outlasts(rulings, move)
    passes = (Step.PASS,) * isinstance(move, moves.Distress)
    return passes + (Step.HAND_OVER,) * waits + agenda[own + ends_step :]
