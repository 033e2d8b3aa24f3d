"""JARVIS."""

from itertools import combinations

from crew.constraints import State, obeyed
from crew.constraints.deal import OPEN_DEAL, dealt
from crew.constraints.jarvis import columns_are_dealt
from crew.constraints.passing import after_draws
from crew.constraints.radio import sender_checks
from crew.constraints.roles import ABOUT_TASKS, answer_checks
from crew.constraints.sets import Cards, only_if, overlap, some, the, union, within, without
from crew.logic import Term, all_of, and_, any_of, exactly, iff, none_of, not_
from crew.model.cards import ROCKET_4, Seat
from crew.model.table import Table
from proofs.counting import TOP, piled_up
from proofs.induction import (
    ColumnInvariant,
    Moment,
    any_deal,
    any_draws,
    any_moment,
    any_trick,
    bare_setup,
    invariant,
)
from proofs.tables import JARVIS, WITH_JARVIS
from proofs.theorem import Case, Cases, theorem
from proofs.topics.cards import cards_are_conserved

_SEAT = JARVIS.seats - 1


def in_sight(state: State, seat: Seat) -> Cards:
    """A person's hand, or those of JARVIS's cards that are not face down."""
    hidden = union(column.face_down for column in state.columns if seat == state.jarvis)
    return without(state.hands[seat], hidden)


def bare_columns(state: State) -> list[Term]:
    """Which columns have a face-down card with none on top."""
    return [and_(any_of(down.values()), none_of(up.values())) for up, down in state.columns]


@invariant("jarvis.deal", "distress.no-rocket", at=WITH_JARVIS)
def jarvis_is_never_the_commander(now: Moment) -> Term:
    """JARVIS is not the commander and does not lead the first trick, and only an exchange can ever
    bring it rocket 4."""
    leads_first = and_(now.tricks[0], now.state.leader[_SEAT])
    holds_it = and_(now.state.hands[_SEAT].get(ROCKET_4, False), not_(now.exchanged))
    return none_of([now.commander[_SEAT], leads_first, holds_it])


@theorem("jarvis.deal", at=[JARVIS])
def jarvis_is_dealt_the_odd_card(table: Table) -> Cases:
    """With the whole deck, JARVIS is the seat that is dealt 14 cards.

    The search is told, as an implied fact, that the card left over is JARVIS's.
    """
    state, size = dealt(table, OPEN_DEAL), some("holds_more_than", size=TOP)
    lemmas = piled_up([place for each in state.columns for place in each], state.hands[_SEAT], size)
    one_more = and_(size[table.tricks], not_(size[table.tricks + 1]))
    yield Case([columns_are_dealt(state), *lemmas], one_more)


@invariant(
    "jarvis.deal",
    "jarvis.face-up",
    "jarvis.uncover",
    "jarvis.exchange",
    assuming=[cards_are_conserved],
    at=WITH_JARVIS,
    kind=ColumnInvariant,
)
def jarvis_keeps_its_cards_in_columns(now: Moment) -> Term:
    """Between tricks each of JARVIS's cards lies either face up or face down, and each face-down
    card lies in one column, under a face-up card. Only while draws come before the uncovering
    may it have none on top."""
    hand, columns = now.state.hands[_SEAT], now.state.columns
    face_up, face_down = (union(places) for places in zip(*columns, strict=True))
    laid = union([face_up, face_down])
    apart = (overlap(one.face_down, other.face_down) for one, other in combinations(columns, 2))
    one_way = not_(overlap(face_up, face_down))
    covered = now.draws_first or none_of(bare_columns(now.state))
    return all_of([within(hand, laid), within(laid, hand), one_way, none_of(apart), covered])


@theorem("jarvis.face-up", at=WITH_JARVIS)
def jarvis_plays_only_face_up_cards(table: Table) -> Cases:
    """The card that JARVIS plays was lying face up when the trick began."""
    now, known = any_moment(table, jarvis_keeps_its_cards_in_columns)
    trick, move = any_trick(now)
    face_up = union(column.face_up for column in now.state.columns)
    yield Case([*known, *move.legal], within(trick.plays[_SEAT], face_up))


@theorem("jarvis.uncover", at=WITH_JARVIS)
def a_trick_uncovers_only_the_card_beneath(table: Table) -> Cases:
    """After a trick the card under the one that JARVIS played is in sight, and no other is new.

    Where draws come first, see `an_exchange_shows_only_what_the_trick_left_covered`.
    """
    now, known = any_moment(table, jarvis_keeps_its_cards_in_columns)
    trick, move = any_trick(now)
    seen = in_sight(move.after.state, _SEAT)
    uncovered = (
        iff(overlap(down, seen), and_(any_of(down.values()), overlap(up, trick.plays[_SEAT])))
        for up, down in now.state.columns
    )
    yield Case([*known, *move.legal], all_of(uncovered))


@theorem("jarvis.exchange", at=WITH_JARVIS)
def an_exchange_shows_only_what_the_trick_left_covered(table: Table) -> Cases:
    """By default JARVIS has the same cards in sight after an exchange as before it. If the draws
    come before the uncovering, the trick shows no card and the exchange just the card that has none
    on top or, if that one is drawn, the card that JARVIS draws."""
    invariants = cards_are_conserved, jarvis_keeps_its_cards_in_columns
    now, known = any_moment(table, *invariants)
    before, move = in_sight(now.state, _SEAT), any_draws(now)
    yield Case([*known, *move.legal], _has_in_sight(move.after.state, before), "after uncovering")
    trick, move = any_trick(now, draws_first=True)
    left = without(before, trick.plays[_SEAT])
    yield Case([*known, *move.legal], _has_in_sight(move.after.state, left), "the trick before")

    now, known = any_moment(table, *invariants, draws_first=True)
    bare = union(only_if(none_of(up.values()), down) for up, down in now.state.columns)
    move = any_draws(now)
    lost, gained = move.gives[_SEAT], move.gets[_SEAT]
    is_drawn = overlap(bare, lost)
    seen = union([in_sight(now.state, _SEAT), without(bare, lost), only_if(is_drawn, gained)])
    examples = [is_drawn, and_(any_of(bare.values()), not_(is_drawn))]
    after = after_draws(now.state, move.gets, draws_first=True)
    yield Case([*known, *move.legal], _has_in_sight(after, seen), "draws first", examples)


def _has_in_sight(state: State, cards: Cards) -> Term:
    seen = in_sight(state, _SEAT)
    return and_(within(seen, cards), within(cards, seen))


@theorem("jarvis.voice", at=WITH_JARVIS)
def whoever_signals_or_answers_is_a_person(table: Table) -> Cases:
    """Of the three seats just the two people can use the radio, and just one seat can answer the
    commander: the person who was not dealt rocket 4."""
    start, legal = any_deal(table)
    setup, seats, nobody = bare_setup(start), range(table.seats), the(None, table.seats)
    signals = [obeyed(sender_checks(start.state, setup, seat, False)) for seat in seats]
    answers = [
        obeyed(answer_checks(setup, ABOUT_TASKS, nobody, the(seat, table.seats), "yes"))
        for seat in seats
    ]
    people = [seat != _SEAT for seat in seats]
    other = map(and_, people, (not_(hand[ROCKET_4]) for hand in start.state.hands))
    then = [*map(iff, signals, people), *map(iff, answers, other), exactly(answers, 1)]
    yield Case(legal, all_of(then))
