"""Why a mission is impossible, and the nearest bounds that would mend it."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

from crew.analysis.check.report import Finding, named
from crew.analysis.inquiry import Example, Inquiry, narrowed
from crew.constraints import Impossible, Part, Unknown
from crew.files.goals import goal_data
from crew.model.goals import Count, CountCards, Goal, MaxLead
from crew.model.table import Table
from crew.model.wording import counted, listed
from crew.shortcuts.demands import TASKS, Demand, demands_of, goals_among, size_of


def conflict(table: Table, clash: Sequence[Demand], minimal: bool) -> Finding:
    """The finding for demands that no game meets together."""
    goals = tuple(goal.id for goal in goals_among(clash))
    parts = [demand.part for demand in clash if isinstance(demand.part, Part)]
    tokens = [str(part.name) for part in parts if part.kind == "token"]
    tasks = TASKS in parts
    what = ["this goal" if len(goals) == 1 else "these goals together"] if goals else []
    what += [f"the token{'s' * (len(tokens) > 1)} {listed(tokens)}"] if tokens else []
    asked = [f"meet {' with '.join(what)}"] if what else []
    asked += [f"do its {counted(table.task_count, 'task')}"] if tasks else []
    sentence = f"On no deal can the crew {listed(asked)}, in {counted(table.tricks, 'trick')}."
    if not minimal:
        sentence += " The time ran out before all of them were shown to be needed."
    elif len(goals) > 1:
        sentence += " Drop any one, and the others can be met."
    details = {"tasks": tasks, "tokens": tokens, "minimal": minimal}
    return Finding("conflict", sentence, goals, "[tasks]" if parts else None, details=details)


def cycle(steps: Sequence[str], demands: Sequence[Demand]) -> Finding:
    """The finding for an order that leads back to its start."""
    sentence = f"The order goes round in a circle: {' before '.join(steps)}."
    goals = tuple(goal.id for goal in goals_among(demands))
    return Finding("cycle", sentence, goals, details={"cycle": list(steps)})


def smallest_clash(inquiry: Inquiry, core: frozenset[Demand]) -> tuple[list[Demand], bool]:
    """A minimal set of demands that no game meets. Hard questions are left until last."""
    clash = [demand for demand in demands_of(inquiry.table) if demand in core]
    with inquiry.in_a_hurry():
        clash, minimal = narrowed(inquiry, clash)
    return (clash, minimal) if minimal else narrowed(inquiry, clash)


def nearest_bounds(
    inquiry: Inquiry, goal: Goal, clash: Sequence[Demand]
) -> Iterator[Finding | Unknown]:
    """The least changes to one goal's bounds that make the mission possible.

    Where a second conflict remains whatever the bound, they are those that end this one.
    """
    table, others = inquiry.table, _without(demands_of(inquiry.table), goal)
    whole = not isinstance(inquiry.ask(others), Impossible)
    others = others if whole else _without(clash, goal)
    unknown = False

    def works(changed: Goal) -> bool:
        nonlocal unknown
        answer = Unknown() if unknown else inquiry.ask([*others, Demand(changed)])
        unknown = isinstance(answer, Unknown)
        return isinstance(answer, Example)

    changes = list(_changes(goal, table, works))
    if unknown:
        yield Unknown()
        return
    for changed in changes:
        keys = ("exactly", "at_least", "at_most", "max_lead")
        bounds = {key: value for key, value in goal_data(changed).items() if key in keys}
        written = listed(f"{key} = {value}" for key, value in bounds.items())
        effect = "makes the mission possible" if whole else "ends this conflict. Another remains"
        sentence = f"In {named([goal.id])}, {written} is the nearest bound that {effect}."
        example, game = inquiry.ask([*others, Demand(changed)]), None
        if whole and isinstance(example, Example):
            goals = tuple(changed if each == goal else each for each in table.mission.goals)
            mended = replace(table.mission, goals=goals, number=None)
            game = example.game(replace(table, mission=mended), "won")
        details = {"bounds": bounds, "mends_mission": whole}
        yield Finding("nearest-bound", sentence, (goal.id,), game=game, details=details)


def _without(demands: Sequence[Demand], goal: Goal) -> list[Demand]:
    return [demand for demand in demands if demand.part != goal]


def _changes(goal: Goal, table: Table, works: Callable[[Goal], bool]) -> Iterator[Goal]:
    """Each bound eased by as little as works, unless the goal would then ask nothing."""

    def first(ever_easier: Mapping[int, Goal]) -> list[int]:
        place = bisect_left(list(ever_easier.values()), True, key=works)
        return list(ever_easier)[place : place + 1]

    if isinstance(goal, MaxLead):
        by_gap = {gap: replace(goal, gap=gap) for gap in range(goal.gap + 1, table.tricks)}
        yield from (by_gap[gap] for gap in first(by_gap))
    if not isinstance(goal, Count) or "bid" in (goal.at_least, goal.at_most):
        return
    most = len(table.deck) if isinstance(goal, CountCards) else table.tricks
    lower, upper = (
        size_of(goal, table) if isinstance(bound, str) else bound
        for bound in (goal.at_least, goal.at_most)
    )
    goal = replace(goal, at_least=lower or 0, at_most=upper)
    lowered = range(min((lower or 0) - 1, most), 0 if upper is None else -1, -1)
    raised = () if upper is None else range(upper + 1, most + bool(lower))
    eased = (
        {number: replace(goal, at_least=number) for number in lowered},
        {number: replace(goal, at_most=number) for number in raised},
    )
    for by_number in eased:
        for number in first(by_number):
            exact = replace(goal, at_least=number, at_most=number)
            yield exact if lower == upper and works(exact) else by_number[number]
