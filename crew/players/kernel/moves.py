"""Moves and tricks. `observe` is what everyone sees of a move, and `make` is the whole of it."""

from typing import Final

from crew.model.tasks import ARROWS, NUMBERS
from crew.players.kernel.compiling import compiled
from crew.players.kernel.goals import Goals, count_trick, judge_goals
from crew.players.kernel.instructions import lowest, size_of
from crew.players.kernel.position import (
    LOST,
    OPEN,
    PASS,
    PLAY,
    QUIET,
    ROCKETS,
    SIGNAL,
    TAKE,
    WON,
    Hands,
    Position,
    above,
    below,
    left_of,
    one_of,
    stronger,
    suit_of,
)
from crew.players.kernel.stakes import set_stakes

_FIRST_ARROW: Final = len(NUMBERS)
_OMEGA: Final = len(NUMBERS) + len(ARROWS)


@compiled
def choices(position: Position, hand: int) -> int:
    """The cards that the actor may name. It shows a card only of a colour that matters."""
    if position.phase == PLAY:
        following = hand & suit_of(position.led) if position.placed else 0
        return following if following else hand
    if position.phase == TAKE:
        return position.free
    if position.phase == PASS:
        return hand & ~ROCKETS
    cards, rest = 1 << QUIET, hand & ~ROCKETS
    while rest:
        card = lowest(rest)
        rest &= rest - 1
        is_an_end = not (hand & above(card) and hand & below(card))
        if is_an_end and (position.has_goals or position.tasks & suit_of(card)):
            cards |= 1 << card
    return cards


@compiled
def call_next(position: Position) -> None:
    """Say who moves, and how. Before a trick the radio goes round once, and ends at the leader."""
    waiting = position.voices & ~position.asked
    is_on_air = position.radio_opens <= position.number <= position.radio_closes
    if position.free:
        position.phase = TAKE
        position.actor = (position.commander + size_of(position.tasks)) % position.seats
    elif position.to_pass:
        position.phase, position.actor = PASS, lowest(position.to_pass)
    elif waiting and is_on_air and not position.placed:
        beyond = waiting & -2 << position.leader
        position.phase, position.actor = SIGNAL, lowest(beyond if beyond else waiting)
    else:
        position.phase, position.actor = PLAY, left_of(position, position.leader, position.placed)


@compiled
def make(position: Position, goals: Goals, hands: Hands, card: int) -> None:
    """The actor's move, and all that follows from it until somebody must choose again."""
    seat, phase, number = position.actor, position.phase, position.number
    ruled_out = 0
    if phase == SIGNAL and card != QUIET and not position.dead_zone:
        for side in above(card), below(card):
            ruled_out |= 0 if hands.held[seat] & side else side
    elif phase == PLAY:
        hands.held[seat] &= ~(1 << card)
    elif phase == PASS:
        hands.given[seat] = 1 << card
    observe(position, goals, card, ruled_out)
    if phase == PASS and not position.to_pass:
        _hand_on(position, hands, position.passing_places)
    if position.number > number and position.result == OPEN:
        exchanges = number == position.exchange_after
        if exchanges and position.draws_first:
            _exchange(position, hands)
        _uncover(position, hands)
        if exchanges and not position.draws_first:
            _exchange(position, hands)
    call_next(position)


@compiled
def observe(position: Position, goals: Goals, card: int, ruled_out: int) -> None:
    """The public part of the actor's move. A signal's mark is the cards that it rules out."""
    seat = position.actor
    if position.phase == PLAY:
        _play(position, seat, card)
        if position.placed == position.seats:
            _end_trick(position, goals)
    elif position.phase == TAKE:
        position.free &= ~(1 << card)
        position.owned[seat] |= 1 << card
        position.tasks |= 1 << card
    elif position.phase == PASS:
        position.to_pass &= ~(1 << seat)
    elif card == QUIET:
        position.asked |= 1 << seat
    else:
        position.voices &= ~(1 << seat)
        position.may_hold[seat] &= ~ruled_out
        reveal(position, seat, 1 << card)


@compiled
def reveal(position: Position, seat: int, cards: int) -> None:
    """Everyone learns that a seat has these cards."""
    for other in range(position.seats):
        position.holds[other] &= ~cards
        position.may_hold[other] &= ~cards
    position.holds[seat] |= cards
    position.may_hold[seat] |= cards


@compiled
def _play(position: Position, seat: int, card: int) -> None:
    if not position.placed:
        position.led = card
    elif not suit_of(position.led) >> card & 1 and seat != position.jarvis:
        position.may_hold[seat] &= ~suit_of(position.led)
    if not position.placed or stronger(position.best) >> card & 1:
        position.best, position.winner = card, seat
    position.cards[seat] = 1 << card
    position.trick |= 1 << card
    position.unplayed &= ~(1 << card)
    position.placed += 1


@compiled
def _end_trick(position: Position, goals: Goals) -> None:
    done = position.trick & position.tasks
    if done & ~position.owned[position.winner] or (done and _breaks_a_token(position, done)):
        position.result, position.placed = LOST, 0
        return
    position.owned[position.winner] &= ~done
    position.tasks &= ~done
    position.done += size_of(done)
    if position.has_goals:
        count_trick(position, goals)
    position.leader, position.number = position.winner, position.number + 1
    position.placed = position.trick = position.asked = 0
    if position.number - 1 == position.exchange_after:
        _blur(position)
    if done or position.has_goals or not position.tasks:
        look_ahead(position, goals)
    if position.number > position.tricks and position.tasks:
        position.result = LOST


@compiled
def look_ahead(position: Position, goals: Goals) -> None:
    """Judge the attempt between two tricks, and work out what matters in the next."""
    standing = WON
    if position.has_goals:
        standing = judge_goals(position, goals)
        set_stakes(position, goals)
    if position.number > 1:
        position.result = OPEN if standing == WON and position.tasks else standing
    position.early, rest = 0, position.tasks | position.free
    while rest:
        task = rest & -rest
        rest -= task
        position.early |= task if _breaks_a_token(position, task) else 0


@compiled
def _breaks_a_token(position: Position, done: int) -> bool:
    """Whether it loses to do these tasks together, now."""
    tokens, still_open = position.tokens, (position.tasks | position.free) & ~done
    last_place, placed = position.done + size_of(done), tokens[_OMEGA]
    for place in range(_FIRST_ARROW):
        placed |= tokens[place]
        if tokens[place] & (still_open if position.done <= place < last_place else done):
            return True
    waiting = arrows = 0
    for place in range(_FIRST_ARROW, _OMEGA):
        if tokens[place] & done and waiting:
            return True
        waiting |= tokens[place] & still_open
        arrows |= tokens[place]
    rival = tokens[last_place - 1] & done if last_place <= _FIRST_ARROW else 0
    if tokens[_OMEGA] & done and still_open | rival:
        return True
    return bool(position.strict and done & placed and done & ~placed & ~arrows)


@compiled
def _uncover(position: Position, hands: Hands) -> None:
    if hands.covering & ~position.unplayed:
        card = one_of(hands, hands.face_down)
        hands.covering &= position.unplayed
        hands.face_down -= card
        hands.held[position.jarvis] |= card
        reveal(position, position.jarvis, card)


@compiled
def _blur(position: Position) -> None:
    """After the exchange a seat may have whatever its right neighbour might have had."""
    position.holds[position.commander] &= ~ROCKETS
    right = position.seats - 1
    received = position.may_hold[right]
    for seat in range(position.seats):
        given = position.may_hold[seat]
        if seat != position.jarvis:
            received = -1 if right == position.jarvis else received
            position.may_hold[seat] |= received & ~position.holds[right]
        received, right = given, seat


@compiled
def _exchange(position: Position, hands: Hands) -> None:
    for seat in range(position.seats):
        drawable = hands.held[seat] & ~position.holds[seat]
        hands.given[seat] = one_of(hands, hands.face_down if seat == position.jarvis else drawable)
    _hand_on(position, hands, 1)


@compiled
def _hand_on(position: Position, hands: Hands, places: int) -> None:
    """Each seat's given card goes so many places to the left, where it takes that seat's place."""
    for giver in range(position.seats):
        seat = left_of(position, giver, places)
        swapped = hands.given[seat] | hands.given[giver]
        if hands.given[seat] & hands.face_down and seat == position.jarvis:
            hands.face_down ^= swapped
            continue
        hands.held[seat] ^= swapped
        if seat == position.jarvis:
            hands.covering ^= swapped if hands.covering & hands.given[seat] else 0
            reveal(position, left_of(position, seat, places), hands.given[seat])
            reveal(position, seat, hands.given[giver])
