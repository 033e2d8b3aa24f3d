"""The gist of the open goals, for a seat's habits: which cards to take, to win with and to play.

It is rough on purpose, so that habits which were learnt on some goals carry over to others.
"""

from typing import Final

from crew.players.kernel.compiling import compiled
from crew.players.kernel.goals import (
    ADDING_UP_TO,
    ALL_OF,
    ANY_OF,
    IN_ITS_TURN,
    PLAYED_BY,
    UNBOUNDED,
    Claim,
    Goals,
    Tally,
)
from crew.players.kernel.position import (
    ALL_CARDS,
    BAD,
    BAD_LATER,
    DEEDS,
    FATAL,
    GOOD,
    GOOD_LATER,
    LEVELS,
    OPEN,
    ROCKETS,
    TO_PLAY,
    TO_TAKE,
    TO_WIN_WITH,
    VITAL,
    Position,
    left_of,
)

_ONES: Final = sum(1 << 9 * colour for colour in range(4))
_DEEDS, _LEVELS = len(DEEDS), len(LEVELS)


@compiled
def set_stakes(position: Position, goals: Goals) -> None:
    """Go through the open comparisons. Of several ways to meet a goal, only the nearest counts."""
    for seat in range(position.seats):
        position.aims[seat] = 0
        for deed in range(_DEEDS):
            for level in range(_LEVELS):
                position.stakes[seat, deed, level] = 0
    claims = goals.claims
    claims[0].pursued = 1
    for place in range(len(claims)):
        claim = claims[place]
        is_pursued = claim.pursued and claim.standing == OPEN
        part = place + 1
        while part < claim.end:
            claims[part].pursued = is_pursued and (claim.kind == ALL_OF or part == claim.nearest)
            part = claims[part].end
        if is_pursued and claim.kind > ANY_OF:
            _pursue(position, goals, claim)


@compiled
def _pursue(position: Position, goals: Goals, claim: Claim) -> None:
    low, high = goals.tallies[claim.low], goals.tallies[claim.high]
    spare = high.so_far + claim.slack - low.so_far
    if high.room and (spare < 0 or (low.room and spare == 0)):
        _stake(position, goals, high, VITAL if -spare >= high.room else GOOD)
    if low.room and spare <= 2:
        _stake(position, goals, low, FATAL if spare <= 0 and not high.room else BAD)


@compiled
def _stake(position: Position, goals: Goals, tally: Tally, level: int) -> None:
    """Mark all that would make a tally grow."""
    is_wanted, everyone = level <= VITAL, (1 << position.seats) - 1
    if not (tally.at >> position.number & tally.leaders >> position.leader & 1):
        level = GOOD_LATER if is_wanted else BAD_LATER
    against = BAD if is_wanted else GOOD
    won_with, taken = tally.won_with, tally.cards if tally.counts_cards else 0
    for place in range(tally.first_test, tally.end_of_tests):
        test = goals.tests[place]
        if test.kind == IN_ITS_TURN:
            won_with &= test.cards if test.least == tally.so_far else ALL_CARDS
            _mark(position, everyone, TO_PLAY, FATAL, test.cards * (test.least > tally.so_far))
        elif test.kind == PLAYED_BY:
            _mark(position, test.seats, TO_PLAY, level, test.cards)
        elif test.kind == ADDING_UP_TO:
            least, most = test.least // position.seats, test.most // position.seats
            near = ((1 << min(most + 1, 9)) - (1 << min(max(least - 1, 0), 9))) * _ONES
            _mark(position, everyone, TO_PLAY, level, near)
            _mark(position, everyone, TO_PLAY, against, ALL_CARDS & ~near & ~ROCKETS)
        elif test.least or test.least_of:
            taken |= test.cards | test.least_of
        elif test.most < UNBOUNDED:
            _mark(position, everyone, TO_PLAY, against, test.cards)
            _mark(position, everyone, TO_PLAY, level, test.most_of)
    _mark(position, tally.winners, TO_TAKE, level, taken)
    if (tally.winners != everyone or won_with != ALL_CARDS) and (
        not taken or (is_wanted and not tally.counts_cards)
    ):
        _mark(position, tally.winners, TO_WIN_WITH, level, won_with)
    if tally.leaders != everyone:
        _mark(position, tally.leaders, TO_WIN_WITH, GOOD if is_wanted else BAD, ALL_CARDS)
    if tally.led_with != ALL_CARDS:
        _mark(position, 1 << position.leader, TO_PLAY, level, tally.led_with)
    if tally.ended_with != ALL_CARDS:
        last = left_of(position, position.leader, position.seats - 1)
        _mark(position, 1 << last, TO_PLAY, level, tally.ended_with)
    for seat in range(position.seats):
        if is_wanted and tally.winners == 1 << seat:
            position.aims[seat] |= taken | (0 if won_with == ALL_CARDS else won_with)


@compiled
def _mark(position: Position, seats: int, deed: int, level: int, cards: int) -> None:
    for seat in range(position.seats):
        position.stakes[seat, deed, level] |= cards * (seats >> seat & 1)
