"""The set-up has two threads that do not touch: roles and bids, and tokens and tasks.

The reference puts them in one order. An engine may take either first.
"""

from dataclasses import replace
from itertools import takewhile
from random import Random
from typing import TypeAlias

from crew.conform.features import feature_of
from crew.engine import History, State, assignment, bids, roles, steps
from crew.engine.state import Step
from crew.generate.dealing import random_set_up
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


def rest_of(state: State) -> list[Move]:
    """Some moves that finish the set-up."""
    return random_set_up(state, Random(0))[1] if is_under_way(state) else []


def may_differ(game: History, move: Move) -> bool:
    """Whether the order of the threads decides if this move is legal now."""
    if feature_of(move) != "setup" or not has_two_threads(game.states[0]):
        return False
    if isinstance(move, Answer | Swap | Shift):
        return is_under_way(game.state)
    if not game.then(move).illegal:
        return isinstance(move, AboutRoles)
    of_roles = (each for each in rest_of(game.state) if isinstance(each, AboutRoles))
    return not History.of(orders(game.up_to(len(game.moves), *of_roles, move))[0]).illegal
