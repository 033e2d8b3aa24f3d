"""Goals at one table, with every seat and card filled in: tallies, and claims about them.

A claim that is lost or safe stays so. The attempt's end agrees with the reference's, though the
reference may see it a trick or two sooner.
"""

from typing import Final, NamedTuple

from crew.players.kernel.compiling import Records, compiled, record
from crew.players.kernel.instructions import lowest, size_of
from crew.players.kernel.position import (
    ALL_CARDS,
    LOST,
    OPEN,
    WON,
    Position,
    left_of,
)

PLAYED_BY, CONTAINING, ADDING_UP_TO, IN_ITS_TURN = range(4)
ALL_OF, ANY_OF, AT_THE_END, AFTER_EVERY_TRICK = range(4)
UNBOUNDED: Final = 1 << 20


@record
class Test:
    """A test of a trick that is more than one set. Its figure must be `least` to `most`, each with
    the trick's cards of one more set."""

    kind: int
    seats: int
    cards: int
    least: int
    least_of: int
    most: int
    most_of: int


@record
class Tally:
    """A count of the tricks that pass every test, or if it names `cards`, of those in them."""

    cards: int
    counts_cards: int
    winners: int
    leaders: int
    won_with: int
    led_with: int
    ended_with: int
    at: int
    """The numbers of the tricks."""
    first_test: int
    end_of_tests: int
    so_far: int
    room: int
    saved: int


@record
class Claim:
    """A combination, which its parts follow, or the comparison `low` <= `high` + `slack`."""

    kind: int
    end: int
    """The place of the next claim that is no part of this one."""
    low: int
    high: int
    slack: int
    lapses: int
    standing: int
    distance: int
    """How much is still to be won."""
    pursued: int
    nearest: int
    """The open part of a combination that is at the least distance."""
    saved: int


class Goals(NamedTuple):
    """The first tally never counts, and the first claim is all the goals."""

    tests: Records[Test]
    tallies: Records[Tally]
    claims: Records[Claim]


@compiled
def save(goals: Goals) -> None:
    for place in range(len(goals.tallies)):
        goals.tallies[place].saved = goals.tallies[place].so_far
    for place in range(len(goals.claims)):
        goals.claims[place].saved = goals.claims[place].standing


@compiled
def restore(goals: Goals) -> None:
    for place in range(len(goals.tallies)):
        goals.tallies[place].so_far = goals.tallies[place].saved
    for place in range(len(goals.claims)):
        goals.claims[place].standing = goals.claims[place].saved


@compiled
def count_trick(position: Position, goals: Goals) -> None:
    """Add a full trick to the tallies."""
    last = position.cards[left_of(position, position.leader, position.seats - 1)]
    for place in range(len(goals.tallies)):
        tally = goals.tallies[place]
        passes = (
            tally.at >> position.number
            & tally.winners >> position.winner
            & tally.leaders >> position.leader
            & tally.won_with >> position.best
            & tally.led_with >> position.led
            & (tally.ended_with & last != 0)
        )
        for test in range(tally.first_test, tally.end_of_tests if passes else 0):
            passes &= _passes(position, goals.tests[test], tally.so_far)
        if passes:
            tally.so_far += size_of(tally.cards & position.trick) if tally.counts_cards else 1


@compiled
def _passes(position: Position, test: Test, so_far: int) -> bool:
    trick, figure = position.trick, 0
    if test.kind == IN_ITS_TURN:
        return so_far != test.least or test.cards >> position.best & 1 != 0
    for seat in range(position.seats):
        if test.seats >> seat & 1 and position.cards[seat] & test.cards:
            figure += lowest(position.cards[seat]) % 9 + 1 if test.kind == ADDING_UP_TO else 1
    least, most = size_of(trick & test.least_of), size_of(trick & test.most_of)
    return least + test.least <= figure <= most + test.most


@compiled
def _room(position: Position, goals: Goals, tally: Tally) -> int:
    tricks, left = size_of(tally.at >> position.number), position.unplayed
    for cards in tally.won_with, tally.led_with, tally.ended_with:
        if cards != ALL_CARDS:
            tricks = min(tricks, size_of(cards & left))
    for place in range(tally.first_test, tally.end_of_tests):
        test = goals.tests[place]
        if test.kind <= CONTAINING and test.least > 0:
            tricks = min(tricks, size_of(test.cards & left))
    if tally.counts_cards:
        return min(size_of(tally.cards & left), tricks * position.seats)
    return tricks


@compiled
def judge_goals(position: Position, goals: Goals) -> int:
    """How all the goals stand before the coming trick."""
    for place in range(len(goals.tallies)):
        goals.tallies[place].room = _room(position, goals, goals.tallies[place])
    for place in range(len(goals.claims) - 1, -1, -1):
        claim = goals.claims[place]
        if claim.standing != OPEN:
            continue
        if claim.kind <= ANY_OF:
            _combine(goals, place)
        else:
            _compare(position, goals, claim)
    return goals.claims[0].standing


@compiled
def _compare(position: Position, goals: Goals, claim: Claim) -> None:
    low, high = goals.tallies[claim.low], goals.tallies[claim.high]
    claim.distance = max(0, low.so_far - high.so_far - claim.slack)
    if position.number == 1:
        return
    goes_on = not claim.lapses or position.tasks != 0
    if claim.distance > (high.room if goes_on and claim.kind == AT_THE_END else 0):
        claim.standing = LOST
    elif low.so_far + low.room * goes_on <= high.so_far + claim.slack:
        claim.standing = WON


@compiled
def _combine(goals: Goals, place: int) -> None:
    claim = goals.claims[place]
    decisive, otherwise = (LOST, WON) if claim.kind == ALL_OF else (WON, LOST)
    claim.standing, least, total = otherwise, UNBOUNDED, 0
    place += 1
    while place < claim.end:
        part = goals.claims[place]
        if part.standing == decisive:
            claim.standing = decisive
            return
        if part.standing == OPEN:
            claim.standing, total = OPEN, total + part.distance
            if part.distance < least:
                claim.nearest, least = place, part.distance
        place = part.end
    claim.distance = total if claim.kind == ALL_OF else least
