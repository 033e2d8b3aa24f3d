"""The reference: what is taken for granted of a state."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations, permutations, starmap

from crew.constraints import SetUp, State, Trick
from crew.constraints.sets import Cards, one_card, overlap, some_cards, union, within
from crew.logic import Term, all_of, and_, any_of, at_most, between, exactly, none_of, not_
from crew.model.table import Table
from proofs.equivalence.positions import by_seat, trick_of
from proofs.evaluator.values import Value
from proofs.free import free_trick
from proofs.induction import ColumnInvariant, Moment, any_moment, invariant
from proofs.scoring import tokens_are_laid
from proofs.tables import WITH_JARVIS
from proofs.topics.cards import cards_are_conserved, there_is_always_one_leader
from proofs.topics.jarvis import bare_columns, jarvis_keeps_its_cards_in_columns
from proofs.topics.radio import (
    a_rocket_is_never_on_show,
    the_reminder_is_held_exactly_while_the_shown_card_is,
)


@invariant(
    "jarvis.deal",
    assuming=[cards_are_conserved, jarvis_keeps_its_cards_in_columns],
    at=WITH_JARVIS,
    kind=ColumnInvariant,
)
def each_place_of_a_column_has_its_own_card(now: Moment) -> Term:
    """No place in JARVIS's columns holds two cards, no card lies face up in two columns, and at
    most one face-down card has none on top."""
    columns = now.state.columns
    single = (at_most(place.values(), 1) for column in columns for place in column)
    apart = (not_(overlap(one.face_up, other.face_up)) for one, other in combinations(columns, 2))
    return all_of([*single, *apart, not now.draws_first or at_most(bare_columns(now.state), 1)])


@invariant("radio.mark")
def a_signal_has_one_mark_at_most(now: Moment) -> Term:
    """No shown card ever carries two marks."""
    return all_of(at_most(radio.signal.mark.values(), 1) for radio in now.state.radios)


def any_position(
    table: Table, radios: bool = False, draws_first: bool = False
) -> tuple[Moment, list[Term]]:
    """Any moment between two tricks, with the invariants that are proved of every attempt."""
    known = [cards_are_conserved, there_is_always_one_leader]
    if table.has_jarvis:
        known += [jarvis_keeps_its_cards_in_columns, each_place_of_a_column_has_its_own_card]
    if radios:
        known += [a_rocket_is_never_on_show, a_signal_has_one_mark_at_most]
        known += [the_reminder_is_held_exactly_while_the_shown_card_is]
    now, given = any_moment(table, *known, draws_first=draws_first)
    return now, [*given, exactly(now.tricks, 1)]


def has_real_sizes(now: Moment) -> Term:
    """A trick is still to come, and as many cards are held and played as there should be."""
    table, sizes = now.table, []
    for finished, is_now in enumerate(now.tricks[: table.tricks]):
        left = table.tricks - finished
        held = (between(hand.values(), left, left + 1) for hand in now.state.hands)
        sizes.append(all_of([is_now, exactly(now.played.values(), finished * table.seats), *held]))
    return any_of(sizes)


def each_card_is_in_one_hand(state: State) -> Term:
    """What is left of a deal's premises without the sizes of hands, which slow a solver down."""
    return all_of(exactly((hand[card] for hand in state.hands), 1) for card in state.hands[0])


def are_different(cards: Sequence[Cards]) -> Term:
    """Each is one card, and no two are the same."""
    return all_of([*map(one_card, cards), none_of(starmap(overlap, permutations(cards, 2)))])


def is_finished(trick: Trick, cards: Sequence[Cards], played: Cards) -> Term:
    """What judging may assume of a trick, whose `cards` are given in the order of play."""
    in_it = union(cards)
    seats = (exactly(seat, 1) for seat in (trick.leader, trick.winner))
    same_cards = and_(within(trick.cards, in_it), within(in_it, trick.cards))
    fresh = not_(overlap(in_it, played))
    return all_of([*seats, are_different(cards), one_card(trick.best), same_cards, fresh])


def any_finished_trick(table: Table) -> tuple[Trick, Value, Cards, Term]:
    """A trick, the same in the reference, the cards played before it, and the premise."""
    cards = [some_cards("card", place, among=table.deck) for place in range(table.seats)]
    free, played = free_trick(table, 0), some_cards("played", among=table.deck)
    trick = replace(free, plays=by_seat(free.leader, cards), cards=union(cards))
    return trick, trick_of(trick, cards), played, is_finished(trick, cards, played)


def is_sound(setup: SetUp) -> Term:
    """What holds throughout the set-up: one commander, and tasks that are well formed."""
    seats = (exactly(seat, 1) for seat in (setup.commander, *setup.roles.values()))
    owners = (at_most(task.owner, 1) for task in setup.tasks)
    cards = [task.card for task in setup.tasks]
    return all_of([*seats, *owners, are_different(cards), tokens_are_laid(setup.tasks)])
