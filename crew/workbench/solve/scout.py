"""A cheap guess at a line that does every task: a few greedy play-outs over bit masks.

It proves nothing. The reference judges each guess, and when none wins, the constraints decide.
"""

from collections.abc import Collection, Iterable, Iterator
from random import Random
from typing import Final, NamedTuple

from crew.engine import State
from crew.model.cards import DECK, ROCKET, ROCKETS, SUITS, Card, Seat
from crew.model.tasks import ARROWS, NUMBERS, OMEGA, Task

_TASK: Final = 40.0
"""What a trick gains by doing a task. Being rid of a card that is in a task's way gains 2."""
_SHORT_SUIT: Final = 8.0
_NOISE: Final = 8.0

_BIT: Final = {card: 1 << place for place, card in enumerate(DECK)}
_CARD: Final = {bit: card for card, bit in _BIT.items()}


def _mask(cards: Iterable[Card]) -> int:
    return sum(_BIT[card] for card in cards)


_ROCKETS: Final = _mask(ROCKETS)
_SUIT: Final = {suit: _mask(card for card in DECK if card.suit == suit) for suit in SUITS}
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
        gains = {bit: gain + _NOISE * chance.random() for bit, gain in scout.gains.items()}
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
            if task.token or any(other.token for other in tasks)
            if (earlier := _mask(other.card for other in tasks if _waits_for(task, other)))
        ]
        self._cards = [_mask(hand) for hand in state.hands]
        if state.start.jarvis is not None:
            self._cards[state.start.jarvis] += sum(self._under.values())
        self.gains = {
            bit: _SHORT_SUIT / (cards & _SUIT[card.suit]).bit_count()
            for cards in self._cards
            for card, bit in _BIT.items()
            if bit & cards
        }
        for task in tasks:
            if task.card not in free:
                self._weigh(task)
        self.gains.update((_BIT[task.card], _TASK) for task in tasks)

    def _weigh(self, task: Task) -> None:
        """Cards in a task's way are good to be rid of, and those that can win it to keep."""
        wanted, own = _BIT[task.card], self._cards[task.owner or 0]
        best = wanted if own & wanted else 1 << (own & _SUIT[task.card.suit]).bit_length() >> 1
        for bit in self.gains:
            if _CARD[bit].suit == ROCKET:
                self.gains[bit] -= bool(bit & own)
            elif _CARD[bit].suit != task.card.suit:
                continue
            elif not bit & own:
                self.gains[bit] += 2 if bit > best else -1
            elif best < wanted:
                self.gains[bit] += 2
            else:
                self.gains[bit] -= 2 * (bit == best) + 2 * (bit > wanted)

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
