"""Any deal as the set-up sees it, and the set-up as the search unrolls it."""

from crew.model.cards import ROCKET_4
from crew.model.mission import LeftOf
from crew.model.table import Table
from crew.smt import Duties, State
from crew.smt.agenda import agenda_of
from crew.smt.deal import first_duties, open_tasks
from crew.smt.free import free_state
from crew.smt.logic import Term, exactly, not_
from crew.smt.setup import SetUp


def any_start(table: Table) -> tuple[State, Duties, list[Term]]:
    """Any hands and the duties before any choice. Each card that gives a role is in one hand."""
    state = free_state(table)
    tied = (role.filled_by for role in table.mission.roles)
    cards = [ROCKET_4, *(each.card for each in tied if isinstance(each, LeftOf))]
    given = [exactly((hand[card] for hand in state.hands), 1) for card in cards]
    if state.jarvis is not None:
        given.append(not_(state.hands[state.jarvis][ROCKET_4]))
    return state, first_duties(table, state, open_tasks(table), {}), given


def any_set_up(table: Table) -> tuple[SetUp, list[Term]]:
    """Every choice of tokens, roles, bids and owners, and the premises that all were legal."""
    state, duties, given = any_start(table)
    setup = SetUp(state, duties)
    setup.unroll(agenda_of(duties, False))
    return setup, [*given, *(check.holds for check in setup.checks)]
