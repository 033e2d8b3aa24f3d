"""Drawing tasks after the play, so that they are all done in order, or all but one."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from random import Random
from typing import Literal, TypeAlias

from crew.engine import State
from crew.model.cards import Card, Seat
from crew.model.moves import Assign, HandOver, Move, Shift, Swap, Take
from crew.model.table import Table
from crew.model.tasks import ARROWS, NUMBERS, OMEGA, Task, Token

Flaw: TypeAlias = Literal["owner", "order", "leftover"]


def shares(table: Table, commander: Seat, chance: Random) -> list[Seat]:
    """An owner for each task, as the mission's way of assigning them could give."""
    way, count, seats = table.mission.tasks.assign, table.task_count, table.seats
    if way == "decision":
        return [(commander + chance.randrange(1, seats)) % seats] * count
    order = [(commander + place) % seats for place in range(seats)]
    if way == "distribution":
        chance.shuffle(order)
    return [order[place % seats] for place in range(count)]


def tasks_done(
    end: State, table: Table, owners: Sequence[Seat], shared: bool, by_trick: int, chance: Random
) -> list[Task]:
    """Tasks that these owners did in a finished deal, in the order done, with tokens to suit.

    They are done `by_trick` if they can be, and with `shared` they crowd into few tricks. An owner
    who won too little gets any card.
    """
    pile = list(table.task_pile)
    if table.mission.tasks.one_colour:
        sizes = Counter(card.suit for card in pile)
        colour = chance.choice([suit for suit, size in sizes.items() if size >= len(owners)])
        pile = [card for card in pile if card.suit == colour]
    when = _trick_of(end)
    winner = {card: trick.winner for trick in end.tricks for card in trick.cards}
    chance.shuffle(pile)
    if shared:
        rank = [chance.random() for _ in end.tricks]
        pile.sort(key=lambda card: rank[when.get(card, 0)])
    if by_trick < table.tricks:
        pile.sort(key=lambda card: max(by_trick, when.get(card, table.tricks) + 1))
    elif chance.random() < 0.4:
        last = next((card for card in pile if when.get(card) == len(end.tricks) - 1), pile[0])
        pile.sort(key=lambda card: card != last)
    tasks = []
    for owner in owners:
        card = next((card for card in pile if winner.get(card) == owner), pile[-1])
        pile.remove(card)
        tasks.append(Task(card, owner))
    chance.shuffle(tasks)
    tasks.sort(key=lambda task: when.get(task.card, len(when)))
    tokens = _token_order(table.mission.tasks.tokens, len(tasks), chance)
    return [task._replace(token=token) for task, token in zip(tasks, tokens, strict=True)]


def _token_order(tokens: Sequence[Token], count: int, chance: Random) -> list[Token | None]:
    """A token, or none, for each place in the order done. One that cannot be met goes anywhere."""
    order: list[Token | None] = [None] * count
    for token in tokens:
        place = int(token) - 1 if token in NUMBERS else count - 1 if token == OMEGA else count
        if place < count and order[place] is None:
            order[place] = token
    rest = [token for token in (*ARROWS, *NUMBERS, OMEGA) if token in tokens and token not in order]
    free = [place for place, token in enumerate(order) if token is None]
    for place, token in zip(sorted(chance.sample(free, len(rest))), rest, strict=True):
        order[place] = token
    return order


def flawed(tasks: list[Task], flaw: Flaw, end: State, table: Table, chance: Random) -> list[Task]:
    """The same tasks with one thing wrong: two tokens traded, or one card that its owner missed."""
    tasks = list(tasks)
    if flaw == "order":
        one = chance.choice([place for place, task in enumerate(tasks) if task.token])
        near = [place for place in (one - 1, one + 1) if 0 <= place < len(tasks)]
        other = chance.choice(near if near and chance.random() < 0.7 else range(len(tasks)))
        tasks[one], tasks[other] = _traded(tasks[one], tasks[other])
        return tasks
    taken = [task.card for task in tasks]
    spare = [card for card in table.task_pile if card not in taken]
    if table.mission.tasks.one_colour:
        spare = [card for card in spare if card.suit == taken[0].suit]
    place = len(tasks) - 1 if flaw == "leftover" else chance.randrange(len(tasks))
    if flaw == "leftover":
        missed = [card for card in spare if card not in end.gone]
    else:
        missed = _missed_in_turn(spare, tasks, place, end)
    if missed:
        tasks[place] = tasks[place]._replace(card=chance.choice(missed))
    return tasks


def near_misses(end: State, chance: Random) -> Iterator[list[Task]]:
    """For a position that was won: its tasks with one thing wrong, each token in its turn."""
    if end.verdict.result != "won" or not any(task.owner is not None for task in end.start.tasks):
        return
    table, when = end.table, _trick_of(end)
    tasks = sorted(end.tasks, key=lambda task: when[task.card])
    marked = [place for place, task in enumerate(tasks) if task.token]
    pairs = {*pairwise(marked), *(p for p in pairwise(range(len(tasks))) if {*p} & {*marked})}
    for one, other in sorted(pairs):
        traded = list(tasks)
        traded[one], traded[other] = _traded(tasks[one], tasks[other])
        yield in_drawing_order(traded, table, chance)
    yield in_drawing_order(flawed(tasks, "owner", end, table, chance), table, chance)


def _trick_of(end: State) -> dict[Card, int]:
    """The trick, from 0, that holds each card that was played."""
    return {card: number for number, trick in enumerate(end.tricks) for card in trick.cards}


def _missed_in_turn(spare: list[Card], tasks: list[Task], place: int, end: State) -> list[Card]:
    """Cards that another seat won: if possible, between the tasks before and after this one."""
    when = _trick_of(end)
    lost = [c for c in spare if c in when and end.tricks[when[c]].winner != tasks[place].owner]
    times = [0, *(when.get(task.card, len(when)) for task in tasks), len(when)]
    return [card for card in lost if times[place] <= when[card] <= times[place + 2]] or lost


def _traded(one: Task, other: Task) -> tuple[Task, Task]:
    return one._replace(token=other.token), other._replace(token=one.token)


def in_drawing_order(tasks: Sequence[Task], table: Table, chance: Random) -> list[Task]:
    """The tasks with tokens first, as the mission lays them."""
    tokens = [*table.mission.tasks.tokens, None]
    return sorted(chance.sample(tasks, len(tasks)), key=lambda task: tokens.index(task.token))


def before_token_move(
    tasks: list[Task], table: Table, chance: Random
) -> tuple[list[Task], list[Move]]:
    """Tasks from which the mission's token move, if it is made, leads to these."""
    way = table.mission.tasks.move_tokens
    marked = [task for task in tasks if task.token]
    partners = marked[1:] if way == "swap" else [task for task in tasks if not task.token]
    if not (way and marked and partners) or chance.random() < 0.3:
        return tasks, []
    one, other = chance.choice(marked), chance.choice(partners)
    if one == other:
        one = marked[0]
    before = {task.card: task for task in _traded(one, other)}
    move = Swap(one.card, other.card) if way == "swap" else Shift(other.card, one.card)
    return [before.get(task.card, task) for task in tasks], [move]


def before_hand_over(
    tasks: list[Task], giver: Seat, taker: Seat, chance: Random
) -> tuple[list[Task], list[Move]]:
    """Tasks from which one hand-over leads to these."""
    given = chance.choice([task for task in tasks if task.owner == taker])
    before = [task._replace(owner=giver) if task == given else task for task in tasks]
    return before, [HandOver(giver, given.card, taker)]


def assignment_moves(
    tasks: Sequence[Task], table: Table, commander: Seat, chance: Random
) -> list[Move]:
    """The moves that give these tasks, which are in drawing order, to their owners."""
    owned = [(task.card, task.owner) for task in tasks if task.owner is not None]
    match table.mission.tasks.assign:
        case "decision":
            return [Assign(commander, None, owner) for _, owner in owned[:1]]
        case "distribution":
            return [Assign(commander, card, owner) for card, owner in owned]
        case "random":
            return []
    turns = Counter[Seat]()
    draft = []
    for card, owner in chance.sample(owned, len(owned)):
        draft.append((turns[owner], (owner - commander) % table.seats, Take(owner, card)))
        turns[owner] += 1
    return [take for *_, take in sorted(draft, key=lambda entry: entry[:2])]
