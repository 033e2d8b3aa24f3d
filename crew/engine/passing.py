"""Cards that change hands: the distress signal, and the exchange that some missions have."""

from collections.abc import Iterator, Mapping

from crew.engine import jarvis, radio, roles
from crew.engine.state import State, Step
from crew.model.cards import ROCKET, Card, Seat, in_order
from crew.model.clauses import states
from crew.model.errors import IllegalMove
from crew.model.moves import Distress, Draw, Pass


def _all_at_once(state: State, given: Mapping[Seat, Card], places: int) -> State:
    """Each seat's card goes so many places to the left, and the tricks can go on."""
    hands, columns = list(state.hands), state.columns
    for seat, card in given.items():
        received = given[state.left_of(seat, -places)]
        if seat == state.start.jarvis:
            columns = jarvis.in_place_of(columns, card, received)
        if card in hands[seat]:
            hands[seat] = hands[seat] - {card} | {received}
    return state._replace(step=Step.TRICKS, hands=tuple(hands), columns=columns)


def still_to_name(state: State) -> list[Seat]:
    """The seats that have yet to name their card, in the passing or exchange that is under way."""
    named = state.passes if state.step is Step.PASS else state.draws
    return sorted(set(state.seats) - {move.seat for move in named})


def send_distress(state: State, move: Distress) -> State:
    """The crew chooses a direction, and then everyone must pass."""
    return state._replace(step=Step.PASS, distress=move.direction)


def passing_places(state: State) -> int:
    """How many places to the left a passed card goes."""
    return 1 if state.distress == "left" else -1


@states("distress.pass", "distress.no-rocket")
def pass_card(state: State, move: Pass) -> State:
    """Each seat chooses one colour card of its own. They move only when all have chosen."""
    if move.seat not in still_to_name(state):
        raise IllegalMove("distress.pass", "they have already chosen a card.")
    if move.card not in state.hands[move.seat]:
        jarvis.refuse_face_down(state, move.seat, move.card)
        raise IllegalMove("distress.pass", "it is not in their hand.")
    if move.card.suit == ROCKET:
        raise IllegalMove("distress.no-rocket", "a rocket is never passed.")
    state = state._replace(passes=state.passes | {move})
    if still_to_name(state):
        return state
    state = _all_at_once(state, {p.seat: p.card for p in state.passes}, passing_places(state))
    if state.table.rulings.collector_fixed == "after-distress":
        return roles.follow_cards(state)
    return state


def passes(state: State) -> Iterator[Pass]:
    """The passes worth trying: any card in a hand."""
    for seat, hand in enumerate(state.hands):
        yield from (Pass(seat, card) for card in in_order(hand))


@states("exchange.draw")
def start_exchange(state: State) -> State:
    """The exchange comes straight after its trick."""
    if len(state.tricks) == state.table.mission.exchange_after:
        return state._replace(step=Step.EXCHANGE)
    return state


def exchange_under_way(state: State) -> bool:
    """Whether some seats have drawn, and others have not."""
    return state.step is Step.EXCHANGE and bool(state.draws)


@states("exchange.draw", "exchange.shown", "jarvis.exchange")
def draw_card(state: State, move: Draw) -> State:
    """Each seat draws one card from its right neighbour. They move only when all have drawn."""
    neighbour = state.left_of(move.seat, -1)
    shown = radio.signal_of(state, neighbour)
    if move.seat not in still_to_name(state):
        raise IllegalMove("exchange.draw", "they have already drawn.")
    if move.card not in jarvis.cards_of(state, neighbour):
        reason = f"their right neighbour, seat {neighbour}, does not hold it."
        raise IllegalMove("exchange.draw", reason)
    if neighbour == state.start.jarvis and move.card in state.hands[neighbour]:
        raise IllegalMove("jarvis.exchange", "it lies face up, and JARVIS loses a face-down card.")
    if shown and shown.card == move.card and state.table.rulings.exchange_radio_card == "spared":
        raise IllegalMove("exchange.shown", "a card shown by radio is spared.")
    state = state._replace(draws=state.draws | {move})
    if still_to_name(state):
        return state
    state = _all_at_once(state, {state.left_of(d.seat, -1): d.card for d in state.draws}, 1)
    return jarvis.uncover(state)


def draws(state: State) -> Iterator[Draw]:
    """The draws worth trying: any card of the right neighbour."""
    for seat in state.seats:
        cards = jarvis.cards_of(state, state.left_of(seat, -1))
        yield from (Draw(seat, card) for card in in_order(cards))
