"""Cards that change hands."""

from crew.constraints import obeyed
from crew.constraints.deal import OPEN_DEAL, dealt, evenly_dealt
from crew.constraints.jarvis import columns_are_dealt
from crew.constraints.passing import pass_checks
from crew.constraints.sets import overlap, within
from crew.logic import Term, all_of, and_, any_of, iff, none_of, not_
from crew.model.cards import ROCKET
from crew.model.moves import DIRECTIONS
from crew.model.table import Table
from proofs.induction import Move, any_draws, any_moment, any_passes
from proofs.theorem import Case, Cases, theorem, whichever
from proofs.topics.cards import cards_are_conserved
from proofs.topics.radio import the_reminder_is_held_exactly_while_the_shown_card_is


@theorem("distress.pass")
def a_passed_card_goes_one_seat_and_no_further(table: Table) -> Cases:
    """In a distress pass every card ends with the neighbour on the chosen side: nobody keeps the
    card that they named, or passes on the one that they receive."""
    now, known = any_moment(table, cards_are_conserved)
    moves = {way: any_passes(now, way) for way in DIRECTIONS}
    yield whichever(known, {way: Case(move.legal, _arrives(move)) for way, move in moves.items()})


@theorem("distress.no-rocket")
def a_distress_signal_moves_no_rocket(table: Table) -> Cases:
    """After a distress pass everybody holds the same rockets as before."""
    now, _ = any_moment(table)
    rockets = [card for card in table.deck if card.suit == ROCKET]

    def rockets_stay(move: Move) -> Case:
        hands = zip(now.state.hands, move.after.state.hands, strict=True)
        return Case(move.legal, all_of(iff(old[r], new[r]) for old, new in hands for r in rockets))

    yield whichever([], {way: rockets_stay(any_passes(now, way)) for way in DIRECTIONS})


@theorem("deal.hands")
def a_distress_signal_cannot_get_stuck(table: Table) -> Cases:
    """In every deal each seat, JARVIS too, has a card that it may pass."""
    state = dealt(table, OPEN_DEAL)
    can_pass = [
        any_of(obeyed(pass_checks(state, seat, {card: True})) for card in table.deck)
        for seat in range(table.seats)
    ]
    yield Case([evenly_dealt(table, state.hands)], all_of(can_pass[: table.players]), "people")
    if state.jarvis is not None:
        yield Case([columns_are_dealt(state)], can_pass[state.jarvis], "its own card")


@theorem("exchange.draw")
def an_exchange_moves_one_card_to_each_left_neighbour(table: Table) -> Cases:
    """In an exchange the card that a seat draws was its right neighbour's, and is now its own."""
    now, known = any_moment(table, cards_are_conserved)
    move = any_draws(now)
    was_held = all_of(map(within, move.gives, now.state.hands))
    yield Case([*known, *move.legal], and_(was_held, _arrives(move)))


@theorem("exchange.shown")
def a_shown_card_survives_the_exchange(table: Table) -> Cases:
    """Under the default ruling a player who holds their shown card still does after an exchange."""
    now, known = any_moment(table, the_reminder_is_held_exactly_while_the_shown_card_is)
    move = any_draws(now, [table])
    shown = [radio.signal.card for radio in now.state.radios]
    before = list(map(overlap, shown, now.state.hands))
    gone = (not_(held) for held in map(overlap, shown, move.after.state.hands))
    yield Case([*known, *move.legal, any_of(before)], none_of(map(and_, before, gone)))


def _arrives(move: Move) -> Term:
    hands = move.after.state.hands
    return and_(all_of(map(within, move.gets, hands)), none_of(map(overlap, move.gives, hands)))
