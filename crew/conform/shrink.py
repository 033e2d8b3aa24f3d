"""A shorter game with the same disagreement.

Whole tricks are taken out, and the cards that nobody plays are dealt again so that the rest is
still legal. The engine is asked about each candidate, so whatever survives is a real failure.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Final

from crew import engine
from crew.conform.features import feature_of
from crew.conform.findings import Finding
from crew.engine import History
from crew.engine.deal import redeals
from crew.engine.jarvis import cards_of
from crew.engine.state import Step
from crew.engine.tricks import next_player
from crew.model.cards import ROCKET_4, Card, Seat, in_order
from crew.model.moves import Answer, Bid, Distress, Draw, Move, Pass, Play, Radio
from crew.model.record import Record, Start

_CANDIDATES: Final = 120
_REPAIRS: Final = 24


def shrunk(finding: Finding, again: Callable[[Record], Finding | None]) -> Finding:
    """The smallest finding that `again` gives for some simpler game."""
    tried: set[Record] = set()
    while finding.record:
        for candidate in _simpler(finding.record):
            if candidate in tried or len(tried) >= _CANDIDATES:
                continue
            tried.add(candidate)
            found = again(candidate)
            if found and found.size < finding.size:
                finding = found
                break
        else:
            break
    return finding


def _simpler(record: Record) -> Iterator[Record]:
    history = History.of(record)
    start, moves = record.start, record.moves
    for kind in Radio, Answer, Distress | Pass:
        yield Record(start, tuple(move for move in moves if not isinstance(move, kind)))
    if len(history.states) > 1 and (end := history.state).step >= Step.DISTRESS:
        kept = (move for move in moves if feature_of(move) != "setup" or isinstance(move, Bid))
        yield Record(replace(start, tasks=end.tasks, roles=end.roles), tuple(kept))
    last = len(history.state.tricks)
    for length in range(last, 0, -1):
        firsts = range(last - length + 1)
        for first in firsts if length <= 2 else {0, firsts[-1]}:
            if candidate := _without_tricks(record, history, range(first, first + length)):
                yield candidate
    for place, move in enumerate(moves):
        if isinstance(move, Radio | Answer):
            yield Record(start, moves[:place] + moves[place + 1 :])


def _without_tricks(record: Record, history: History, dropped: range) -> Record | None:
    """The other tricks, with every card played by the same seat as before."""
    steps: list[tuple[Seat, Move]] = [
        (next_player(state), move)
        for state, move in zip(history.states, record.moves, strict=False)
        if len(state.tricks) not in dropped or not isinstance(move, Play | Radio | Draw)
    ]
    plays = [(seat, move.card) for seat, move in steps if isinstance(move, Play)]
    start, moves = record.start, tuple(move for _, move in steps)
    fixed = {card for move in moves if (card := getattr(move, "card", None))}
    if dropped.start == 0 and plays and ROCKET_4 not in fixed:
        spare = _spare(start, plays[0][0], fixed)
        start = traded(start, ROCKET_4, spare[0]) if spare else start
    fixed.add(ROCKET_4)
    for _ in range(_REPAIRS):
        state, made, illegal = engine.replay(Record(start, moves))
        if not illegal or (history.refused and made == len(moves) - 1):
            return None if any(redeals(start)) else Record(start, moves)
        seat, move = steps[made]
        if not isinstance(move, Play):
            return None
        if seat != next_player(state):
            moves, steps = _led_by(next_player(state), steps, made, state.table.seats)
        elif illegal.rule == "trick.follow":
            led = state.trick[0].suit
            held = [card for card in _spare(start, seat, fixed) if card.suit == led]
            others = (_spare(start, other, fixed) for other in state.seats if other != seat)
            swaps = [card for cards in others for card in cards if card.suit != led]
            if not (held and swaps and held[0] in cards_of(state, seat)):
                return None
            start = traded(start, held[0], swaps[made % len(swaps)])
        else:
            return None
    return None


def _led_by(
    leader: Seat, steps: Sequence[tuple[Seat, Move]], first: int, seats: int
) -> tuple[tuple[Move, ...], list[tuple[Seat, Move]]]:
    """The same moves, with the trick that begins at `first` led by another seat."""
    trick = sorted(steps[first : first + seats], key=lambda step: (step[0] - leader) % seats)
    turned = [*steps[:first], *trick, *steps[first + seats :]]
    return tuple(move for _, move in turned), turned


def _spare(start: Start, seat: Seat, fixed: set[Card]) -> tuple[Card, ...]:
    """A seat's cards that no move names. JARVIS's are left as they lie."""
    return () if seat == start.jarvis else in_order(start.hands[seat] - fixed)


def traded(start: Start, one: Card, other: Card) -> Start:
    trade = {one: other, other: one}
    hands = tuple(frozenset(trade.get(card, card) for card in hand) for hand in start.hands)
    return replace(start, hands=hands)
