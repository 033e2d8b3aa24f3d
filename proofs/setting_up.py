"""Any deal as the set-up sees it, and the set-up as the search unrolls it."""

from crew.constraints import SetUp, State
from crew.constraints.agenda import agenda_of
from crew.constraints.choices import Choices
from crew.constraints.deal import first_setup, open_tasks
from crew.logic import Term, exactly, not_
from crew.model.cards import ROCKET_4
from crew.model.mission import LeftOf
from crew.model.table import Table
from proofs.free import free_state


def any_start(table: Table) -> tuple[State, SetUp, list[Term]]:
    """Any hands and the set-up before any choice. Each card that gives a role is in one hand."""
    state = free_state(table)
    tied = (role.filled_by for role in table.mission.roles)
    cards = [ROCKET_4, *(each.card for each in tied if isinstance(each, LeftOf))]
    given = [exactly((hand[card] for hand in state.hands), 1) for card in cards]
    if state.jarvis is not None:
        given.append(not_(state.hands[state.jarvis][ROCKET_4]))
    return state, first_setup(table, state, open_tasks(table), {}), given


def any_set_up(table: Table) -> tuple[Choices, list[Term]]:
    """Every choice of tokens, roles, bids and owners, and the premises that all were legal."""
    state, setup, given = any_start(table)
    choices = Choices(state, setup)
    choices.unroll(agenda_of(setup, False))
    return choices, [*given, *(check.holds for check in choices.checks)]
