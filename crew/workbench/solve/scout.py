"""A cheap guess at a line that does every task: a few greedy play-outs over bit masks.

It proves nothing. The reference judges each guess, and when none wins, the constraints decide.
"""

from collections.abc import Collection, Iterable, Iterator
from random import Random
from typing import Final, NamedTuple

from crew.engine import State
from crew.model.cards import DECK, ROCKETS, SUITS, Card, Seat
from crew.model.tasks import ARROWS, NUMBERS, OMEGA, Task

# What a trick gains by each card in it. The weights were tuned on random deals.
_TASK: Final = 40
_IN_THE_WAY: Final = 5
_SHORT_SUIT: Final = 8
_RANK: Final = 0.4
_ROCKET: Final = -8
_CARD_NOISE: Final = 8
_SUIT_NOISE: Final = 16
"""Noise that a hand's whole suit shares makes each play-out try for other voids."""

_BIT: Final = {card: 1 << place for place, card in enumerate(DECK)}
_CARD: Final = {bit: card for card, bit in _BIT.items()}


def _mask(cards: Iterable[Card]) -> int:
    return sum(_BIT[card] for card in cards)


_ROCKETS: Final = _mask(ROCKETS)
_BITS: Final = {suit: [_BIT[card] for card in DECK if card.suit == suit] for suit in SUITS}
_SUIT: Final = {suit: sum(bits) for suit, bits in _BITS.items()}
_STRONGER: Final = {bit: (_SUIT[card.suit] | _ROCKETS) & -2 * bit for card, bit in _BIT.items()}


class Guess(NamedTuple):
    """Cards to play, and who then wins each task that was free."""

    cards: list[Card]
    owners: dict[Card, Seat]


def guesses(
    state: State, free: Collection[Card], chance: Random, play_outs: int
) -> Iterator[Guess]:
    """Lines that seem to do every task, from a state between two tricks with all owners known.

    The `free` tasks may change owners, so long as each seat keeps its number of them.
    """
    scout = _Scout(state, free)
    for _ in range(play_outs):
        gains = {}
        for suit in scout.suits:
            shed = _SUIT_NOISE * chance.random()
            for bit in suit:
                gains[bit] = scout.gains[bit] + shed + _CARD_NOISE * chance.random()
        if line := scout.play_out(gains):
            yield line


def _waits_for(task: Task, other: Task) -> bool:
    """Whether it is wise to leave a task until the other is done."""
    if task.token == OMEGA:
        return other != task
    for order in NUMBERS, ARROWS:
        if task.token in order and other.token in order:
            return order.index(other.token) < order.index(task.token)
    return other.token in NUMBERS


class _Scout:
    """What a position's play-outs share. `gains` says how good it is to play each card."""

    def __init__(self, state: State, free: Collection[Card]) -> None:
        tasks = state.open_tasks()
        self._state, self._free = state, _mask(free)
        self._under = {_BIT[up]: _BIT[down] for up, down in state.columns}
        self._owned = [_mask(t.card for t in tasks if t.owner == seat) for seat in state.seats]
        self._waits = [
            (_BIT[task.card], earlier)
            for task in tasks
            if (earlier := _mask(other.card for other in tasks if _waits_for(task, other)))
        ]
        self._cards = [_mask(hand) for hand in state.hands]
        if state.start.jarvis is not None:
            self._cards[state.start.jarvis] += sum(self._under.values())
        self.suits = [
            [bit for bit in _BITS[suit] if bit & cards] for cards in self._cards for suit in SUITS
        ]
        self.gains = {
            bit: _SHORT_SUIT / len(suit) + _RANK * _CARD[bit].rank + _ROCKET * bool(bit & _ROCKETS)
            for suit in self.suits
            for bit in suit
        }
        for task in tasks:
            if task.card not in free:
                self._weigh(task)
        self.gains.update((_BIT[task.card], _TASK) for task in tasks)

    def _weigh(self, task: Task) -> None:
        """Cards in a task's way are good to be rid of, and those that can win it to keep."""
        wanted, own = _BIT[task.card], self._cards[task.owner or 0]
        best = wanted if own & wanted else 1 << (own & _SUIT[task.card.suit]).bit_length() >> 1
        for bit in self.gains.keys() & _BITS[task.card.suit]:
            if not bit & own:
                self.gains[bit] += _IN_THE_WAY * (bit > best)
            elif best < wanted:
                self.gains[bit] += _IN_THE_WAY / 2
            else:
                self.gains[bit] -= _IN_THE_WAY * (bit == best)

    def play_out(self, gains: dict[int, float]) -> Guess | None:
        """Play the most gainful trick each time, until the tasks are done or no trick is safe."""
        by_gain = sorted(gains, key=gains.__getitem__, reverse=True)
        preferred = [[bit for bit in by_gain if bit & cards] for cards in self._cards]
        hands, leader = [_mask(hand) for hand in self._state.hands], self._state.leader
        to_do, line, owners = sum(self._owned), [], {}
        room = [(owned & self._free).bit_count() for owned in self._owned]
        for _ in range(self._state.tricks_to_come):
            order = [*range(leader, len(hands)), *range(leader)]
            tricks = self._safe_tricks(order, hands, to_do, room, preferred)
            best = max(tricks, key=lambda t: sum(map(gains.__getitem__, t[1])), default=None)
            if best is None:
                return None
            leader, trick = best
            for seat, bit in zip(order, trick, strict=True):
                hands[seat] += self._under.get(bit, 0) - bit
                to_do &= ~bit
                if bit & self._free:
                    owners[_CARD[bit]] = leader
                    room[leader] -= 1
            line += trick
            if not to_do:
                return Guess([_CARD[bit] for bit in line], owners)
        return None

    def _safe_tricks(
        self,
        order: list[int],
        hands: list[int],
        to_do: int,
        room: list[int],
        preferred: list[list[int]],
    ) -> Iterator[tuple[int, list[int]]]:
        """For each suit to lead and each winner, a trick that loses no task, if one comes easily.

        The winner plays a task or their highest other card, and the rest what they like best.
        """
        due = to_do & ~sum(bit for bit, earlier in self._waits if earlier & to_do)
        free = self._free
        mine = [
            owned | free if left else owned & ~free
            for owned, left in zip(self._owned, room, strict=True)
        ]
        for suit in _SUIT.values():
            if not hands[order[0]] & suit:
                continue
            playable = [hand & suit or hand for hand in hands]
            for winner in order:
                harmless = ~to_do | due & mine[winner]
                tops = playable[winner] & harmless & (suit | _ROCKETS)
                while tops:
                    top = 1 << tops.bit_length() - 1
                    tops &= (to_do if top & ~to_do else -1) & ~top
                    weaker, trick = harmless & ~_STRONGER[top], []
                    for seat in order:
                        allowed = top if seat == winner else playable[seat] & weaker
                        if not allowed:
                            break
                        for bit in preferred[seat]:
                            if bit & allowed:
                                trick.append(bit)
                                break
                    else:
                        if not free or (sum(trick) & free).bit_count() <= room[winner]:
                            yield winner, trick
