"""The set-up has two threads that do not touch: roles and bids, and tokens and tasks.

The reference puts them in one order. An engine may take either first.
"""

from dataclasses import replace
from itertools import takewhile
from typing import TypeAlias

from crew.conform.features import feature_of
from crew.engine import State, assignment, bids, roles, steps
from crew.engine.state import Step
from crew.model.moves import Answer, Appoint, Bid, Draft, Move, Shift, Swap
from crew.model.record import Record

AboutRoles: TypeAlias = Appoint | Draft | Bid


def has_two_threads(first: State) -> bool:
    """Whether an attempt that has just begun has moves of both kinds to make."""
    of_roles = roles.unfilled(first) or roles.undrafted(first) or bids.still_to_make(first)
    return bool(of_roles and assignment.free_tasks(first))


def is_under_way(state: State) -> bool:
    return steps.open_steps(state)[-1] <= Step.ASSIGN


def orders(record: Record) -> list[Record]:
    """The game with its threads in each order, the reference's first."""
    made = list(takewhile(lambda move: feature_of(move) == "setup", record.moves))
    of_roles: list[Move] = []
    of_tasks: list[Move] = []
    for place, move in enumerate(made):
        about = next((later for later in made[place:] if not isinstance(later, Answer)), None)
        (of_roles if isinstance(about, AboutRoles) else of_tasks).append(move)
    tokens = list(takewhile(lambda move: isinstance(move, Swap | Shift), of_tasks))
    ways = tokens + of_roles + of_tasks[len(tokens) :], of_tasks + of_roles, of_roles + of_tasks
    rest = record.moves[len(made) :]
    return list(dict.fromkeys(replace(record, moves=(*way, *rest)) for way in ways))
