"""Chance: shuffling and dealing. The engine takes the outcome as its input."""

from random import Random

from crew import engine
from crew.engine import State
from crew.engine.deal import misfits, redeals
from crew.model.cards import COLOURS, ROCKET_4, Card
from crew.model.errors import InputError
from crew.model.moves import Appoint, Assign, Bid, Draft, Move, Pass, Take
from crew.model.record import Column, Start
from crew.model.table import Table
from crew.model.tasks import Task

JARVIS_SEAT = 2
_MOST_REDEALS = 10_000


def check_fit(table: Table) -> None:
    """Refuse a crew that cannot set up the mission at all."""
    if faults := [f"{misfit.reason}. [{misfit.rule}]" for misfit in misfits(table)]:
        raise InputError(*faults)


def deal(table: Table, chance: Random) -> Start:
    """Deal the cards and draw the tasks. A seed gives the same start in any release."""
    check_fit(table)
    for _ in range(_MOST_REDEALS):
        if not any(redeals(start := _dealt(table, chance))):
            return start
    cause = f"each of {_MOST_REDEALS:,} deals had to be dealt again"
    raise InputError(f"{cause}: name fewer or larger sets in redeal. [deal.redeal]")


def _dealt(table: Table, chance: Random) -> Start:
    if table.has_jarvis:
        cards = _shuffled([card for card in table.deck if card != ROCKET_4], chance)
        laid_out, rest = cards[: 2 * table.jarvis_columns], cards[2 * table.jarvis_columns :]
        rest = _shuffled([*rest, ROCKET_4], chance)
        hands = frozenset(rest[::2]), frozenset(rest[1::2]), frozenset(laid_out)
        columns = tuple(map(Column, laid_out[::2], laid_out[1::2]))
        return Start(table, hands, draw_tasks(table, chance), jarvis=JARVIS_SEAT, columns=columns)
    cards, first = _shuffled(list(table.deck), chance), _below(table.seats, chance)
    dealt = (cards[(seat - first) % table.seats :: table.seats] for seat in range(table.seats))
    return Start(table, tuple(map(frozenset, dealt)), draw_tasks(table, chance))


def draw_tasks(table: Table, chance: Random) -> tuple[Task, ...]:
    """Draw the mission's tasks, and lay its tokens on them in order."""
    rules, pile = table.mission.tasks, list(table.task_pile)
    if rules.one_colour:
        piles = [[card for card in pile if card.suit == colour] for colour in COLOURS]
        piles = [pile for pile in piles if len(pile) >= table.task_count]
        pile = piles[_below(len(piles), chance)]
    tokens = dict(enumerate(rules.tokens))
    drawn = _shuffled(pile, chance)[: table.task_count]
    return tuple(Task(card, token=tokens.get(place)) for place, card in enumerate(drawn))


def random_set_up(state: State, chance: Random) -> tuple[State, list[Move]]:
    """Make each choice that must precede the first card at random, and skip the others."""
    moves: list[Move] = []
    while not state.tricks and not engine.legal_cards(state):
        legal = engine.legal_moves(state)
        choices = [m for m in legal if isinstance(m, Appoint | Draft | Bid | Take | Assign | Pass)]
        moves.append(sorted(choices, key=str)[int(chance.random() * len(choices))])
        state = engine.apply(state, moves[-1])
    return state, moves


def _below(limit: int, chance: Random) -> int:
    """`random()` is the one method whose sequence Python promises to keep."""
    return int(chance.random() * limit)


def _shuffled(cards: list[Card], chance: Random) -> list[Card]:
    return sorted(cards, key=lambda _: chance.random())
