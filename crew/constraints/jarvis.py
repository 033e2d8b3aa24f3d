"""JARVIS: face-up cards on as many face-down ones, and no voice."""

from crew.constraints.rules import condition, definition
from crew.constraints.sets import Cards, Choice, one_card, only_if, overlap, union, within, without
from crew.constraints.state import Column, State
from crew.logic import Term, all_of, any_of, exactly, not_
from crew.model.cards import ROCKET_4, Seat
from crew.model.rulings import Rulings


def covered(state: State, seat: Seat) -> Cards:
    """A seat's face-down cards. Only JARVIS has any."""
    return union(column.face_down for column in state.columns) if seat == state.jarvis else {}


@condition("jarvis.deal")
def columns_are_dealt(state: State) -> Term:
    """JARVIS's hand is laid out with one card in each place, and rocket 4 is not among them."""
    if state.jarvis is None:
        return True
    hand = state.hands[state.jarvis]
    places = [place for column in state.columns for place in column]
    laid_once = (
        exactly([not_(held), *(place.get(card, False) for place in places)], 1)
        for card, held in hand.items()
    )
    from_hand = (within(place, hand) for place in places)
    return all_of([*map(one_card, places), *from_hand, *laid_once, not_(hand.get(ROCKET_4, False))])


@condition("jarvis.face-up")
def lies_face_up(state: State, seat: Seat, card: Cards) -> Term:
    """A face-down card can be neither played nor passed."""
    return not_(overlap(card, covered(state, seat)))


@definition("jarvis.face-up")
def counts_for_following(state: State, seat: Seat) -> Cards:
    """Face-down cards do not count for following suit."""
    return without(state.hands[seat], covered(state, seat))


@definition("jarvis.uncover")
def column_after_trick(column: Column, played: Cards) -> Column:
    """Once the trick is over, the card under the one that was played is turned up."""
    taken = overlap(column.face_up, played)
    face_up = union([without(column.face_up, played), only_if(taken, column.face_down)])
    return Column(face_up, only_if(not_(taken), column.face_down))


@definition("jarvis.exchange")
def draws_come_first(rulings: Rulings) -> bool:
    """Under one ruling, an exchange comes before the uncovering that its trick calls for."""
    return rulings.jarvis_exchange == "before-uncovering"


@definition("jarvis.exchange")
def column_left_covered(column: Column, played: Cards) -> Column:
    """The card under the one that was played then stays face down for the draws."""
    return Column(without(column.face_up, played), column.face_down)


@definition("jarvis.uncover")
def column_turned_up(column: Column) -> Column:
    """After those draws, the card with none on top of it is turned up, whichever it now is."""
    on_top = any_of(column.face_up.values())
    face_up = union([column.face_up, only_if(not_(on_top), column.face_down)])
    return Column(face_up, only_if(on_top, column.face_down))


@definition("jarvis.face-up")
def column_after_pass(column: Column, given: Cards, received: Cards) -> Column:
    """The card passed to JARVIS takes the place of the face-up card that it gave."""
    return Column(_replaced(column.face_up, given, received), column.face_down)


@condition("jarvis.exchange")
def loses_face_down(state: State, seat: Seat, card: Cards) -> Term:
    """The card drawn from JARVIS is a face-down one."""
    return within(card, covered(state, seat)) if seat == state.jarvis else True


@definition("jarvis.exchange")
def column_after_exchange(column: Column, lost: Cards, drawn: Cards) -> Column:
    """The card that JARVIS draws takes the place of the face-down card that it lost."""
    return Column(column.face_up, _replaced(column.face_down, lost, drawn))


@condition("jarvis.voice")
def has_a_voice(jarvis: Seat | None, seat: Choice) -> Term:
    """JARVIS does not signal or answer, and so cannot be picked to keep silent."""
    return jarvis is None or not_(seat[jarvis])


def _replaced(place: Cards, old: Cards, new: Cards) -> Cards:
    return union([without(place, old), only_if(overlap(place, old), new)])
