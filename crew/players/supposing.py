"""A set-up as one seat sees it, and as it might be once a choice is made and the rest is filled in.

What is filled in need not be legal in every detail: it only serves to compare moves.
"""

from collections.abc import Iterator
from random import Random

from crew.generate.dealing import draw_tasks
from crew.model.cards import Card, Seat
from crew.model.moves import Appoint, Assign, Bid, Draft, HandOver, Move, Shift, Swap
from crew.model.tasks import Task
from crew.players.memory import Memory
from crew.players.translation import SetUp


def as_seen(memory: Memory) -> SetUp:
    """It has no task that is face down, and no bid that is secret."""
    now, table = memory.view, memory.table
    tasks = tuple(Task(task.card, task.owner, task.token) for task in now.tasks if task.card)
    bids = now.bids if table.mission.role_bids else enumerate(seat.bid for seat in now.seats)
    made = tuple((bound, tricks) for bound, tricks in bids if tricks is not None)
    return SetUp(table, now.commander, now.jarvis, tasks, now.roles, made)


def supposing(memory: Memory, move: Move | None, chance: Random) -> SetUp:
    """The set-up after a move or none, with each role filled and each secret guessed."""
    set_up = _after(memory, as_seen(memory), move, chance)
    table, roles = memory.table, dict(set_up.roles)
    picked = [role for role in table.mission.roles if role.is_picked]
    drafted = [role for role in table.mission.roles if role.is_drafted and role.name not in roles]
    for role in picked:
        if role.name not in roles:
            taken = {roles.get(other.name) for other in picked}
            taken |= set() if role.filled_by == "crew-picks" else {set_up.commander}
            free = [seat for seat in range(table.seats) if seat not in taken]
            roles[role.name] = chance.choice(free or [set_up.commander])
    chance.shuffle(drafted)
    for role, seat in zip(drafted, _drafters(memory, move, len(drafted), chance), strict=False):
        roles[role.name] = seat
    secret = [role for role, tricks in memory.view.bids if tricks is None]
    guesses = ((role, chance.randint(0, 2 * table.tricks // table.seats)) for role in secret)
    return set_up._replace(roles=tuple(sorted(roles.items())), bids=(*set_up.bids, *guesses))


def _drafters(memory: Memory, move: Move | None, roles: int, chance: Random) -> Iterator[Seat]:
    """Some of the seats that have yet to have a turn, and if those are too few, all in turn."""
    seats, commander = memory.table.seats, memory.view.commander
    first = move.seat + 1 if isinstance(move, Draft) else commander
    waiting = (commander - first) % seats if isinstance(move, Draft) else seats
    places = chance.sample(range(waiting), roles) if roles < waiting else range(roles)
    return ((first + place) % seats for place in places)


def _after(memory: Memory, set_up: SetUp, move: Move | None, chance: Random) -> SetUp:
    table, tasks = memory.table, {task.card: task for task in set_up.tasks}
    match move:
        case Swap(one, other) | Shift(one, other):
            tokens = {one: tasks[other].token, other: tasks[one].token}
            tasks |= {card: tasks[card]._replace(token=token) for card, token in tokens.items()}
        case Assign(_, None, owner):
            tasks = {t.card: t._replace(owner=owner) for t in draw_tasks(table, chance)}
        case Assign(_, Card() as card, owner) | HandOver(_, card, owner):
            tasks[card] = tasks[card]._replace(owner=owner)
        case Appoint(_, role, seat) | Draft(seat, str() as role):
            set_up = set_up._replace(roles=(*set_up.roles, (role, seat)))
        case Bid(_, tricks) if table.mission.role_bids:
            role = table.mission.role_bids[len(memory.view.bids)].role
            set_up = set_up._replace(bids=(*set_up.bids, (role, tricks)))
        case Bid(int() as seat, tricks):
            bound = (seat + (table.mission.bids == "left-neighbour")) % table.seats
            set_up = set_up._replace(bids=(*set_up.bids, (bound, tricks)))
    return set_up._replace(tasks=tuple(tasks.values()))
