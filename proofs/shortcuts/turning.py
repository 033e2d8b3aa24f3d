"""Any deal: turning the table."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import TypeVar
from unittest import mock

from crew.constraints import (
    Check,
    Outcome,
    SetUp,
    State,
    Trick,
    assignment,
    deal,
    draft,
    goals,
    obeyed,
    passing,
    tallies,
    verdict,
)
from crew.constraints.agenda import agenda_of
from crew.constraints.choices import Choices
from crew.constraints.deal import (
    OPEN_DEAL,
    commander_of,
    deal_checks,
    dealt,
    first_leader,
    first_setup,
    open_tasks,
)
from crew.constraints.goals import Figure
from crew.constraints.passing import after_draws, after_passes, draw_checks, pass_checks
from crew.constraints.roles import setup_after_passes
from crew.constraints.sets import Choice, some, some_cards
from crew.constraints.tricks import after_trick, trick_checks, trick_of
from crew.logic import Term, Var, all_of, and_, any_of, exactly
from crew.model.cards import ROCKET_4, ROCKETS
from crew.model.goals import (
    COMMANDER,
    AddingUpTo,
    AllBut,
    At,
    AtTheEnd,
    BidFor,
    BidOf,
    Bound,
    CardsWon,
    Containing,
    EndedWith,
    Everyone,
    ForEachSeat,
    ForSomeSeat,
    InOrder,
    LedBy,
    LedWith,
    Member,
    NamedCards,
    NotAt,
    OneSeat,
    Owners,
    PlayedBy,
    Rival,
    SeatNumber,
    Seats,
    SizeOf,
    Tally,
    TaskCards,
    Test,
    Tricks,
    WonBy,
    WonWith,
)
from crew.model.mission import Mission
from crew.model.moves import DIRECTIONS
from crew.model.table import Table
from crew.shortcuts import any_deal
from proofs.fault import miswritten
from proofs.free import free_cards, free_state, free_trick
from proofs.open_goals import ANY_SEATS, any_cards, setup_with, standing_in
from proofs.scoring import any_tokens, any_tricks
from proofs.set_ups import set_ups
from proofs.tables import JARVIS, JARVIS_CHALLENGE, PEOPLE, under_each
from proofs.theorem import Case, Cases, theorem
from proofs.turned import (
    are_the_same,
    turned,
    turned_phrase,
    turned_setup,
    turned_state,
    turned_trick,
)

_T = TypeVar("_T")


@theorem(
    at=[JARVIS, *PEOPLE, JARVIS_CHALLENGE],
    faulty={
        "a-person-in-seat-0-commands": miswritten(
            any_deal.any_deal,
            "not table.has_jarvis",
            "True",
            "The commander has seat 0 although JARVIS is held in the last seat.",
        ),
        "passes-do-not-go-round": miswritten(
            passing.passed_to,
            "(seat + 1) % len(passes)",
            "min(seat + 1, len(passes) - 1)",
            "The last seat gets its own card back.",
        ),
        "seat-0-gets-the-first-task": miswritten(
            assignment.dealt_round,
            "left_of(commander, n)",
            "left_of((True, *[False] * (len(commander) - 1)), n)",
            "Tasks are dealt round from seat 0.",
        ),
        "seat-0-drafts-first": miswritten(
            draft.drafter,
            "left_of(setup.commander,",
            "left_of((True, *[False] * (setup.table.seats - 1)),",
            "The draft of roles starts from seat 0.",
        ),
        "seat-0-keeps-any-hand": miswritten(
            deal.needs_no_redeal,
            "for hand in hands",
            "for hand in hands[1:]",
            "No hand of seat 0 calls for a new deal.",
        ),
        "the-last-seat-ends-every-trick": miswritten(
            tallies.passes,
            "left_of(trick.leader, -1)",
            "the(setup.table.seats - 1, setup.table.seats)",
            "The last card of a trick is that of the last seat, whoever leads.",
        ),
        "the-last-seat-owns-nothing": miswritten(
            tallies.seats_in,
            "task.owner[seat] for",
            "seat < size - 1 and task.owner[seat] for",
            "The last seat is never among the owners.",
        ),
        "seat-0-shares-no-room": miswritten(
            goals.goal_standings,
            "if isinstance(own,",
            "if seat and isinstance(own,",
            "What seat 0 is short of takes no room.",
        ),
    },
)
def turning_the_table_changes_nothing(table: Table) -> Cases:
    """Move everybody one seat to the left: the deal, the set-up, the passes, the tricks and the
    exchange are as legal as before and lead to the same, moved too, and each trick is judged the
    same. So the commander may sit first, or JARVIS last.

    Play is one step from any state, and JARVIS goes from the last seat to each of the others. Any
    set of cards may call for a new deal. The set-up is unrolled for ten tasks under each way to
    assign them, for each kind of bid, for a role of each kind, and for drafts of two and of six
    roles. Goals are covered for each kind of test and bound, and over a whole deal for a claim for
    each seat and for some seat: the other combinations read no seat. Picking roles does not depend
    on the order of the seats, so there the commander may sit first and JARVIS second. Signals and
    answers, which no search gives, are left out.
    """
    yield _some_turn_is_searched(table)
    if table.has_jarvis:
        yield Case([], all_of(_picking_roles(table)), "two people change places")
    else:
        yield Case([], all_of(_tests_and_bounds(table)), "tests and bounds", sums=True)
        yield Case([], all_of(_verdicts(table)), "verdicts")
    for jarvis in (2, 0) if table.has_jarvis else [None]:
        where = "" if jarvis is None else f", JARVIS in seat {jarvis}"
        state = replace(free_state(table), jarvis=jarvis)
        for step in _set_up, _deal_and_trick, _passes_and_draws:
            yield Case([], all_of(step(table, state)), step.__name__.replace("_", " ")[1:] + where)


def _some_turn_is_searched(table: Table) -> Case:
    """`any_deal` keeps a turn of every deal. Its JARVIS sits last, which leaves no turn to make."""
    state = dealt(table, OPEN_DEAL)
    turns = [state]
    while state.jarvis is None and len(turns) < table.seats:
        turns.append(turned_state(turns[-1]))

    def is_kept(turn: State) -> Term:
        search = mock.Mock(setup=first_setup(table, turn, (), {}))
        with standing_in(any_deal, Search=lambda *_, **__: search):
            any_deal.any_deal(table, distress=False)
        return all_of(term for call in search.require.call_args_list for term in call.args)

    holders = [hand[ROCKET_4] for hand in state.hands]
    return Case([exactly(holders, 1)], and_(any_of(holders), any_of(map(is_kept, turns))), "kept")


def _deal_and_trick(table: Table, state: State) -> Iterator[Term]:
    moved = turned_state(state)
    redealing = replace(table, mission=Mission(redeal=(NamedCards(("any",)),)))
    with standing_in(deal, these=lambda _: some_cards("named", among=table.deck)):
        yield are_the_same(deal_checks(redealing, state), deal_checks(redealing, moved))
    leader, other = (first_leader(commander_of(each.hands)) for each in (state, moved))
    yield are_the_same(turned(leader), other)

    trick = free_trick(table, 1)
    same = turned_trick(trick)
    yield are_the_same(
        turned_trick(trick_of(trick.leader, trick.plays)), trick_of(same.leader, same.plays)
    )
    yield are_the_same(obeyed(trick_checks(state, trick)), obeyed(trick_checks(moved, same)))
    for draws_first in {False, state.jarvis is not None}:
        after = after_trick(state, trick, draws_first)
        yield are_the_same(turned_state(after), after_trick(moved, same, draws_first))


def _passes_and_draws(table: Table, state: State) -> Iterator[Term]:
    moved, cards = turned_state(state), free_cards(table, "names")
    direction = {way: Var(f"distress({way})") for way in DIRECTIONS}
    rulings = [each.rulings for each in under_each("exchange-radio-card", [table])]
    draws = (partial(draw_checks, each) for each in rulings)
    rules: list[Callable[..., list[Check]]] = [pass_checks, *draws]
    for checks in rules:
        for seat, card in enumerate(cards):
            yield are_the_same(
                checks(state, seat, card), checks(moved, (seat + 1) % table.seats, card)
            )
    passed = after_passes(state, direction, cards)
    yield are_the_same(turned_state(passed), after_passes(moved, direction, turned(cards)))
    for draws_first in {False, state.jarvis is not None}:
        after = after_draws(state, cards, draws_first)
        yield are_the_same(turned_state(after), after_draws(moved, turned(cards), draws_first))


def _chosen(table: Table, state: State, seated: Callable[[Choice], Choice]) -> Choices:
    """The set-up as a search unrolls it. Each choice of a seat is `seated` anew."""

    class Reseated(Choices):
        def _some_seat(self, name: str, *place: object) -> Choice:
            return seated(super()._some_seat(name, *place))

    choices = Reseated(state, first_setup(table, state, open_tasks(table), {}))
    choices.unroll(agenda_of(choices.setup, False))
    return choices


def _set_up(table: Table, state: State) -> Iterator[Term]:
    passed = free_cards(table, "then_holds")
    for each in set_ups(table):
        one, other = _chosen(each, state, tuple), _chosen(each, turned_state(state), turned)
        yield are_the_same((one.checks, turned_setup(one.setup)), (other.checks, other.setup))
        after = turned_setup(setup_after_passes(one.setup, passed))
        yield are_the_same(after.roles, setup_after_passes(other.setup, turned(passed)).roles)


def _picking_roles(table: Table) -> Iterator[Term]:
    """The two people change places. With the turns, that gives every order of the three seats."""

    def swapped(by_seat: tuple[_T, ...]) -> tuple[_T, ...]:
        return by_seat[1], by_seat[0], by_seat[2]

    state = free_state(table)
    for each in set_ups(table):
        if each.mission.roles and not any(role.is_drafted for role in each.mission.roles):
            other = _chosen(each, replace(state, hands=swapped(state.hands)), swapped)
            yield are_the_same(_chosen(each, state, tuple).checks, other.checks)


def _tests_and_bounds(table: Table) -> Iterator[Term]:
    """A phrase that names a seat by its number is turned too."""
    setup, trick = setup_with(table, tasks=2), free_trick(table, 1)
    setup = replace(setup, role_bids={ANY_SEATS.role: some("role_bid", size=table.tricks)})
    cards, start = NamedCards(("any",)), verdict.first_score(setup)
    others = NamedCards(("colours",))
    ones: list[OneSeat] = [ANY_SEATS, Member(COMMANDER), *map(SeatNumber, range(table.seats))]
    seats: list[Seats] = [*ones, *map(AllBut, ones), Owners(), Everyone()]
    tests: list[Test] = [*map(WonBy, seats), *map(LedBy, seats), WonWith(cards), LedWith(cards)]
    tests += [EndedWith(cards), *(PlayedBy(whose, cards) for whose in seats)]
    tests += [Containing(cards, 1, 2), Containing(cards, others, others), AddingUpTo(7, 22)]
    tests += [At((1,)), NotAt((2,))]
    counts: list[Tally] = [CardsWon(cards), InOrder(ROCKETS), *(Tricks((test,)) for test in tests)]
    bounds: list[Bound] = [*map(BidFor, ones), BidOf(ANY_SEATS), SizeOf(TaskCards())]
    bounds += [Rival(Tricks(), 1)]
    figure = Figure(some("tally", size=table.tricks))

    def read(setup: SetUp, trick: Trick, claim: AtTheEnd) -> object:
        with standing_in(tallies, cards_in=any_cards):
            added = tallies.added(claim.tally, setup, {}, 1, trick)
            rooms = tallies.rooms(claim.tally, setup, start)
        return added, rooms, goals._compared(claim, setup, lambda _: figure)

    moved = turned_setup(setup), turned_trick(trick)
    yield are_the_same(
        tallies.cards_in(TaskCards(), setup), tallies.cards_in(TaskCards(), moved[0])
    )
    for claim in *map(AtTheEnd, counts), *(AtTheEnd(Tricks(), bound) for bound in bounds):
        yield are_the_same(
            read(setup, trick, claim), read(*moved, turned_phrase(claim, table.seats))
        )


def _verdicts(table: Table) -> Iterator[Term]:
    """Who leads is open, so a claim about that can stand in any way for each seat."""
    seat = Member("the seat")
    parts = AtTheEnd(Tricks((LedBy(seat),)), 1, 1), AtTheEnd(Tricks((WonBy(seat),)), 2)
    each = (ForEachSeat(seat.role, ANY_SEATS, part) for part in parts)
    claims = *each, ForSomeSeat(seat.role, parts[0])
    with_goals, with_tasks = setup_with(table, *claims), setup_with(table, tasks=2)
    with_tokens = replace(with_tasks, tasks=any_tokens(with_tasks.tasks)[0])

    def read(setup: SetUp, tricks: list[Trick]) -> object:
        judgements = Outcome(setup, tricks).judgements
        early = [(obeyed(s.checks), s.safe) for j in judgements for s in j.standings.values()]
        return early, [goals.meets(goal, setup, tricks) for goal in setup.table.goals]

    for setup, tricks in (with_goals, any_tricks(table)), (with_tokens, any_tricks(table)[:2]):
        yield are_the_same(
            read(setup, tricks), read(turned_setup(setup), [*map(turned_trick, tricks)])
        )
