"""What one seat may know."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from crew.engine import assignment, bids, jarvis, passing, radio, steps
from crew.engine.attempt import legal_moves, turn
from crew.engine.state import Said, State, Step, Trick, Verdict
from crew.engine.tricks import next_player
from crew.model.cards import Card, Seat, in_order
from crew.model.clauses import states
from crew.model.moves import Bid, Direction, Draw, Mark, Move, Play
from crew.model.tasks import Token


class SeenTask(NamedTuple):
    """A task as it lies on the table. `card` is None while it is face down."""

    card: Card | None
    owner: Seat | None
    token: Token | None
    done: bool


class SeenSeat(NamedTuple):
    """What everyone can see of a seat.

    `cards` is how many it has, and `tricks` how many it has won. `shown` is the card that lies
    in front of it after a signal, with its `mark` (None in a dead zone); `reminder` is whether
    it holds the reminder card. `token` is the colour of its radio token; JARVIS has none.
    `face_up` is JARVIS's playable cards, of which those in `covering` lie on a face-down card.
    `bid` is the number of tricks that binds it, unless that is secret; of several, the last.
    """

    cards: int
    tricks: int
    token: Literal["green", "red"] | None
    shown: Card | None
    mark: Mark | None
    reminder: bool
    face_up: tuple[Card, ...]
    covering: tuple[Card, ...]
    bid: int | None


@dataclass(frozen=True, slots=True, kw_only=True)
class View:
    """Exactly what one seat may know at one moment."""

    seat: Seat
    hand: tuple[Card, ...]
    """This seat's cards, a shown one included."""
    commander: Seat
    jarvis: Seat | None
    roles: tuple[tuple[str, Seat], ...]
    seats: tuple[SeenSeat, ...]
    tasks: tuple[SeenTask, ...]
    answers: tuple[Said, ...]
    bids: tuple[tuple[str, int | None], ...]
    """The bids made for roles. A secret one is None to all but whoever made it."""
    distress: Direction | None
    passed: Card | None
    """The card that this seat chose to pass in distress."""
    received: Card | None
    """The card that was passed to this seat."""
    drew: Card | None
    """The card that this seat drew in the exchange."""
    drawn_away: Card | None
    """The card that was drawn from this seat."""
    leader: Seat
    trick: tuple[Card, ...]
    """The cards of the unfinished trick, the leader's first."""
    last_trick: Trick | None
    turn: Seat | None
    legal_moves: tuple[str, ...]
    """This seat's moves and the whole crew's; for the commander, JARVIS's too. Never a draw."""
    verdict: Verdict


@states("view.hands", "view.last-trick")
def view(state: State, seat: Seat) -> View:
    """A seat sees its own cards, what lies face up, and of the won tricks only the latest."""
    passed = {move.seat: move.card for move in state.passes}
    received = passed if len(passed) == state.table.seats else {}
    drawn = {move.seat: move.card for move in state.draws}
    if len(drawn) < state.table.seats or seat == state.start.jarvis:
        drawn = {}
    seen_bids = _seen_bids(state, seat)
    bound = bids.bids_for(state) if state.table.mission.bids else _by_seat(state, seen_bids)
    return View(
        seat=seat,
        hand=in_order(state.hands[seat]),
        commander=state.commander,
        jarvis=state.start.jarvis,
        roles=state.roles,
        seats=tuple(_seen_seat(state, other, bound.get(other)) for other in state.seats),
        tasks=_seen_tasks(state),
        answers=state.answers,
        bids=seen_bids,
        distress=state.distress,
        passed=passed.get(seat),
        received=received.get(state.left_of(seat, -passing.passing_places(state))),
        drew=drawn.get(seat),
        drawn_away=drawn.get(state.left_of(seat)),
        leader=state.leader,
        trick=state.trick,
        last_trick=state.tricks[-1] if state.tricks else None,
        turn=turn(state),
        legal_moves=tuple(str(move) for move in legal_moves(state) if chooses(state, seat, move)),
        verdict=state.verdict,
    )


def chooses(state: State, seat: Seat, move: Move) -> bool:
    """Whether a seat has a say in a move. The commander chooses for JARVIS; chance draws."""
    if isinstance(move, Draw):
        return False
    mover = next_player(state) if isinstance(move, Play) else move.seat
    if mover is not None:
        return _acts_for(state, seat, mover)
    own = bids.coming(state) if isinstance(move, Bid) else None
    return seat != state.start.jarvis and not (own and seat == state.seat_of(own.role))


def _acts_for(state: State, seat: Seat, other: Seat | None) -> bool:
    return seat == other or (other == state.start.jarvis and seat == state.commander)


@states("view.bid")
def _seen_bids(state: State, seat: Seat) -> tuple[tuple[str, int | None], ...]:
    """A secret bid is known to its own seat, and JARVIS's to the commander, who chose it."""
    made = zip(state.table.mission.role_bids, state.bids, strict=False)
    return tuple(
        (role, tricks if way != "secret" or _acts_for(state, seat, state.seat_of(role)) else None)
        for (role, way), tricks in made
    )


def _by_seat(state: State, seen: tuple[tuple[str, int | None], ...]) -> dict[Seat | None, int]:
    return {state.seat_of(role): tricks for role, tricks in seen if tricks is not None}


def _seen_seat(state: State, seat: Seat, bid: int | None) -> SeenSeat:
    reminder = radio.holds_reminder(state, seat)
    signal = radio.signal_of(state, seat) if reminder else None
    face_up = in_order(state.hands[seat]) if seat == state.start.jarvis else ()
    tops = {column.face_up for column in state.columns}
    return SeenSeat(
        cards=len(jarvis.cards_of(state, seat)),
        tricks=state.tricks_won()[seat],
        token=radio.token_colour(state, seat),
        shown=signal.card if signal else None,
        mark=signal.mark if signal else None,
        reminder=reminder,
        face_up=face_up,
        covering=tuple(card for card in face_up if card in tops),
        bid=bid,
    )


@states("view.tasks")
def _seen_tasks(state: State) -> tuple[SeenTask, ...]:
    """A decision reveals the tasks when it is made; a distribution, each as its turn comes."""
    way, revealed = state.table.mission.tasks.assign, len(state.tasks)
    if way in ("decision", "distribution"):
        on_offer = way == "distribution" and Step.ASSIGN in steps.open_steps(state)
        revealed = assignment.assigned(state) + on_offer
    won_by = {card: trick.winner for trick in state.tricks for card in trick.cards}
    return tuple(
        SeenTask(
            card=task.card if place < revealed else None,
            owner=task.owner,
            token=task.token,
            done=task.card in won_by and won_by[task.card] == task.owner,
        )
        for place, task in enumerate(state.tasks)
    )
