"""What a seat may know, worked out from the constraints' state and the moves made.

The constraints say nothing about secrecy, so this is the second reading of the `view` clauses.
"""

from crew.engine.view import SeenSeat, SeenTask, view
from crew.model.cards import in_order
from crew.model.moves import Bid, Distress, Draw, Pass, Play
from crew.smt.agenda import Step, open_steps
from tests.agreement.known import members, seats_in


def fields(state, oracle, moves, seat):
    """Each field's name, its value in the reference's view, and the value that it should have."""
    shown = view(state, seat)
    for other, seen in enumerate(shown.seats):
        yield f"seat {other}", seen, _seen_seat(oracle, moves, other)
    expected = {
        "hand": _face_up(oracle, seat),
        "tasks": tuple(_seen_tasks(oracle)),
        "last_trick": _last_trick(oracle, moves),
        **_cards_that_changed_hands(oracle, moves, seat),
    }
    for name, value in expected.items():
        yield name, getattr(shown, name), value


def _face_up(oracle, seat):
    cards = members(oracle.state.hands[seat]) - members(oracle.plays[seat])
    return in_order(cards.difference(*(members(c.face_down) for c in oracle.state.columns)))


def _seen_seat(oracle, moves, seat):
    is_jarvis, reminder = seat == oracle.state.jarvis, oracle.reminder(seat)
    signal = oracle.state.radios[seat].signal
    face_up = _face_up(oracle, seat) if is_jarvis else ()
    covering = {c for up, down in oracle.state.columns if members(down) for c in members(up)}
    bidder = (seat - (oracle.duties.table.mission.bids == "left-neighbour")) % len(oracle.plays)
    return SeenSeat(
        cards=len(members(oracle.state.hands[seat]) - members(oracle.plays[seat])),
        tricks=sum(oracle.score.tricks_won[seat]),
        token=None if is_jarvis else oracle.token(seat),
        shown=_one(signal.card) if reminder else None,
        mark=_one(signal.mark) if reminder else None,
        reminder=reminder,
        face_up=face_up,
        covering=tuple(card for card in face_up if card in covering),
        bid=next((m.tricks for m in moves if isinstance(m, Bid) and m.seat == bidder), None),
    )


def _seen_tasks(oracle):
    way = oracle.duties.table.mission.tasks.assign
    on_offer = way == "distribution" and Step.ASSIGN in open_steps(oracle.agenda)
    for task, done in zip(oracle.duties.tasks, oracle.score.done, strict=True):
        owner = min(seats_in(task.owner), default=None)
        face_up = way == "draft" or owner is not None or on_offer
        on_offer = on_offer and owner is not None
        yield SeenTask(_one(task.card) if face_up else None, owner, _one(task.token), done)


def _last_trick(oracle, moves):
    if not oracle.tricks:
        return None
    trick, seats, number = oracle.tricks[-1], len(oracle.plays), len(oracle.tricks)
    cards = [move.card for move in moves if isinstance(move, Play)][(number - 1) * seats :]
    return *seats_in(trick.leader), tuple(cards[:seats]), *seats_in(trick.winner), _one(trick.best)


def _cards_that_changed_hands(oracle, moves, seat):
    """A seat learns of the card that it gets only when all have moved, and JARVIS of no draw."""
    seats = len(oracle.plays)
    passed = {move.seat: move.card for move in moves if isinstance(move, Pass)}
    drawn = {move.seat: move.card for move in moves if isinstance(move, Draw)}
    giver = (seat - 1 if Distress("left") in moves else seat + 1) % seats
    knows_draws = len(drawn) == seats and seat != oracle.state.jarvis
    return {
        "passed": passed.get(seat),
        "received": passed[giver] if len(passed) == seats else None,
        "drew": drawn[seat] if knows_draws else None,
        "drawn_away": drawn[(seat + 1) % seats] if knows_draws else None,
    }


def _one(terms):
    return min(members(terms), default=None)
