"""What makes a start a possible one. Each function lists the faults that it finds."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal, NamedTuple

from crew.engine.roles import can_fill, picked_roles
from crew.model.cards import ROCKET_4, Card, Seat, in_order
from crew.model.clauses import states
from crew.model.mission import LeftOf
from crew.model.record import Start
from crew.model.table import CREW_SIZES, Table
from crew.model.wording import counted, listed


class Misdeal(NamedTuple):
    """Why something is not a game: the clause, the cause, and the part of the start at fault."""

    rule: str
    reason: str
    part: Literal["mission", "variant", "hands", "tasks"]
    item: int | None = None


@states("deal.commander")
def commander(start: Start) -> Seat:
    """Whoever is dealt rocket 4 is the commander. In an endgame its leader stands in."""
    if start.leader is not None:
        return start.leader
    return next(seat for seat, hand in enumerate(start.hands) if ROCKET_4 in hand)


def misdeals(start: Start) -> list[Misdeal]:
    """Everything that is wrong with a start. Hands and tasks are looked at once the table fits."""
    return [*misfits(start.table)] or [
        *_hands(start),
        *_jarvis(start),
        *redeals(start),
        *_tasks(start),
    ]


def misfits(table: Table) -> Iterator[Misdeal]:
    """Why this crew cannot set up this mission at all, whatever the cards."""
    sizes = CREW_SIZES[table.variant]
    if table.players not in sizes:
        rule = "challenge.deck" if table.is_challenge else "deal.hands"
        rule = "jarvis.deal" if table.has_jarvis else rule
        reason = f"the {table.variant} game is for {listed(sizes, 'or')} players"
        yield Misdeal(rule, f"{reason}, not {table.players}", "variant")
        return
    mission = table.mission
    if mission.players and table.players not in mission.players:
        reason = f"the mission is for {listed(mission.players, 'or')} players, not {table.players}"
        yield Misdeal("deal.hands", reason, "mission")
    colours = Counter(card.suit for card in table.task_pile)
    available = max(colours.values(), default=0) if mission.tasks.one_colour else colours.total()
    if table.task_count > available:
        reason = f"{counted(table.task_count, 'task')} must be drawn, from only {available} cards"
        yield Misdeal("task.draw", reason, "mission")
    for role in mission.roles:
        if isinstance(role.filled_by, LeftOf) and role.filled_by.card not in table.deck:
            reason = f'role "{role.name}" needs {role.filled_by.card}, which is not in this deck'
            yield Misdeal("role.left-of", reason, "mission")
    if table.has_jarvis and (mission.exchange_after or 0) >= table.jarvis_columns:
        reason = f"after trick {mission.exchange_after} JARVIS may have no face-down card to lose"
        yield Misdeal("jarvis.exchange", reason, "mission")
    jarvis = 1 if table.has_jarvis else None
    if not can_fill(table, picked_roles(table), taken=set(), commander=0, jarvis=jarvis):
        reason = f"{counted(table.seats, 'seat')} are too few for the roles that must be picked"
        yield Misdeal("role.different", reason, "mission")


@states("deal.hands", "challenge.deck")
def _hands(start: Start) -> Iterator[Misdeal]:
    """Every card of the deck is in exactly one hand, and the hands are as even as can be."""
    table = start.table
    holders: dict[Card, Seat] = {}
    even = sorted({table.tricks, -(-len(table.deck) // table.seats)})
    for seat, hand in enumerate(start.hands):
        for card in in_order(hand):
            if card not in table.deck:
                reason = f"{card} is not used in the {table.variant} game"
                yield Misdeal("challenge.deck", reason, "hands", seat)
            elif card in holders:
                reason = f"{card} is dealt twice, to seats {holders[card]} and {seat}"
                yield Misdeal("deal.hands", reason, "hands", seat)
            holders[card] = seat
        if len(hand) not in even:
            reason = f"seat {seat} has {counted(len(hand), 'card')}, not {listed(even, 'or')}"
            yield Misdeal("deal.hands", reason, "hands", seat)
    if missing := [card for card in table.deck if card not in holders]:
        yield Misdeal("deal.hands", f"nobody is dealt {listed(missing)}", "hands")


@states("jarvis.deal")
def _jarvis(start: Start) -> Iterator[Misdeal]:
    """JARVIS has seven columns of two cards, or five in the challenge, and never rocket 4."""
    if start.jarvis is None:
        return
    pairs = start.table.jarvis_columns
    if len(start.columns) != pairs:
        reason = f"JARVIS has {len(start.columns)} pairs of cards, not {pairs}"
        yield Misdeal("jarvis.deal", reason, "hands", start.jarvis)
    if ROCKET_4 in start.hands[start.jarvis]:
        yield Misdeal("jarvis.deal", "JARVIS is never dealt R4", "hands", start.jarvis)


@states("deal.redeal")
def redeals(start: Start) -> Iterator[Misdeal]:
    """A hand that has every card of a set which the mission names calls for a new deal."""
    for named in start.table.mission.redeal:
        for seat, hand in enumerate(start.hands):
            if all(card in hand for card in named.cards):
                reason = (
                    f"seat {seat} has {listed(in_order(named.cards))}, which calls for a new deal"
                )
                yield Misdeal("deal.redeal", reason, "hands", seat)


@states("task.draw")
def _tasks(start: Start) -> Iterator[Misdeal]:
    """The mission's number of different task cards is drawn, and they carry its tokens."""
    table, rules = start.table, start.table.mission.tasks
    cards = [task.card for task in start.tasks]
    if len(cards) != table.task_count:
        reason = f"the mission has {counted(table.task_count, 'task')}, not {len(cards)}"
        yield Misdeal("task.draw", reason, "tasks")
        return
    pile = table.task_pile
    for index, card in enumerate(cards):
        if card not in pile:
            reason = f"{card} is not among the task cards of this game"
            yield Misdeal("task.draw", reason, "tasks", index)
        elif card in cards[:index]:
            yield Misdeal("task.draw", f"task {card} is drawn twice", "tasks", index)
    if rules.one_colour and len({card.suit for card in cards}) > 1:
        yield Misdeal("task.draw", "the mission's tasks are all of one colour", "tasks")
    tokens = [task.token for task in start.tasks if task.token]
    if sorted(tokens) != sorted(rules.tokens):
        wanted = f"the tokens {listed(rules.tokens)}" if rules.tokens else "no tokens"
        reason = f"the mission has {wanted}, but the tasks carry {listed(tokens) or 'none'}"
        yield Misdeal("task.draw", reason, "tasks")
