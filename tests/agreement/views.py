"""What a seat may know, worked out from the constraints' state and the moves made.

The constraints say nothing about secrecy, so this is the second reading of the `view` clauses.
"""

from crew.constraints.agenda import Step, open_steps
from crew.engine.view import SeenSeat, SeenTask, view
from crew.model.cards import in_order
from crew.model.moves import Bid, Distress, Draw, Pass, Play
from tests.agreement.known import members, seats_in


def fields(state, known_game, moves, seat):
    """Each field's name, its value in the reference's view, and the value that it should have."""
    shown = view(state, seat)
    bids = tuple(_seen_bids(known_game, seat))
    for other, seen in enumerate(shown.seats):
        yield f"seat {other}", seen, _seen_seat(known_game, moves, other, bids)
    expected = {
        "hand": _face_up(known_game, seat),
        "tasks": tuple(_seen_tasks(known_game)),
        "bids": bids,
        "last_trick": _last_trick(known_game, moves),
        **_cards_that_changed_hands(known_game, moves, seat),
    }
    for name, value in expected.items():
        yield name, getattr(shown, name), value


def _face_up(known_game, seat):
    cards = members(known_game.state.hands[seat]) - members(known_game.plays[seat])
    return in_order(cards.difference(*(members(c.face_down) for c in known_game.state.columns)))


def _seen_bids(known_game, seat):
    setup = known_game.setup
    for role, way in setup.table.mission.role_bids:
        if role in setup.role_bids:
            knowing = seats_in(setup.holder(role))
            knowing += seats_in(setup.commander) if knowing == [setup.jarvis] else []
            yield role, sum(setup.role_bids[role]) if way != "secret" or seat in knowing else None


def _seen_seat(known_game, moves, seat, bids):
    is_jarvis, reminder = seat == known_game.state.jarvis, known_game.reminder(seat)
    signal = known_game.state.radios[seat].signal
    face_up = _face_up(known_game, seat) if is_jarvis else ()
    covering = {c for up, down in known_game.state.columns if members(down) for c in members(up)}
    bidder = (seat - (known_game.setup.table.mission.bids == "left-neighbour")) % len(
        known_game.plays
    )
    setup = known_game.setup
    binding = [n for role, n in bids if n is not None and setup.holder(role)[seat]]
    if setup.table.mission.bids:
        binding = [m.tricks for m in moves if isinstance(m, Bid) and m.seat == bidder]
    return SeenSeat(
        cards=len(members(known_game.state.hands[seat]) - members(known_game.plays[seat])),
        tricks=known_game.winners.count(seat),
        token=None if is_jarvis else known_game.token(seat),
        shown=_one(signal.card) if reminder else None,
        mark=_one(signal.mark) if reminder else None,
        reminder=reminder,
        face_up=face_up,
        covering=tuple(card for card in face_up if card in covering),
        bid=binding[-1] if binding else None,
    )


def _seen_tasks(known_game):
    way = known_game.setup.table.mission.tasks.assign
    on_offer = way == "distribution" and Step.ASSIGN in open_steps(known_game.agenda)
    for task, done in zip(known_game.setup.tasks, known_game.score.done, strict=True):
        owner = min(seats_in(task.owner), default=None)
        face_up = way == "draft" or owner is not None or on_offer
        on_offer = on_offer and owner is not None
        yield SeenTask(_one(task.card) if face_up else None, owner, _one(task.token), done)


def _last_trick(known_game, moves):
    if not known_game.tricks:
        return None
    trick, seats, number = known_game.tricks[-1], len(known_game.plays), len(known_game.tricks)
    cards = [move.card for move in moves if isinstance(move, Play)][(number - 1) * seats :]
    return *seats_in(trick.leader), tuple(cards[:seats]), *seats_in(trick.winner), _one(trick.best)


def _cards_that_changed_hands(known_game, moves, seat):
    """A seat learns of the card that it gets only when all have moved, and JARVIS of no draw."""
    seats = len(known_game.plays)
    passed = {move.seat: move.card for move in moves if isinstance(move, Pass)}
    drawn = {move.seat: move.card for move in moves if isinstance(move, Draw)}
    giver = (seat - 1 if Distress("left") in moves else seat + 1) % seats
    knows_draws = len(drawn) == seats and seat != known_game.state.jarvis
    return {
        "passed": passed.get(seat),
        "received": passed[giver] if len(passed) == seats else None,
        "drew": drawn[seat] if knows_draws else None,
        "drawn_away": drawn[(seat + 1) % seats] if knows_draws else None,
    }


def _one(terms):
    return min(members(terms), default=None)
