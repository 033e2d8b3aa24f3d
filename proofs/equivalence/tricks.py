"""The reference: tricks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from crew import engine
from crew.constraints import State, obeyed, tricks
from crew.constraints.jarvis import draws_come_first
from crew.constraints.rules import provided
from crew.constraints.sets import Cards, left_of, one_card, overlap, some_cards, the, union
from crew.engine import goals, verdict
from crew.engine.state import OPEN, Step, Verdict
from crew.logic import Term, Var, all_of, and_, any_of, at_most, iff, implies, or_
from crew.model.cards import DECK, Seat
from crew.model.moves import Play
from crew.model.rulings import READINGS, Rulings
from crew.model.table import Table
from proofs.equivalence.agreement import Agreement, in_step
from proofs.equivalence.invariant import any_position, has_real_sizes, is_finished
from proofs.equivalence.positions import (
    any_of_these,
    by_seat,
    cards_of,
    changed,
    ending_with,
    made,
    reading_only,
    reference_state,
    so_many,
    the_one,
    the_set,
    trick_of,
    with_goals,
)
from proofs.evaluator.operations import contains
from proofs.evaluator.values import Unread, collection, if_then
from proofs.theorem import Cases, theorem


@theorem(
    "trick.lead",
    "trick.turn",
    "trick.held",
    "trick.follow",
    "trick.highest",
    "trick.trump",
    "jarvis.face-up",
    "jarvis.uncover",
)
def the_reference_plays_the_same_tricks(table: Table) -> Cases:
    """At any point of any trick, the reference and the constraints allow the same cards from the
    same seat, and they agree on the winner, the next leader and all the hands afterwards."""
    for leader, on_the_table in product(range(table.seats), repeat=2):
        yield from _next_card(table, leader, on_the_table)


def is_legal_so_far(state: State, trick: Sequence[Cards]) -> Term:
    """Each seat that has played a card of this trick was allowed to."""
    plays, have_played = by_seat(state.leader, trick), _have_played(state, len(trick))
    led = tricks.led_suit(state.leader, plays)
    legal = (obeyed(tricks.card_checks(state, led, *each)) for each in enumerate(plays))
    return all_of([*map(one_card, trick), *map(implies, have_played, legal)])


def _have_played(state: State, cards: int) -> tuple[Term, ...]:
    turns = [left_of(state.leader, place) for place in range(cards)]
    return tuple(any_of(turn[seat] for turn in turns) for seat in range(len(state.leader)))


def _next_card(table: Table, leader: Seat, on_the_table: int) -> Cases:
    now, given = any_position(table)
    exchange, one_exchange = any_of_these("exchange_after", [None, *range(1, table.tricks)])
    readings, one_reading = any_of_these("jarvis_exchange", READINGS["jarvis-exchange"])
    table = reading_only(table, exchange_after=the_one(exchange), jarvis_exchange=the_one(readings))
    table = with_goals(table, collection(tuple, [(Var("has_goals"), Unread())]))
    state = replace(now.state, leader=the(leader, table.seats))
    earlier = so_many(now.tricks, [Unread()] * table.tricks)
    trick = [some_cards("card", place, among=table.deck) for place in range(on_the_table)]
    card, one = any_of_these("plays", DECK)
    named, one_seat = any_of_these("says_seat", [None, *range(table.seats)])
    given += [one_exchange, one_reading, one, one_seat, is_legal_so_far(state, trick)]

    plays, have_played = by_seat(state.leader, trick), _have_played(state, on_the_table)
    led, checks = tricks.led_suit(state.leader, plays), []
    for seat, has_the_turn in enumerate(left_of(state.leader, on_the_table)):
        own = tricks.card_checks(state, led, seat, card)
        own.append(tricks.leader_plays_first.check(state.leader, have_played, seat))
        own.append(tricks.plays_in_turn.check(have_played, seat))
        checks += provided(or_(named[seat], and_(named[None], has_the_turn)), own)

    longer = [*trick, {c: card[c] for c in table.deck}]
    after = cards_of(state, longer)
    seeing: list[Term] = []
    sound = is_legal_so_far(state, longer)
    if len(longer) == table.seats:
        whole = tricks.trick_of(state.leader, by_seat(state.leader, longer))
        exchanges = any_of(and_(exchange.get(n, False), t) for n, t in enumerate(now.tricks, 1))
        gone = union([now.played, whole.cards])
        sound = and_(sound, is_finished(whole, longer, now.played))
        seeing += _only_jarvis_plays_from_columns(state, whole.plays[-1], gone)
        after = {
            **cards_of(tricks.after_trick(state, whole)),
            "tricks": ending_with(earlier, trick_of(whole, longer)),
            "gone": the_set(gone),
            "step": if_then(exchanges, Step.EXCHANGE, Step.TRICKS),
        }
        if state.jarvis is not None:
            covered = cards_of(tricks.after_trick(state, whole, True), on_top=whole.plays[-1])
            waits = and_(exchanges, any_of(t for r, t in readings.items() if _draws_first(r)))
            after |= {
                name: if_then(waits, covered[name], after[name]) for name in ("hands", "columns")
            }

    position = reference_state(
        table, cards_of(state, trick), tricks=earlier, gone=the_set(now.played), jarvis=state.jarvis
    )
    unjudged = {verdict.judge: lambda _: OPEN, goals.after_trick: lambda state: state}
    both = Agreement({**in_step(Step.TRICKS), **unjudged})
    both.prefer(has_real_sizes(now))
    legal = both.move(position, made(Play, the_one(card), the_one(named)), checks, after)
    both.holds("the trick is legal so far", sound, legal)
    listed = contains(both.result(engine.legal_cards, position), the_one(card))
    both.same("Whether the card is among the legal ones", listed, legal, named[None])
    both.has_the_turn(position, the_one(left_of(state.leader, on_the_table)))
    both.has_the_turn(changed(position, verdict=Verdict("lost")), None)
    name = f"seat {leader} leads, card {len(longer)}"
    return both.cases([], name, [implies(legal, each) for each in seeing], given)


def _draws_first(reading: str) -> bool:
    return draws_come_first(Rulings().updated({"jarvis-exchange": reading}))


def _only_jarvis_plays_from_columns(state: State, played: Cards, gone: Cards) -> Iterator[Term]:
    taken = [overlap(column.face_up, played) for column in state.columns]
    yield from map(iff, taken, (overlap(column.face_up, gone) for column in state.columns))
    yield from [at_most(taken, 1)] if taken else []
