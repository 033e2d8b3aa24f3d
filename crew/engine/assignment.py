"""How tasks find their owners, and how tokens and tasks may be moved before play."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations, permutations

from crew.engine.state import State, Step
from crew.model.cards import Card, Seat
from crew.model.clauses import states
from crew.model.errors import IllegalMove
from crew.model.moves import Assign, HandOver, Move, Shift, Swap, Take
from crew.model.tasks import Task


def free_tasks(state: State) -> list[Task]:
    """The tasks without an owner, in drawing order."""
    return [task for task in state.tasks if task.owner is None]


def assigned(state: State) -> int:
    """How many tasks have an owner."""
    return len(state.tasks) - len(free_tasks(state))


def _task(state: State, card: Card, rule: str) -> Task:
    for task in state.tasks:
        if task.card == card:
            return task
    raise IllegalMove(rule, f"{card} is not a task.")


def _with_tasks(state: State, step: Step, *changed: Task) -> State:
    by_card = {task.card: task for task in changed}
    return state._replace(step=step, tasks=tuple(by_card.get(t.card, t) for t in state.tasks))


def _trade_tokens(state: State, one: Task, other: Task) -> State:
    traded = one._replace(token=other.token), other._replace(token=one.token)
    return _with_tasks(state, Step.ROLES, *traded)


@states("token.swap")
def swap(state: State, move: Swap) -> State:
    """Two tasks that both have tokens trade them."""
    if state.table.mission.tasks.move_tokens != "swap":
        raise IllegalMove("token.swap", "this mission lets a token be shifted, not swapped.")
    first, second = _task(state, move.first, "token.swap"), _task(state, move.second, "token.swap")
    if first == second or not (first.token and second.token):
        raise IllegalMove("token.swap", "a swap needs two tasks that both have a token.")
    return _trade_tokens(state, first, second)


@states("token.shift")
def shift(state: State, move: Shift) -> State:
    """One token moves to a task that has none."""
    if state.table.mission.tasks.move_tokens != "shift":
        raise IllegalMove("token.shift", "this mission lets tokens be swapped, not shifted.")
    source = _task(state, move.source, "token.shift")
    target = _task(state, move.target, "token.shift")
    if not source.token or target.token:
        raise IllegalMove("token.shift", "a token goes from a task with one to a task without.")
    return _trade_tokens(state, source, target)


def token_moves(state: State) -> Iterator[Move]:
    """The token moves worth trying: any two tasks."""
    cards = [task.card for task in state.tasks]
    yield from (Swap(*pair) for pair in combinations(cards, 2))
    yield from (Shift(*pair) for pair in permutations(cards, 2))


def next_to_choose(state: State) -> Seat:
    """A draft goes clockwise from the commander. Otherwise the commander chooses."""
    drafting = state.table.mission.tasks.assign == "draft"
    return state.left_of(state.commander, assigned(state) if drafting else 0)


def assign(state: State, move: Take | Assign) -> State:
    """Tasks find their owners in the mission's own way."""
    way = state.table.mission.tasks.assign
    if isinstance(move, Take) != (way == "draft"):
        raise IllegalMove("setup.order", f"this mission's tasks are given out in a {way}.")
    if isinstance(move, Take):
        return _take(state, move)
    return _decide(state, move) if way == "decision" else _distribute(state, move)


@states("task.draft")
def _take(state: State, move: Take) -> State:
    """Each seat in turn takes one task that is still free."""
    if move.seat != next_to_choose(state):
        raise IllegalMove("task.draft", f"it is seat {next_to_choose(state)}'s turn to choose.")
    task = _task(state, move.card, "task.draft")
    if task.owner is not None:
        raise IllegalMove("task.draft", f"seat {task.owner} has already taken it.")
    return _with_tasks(state, Step.ASSIGN, task._replace(owner=move.seat))


@states("task.decision")
def _decide(state: State, move: Assign) -> State:
    """The commander gives all the tasks to one other seat."""
    if move.seat != state.commander:
        raise IllegalMove("task.decision", f"the commander, seat {state.commander}, decides.")
    if move.card:
        raise IllegalMove("task.decision", "all the tasks go to one player, unseen.")
    if move.owner == state.commander or move.owner not in state.seats:
        raise IllegalMove("task.decision", "the commander must choose one of the other seats.")
    return _with_tasks(state, Step.ASSIGN, *(t._replace(owner=move.owner) for t in state.tasks))


@states("task.distribution")
def _distribute(state: State, move: Assign) -> State:
    """The commander gives the revealed task to any seat, so long as the end can still be even."""
    rule, revealed = "task.distribution", free_tasks(state)[0]
    if move.seat != state.commander:
        raise IllegalMove(rule, f"the commander, seat {state.commander}, distributes the tasks.")
    if move.card != revealed.card:
        raise IllegalMove(rule, f"tasks are given one by one, and {revealed.card} is revealed.")
    if move.owner not in state.seats:
        raise IllegalMove(rule, f"there is no seat {move.owner}.")
    shares = Counter([move.owner, *(task.owner for task in state.tasks)])
    largest = max(shares[seat] for seat in state.seats)
    needed_to_catch_up = sum(max(0, largest - 1 - shares[seat]) for seat in state.seats)
    if needed_to_catch_up > len(free_tasks(state)) - 1:
        raise IllegalMove(rule, f"seat {move.owner} would end with two tasks more than another.")
    return _with_tasks(state, Step.ASSIGN, revealed._replace(owner=move.owner))


@states("task.random")
def deal_round(state: State) -> State:
    """Tasks assigned at random are dealt round in drawing order, from the commander."""
    dealt = (
        task._replace(owner=state.left_of(state.commander, place))
        for place, task in enumerate(state.tasks)
    )
    return _with_tasks(state, state.step, *dealt)


def assignments(state: State) -> Iterator[Move]:
    """The ways worth trying to give a free task an owner."""
    seat, free = next_to_choose(state), free_tasks(state)
    yield from (Take(seat, task.card) for task in free)
    yield from (Assign(seat, card, to) for card in (None, free[0].card) for to in state.seats)


@states("task.hand-over")
def hand_over(state: State, move: HandOver) -> State:
    """One player gives one of their tasks, with its token, to another. It reopens no step."""
    task = _task(state, move.card, "task.hand-over")
    if task.owner != move.seat:
        raise IllegalMove("task.hand-over", f"that task belongs to seat {task.owner}.")
    if move.owner == move.seat or move.owner not in state.seats:
        raise IllegalMove("task.hand-over", "a task is handed to one of the other seats.")
    step = Step.TRICKS if state.step is Step.TRICKS else Step.DISTRESS
    return _with_tasks(state._replace(handed_over=True), step, task._replace(owner=move.owner))


def hand_overs(state: State) -> Iterator[HandOver]:
    """The hand-overs worth trying: each task to each seat."""
    for task in state.tasks:
        if task.owner is not None:
            yield from (HandOver(task.owner, task.card, seat) for seat in state.seats)
