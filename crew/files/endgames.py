"""An endgame: only the cards that are left, and the seat that leads.

It is a game of its own with a smaller deck, and with what its mission still asks. That the attempt
is still open tells much of the earlier tricks. A mission that needs more of them is refused.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from crew.files.node import Node, quoted
from crew.model.cards import Seat, in_order
from crew.model.goals import (
    COMMANDER,
    CREW,
    AfterEveryTrick,
    AnyOf,
    At,
    AtTheEnd,
    BidFor,
    BidOf,
    ForSomeSeat,
    ForSomeSet,
    Goal,
    InEveryRun,
    InSomeRun,
    Member,
    NotAt,
    Owners,
    Rival,
    SizeOf,
    TaskCards,
    UntilTasksDone,
)
from crew.model.mission import Mission, RadioRules, Role, TaskRules
from crew.model.phrases import found_in
from crew.model.record import Start
from crew.model.table import Table
from crew.model.tasks import ARROWS, NUMBERS, OMEGA, Task
from crew.model.wording import counted, listed

_WHOLE_GAME = 'Give the whole deal and its moves, without "leader".'


def endgame(start: Start, leader: Seat, keys: Mapping[str, Node]) -> Start:
    """The start of the rest of an attempt. `start` has the whole table, and the tasks as typed."""
    whole, at = start.table, keys["leader"]
    left = in_order(frozenset().union(*start.hands).intersection(whole.deck))
    if whole.has_jarvis:
        raise at.fault(f"an endgame with JARVIS cannot be read. {_WHOLE_GAME}")
    if len(left) < whole.seats or (len(whole.deck) - len(left)) % whole.seats:
        cause = f"{counted(len(left), 'different card')} cannot be left after whole tricks."
        odd = " One of the three hands has a card more." if whole.leftover else ""
        begun = 'Put a begun trick back in the hands, and in "moves".'
        raise keys["hands"].fault(f"{cause}{odd} {begun}")
    played = (len(whole.deck) - len(left)) // whole.seats
    for missing in _missing(whole, played):
        raise at.fault(f"this endgame does not say {missing}. {_WHOLE_GAME}")
    named = {member.role for member in found_in(_claims(whole), Member)}
    named |= {whole.mission.radio.silent}.intersection(dict(start.roles))
    roles = tuple((name, seat) for name, seat in start.roles if name in named)
    needed = named.intersection(role.name for role in whole.mission.roles)
    for name in sorted(needed.difference(dict(roles))):
        raise at.fault(f'this endgame does not say who is {quoted(name)}. Give it in "roles".')
    tasks = _open_tasks(start, keys.get("tasks", at))
    mission = _what_is_left(whole, tasks, needed)
    table = replace(
        whole, mission=whole.mission if mission == whole.mission else mission, deck=left
    )
    return replace(start, table=table, tasks=tasks, roles=roles, leader=leader)


def _claims(table: Table) -> tuple[object, ...]:
    return tuple(goal.claim for goal in table.goals)


def _missing(table: Table, played: int) -> Iterator[str]:
    after = table.mission.exchange_after
    if after and played <= after:
        yield "whether the exchange is over"
    for goal in table.goals:
        if needs := _needs(goal, is_all=len(table.goals) == 1 and not table.task_count):
            yield f"{needs}, which the goal {quoted(goal.id)} needs"


def _needs(goal: Goal, is_all: bool) -> str | None:
    """What a goal would have to know. If it `is_all` that is asked, it is not yet met."""
    claim = goal.claim
    if found_in(claim, BidFor | BidOf):
        return "what was bid"
    if Member(COMMANDER) in found_in(claim, Member):
        return "who the commander is"
    if found_in(claim, Owners) or any(each.token != OMEGA for each in found_in(claim, TaskCards)):
        return "which tasks are done, and by whom"
    at_a_number = any(test.tricks != ("last",) for test in found_in(claim, At | NotAt))
    kinds = Rival, AfterEveryTrick, InEveryRun, InSomeRun, AnyOf, ForSomeSeat, ForSomeSet
    looks_back = any(found_in(claim, kind) for kind in kinds)
    once = is_all and isinstance(claim, AtTheEnd) and (claim.at_least, claim.at_most) == (1, None)
    counts = not (once or all(map(_starts_afresh, found_in(claim, AtTheEnd))))
    return "how the earlier tricks went" if at_a_number or looks_back or counts else None


def _starts_afresh(count: AtTheEnd) -> bool:
    """None or all of something, or the last trick alone: an open attempt has no miss so far."""
    bounds = count.at_least, count.at_most
    none_or_all = all(bound in (0, None) or isinstance(bound, SizeOf) for bound in bounds)
    return none_or_all or At(("last",)) in found_in(count.tally, At)


def _open_tasks(start: Start, at: Node) -> tuple[Task, ...]:
    """The tasks that are listed. Their numbers move up by as many places as tasks are done."""
    table, tasks = start.table, start.tasks
    done, laid = table.task_count - len(tasks), table.mission.tasks.tokens
    outlast_tasks = table.goals and not found_in(_claims(table), UntilTasksDone | TaskCards)
    if table.task_count and not tasks and not (outlast_tasks and at.value == []):
        raise at.fault('an endgame lists the tasks that are still open, in "tasks".')
    for task in tasks:
        if not any(task.card in hand for hand in start.hands):
            raise at.fault(f"no hand has {task.card}. List only the tasks that are still open.")
        if task.owner is None:
            raise at.fault(
                f'an endgame says who has each task, as in {{"card": "{task.card}", "owner": 0}}.'
            )
    carried = [task.token for task in tasks if task.token]
    gone = [token for token in laid if token not in carried]
    due = [t for t in gone if t == OMEGA or (t in NUMBERS and int(t) > done)]
    if done < 0:
        raise at.fault(f"the mission has {counted(table.task_count, 'task')}, not {len(tasks)}.")
    for token in carried:
        if token not in laid:
            raise at.fault(f"the mission has no token {token}.")
        if token in NUMBERS and int(token) <= done:
            raise at.fault(f"with {counted(done, 'task')} done, none can still carry {token}.")
    for token in (t for t in gone if t in ARROWS and {*carried} & {*ARROWS[: ARROWS.index(t)]}):
        raise at.fault(f"the task with {token} cannot be done while one with fewer arrows is open.")
    if due or len(gone) > done:
        which = listed(due) if due else f"{len(gone) - done} of {listed(gone)}"
        raise at.fault(f"with {counted(done, 'task')} done, the open ones must carry {which}.")
    for token in (t for t in carried if t in NUMBERS and int(t) > table.task_count):
        cause = f"this endgame does not say how many tasks are done, which token {token} needs."
        raise at.fault(f'{cause} Name the "mission", or number the open tasks from 1.')
    return tuple(
        task._replace(token=NUMBERS[int(task.token) - 1 - done]) if task.token in NUMBERS else task
        for task in tasks
    )


def _what_is_left(table: Table, tasks: tuple[Task, ...], roles: set[str]) -> Mission:
    mission, tokens = table.mission, tuple(task.token for task in tasks if task.token)
    same = len(tasks) == table.task_count and sorted(tokens) == sorted(mission.tasks.tokens)
    silent = mission.radio.silent if mission.radio.silent in (CREW, *roles) else None
    return Mission(
        title=mission.title,
        roles=tuple(Role(name, "crew-picks") for name in sorted(roles)),
        tasks=TaskRules(count=len(tasks), tokens=mission.tasks.tokens if same else tokens),
        radio=RadioRules(dead_zone=mission.radio.dead_zone, silent=silent),
        goals=table.goals,
    )
