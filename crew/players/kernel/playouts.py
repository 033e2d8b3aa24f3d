"""The loops that Python calls: deal the unseen cards, weigh the deals, and play them out."""

from math import exp

from crew.players.kernel.compiling import Array, Records, compiled, entry
from crew.players.kernel.goals import Goals, restore, save
from crew.players.kernel.habits import Mind, consider
from crew.players.kernel.instructions import lowest, size_of
from crew.players.kernel.moves import call_next, choices, look_ahead, make, observe
from crew.players.kernel.position import (
    NOBODY,
    OPEN,
    PLAY,
    SIGNAL,
    TAKE,
    WON,
    Hands,
    Position,
    left_of,
)


@entry
def deal(
    ways: Array, steps: Array, order: Array, seats: Array, room: Array, numbers: Array, deals: Array
) -> None:
    """The layouts with these numbers. `ways` and `steps` are a `Layouts`', each in one table."""
    for place in range(len(numbers)):
        number, state, left = numbers[place], 1, ways.shape[1] - 1
        for bit in order:
            stride = ways.shape[1]
            for k in range(len(seats)):
                size = room[k] + 1 if k < len(room) else 1
                stride //= size
                if k < len(room) and left // stride % size == 0:
                    continue
                then = left - stride if k < len(room) else left
                if number < ways[steps[state, k], then]:
                    deals[place, seats[k]] |= bit
                    state, left = steps[state, k], then
                    break
                number -= ways[steps[state, k], then]


@entry
def follow(
    mind: Mind,
    positions: Records[Position],
    goals: Goals,
    seen: Array,
    owners: Array,
    held: Array,
    deals: Array,
    weights: Array,
    temper: float,
    whim: float,
) -> None:
    """Make the public moves, and weigh each deal by how like the partners' habits they were.

    A move is its phase, seat and card, the cards that a mark rules out, and whether it tells of the
    hand that its maker has now. `held` is the cards that each seat is known to have had, and loses
    them as they are played. A task goes straight to its seat in `owners`, even if handed over.
    """
    position = positions[0]
    look_ahead(position, goals)
    for place in range(len(seen)):
        phase, seat, card, ruled_out, tells = seen[place]
        position.phase, position.actor = phase, seat
        is_on_air = position.radio_opens <= position.number <= position.radio_closes
        has_voice = is_on_air and position.voices >> seat & 1
        if tells and (phase != SIGNAL or has_voice):
            for n in range(len(deals)):
                hand = held[seat] | deals[n, seat]
                weights[n] *= _chance_of(mind, position, hand, card, temper) + whim
        if phase == PLAY:
            held[seat] &= ~(1 << card)
        elif phase == TAKE:
            position.actor = owners[card]
        observe(position, goals, card, ruled_out)
    save(goals)


@compiled
def _chance_of(mind: Mind, position: Position, hand: int, card: int, temper: float) -> float:
    cards = choices(position, hand)
    if cards == 1 << card or not cards >> card & 1:
        return float(cards >> card & 1)
    consider(mind, position, hand, cards)
    total = 0.0
    while cards:
        total += exp(temper * (mind.likings[lowest(cards)] - mind.likings[card]))
        cards &= cards - 1
    return 1 / total


@entry
def feel(
    mind: Mind, positions: Records[Position], phase: int, seat: int, hand: int, cards: int
) -> None:
    """Fill in how much a seat likes each of these choices."""
    position = positions[0]
    position.phase, position.actor = phase, seat
    consider(mind, position, hand, cards)


@entry
def play_out(
    mind: Mind,
    positions: Records[Position],
    goals: Goals,
    hands: Records[Hands],
    phase: int,
    seat: int,
    first: int,
    deals: Array,
    weights: Array,
    luck: Array,
    ends: Array,
) -> None:
    """Play each deal to its end by habit, after a `first` move unless that is `NOBODY`.

    The first position and hands are the start, and the second are worked on. The `ends` get
    the weights of the deals that are won, and of how far each got.
    """
    for n in range(len(deals)):
        positions[1], hands[1] = positions[0], hands[0]
        position, dealt = positions[1], hands[1]
        restore(goals)
        dealt.luck = luck[n]
        for holder in range(position.seats):
            if holder == position.jarvis:
                dealt.face_down = deals[n, holder]
            else:
                dealt.held[holder] |= deals[n, holder]
        position.result = OPEN
        call_next(position)
        if (card := first) != NOBODY:
            position.phase, position.actor = phase, seat
            position.asked = _asked_before(position, seat) if phase == SIGNAL else 0
        while position.result == OPEN:
            if card == NOBODY:
                hand = dealt.held[position.actor]
                cards = choices(position, hand)
                card = consider(mind, position, hand, cards) if cards & cards - 1 else lowest(cards)
            make(position, goals, dealt, card)
            card = NOBODY
        ends[0] += weights[n] * (position.result == WON)
        ends[1] += weights[n] * progress(position)


@compiled
def _asked_before(position: Position, seat: int) -> int:
    """The radio goes round from the leader's left."""
    asked, other = 0, left_of(position, position.leader, 1)
    while other != seat:
        asked, other = asked | 1 << other, left_of(position, other, 1)
    return asked


@compiled
def progress(position: Position) -> float:
    """How far an attempt got, from 0 to 1, which tells moves apart when none of them wins."""
    if position.result == WON:
        return 1.0
    lasted = position.has_goals * (position.number - 1) / (position.tricks + 1)
    return (position.done + lasted) / (position.done + size_of(position.tasks) + position.has_goals)
