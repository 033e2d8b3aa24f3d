"""Scenarios for tasks and tokens: losses by one thing, and wins that nearly lose."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations, pairwise

from crew.constraints import Part
from crew.logic import Term, exactly
from crew.model.record import Result
from crew.model.table import Table
from crew.model.tasks import ARROWS, NUMBERS, OMEGA, Token
from tests.vectors.making.scenarios import Events, Scenario


def task_scenarios(table: Table) -> Iterator[Scenario]:
    """Every scenario about tasks. Under the strict ruling, only those that it could bear on."""
    if not table.task_count:
        return
    if table.rulings.same_trick_tasks == "any-order":
        yield from _owners(table)
        yield from _leftovers(table)
        yield from _single_tokens(table)
        yield from _pairs_of_tokens(table)
        yield from _free_tasks(table)
        yield from _gaps_in_shared_tricks(table)
    yield from _shared_tricks(table)


def _token(table: Table, task: int) -> Token | None:
    return dict(enumerate(table.mission.tasks.tokens)).get(task)


def _name(table: Table, task: int) -> str:
    token = _token(table, task)
    return f"arrow{len(token)}" if token in ARROWS else token or "plain"


def _called(table: Table, task: int) -> str:
    token = _token(table, task)
    return f"task {token}" if token else "a task without a token"


def _clause(token: Token | None) -> str:
    return f"token.{'number' if token in NUMBERS else 'arrow' if token in ARROWS else 'omega'}"


def _a_winning_order(table: Table) -> list[int]:
    return sorted(range(table.task_count), key=lambda task: _token(table, task) == OMEGA)


def _plain(table: Table) -> range:
    return range(len(table.mission.tasks.tokens), table.task_count)


def _most_for_one_seat(table: Table) -> int:
    """Tasks can be done in one trick only if they can have the same owner."""
    if table.mission.tasks.assign == "decision":
        return table.task_count
    return -(-table.task_count // table.seats)


def _owners(table: Table) -> Iterator[Scenario]:
    order = _a_winning_order(table)

    def on_time(task: int, trick: int, game: Events) -> list[Term]:
        return [game.falls_in(task, trick)]

    def stolen(task: int, trick: int, places: int, game: Events) -> list[Term]:
        return [game.falls_in(task, trick), game.won_with_owner(task, places)]

    def one_of_two(tasks: tuple[int, int], task: int, game: Events) -> list[Term]:
        return [game.in_one_trick(*tasks), game.won_with_owner(task, 1)]

    for end, task, trick, side, places in (
        ("first", order[0], 1, "left", 1),
        ("last", order[-1], table.tricks, "right", -1),
    ):
        point = f"A task is done in the {end} trick."
        yield Scenario(
            f"task-in-{end}-trick", "won", "task.owner", point, partial(on_time, task, trick)
        )
        point = f"In the {end} trick a task's card goes to its owner's {side} neighbour."
        wanted = partial(stolen, task, trick, places)
        yield Scenario(f"wrong-owner-in-{end}-trick", "lost", "task.owner", point, wanted)
    if len(order) > 1 and table.mission.tasks.assign != "decision":
        pair = order[-2], order[-1]
        for which, task in zip(("first", "second"), pair, strict=True):
            point = f"A trick holds two tasks' cards, and the {which} played is not its winner's."
            wanted = partial(one_of_two, pair, task)
            yield Scenario(f"wrong-owner-{which}-of-two", "lost", "task.owner", point, wanted, pair)


def _leftovers(table: Table) -> Iterator[Scenario]:
    if not len(table.deck) % table.seats:
        return
    order = _a_winning_order(table)

    def unplayed(task: int, excused: list[Part], game: Events) -> list[Term]:
        return [game.left_over(task), game.all_kept_but(Part("task", task), *excused)]

    on_omega = _token(table, order[-1]) == OMEGA
    excused = [Part("goal", goal.id) for goal in table.goals if on_omega]
    point = f"The card of {_called(table, order[-1])} is left over."
    yield Scenario(
        "task-left-over", "lost", "task.leftover", point, partial(unplayed, order[-1], excused)
    )
    if on_omega:
        point = "Task omega is done, but another task's card is never played."
        wanted = partial(unplayed, order[-2], [Part("token", OMEGA)])
        yield Scenario("omega-before-leftover", "lost", "token.omega", point, wanted)


def _single_tokens(table: Table) -> Iterator[Scenario]:
    tokens = table.mission.tasks.tokens

    def ignored(task: int, game: Events) -> list[Term]:
        return [game.won_with_tokens({task: None})]

    def late(first: int, game: Events) -> list[Term]:
        moved = {n: NUMBERS[n + 1] for n in range(first, len(tokens)) if tokens[n] in NUMBERS}
        return [game.won_with_tokens(moved)]

    def last_but_one(omega: int, game: Events) -> list[Term]:
        after = (game.before(omega, task) for task in range(table.task_count))
        goals = (Part("goal", goal.id) for goal in table.goals)
        return [exactly(after, 1), game.all_kept_but(Part("token", OMEGA), *goals)]

    for task, token in enumerate(tokens):
        name, clause = _name(table, task), _clause(token)
        if token == OMEGA:
            point = "Task omega is done last but one."
            yield Scenario("omega-last-but-one", "lost", clause, point, partial(last_but_one, task))
            if not table.goals:
                point = "Task omega is done last, but not in the last trick."
                yield Scenario("omega-with-tricks-to-spare", "won", clause, point, _won_early)
        elif token in ARROWS or _plain(table):
            point = f"The game would be won if task {token} had no token."
            yield Scenario(f"{name}-ignored", "lost", clause, point, partial(ignored, task))
        if token in NUMBERS and _plain(table) and _token(table, task + 1) in NUMBERS:
            point = (
                f"The numbers come in order, but a task without a token slips in before {token}."
            )
            yield Scenario(f"{name}-one-place-late", "lost", clause, point, partial(late, task))


def _won_early(game: Events) -> list[Term]:
    return [game.outcome.won_by(len(game.tricks) - 1)]


def _pairs_of_tokens(table: Table) -> Iterator[Scenario]:
    tokens = table.mission.tasks.tokens

    def swapped(early: int, late: int, game: Events) -> list[Term]:
        return [game.won_with_tokens({early: tokens[late], late: tokens[early]})]

    for early, late in combinations(range(len(tokens)), 2):
        name = f"{_name(table, late)}-before-{_name(table, early)}"
        point = f"Tasks {tokens[early]} and {tokens[late]} are done in each other's place."
        yield Scenario(name, "lost", _clause(tokens[late]), point, partial(swapped, early, late))


def _free_tasks(table: Table) -> Iterator[Scenario]:
    """Arrows do not bind the tasks without a token."""
    tokens, plain = table.mission.tasks.tokens, _plain(table)
    if not (plain and tokens and tokens[0] in ARROWS):
        return

    def chain(tasks: tuple[int, ...], game: Events) -> list[Term]:
        return [game.before(*pair) for pair in pairwise(tasks)]

    for where, tasks in (
        ("before", (plain[0], 0)),
        ("between", (0, plain[0], 1)),
        ("after", (len(tokens) - 1, plain[0])),
    ):
        point = f"A task without a token is done {where} the arrow tasks."
        yield Scenario(f"plain-{where}-arrows", "won", "token.arrow", point, partial(chain, tasks))


def _shared_tricks(table: Table) -> Iterator[Scenario]:
    order, strict = _a_winning_order(table), table.rulings.same_trick_tasks == "strict"
    most = _most_for_one_seat(table)
    groups = [
        tuple(order[first : first + size])
        for size in (2, 3)
        if size <= most or (size == 2 and table.mission.tasks.tokens)
        for first in range(len(order) - size + 1)
    ]

    def in_one_trick(tasks: tuple[int, ...], game: Events) -> list[Term]:
        tokens = (Part("token", token) for task in tasks if (token := _token(table, task)))
        return [game.in_one_trick(*tasks), game.all_kept_but(*tokens)]

    seen = set()
    for group in groups:
        tokens = {_token(table, task) for task in group}
        apart = strict and None in tokens and not tokens.isdisjoint((*NUMBERS, OMEGA))
        for tasks in (group, group[::-1]) if len(group) == 2 else (group[::-1],):
            name = "-".join([*(_name(table, task) for task in tasks), "in-one-trick"])
            if name not in seen:
                seen.add(name)
                played = ", then ".join(_called(table, task) for task in tasks)
                point = f"One trick holds the cards of {played}."
                clause = "token.same-trick" if any(tokens) else "task.owner"
                wanted = partial(in_one_trick, tasks)
                result: Result = "lost" if apart else "won"
                yield Scenario(name, result, clause, point, wanted, tasks, one_owner=most < 2)


def _gaps_in_shared_tricks(table: Table) -> Iterator[Scenario]:
    """Sharing a trick does not let a task jump the queue."""
    order, one_owner = _a_winning_order(table), _most_for_one_seat(table) < 2

    def jumps(first: int, skipped: int, third: int, game: Events) -> list[Term]:
        traded = {skipped: _token(table, third), third: _token(table, skipped)}
        return [game.in_one_trick(first, third), game.won_with_tokens(traded)]

    for first, skipped, third in zip(order, order[1:], order[2:], strict=False):
        waiting, jumping = _token(table, skipped), _token(table, third)
        if waiting in NUMBERS or jumping == OMEGA or (waiting and jumping):
            name = "{}-with-{}-before-{}".format(
                *(_name(table, t) for t in (first, third, skipped))
            )
            one, other, left = (_called(table, task) for task in (first, third, skipped))
            point = f"One trick does {one} and {other}, while {left} is open."
            wanted = partial(jumps, first, skipped, third)
            clause = _clause(jumping or waiting)
            yield Scenario(name, "lost", clause, point, wanted, (first, third), one_owner)
