"""The deal and the tasks drawn: known, or left to the solver."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Final, NamedTuple

from crew.constraints.assignment import dealt_round
from crew.constraints.jarvis import columns_are_dealt
from crew.constraints.roles import tied_roles
from crew.constraints.rules import Check, condition, definition
from crew.constraints.sets import (
    Cards,
    Choice,
    has_suit,
    one_card,
    some_cards,
    the,
    these,
    union,
    within,
)
from crew.constraints.state import BySeat, Column, Radio, SetUp, State, Task
from crew.logic import Term, all_of, and_, at_most, between, exactly, none_of
from crew.model import record, tasks
from crew.model.cards import COLOURS, ROCKET_4, Card, Hand, Seat
from crew.model.table import Table
from crew.model.tasks import Token


class Deal(NamedTuple):
    """The cards as they are dealt. Without `hands` the deal is open."""

    hands: tuple[Hand, ...] | None = None
    jarvis: Seat | None = None
    columns: tuple[record.Column, ...] = ()
    leader: Seat | None = None
    """Only in an endgame."""

    @classmethod
    def of(cls, start: record.Start) -> "Deal":
        return cls(start.hands, start.jarvis, start.columns, start.leader)


OPEN_DEAL: Final = Deal()


@condition("deal.hands")
def evenly_dealt(table: Table, hands: BySeat) -> Term:
    """Every card is in exactly one hand, and hands differ in size by at most one."""
    largest = table.tricks + (len(table.deck) % table.seats > 0)
    once = (exactly((hand.get(card, False) for hand in hands), 1) for card in table.deck)
    sizes = (between(hand.values(), table.tricks, largest) for hand in hands)
    return all_of([*once, *sizes])


@condition("deal.redeal")
def needs_no_redeal(table: Table, hands: BySeat) -> Term:
    """No hand is dealt every card of a set that the mission names."""
    sets = table.mission.redeal
    return none_of(within(these(named.cards), hand) for named in sets for hand in hands)


@definition("deal.commander")
def commander_of(hands: BySeat) -> Choice:
    """Whoever is dealt rocket 4 is the commander."""
    return tuple(hand.get(ROCKET_4, False) for hand in hands)


@definition("trick.lead")
def first_leader(commander: Choice) -> Choice:
    """The commander leads the first trick."""
    return commander


@definition("challenge.deck")
def in_deck(table: Table, cards: Iterable[Card]) -> list[Card]:
    """Cards that a variant removes drop out of a mission's sets and lists."""
    return [card for card in cards if card in table.deck]


@definition("deal.leftover")
def tricks_to_come(table: Table, tricks_played: int) -> range:
    """Play ends when the smallest hand is empty, whatever is left in the others."""
    return range(tricks_played + 1, table.tricks + 1)


@condition("task.draw")
def drawn_from_pile(table: Table, cards: Sequence[Cards]) -> Term:
    """The tasks are different cards of the pile, of one colour if the mission says so."""
    pile = these(table.task_pile)
    each = (and_(one_card(card), within(card, pile)) for card in cards)
    different = (at_most((card.get(name, False) for card in cards), 1) for name in pile)
    colours = [has_suit(union(cards), colour) for colour in COLOURS]
    one_colour = at_most(colours, 1) if table.mission.tasks.one_colour else True
    return all_of([*each, *different, one_colour])


@definition("task.draw")
def token_laid_on(table: Table, place: int) -> Mapping[Token, Term]:
    """The mission's tokens are laid on the tasks in drawing order."""
    return dict.fromkeys(table.mission.tasks.tokens[place : place + 1], True)


def dealt(table: Table, deal: Deal) -> State:
    """The state before any move. In an open deal JARVIS sits last, unless it is given a seat."""
    seats, jarvis = range(table.seats), deal.jarvis
    if deal.hands is not None:
        hands = tuple(map(these, deal.hands))
        columns = tuple(Column(these([up]), these([down])) for up, down in deal.columns)
    else:
        hands = tuple(some_cards("dealt", seat, among=table.deck) for seat in seats)
        columns = ()
        if table.has_jarvis:
            jarvis = seats[-1] if jarvis is None else jarvis
            columns = tuple(
                Column(
                    some_cards("face_up", column, among=table.deck),
                    some_cards("face_down", column, among=table.deck),
                )
                for column in range((len(table.deck) - table.players * table.tricks) // 2)
            )
    radios = (Radio(),) * table.seats
    first = first_leader(commander_of(hands))
    leader = first if deal.leader is None else the(deal.leader, table.seats)
    return State(hands, leader, radios, 0, jarvis, columns)


def layout_checks(table: Table, state: State) -> list[Check]:
    """What makes a state a deal, whatever the mission."""
    return [evenly_dealt.check(table, state.hands), columns_are_dealt.check(state)]


def deal_checks(table: Table, state: State) -> list[Check]:
    """What makes a state a deal of the table's mission."""
    return [*layout_checks(table, state), needs_no_redeal.check(table, state.hands)]


def known_tasks(table: Table, given: Iterable[tasks.Task]) -> tuple[Task, ...]:
    """Tasks as a game file gives them, with their tokens already laid."""
    return tuple(
        Task(these([card]), the(owner, table.seats), {token: True} if token else {})
        for card, owner, token in given
    )


def open_tasks(table: Table) -> tuple[Task, ...]:
    """The mission's number of unknown tasks, which `drawn_from_pile` must constrain."""
    nobody = the(None, table.seats)
    return tuple(
        Task(some_cards("task", place, among=table.task_pile), nobody, token_laid_on(table, place))
        for place in range(table.task_count)
    )


def first_setup(
    table: Table, state: State, drawn: tuple[Task, ...], roles: Mapping[str, Choice]
) -> SetUp:
    """What the deal and the draw settle by themselves, with any roles that are given."""
    commander = commander_of(state.hands)
    if table.mission.tasks.assign == "random" and not owners_given(drawn):
        drawn = dealt_round(drawn, commander)
    return SetUp(
        table,
        commander,
        turn=commander,
        tasks=drawn,
        roles={**tied_roles(table, state.hands), **roles},
        bids=((False,) * table.tricks,) * table.seats,
        given_roles=frozenset(roles),
        jarvis=state.jarvis,
    )


def owners_given(drawn: Iterable[Task]) -> bool:
    """Whether the tasks come with their owners, as those of a position do."""
    return any(term is not False for task in drawn for term in task.owner)
