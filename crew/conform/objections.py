"""What is wrong with one thing that an engine says of a game, in a reply or in a log."""

from collections.abc import Callable, Collection, Sequence
from typing import Literal, NamedTuple

from crew import engine
from crew.conform import blame
from crew.conform.answers import legal_in, moves_in
from crew.conform.blame import Suspects
from crew.conform.findings import Data
from crew.engine import History, State
from crew.engine.state import OPEN
from crew.engine.tricks import next_player
from crew.model.cards import Seat, in_order
from crew.model.errors import IllegalMove
from crew.model.moves import Move, Play
from crew.model.wording import listed


class Objection(NamedTuple):
    suspects: Suspects
    what: str
    kind: Literal["verdict", "legal", "moves", "view"] = "verdict"
    right: Data | None = None
    """What the reference lists, besides its verdict."""


def _turn_in(state: State, said: Data) -> Seat | None:
    """Who is to play in the engine's eyes, if it tells."""
    if said.get("result", "open") != "open":
        return None
    holder, turn = blame.holder_of(state, legal_in(said)), said.get("turn")
    return turn if holder is None and type(turn) is int and turn in state.seats else holder


def _out_of_turn(state: State, seat: Seat | None) -> str:
    right = next_player(state)
    if seat in (None, right) or not engine.legal_cards(state._replace(verdict=OPEN)):
        return ""
    why = "is next" if state.trick else "won the trick" if state.tricks else "is the commander"
    return f"The engine has seat {seat} play, although seat {right} {why}."


def _differing(right: Collection[object], given: Collection[object]) -> str:
    extra = [item for item in given if item not in right][:10]
    missing = [item for item in right if item not in given][:10]
    parts = {"wrongly allows": extra, "does not allow": missing}
    faults = (f"{how} {listed(some)}" for how, some in parts.items() if some)
    return f"The engine {', and '.join(faults)}."


def to_cards(game: History, said: Data) -> Objection | None:
    """The `legal` cards of an open game."""
    state = game.state
    right, given = engine.legal_cards(state), in_order(legal_in(said))
    if right == given:
        return None
    turn = _turn_in(state, said)
    what = _out_of_turn(state, turn) or _differing(right, given)
    listing = {"turn": engine.turn(state), "legal": list(map(str, right))}
    return Objection(blame.for_cards(game, given, turn), what, "legal", listing)


def to_moves(game: History, said: Data, counts: Callable[[Move], bool]) -> Objection | None:
    """The legal `moves` of an open game, among those that are to be compared."""
    right, given = ([*filter(counts, m)] for m in (engine.legal_moves(game.state), moves_in(said)))
    if not (disputed := set(right).symmetric_difference(given)):
        return None
    suspects = blame.for_moves(game, min(disputed, key=str))
    return Objection(suspects, _differing(right, given), "moves", {"moves": list(map(str, right))})


def to_turn(game: History, seat: Seat) -> Objection | None:
    """The seat that must act in an open game."""
    state, right = game.state, engine.turn(game.state)
    if seat == right:
        return None
    if wrong_seat := _out_of_turn(state, seat):
        return Objection(blame.for_turn(game, seat), wrong_seat, right={"turn": right})
    what = f"The engine has seat {seat} act, whose turn it is not."
    step = blame.for_refusal(game, engine.legal_moves(state)[-1])
    return Objection(step, what, right={"turn": right})


def to_refusal(game: History, move: Move, said: Data) -> Objection:
    """The engine refuses a legal move, and has `said` this of the game before it."""
    turn = _turn_in(game.state, said)
    what = f'The engine refuses the legal move "{move}". {_out_of_turn(game.state, turn)}'
    return Objection(blame.heeding(blame.for_refusal(game, move, turn), game, said), what.strip())


def to_acceptance(game: History, moves: Sequence[Move], illegal: IllegalMove) -> Objection:
    """The engine goes on with these moves, of which the first is illegal.

    A card out of turn that leads to a whole trick is no slip: the engine's turn is wrong.
    """
    state = game.state
    waiting = {state.left_of(state.leader, n) for n in range(len(state.trick), state.table.seats)}
    cards = [move.card for move in moves[: len(waiting)] if isinstance(move, Play)]
    seats = [blame.holder_of(state, [card]) for card in cards]
    if set(seats) == waiting and (wrong_seat := _out_of_turn(state, seats[0])):
        return Objection(blame.for_turn(game, seats[0]), wrong_seat)
    what = f"The engine accepts an illegal move: {illegal.reason}"
    return Objection(blame.for_acceptance(game, moves[0], illegal.rule), what)
