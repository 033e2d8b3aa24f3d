"""How a move looks to the seat that could make it, as a few dozen rows of a table.

Only the `Position` and that seat's own hand come in, so a partner in a play-out never acts on a
card that it could not see. Each row stands for one combination of a few small facts.
"""

from itertools import accumulate
from math import prod
from typing import Annotated, Final

from crew.players.kernel.compiling import Array, compiled, record
from crew.players.kernel.instructions import highest, lowest, size_of
from crew.players.kernel.position import (
    DEEDS,
    LEVELS,
    MOST_SEATS,
    PLAY,
    QUIET,
    ROCKETS,
    TAKE,
    TO_PLAY,
    TO_TAKE,
    TO_WIN_WITH,
    Position,
    above,
    below,
    left_of,
    stronger,
    suit_of,
)

MOST_ROWS: Final = 40
_TASKS_SEEN: Final = 3
_LEVELS: Final = len(LEVELS)
_STAKES: Final = 1 << _LEVELS

_LEADS, _TAKES_OVER, _DUCKS, _TRUMPS, _DISCARDS = range(5)
"""What a card does in a trick. Outside one, every card leads, and to keep quiet is to duck."""
_NO_ONE, _ME, _WINNING, _TO_COME, _BEATEN, _SEVERAL = range(6)
"""Whose a task is, by where that seat stands in the trick."""

_SHAPES: Final = (
    (5, 13),
    (5, 6, 6),
    (5, 4, 4, 2),
    (5, 6, 2, 2, 3),
    (5, 4, 5, 3),
    (5, 10, 2),
    (5, 4, 4, 3),
    (5, 3, 3, 4),
    (5, 3, 5, 3),
    (5, 3, 3, 3, 3),
    (5, 6, 4, 2, 2),
    (4, 6, 6, 2),
    (4, 7, 3),
    (2, 5, 6, 2, 2, 5),
    (11, 5, _STAKES),
)
*_STARTS, ROWS = accumulate(map(prod, _SHAPES), initial=0)
(
    _RANK,
    _UNSEEN,
    _OWN_SUIT,
    _TRICK,
    _LOAD,
    _TIME,
    _TRUMP,
    _READY,
    _TABLE,
    _SUIT_TASKS,
    _ENDS,
    _PARTNER,
    _PARTNERS_CARD,
    _TASK,
    _STAKE,
) = _STARTS


@record
class Outlook:
    """What is the same for all of a seat's choices."""

    hand: int
    unseen: int
    to_come: int
    """The seats that have yet to play to the trick: outside one, all the others."""
    mine: int
    theirs: int
    """The cards that the others must win."""
    to_comes: int
    """Those of the seats to come."""
    ready: int
    trumps: int
    due: Annotated[Array, MOST_SEATS]
    """The cards that each seat must win, for its tasks or for a goal."""
    shown: int
    shown_by_owner: int
    """The cards that everyone has seen with the seat that must win them,"""
    maybe_owners: int
    """and those that may be with it."""
    stakes_to_come: Annotated[Array, (len(DEEDS), _LEVELS)]


@compiled
def look_around(position: Position, hand: int, outlook: Outlook) -> None:
    me, unseen = position.actor, position.unplayed & ~hand
    outlook.hand, outlook.unseen = hand, unseen
    outlook.to_come = outlook.theirs = outlook.to_comes = 0
    outlook.shown = outlook.shown_by_owner = outlook.maybe_owners = 0
    for places in range(position.seats):
        seat = left_of(position, me, places)
        due = position.owned[seat] | position.aims[seat] & (position.unplayed | position.trick)
        outlook.due[seat] = due
        outlook.shown |= position.holds[seat]
        outlook.shown_by_owner |= position.holds[seat] & due
        outlook.maybe_owners |= position.may_hold[seat] & due
        outlook.theirs |= due if places else 0
        if 0 < places < position.seats - position.placed:
            outlook.to_come |= 1 << seat
            outlook.to_comes |= due
    outlook.mine = outlook.due[me]
    voids = topped = 0
    for first in range(0, 36, 9):
        suit = suit_of(first)
        voids += not hand & suit
        topped |= suit if hand & suit > unseen & suit else 0
    mine = outlook.mine & position.unplayed & ~position.early
    ready, unready = min(size_of(mine & topped), 2), min(size_of(mine & ~topped), 2)
    outlook.ready = (ready * 3 + unready) * 4 + min(size_of(hand & outlook.theirs), 3)
    rockets, others = min(size_of(hand & ROCKETS), 3), min(size_of(unseen & ROCKETS), 3)
    outlook.trumps = (rockets * 4 + others) * 3 + min(voids, 2)
    for deed in range(TO_PLAY if position.has_goals else 0):
        for level in range(_LEVELS):
            cards = 0
            for seat in range(position.seats):
                cards |= position.stakes[seat, deed, level] * (outlook.to_come >> seat & 1)
            outlook.stakes_to_come[deed, level] = cards


@compiled
def describe(position: Position, outlook: Outlook, card: int, rows: Array) -> int:
    """Fill in the rows for one choice, and say how many they are."""
    me, hand, unseen = position.actor, outlook.hand, outlook.unseen
    does, best, winner = _DUCKS if card == QUIET else _LEADS, card, me
    if position.placed:
        follows = suit_of(position.led) >> card & 1
        if stronger(position.best) >> card & 1:
            does = _TAKES_OVER if follows else _TRUMPS
        else:
            does, best, winner = _DUCKS if follows else _DISCARDS, position.best, position.winner
    mine, theirs = outlook.mine, outlook.theirs
    winners = min(size_of(outlook.due[winner] & ~position.early), 2)
    place = position.placed
    if position.phase != PLAY:
        place = left_of(position, position.seats - position.leader, me)
    setting = 2 if me == position.jarvis else position.dead_zone
    tricks_left = min(position.tricks - position.number, 9)
    rows[0] = (
        _LOAD + ((does * 4 + min(size_of(mine), 3)) * 5 + min(size_of(theirs), 4)) * 3 + winners
    )
    rows[1] = _TIME + (does * 10 + tricks_left) * 2 + (position.voices >> me & 1)
    rows[2] = _TRUMP + does * 48 + outlook.trumps
    rows[3] = _READY + does * 36 + outlook.ready
    rows[4] = _TABLE + ((does * 3 + position.seats - 3) * 5 + place) * 3 + setting
    if card == QUIET:
        return 5

    bit, higher, lower, suit = 1 << card, above(card), below(card), suit_of(card)
    over, under = min(size_of(unseen & higher), 5), min(size_of(unseen & lower), 5)
    rows[5] = _RANK + does * 13 + (card % 9 if card < 36 else card - 27)
    rows[6] = _UNSEEN + (does * 6 + over) * 6 + under
    over, under = min(size_of(hand & higher), 3), min(size_of(hand & lower), 3)
    is_known = (hand if position.phase == TAKE else position.holds[me]) >> card & 1
    rows[7] = _OWN_SUIT + ((does * 4 + over) * 4 + under) * 2 + is_known
    at_stake = (position.trick | bit) & (mine | theirs | position.free)
    whose, is_early = _whose(position, outlook, at_stake, winner), at_stake & position.early != 0
    rows[8] = (
        _TRICK
        + (((does * 6 + whose) * 2 + is_early) * 2 + (at_stake >> card & 1)) * 3
        + min(size_of(outlook.to_come), 2)
    )
    row = does
    for cards in mine & hand, mine & unseen, theirs & hand, theirs & unseen:
        row = row * 3 + min(size_of(cards & suit), 2)
    rows[9] = _SUIT_TASKS + row
    held, over, under = hand & suit, 5, 0
    if held:
        over = min(size_of(unseen & above(highest(held))), 4)
        under = min(size_of(unseen & below(lowest(held))), 3)
    row = ((does * 6 + over) * 4 + under) * 2 + (mine & suit != 0)
    rows[10] = _ENDS + row * 2 + (theirs & suit != 0)

    count = 11
    for places in range(1, position.seats):
        seat = left_of(position, me, places)
        _partner(position, outlook, seat, card, best, winner, rows, count)
        count += 2
    tasks = (mine | theirs | position.free) & position.unplayed & suit
    for _ in range(min(size_of(tasks), _TASKS_SEEN)):
        first = tasks & bit or tasks & ~position.early or tasks
        rows[count] = _task(position, outlook, lowest(first), card, winner, does >= _TRUMPS)
        tasks, count = tasks - (first & -first), count + 1
    if position.has_goals:
        count = _stakes(position, outlook, card, best, does, rows, count)
    return count


@compiled
def _whose(position: Position, outlook: Outlook, tasks: int, winner: int) -> int:
    if not tasks & ~position.free:
        return _NO_ONE
    if not tasks & ~outlook.mine:
        return _ME
    if not tasks & ~outlook.due[winner]:
        return _WINNING
    if not tasks & ~outlook.to_comes:
        return _TO_COME
    return _SEVERAL if tasks & tasks - 1 else _BEATEN


@compiled
def _partner(
    position: Position,
    outlook: Outlook,
    seat: int,
    card: int,
    best: int,
    winner: int,
    rows: Array,
    count: int,
) -> None:
    """What is known of a partner in the suit that is led, and what they must win there."""
    suit, beating = suit_of(position.led if position.placed else card), stronger(best)
    holds = position.holds[seat] & outlook.unseen & suit
    may_hold = position.may_hold[seat] & outlook.unseen & suit
    stands = 2 if seat == winner else 3
    if outlook.to_come >> seat & 1:
        is_last = left_of(position, seat, 1) == position.leader
        is_given_to = seat == left_of(position, position.actor, position.passing_places)
        stands = int(is_given_to if position.to_pass else is_last)
    if not may_hold & beating:
        can = 1 if may_hold else 0
    elif not may_hold & ~beating:
        can = 2
    else:
        can = 3 if holds & beating else 4 if holds else 5
    wanted = outlook.due[seat]
    at_stake, in_suit = wanted & (position.trick | 1 << card), wanted & suit
    if at_stake:
        needs, tasks = 5, at_stake
    elif in_suit & outlook.unseen:
        tasks = in_suit & outlook.unseen
        needs = 4 if tasks & beating else 3
    else:
        needs, tasks = (2, in_suit) if in_suit else (int(wanted != 0), wanted)
    rows[count] = _PARTNER + ((stands * 6 + can) * 6 + needs) * 2 + (tasks & ~position.early != 0)
    shown = 0
    if holds & (outlook.mine | outlook.theirs):
        shown = (1 if holds & wanted else 2 if holds & outlook.mine else 3) + 3 * (
            holds == may_hold
        )
    others = 1 + (wanted & ~position.early & suit_of(card) != 0) if wanted else 0
    rows[count + 1] = _PARTNERS_CARD + (stands * 7 + shown) * 3 + others


@compiled
def _task(
    position: Position, outlook: Outlook, task: int, card: int, winner: int, is_off_suit: bool
) -> int:
    """A task of the card's suit: whose it is, where it lies and how high it is."""
    bit = 1 << task
    if outlook.hand & bit:
        lies = int(task != card)
    elif outlook.shown & bit:
        lies = 2 if outlook.shown_by_owner & bit else 3
    else:
        lies = 4 if outlook.maybe_owners & bit else 5
    over = size_of(above(task) & position.unplayed)
    row = (is_off_suit * 5 + _whose(position, outlook, bit, winner)) * 6 + lies
    row = (row * 2 + (task >= card)) * 2 + (position.early >> task & 1)
    return _TASK + row * 5 + (over if over < 3 else 3 + (over > 4))


@compiled
def _stakes(
    position: Position, outlook: Outlook, card: int, best: int, does: int, rows: Array, count: int
) -> int:
    """What the goals make of a win by this seat, by the best card so far, and by a later seat."""
    own, to_come = position.stakes[position.actor], outlook.stakes_to_come
    so_far = position.stakes[position.winner if position.placed else position.actor]
    bit, is_contested = 1 << card, position.placed != 0
    trick, suit = position.trick | bit, outlook.unseen & suit_of(card)
    for place, (levels, cards) in enumerate(
        (
            (own[TO_WIN_WITH], bit),
            (own[TO_WIN_WITH], outlook.hand - bit),
            (own[TO_TAKE], trick),
            (own[TO_TAKE], suit),
            (own[TO_PLAY], bit),
            (so_far[TO_WIN_WITH], is_contested << position.best),
            (so_far[TO_TAKE], is_contested * trick),
            (to_come[TO_WIN_WITH], outlook.unseen & stronger(best)),
            (to_come[TO_WIN_WITH], suit),
            (to_come[TO_TAKE], trick),
            (to_come[TO_TAKE], suit),
        )
    ):
        found = 0
        for level in range(_LEVELS):
            found |= (levels[level] & cards != 0) << level
        if found:
            rows[count], count = _STAKE + (place * 5 + does) * _STAKES + found, count + 1
    return count
