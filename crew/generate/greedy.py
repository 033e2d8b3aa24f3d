"""A cheap guess at a line that does every task: a few greedy play-outs over bit masks.

It proves nothing. The reference judges each guess, and when none wins, the constraints decide.
"""

from collections.abc import Collection, Iterator
from math import inf
from random import Random
from typing import Final, NamedTuple

from crew.engine import State
from crew.model.bits import BIT, SUIT_BITS, bits_of
from crew.model.cards import ROCKET, Card, Seat
from crew.model.tasks import ARROWS, NUMBERS, OMEGA, Task

# What a trick gains by each card in it. The weights were tuned on random deals.
_TASK: Final = 80
_SHED: Final = 18
_KEEP: Final = -12
_SHORT_SUIT: Final = 8
_RANK: Final = 0.4
_ROCKET: Final = -4
_CARD_NOISE: Final = 6
_SUIT_NOISE: Final = 10
_ROUTE_NOISE: Final = 3

_CARD: Final = {bit: card for card, bit in BIT.items()}


def _singly(mask: int) -> list[int]:
    bits = []
    while mask:
        bits.append(mask & -mask)
        mask &= mask - 1
    return bits


_ROCKETS: Final = SUIT_BITS[ROCKET]
_STRONGER: Final = {bit: (SUIT_BITS[card.suit] | _ROCKETS) & -2 * bit for card, bit in BIT.items()}


class Guess(NamedTuple):
    """Cards to play, and who then wins each task that was free."""

    cards: list[Card]
    owners: dict[Card, Seat]


class _Route(NamedTuple):
    """One trick that could do a task: the cards to be rid of first, and those to keep for it."""

    shed: int
    keep: int


def guesses(
    state: State, free: Collection[Card], chance: Random, play_outs: int
) -> Iterator[Guess]:
    """Lines that seem to do every task, from a state between two tricks with all owners known.

    The `free` tasks may change owners, so long as each seat keeps its number of them. The
    further the play-outs stay from the end, the fewer are tried.
    """
    position = _Position(state, free)
    fewest_left = len(state.tasks)
    for tried in range(play_outs if all(position.routes) else 0):
        if tried * fewest_left >= play_outs:
            return
        guess, left = position.play_out(position.gains(chance))
        fewest_left = min(fewest_left, left)
        if not left:
            yield guess


def _waits_for(task: Task, other: Task) -> bool:
    """Whether it is wise to leave a task until the other is done."""
    if task.token == OMEGA:
        return other != task
    for order in NUMBERS, ARROWS:
        if task.token in order and other.token in order:
            return order.index(other.token) < order.index(task.token)
    return other.token in NUMBERS


class _Position:
    """What the play-outs of one position share."""

    def __init__(self, state: State, free: Collection[Card]) -> None:
        tasks = state.open_tasks()
        self._state, self._free = state, bits_of(free)
        self._under = {BIT[up]: BIT[down] for up, down in state.columns}
        self._owned = [bits_of(t.card for t in tasks if t.owner == seat) for seat in state.seats]
        self._tasks = sum(self._owned)
        with_tokens = [task for task in tasks if task.token]
        self._waits = [
            (BIT[task.card], earlier)
            for task in tasks
            for others in [tasks if task.token == OMEGA else with_tokens]
            if (earlier := bits_of(other.card for other in others if _waits_for(task, other)))
        ]
        self._hands = list(map(bits_of, state.hands))
        self._cards = self._hands.copy()
        if state.start.jarvis is not None:
            self._cards[state.start.jarvis] += sum(self._under.values())
        self._bits = list(map(_singly, self._cards))
        suits = (_singly(cards & suit) for cards in self._cards for suit in SUIT_BITS.values())
        self._suits = [[(bit, self._gain(bit, len(bits))) for bit in bits] for bits in suits]
        self.routes = [
            list(self._routes(bit, self._cards[owner]))
            for owner, owned in enumerate(self._owned)
            for bit in _singly(owned & ~self._free)
        ]

    def _gain(self, bit: int, suit_length: int) -> float:
        if bit & self._tasks:
            return _TASK
        return _SHORT_SUIT / suit_length + _RANK * _CARD[bit].rank + _ROCKET * (bit & _ROCKETS > 0)

    def _routes(self, wanted: int, own: int) -> Iterator[_Route]:
        """For each suit that could be led, the owner wins with the task, a top card or a rocket."""
        for suit in SUIT_BITS.values():
            highest = (1 << (own & cards).bit_length() >> 1 for cards in (suit, _ROCKETS))
            for top in [wanted & suit] if own & wanted else highest:
                if not top or (wanted & suit and top < wanted):
                    continue
                shed, keep = 0, top
                for cards in self._cards:
                    following = cards & suit
                    if cards & (top | wanted):
                        shed |= 0 if following & (top | wanted) else following
                    elif lower := following & ~_STRONGER[top] & ~self._tasks:
                        keep |= lower & -lower if following & _STRONGER[top] else 0
                    else:
                        shed |= following
                yield _Route(shed, keep)

    def gains(self, chance: Random) -> dict[int, float]:
        """How good each card is to play, with a likely route drawn for each task."""
        draw, gains = chance.random, {}
        for suit in self._suits:
            shared = _SUIT_NOISE * draw()
            for bit, gain in suit:
                gains[bit] = gain + shared + _CARD_NOISE * draw()
        for routes in self.routes:
            route = min(routes, key=lambda each: each.shed.bit_count() + _ROUTE_NOISE * draw())
            for cards, gain in (route.shed, _SHED), (route.keep, _KEEP):
                for bit in _singly(cards & ~self._tasks):
                    gains[bit] += gain
        return gains

    def play_out(self, gains: dict[int, float]) -> tuple[Guess, int]:
        """Play the most gainful trick each time, while one is safe; then count the open tasks."""
        liked = [sorted(bits, key=gains.__getitem__, reverse=True) for bits in self._bits]
        hands, leader, to_do = self._hands.copy(), self._state.leader, self._tasks
        room = [(owned & self._free).bit_count() for owned in self._owned]
        guess = Guess([], {})
        for _ in range(self._state.tricks_to_come):
            order = [*range(leader, len(hands)), *range(leader)]
            leader, trick = self._best_trick(order, hands, to_do, room, liked, gains)
            for seat, bit in zip(order, trick, strict=False):
                hands[seat] += self._under.get(bit, 0) - bit
                liked[seat].remove(bit)
                to_do &= ~bit
                guess.cards.append(_CARD[bit])
                if bit & self._free:
                    guess.owners[_CARD[bit]] = leader
                    room[leader] -= 1
            if not (trick and to_do):
                break
        return guess, to_do.bit_count()

    def _best_trick(
        self,
        order: list[Seat],
        hands: list[int],
        to_do: int,
        room: list[int],
        liked: list[list[int]],
        gains: dict[int, float],
    ) -> tuple[Seat, list[int]]:
        """The winner and cards of the best trick that loses no task; no cards if none is found.

        For each suit and winner: the winner plays a task or their highest other card, and every
        other seat the weaker card that it likes best.
        """
        due, free = to_do, self._free
        for bit, earlier in self._waits:
            if earlier & to_do:
                due &= ~bit
        harmless = [
            ~to_do | due & (owned | free if left else owned & ~free)
            for owned, left in zip(self._owned, room, strict=True)
        ]
        most = -inf
        best: tuple[Seat, list[int]] = 0, []
        for suit in SUIT_BITS.values():
            if not hands[order[0]] & suit:
                continue
            playable = [hand & suit or hand for hand in hands]
            for winner in order:
                tops = playable[winner] & harmless[winner] & (suit | _ROCKETS)
                while tops:
                    top = 1 << tops.bit_length() - 1
                    tops = (tops if top & to_do else tops & to_do) & ~top
                    weaker, trick, gain = harmless[winner] & ~_STRONGER[top], [], 0.0
                    for seat in order:
                        bit = top if seat == winner else playable[seat] & weaker
                        if not bit:
                            break
                        if bit & bit - 1:
                            for liked_best in liked[seat]:
                                if liked_best & bit:
                                    bit = liked_best
                                    break
                        trick.append(bit)
                        gain += gains[bit]
                    else:
                        if gain > most and (sum(trick) & free).bit_count() <= room[winner]:
                            most, best = gain, (winner, trick)
        return best
