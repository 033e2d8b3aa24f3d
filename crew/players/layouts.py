"""Counting the ways in which the unseen cards may lie, exactly and without listing them.

A *layout* gives each unseen card a seat. It is possible if some passes and draws, which the seat
may not have seen, lead to it from hands that fit every clue. Many such histories can end in one
layout, which still counts once.

The cards are dealt out one by one through an automaton. A state is the set of all that the
histories so far could still owe: which ties are unmet, and who has yet to give a card. So each
layout takes one path, and the paths are counted with a table of the room left in each hand.
"""

from collections.abc import Sequence
from functools import cache, cached_property, lru_cache, reduce
from itertools import accumulate, product
from math import inf
from operator import or_
from typing import Final, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from crew.model.bits import Bits, cards_of
from crew.model.cards import Card, Seat
from crew.model.errors import InputError
from crew.players.clues import Fact, Knowledge, NotAll

Counts: TypeAlias = NDArray[np.int64]
"""Five players have the most layouts, 32!/8!^4, which is a ninetieth of what fits."""

_State: TypeAlias = frozenset[tuple[int, int]]
"""For each set of watches that have fired, the possible sets of gifts made, as bits of a number."""

_Routes: TypeAlias = tuple[tuple[int, int], ...]
"""Each way for a card to have reached a seat: the watches that it fires, and the gifts it is."""

_DEAD: Final[_State] = frozenset()


class Tangled(InputError):
    """The count would take too long."""


class _Watch(NamedTuple):
    """It fires when one of these cards is, or is not, with a seat in an era."""

    era: int
    seat: Seat
    is_held: bool
    cards: Bits


class _Tie(NamedTuple):
    """Its watches must not end as `barred`."""

    cards: Bits
    watches: int
    barred: int


class Layouts:
    """Every way in which the unseen cards may lie.

    Card `order[n]` takes state `q` to `steps[n][q, k]` if it goes to `seats[k]`. Then `ways[n][q]`
    is the number of ways to deal it and the cards after it, by the room in all hands but the last.
    """

    def __init__(self, known: Knowledge, most_states: int = 5_000) -> None:
        """The limit holds only with redeals, of which a mission may have any number."""
        automaton = _Automaton(known, most_states if known != known.without_redeals() else inf)
        self.seats = [seat for seat, size in enumerate(known.sizes) if size]
        self.room = tuple(known.sizes[seat] for seat in self.seats[:-1])
        self.order = automaton.in_order(known.unseen)
        self.steps, ends = automaton.steps(self.order, self.seats)
        self.ways = [self._table(len(ends))]
        self.ways[0].reshape(len(ends), -1)[:, 0] = ends
        for step in reversed(self.steps):
            *others, ways = self.ways[0][step.T]
            for later, (with_room, after) in zip(others, self._sides, strict=False):
                ways[with_room] += later[after]
            self.ways.insert(0, ways)
        self.count = int(self.ways[0][(1, *self.room)]) if len(self.ways[0]) > 1 else 0

    def by_card(self) -> dict[Card, dict[Seat, int]]:
        """In how many of the layouts each card lies with each seat."""
        reached, found = self._table(len(self.ways[0])), {}
        reached[(1, *self.room)] = 1
        for bit, step, later in zip(self.order, self.steps, self.ways[1:], strict=True):
            before, reached, counts = reached, np.zeros_like(later), []
            for k, (with_room, after) in enumerate(self._sides):
                counts.append(int((before[with_room] * later[after][step[:, k]]).sum()))
                np.add.at(reached[after], step[:, k], before[with_room])
            found[cards_of(bit)[0]] = dict(zip(self.seats, counts, strict=True))
        return {card: found[card] for card in cards_of(sum(self.order))}

    def _table(self, states: int) -> Counts:
        return np.zeros((states, *(room + 1 for room in self.room)), np.int64)

    @cached_property
    def _sides(self) -> list[tuple[tuple[slice, ...], tuple[slice, ...]]]:
        """For each seat: the part of a table in which it has room, and that with a card less."""
        wholes = [(slice(None),) * (axis + 1) for axis in range(len(self.room))]
        sides = [((*whole, slice(1, None)), (*whole, slice(None, -1))) for whole in wholes]
        return [*sides, ((slice(None),), (slice(None),))]


class _Automaton:
    def __init__(self, known: Knowledge, most_states: float) -> None:
        self._known, self._seats, self._most_states = known, len(known.sizes), most_states
        self._watches: list[_Watch] = []
        self._ties = [self._tie(tie) for clue in known.clues for tie in clue.ties]
        self._may_hold = [[known.deck] * self._seats for _ in range(len(known.passages) + 1)]
        for fact in *known.plain, *(fact for clue in known.clues for fact in clue.facts):
            self._heed(fact)
        self._gifts = len(known.passages) * self._seats

    def _heed(self, fact: Fact) -> None:
        hands = self._may_hold[fact.era]
        for seat in range(self._seats):
            hands[seat] &= ~fact.lacks if seat == fact.seat else ~fact.holds

    def _tie(self, tie: NotAll) -> _Tie:
        first, watches = len(self._watches), [(True, cards) for cards in tie.some]
        watches += [(True, tie.none), (False, tie.every)]
        self._watches += [_Watch(tie.era, tie.seat, *watch) for watch in watches]
        return _Tie(tie.cards, (1 << len(watches)) - 1 << first, (1 << len(tie.some)) - 1 << first)

    def in_order(self, cards: Bits) -> list[Bits]:
        """Single cards, with those of each tie together, so that few ties are open at once."""
        ordered = []
        for group in *(tie.cards for tie in self._ties), cards:
            while rest := group & cards:
                ordered.append(rest & -rest)
                cards -= rest & -rest
        return ordered

    def steps(
        self, order: Sequence[Bits], seats: Sequence[Seat]
    ) -> tuple[list[Counts], list[bool]]:
        """The steps for each unseen card, and which states end well. State 0 is always dead."""
        state, watched = frozenset([(0, 1)]), reduce(or_, (tie.cards for tie in self._ties), 0)
        left = self._known.deck if self._gifts else self._known.unseen | watched
        for bit in self.in_order(left & ~self._known.unseen):
            routes = tuple(route for routes in self._routes(bit) for route in routes)
            state = _after(state, routes, self._closing(bit, left := left - bit), self._gifts)
        states, steps = list(dict.fromkeys([_DEAD, state])), []
        for bit in order:
            by_seat, closing = self._routes(bit), self._closing(bit, left := left - bit)
            step, states = _step(
                tuple(states), tuple(by_seat[s] for s in seats), closing, self._gifts
            )
            steps.append(step)
            if len(states) > self._most_states:
                raise Tangled(
                    "the mission's redeals tie too many cards together to count the ways."
                )
        all_given = (1 << self._gifts) - 1
        return steps, [any(gifts >> all_given & 1 for _, gifts in state) for state in states]

    def _closing(self, bit: Bits, left: Bits) -> tuple[_Tie, ...]:
        return tuple(tie for tie in self._ties if tie.cards & bit and not tie.cards & left)

    def _routes(self, bit: Bits) -> tuple[_Routes, ...]:
        may_hold = tuple(tuple([bool(cards & bit) for cards in era]) for era in self._may_hold)
        places = tuple(p.places * bool(p.movable & bit) for p in self._known.passages)
        watches = tuple((n, *w[:3]) for n, w in enumerate(self._watches) if w.cards & bit)
        return _routes(may_hold, places, watches)


@lru_cache(maxsize=4096)
def _routes(
    may_hold: tuple[tuple[bool, ...], ...],
    places: tuple[int, ...],
    watches: tuple[tuple[int, int, Seat, bool], ...],
) -> tuple[_Routes, ...]:
    """For each seat, the ways in which a card can have come to it, if it moves by these places."""
    count = len(may_hold[0])
    routes: list[list[tuple[int, int]]] = [[] for _ in range(count)]
    for first, *moves in product(range(count), *({0, each} for each in places)):
        holders = [seat % count for seat in accumulate(moves, initial=first)]
        if all(era[seat] for era, seat in zip(may_hold, holders, strict=True)):
            fires = (1 << n for n, era, seat, held in watches if (holders[era] == seat) == held)
            gifts = (1 << era * count + holders[era] for era, moved in enumerate(moves) if moved)
            routes[holders[-1]].append((sum(fires), sum(gifts)))
    return tuple(map(tuple, routes))


@lru_cache(maxsize=1024)
def _step(
    states: tuple[_State, ...], by_seat: tuple[_Routes, ...], closing: tuple[_Tie, ...], width: int
) -> tuple[Counts, list[_State]]:
    """Where a card takes each state, by seat, and the states that are reached."""
    numbers = {_DEAD: 0}
    rows = [[_after(old, routes, closing, width) for routes in by_seat] for old in states]
    step = [[numbers.setdefault(new, len(numbers)) for new in row] for row in rows]
    return np.array(step, np.int64), list(numbers)


def _after(state: _State, routes: _Routes, closing: Sequence[_Tie], width: int) -> _State:
    found: dict[int, int] = {}
    for (fired, possible), (fires, gifts) in product(state, routes):
        fired |= fires
        for tie in closing:
            possible *= fired & tie.watches != tie.barred
            fired &= ~tie.watches
        if possible := (possible & _without(gifts, width)) << gifts:
            found[fired] = found.get(fired, 0) | possible
    return frozenset(found.items())


@cache
def _without(gifts: int, width: int) -> int:
    """The sets of gifts that have none of these."""
    return sum(1 << made for made in range(1 << width) if not made & gifts)
