"""JARVIS, the third crew member of two players: face-up cards on as many face-down ones.

A state keeps the face-up cards as JARVIS's hand, so the ordinary rules of play apply to them.
"""

from crew.engine.state import State, Step
from crew.model.cards import Card, Hand, Seat
from crew.model.clauses import states
from crew.model.errors import IllegalMove
from crew.model.record import Column


def face_down(state: State, seat: Seat) -> Hand:
    """A seat's covered cards. Only JARVIS has any."""
    if seat != state.start.jarvis:
        return frozenset()
    return frozenset(column.face_down for column in state.columns)


def cards_of(state: State, seat: Seat) -> Hand:
    """All of a seat's cards, covered or not."""
    return state.hands[seat] | face_down(state, seat)


@states("jarvis.face-up")
def refuse_face_down(state: State, seat: Seat, card: Card) -> None:
    """Only face-up cards can be played or passed."""
    if card in face_down(state, seat):
        raise IllegalMove("jarvis.face-up", "it is not one of JARVIS's face-up cards.")


@states("jarvis.voice")
def refuse_voice(state: State, seat: Seat) -> None:
    """JARVIS has no radio and gives no answers."""
    if seat == state.start.jarvis:
        raise IllegalMove("jarvis.voice", "JARVIS has no radio and gives no answers.")


@states("jarvis.exchange")
def _draws_come_first(state: State) -> bool:
    """Under one ruling nothing is turned up until the exchange is over."""
    is_late = state.table.rulings.jarvis_exchange == "before-uncovering"
    return is_late and state.step is Step.EXCHANGE


@states("jarvis.uncover")
def uncover(state: State) -> State:
    """Once a trick is over, the card under the one that JARVIS played is turned up."""
    for column in state.columns:
        if column.face_up in state.gone and not _draws_come_first(state):
            hands = tuple(
                hand | {column.face_down} if seat == state.start.jarvis else hand
                for seat, hand in enumerate(state.hands)
            )
            return state._replace(
                hands=hands, columns=tuple(other for other in state.columns if other != column)
            )
    return state


@states("jarvis.face-up", "jarvis.exchange")
def in_place_of(columns: tuple[Column, ...], given: Card, received: Card) -> tuple[Column, ...]:
    """A card that JARVIS receives takes the place of the one that it gave."""
    return tuple(
        Column(*(received if card == given else card for card in column)) for column in columns
    )
