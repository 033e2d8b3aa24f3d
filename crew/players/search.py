"""Which of some moves wins most often, over the deals that fit what one seat has seen.

Deals are drawn evenly from the seat's `Layouts`. Each is then weighed by how well it explains what
the partners chose, and played out with every seat, this one too, following its habits.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from math import ceil, log2
from typing import Final, NamedTuple

import numpy as np

from crew.engine.view import View
from crew.model.bits import BIT, PLACE, Bits, bits_of
from crew.model.cards import Seat
from crew.model.moves import Radio, Take
from crew.players.clues import knowledge_of, ruled_out_by
from crew.players.kernel import habits, playouts
from crew.players.kernel.compiling import Array, Records, records
from crew.players.kernel.goals import Goals
from crew.players.kernel.position import (
    MOST_SEATS,
    NOBODY,
    PLAY,
    QUIET,
    SIGNAL,
    TAKE,
    Hands,
    Position,
)
from crew.players.layouts import Layouts, Tangled
from crew.players.memory import Change, Memory, Played
from crew.players.translation import SetUp, goals_of, opening

_TEMPER: Final = 0.7
"""How far partners are taken to follow habit: their likings are scaled by this,"""
_WHIM: Final = 0.03
"""and every move has this much more of a chance."""
_DRAWN_FOR_EACH_KEPT: Final = 2
_FEWEST: Final = 6
_MOST_STATES: Final = 500
_PROGRESS: Final = 0.05
"""What it is worth to get all the way, beside a win's 1."""


class Line(NamedTuple):
    """One way to go on: a set-up, and perhaps a move in it that the kernel knows."""

    set_up: SetUp
    passing: int = 0
    """How many places to the left cards are about to be passed, if they are."""
    phase: int = NOBODY
    seat: Seat = NOBODY
    card: int = NOBODY


class Option(NamedTuple):
    """The lines to which a move may lead, each as likely, and a head start in its race."""

    lines: Sequence[Line]
    favour: float = 0


class _Drawn(NamedTuple):
    deals: Array
    weights: Array
    luck: Array

    def part(self, first: int, last: int) -> "_Drawn":
        return _Drawn(self.deals[first:last], self.weights[first:last], self.luck[first:last])


class _Start(NamedTuple):
    positions: Records[Position]
    goals: Goals
    hands: Records[Hands]


def even_deals(layouts: Layouts, count: int, chance: np.random.Generator) -> Array:
    """Each seat's unseen cards in so many layouts, or in all of them if there are no more.

    The layouts are numbered, and one is drawn from each of `count` equal stretches of numbers.
    """
    count, total = min(count, layouts.count), layouts.count
    shares, rest = divmod(total, count)
    places = chance.permutation(count)
    within = chance.integers(total, size=count) if total > count else 0
    numbers = places * shares + (places * rest + within) // count
    firsts = np.cumsum([len(ways) for ways in layouts.ways])
    ways = np.concatenate(layouts.ways).reshape(firsts[-1], -1)
    steps = [step + first for step, first in zip(layouts.steps, firsts, strict=False)]
    deals = np.zeros((count, MOST_SEATS), np.int64)
    if steps:
        order, seats, room = (
            np.array(each, np.int64) for each in (layouts.order, layouts.seats, layouts.room)
        )
        playouts.deal(ways, np.concatenate(steps), order, seats, room, numbers, deals)
    return deals


class Search:
    """The thoughts of one seat about one choice."""

    def __init__(
        self, memory: Memory, set_up: SetUp, radio: bool, chance: np.random.Generator
    ) -> None:
        self._memory, self._set_up, self._radio, self._chance = memory, set_up, radio, chance
        self._mind = habits.mind_with(habits.learnt("goals" if memory.table.goals else "tasks"))
        self._starts: dict[tuple[int, int], _Start] = {}

    def likings(self, lines: Sequence[Line]) -> list[float]:
        """How much habit likes the moves of some lines, which differ in nothing else."""
        line, cards = lines[0], sum(1 << line.card for line in lines)
        positions, _, hands = self._start(line)
        playouts.feel(self._mind, positions, line.phase, line.seat, hands[0].held[line.seat], cards)
        return [self._mind.likings[line.card] for line in lines]

    def chances(self, options: Sequence[Option], play_outs: int) -> list[float]:
        """The share of its play-outs that each option wins. All are tried on the same deals."""
        drawn = self._weighed_deals(max(_FEWEST, play_outs // len(options)))
        return [float(self._ends(option, drawn)[0] / drawn.weights.sum()) for option in options]

    def race(self, options: Sequence[Option], play_outs: int) -> int:
        """The place of the best option. After each round of play-outs the worse half drops out."""
        fields = [ceil(len(options) / 2**n) for n in range(ceil(log2(len(options))))]
        sizes = np.cumsum([0, *(max(_FEWEST, play_outs // len(fields) // n) for n in fields)])
        drawn = self._weighed_deals(int(sizes[-1]))
        marks = -(-sizes * len(drawn.deals) // sizes[-1])
        totals, running = np.zeros(len(options)), list(range(len(options)))
        for field, first, last in zip(fields, marks, marks[1:], strict=False):
            part = drawn.part(first, last)
            for n in (running := running[:field]):
                won, progress = self._ends(options[n], part)
                totals[n] += won + _PROGRESS * progress + options[n].favour * part.weights.sum()
            running.sort(key=lambda n: -round(totals[n] / drawn.weights.sum(), 9))
        return running[0]

    def _weighed_deals(self, count: int) -> _Drawn:
        """About so many deals. Of those that weigh little, a few stand in for the rest."""
        known = knowledge_of(self._memory)
        try:
            layouts = Layouts(known, _MOST_STATES)
        except Tangled:
            layouts = Layouts(known.without_redeals())
        deals = even_deals(layouts, int(count * _DRAWN_FOR_EACH_KEPT), self._chance)
        weights = np.ones(len(deals))
        self._follow(self._set_up, deals, weights)
        least = weights.sum() / count
        for _ in range(3):
            least *= np.minimum(weights / least, 1).sum() / min(count, len(deals))
        kept = np.diff(np.floor(np.minimum(weights / least, 1).cumsum() + 0.5), prepend=0) > 0
        luck = self._chance.integers(1 << 62, size=kept.sum())
        return _Drawn(deals[kept], np.maximum(weights, least)[kept], luck)

    def _ends(self, option: Option, drawn: _Drawn) -> Array:
        """The weight of the deals that an option wins, and that of its progress in all of them."""
        ends, lines = np.zeros(2), option.lines
        for n, line in enumerate(lines):
            first, last = (len(drawn.deals) * m // len(lines) for m in (n, n + 1))
            move, part = (line.phase, line.seat, line.card), drawn.part(first, last)
            playouts.play_out(self._mind, *self._start(line), *move, *part, ends)
        return ends

    def _start(self, line: Line) -> _Start:
        key = id(line.set_up), line.passing
        if key not in self._starts:
            nothing = np.zeros((0, MOST_SEATS), np.int64), np.ones(0)
            self._starts[key] = start = self._follow(line.set_up, *nothing)
            if line.passing:
                _begin_passing(start, self._memory.view, line.passing)
        return self._starts[key]

    def _follow(self, set_up: SetUp, deals: Array, weights: Array) -> _Start:
        """The position that the seat sees, reached by the moves that it saw."""
        now, events, hands = self._memory.view, self._memory.events, records(Hands, 2)
        known = [bits_of(seat.face_up) for seat in now.seats]
        known[now.seat] = bits_of(now.hand)
        for event in events:
            if isinstance(event, Played):
                known[event.seat] |= BIT[event.card]
        held = hands[0].held
        held[: len(known)] = known
        if now.jarvis is not None:
            hands[0].covering = bits_of(now.seats[now.jarvis].covering)
        drafted = bits_of(event.card for event in events if isinstance(event, Take))
        positions = opening(set_up, drafted, 0 if now.jarvis is None else known[now.jarvis])
        if not self._radio:
            positions[0].voices = 0
        goals, seen = goals_of(set_up), self._seen
        owners = np.zeros(QUIET, np.int64)
        for task in set_up.tasks:
            owners[PLACE[task.card]] = task.owner or 0
        playouts.follow(
            self._mind, positions, goals, seen, owners, held, deals, weights, _TEMPER, _WHIM
        )
        return _Start(positions, goals, hands)

    @cached_property
    def _seen(self) -> Array:
        return np.array(list(_public_moves(self._memory)), np.int64).reshape(-1, 5)


def _begin_passing(start: _Start, now: View, places: int) -> None:
    """Everyone has a card to choose, but for this seat if it has done so."""
    position = start.positions[0]
    position.passing_places, position.to_pass = places, (1 << position.seats) - 1
    if now.passed:
        position.to_pass -= 1 << now.seat
        start.hands[0].given[now.seat] = BIT[now.passed]


def _public_moves(memory: Memory) -> Iterator[tuple[int, ...]]:
    """Each move, and before each trick the silence of those who gave no signal.

    Play before an exchange tells little of the hands after it, and JARVIS has no hidden hand.
    """
    now, seats = memory.view, memory.table.seats
    exchanges = sum(isinstance(event, Change) and event.is_exchange for event in memory.events)
    cards_played = 0

    def seen(phase: int, seat: Seat, card: int, ruled_out: Bits = 0) -> tuple[int, ...]:
        tells = seat not in (now.seat, now.jarvis) and (phase == TAKE or not exchanges)
        return phase, seat, card, ruled_out, tells

    for event in memory.events:
        if isinstance(event, Change):
            exchanges -= event.is_exchange
        elif isinstance(event, Take):
            yield seen(TAKE, event.seat, PLACE[event.card])
        elif isinstance(event, Radio):
            yield seen(SIGNAL, event.seat, PLACE[event.card], ruled_out_by(event))
        else:
            if cards_played % seats == 0:
                yield from (seen(SIGNAL, seat, QUIET) for seat in range(seats))
            yield seen(PLAY, event.seat, PLACE[event.card])
            cards_played += 1
