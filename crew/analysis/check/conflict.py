"""Why a mission is impossible, and the nearest bounds that would mend it."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from random import Random

from crew.analysis.check.argument import Argument
from crew.analysis.check.report import Finding, named
from crew.analysis.inquiry import Example, Inquiry, Refutation, Reply, grounds_of, narrowed
from crew.constraints import Impossible, Part, Unknown, obeyed
from crew.constraints.deal import OPEN_DEAL, deal_checks, dealt
from crew.files.goals import bounds_of, with_bounds
from crew.generate import dealing
from crew.logic import Solver, TimeLimit
from crew.model.errors import InputError
from crew.model.goals import AtTheEnd, BidFor, CardsWon, Goal, Rival, SizeOf, UntilTasksDone
from crew.model.phrases import found_in
from crew.model.table import Table
from crew.model.wording import counted, listed
from crew.shortcuts.demands import TASKS, Demand, demands_of, goals_among, size_at
from crew.shortcuts.grounds import CONSTRAINTS, Grounds


def conflict(
    table: Table, clash: Sequence[Demand], minimal: bool, grounds: Grounds, why: Argument
) -> Finding:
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
    details["argument"], grounds = list(why.sentences), grounds | why.grounds
    section = "[tasks]" if parts else None
    return Finding("conflict", sentence, goals, section, details=details, grounds=grounds)


def cycle(steps: Sequence[str], demands: Sequence[Demand], grounds: Grounds) -> Finding:
    """The finding for an order that leads back to its start."""
    sentence = f"The order goes round in a circle: {' before '.join(steps)}."
    goals = tuple(goal.id for goal in goals_among(demands))
    return Finding("cycle", sentence, goals, details={"cycle": list(steps)}, grounds=grounds)


def endless_redeal(table: Table, limit: TimeLimit) -> Finding | None:
    """The finding if every deal calls for another. Deals that are only too rare are an error."""
    try:
        dealing.deal(table, Random(0))
    except InputError:
        checks = deal_checks(table, dealt(table, OPEN_DEAL))
        if not isinstance(
            Solver([obeyed(checks)], backend="cadical").check(limit=limit), Impossible
        ):
            raise
        sentence = "Every deal has a hand that calls for a new deal, so no attempt ever begins."
        return Finding("misfit", sentence, details={"rule": "deal.redeal"}, grounds=CONSTRAINTS)
    return None


def smallest_clash(inquiry: Inquiry, refuted: Refutation) -> tuple[Refutation, bool]:
    """A minimal set of demands that no game meets. Hard questions are left until last."""
    demands = demands_of(inquiry.table)
    with inquiry.in_a_hurry():
        refuted, minimal = narrowed(inquiry, refuted, demands)
    return (refuted, minimal) if minimal else narrowed(inquiry, refuted, demands)


def nearest_bounds(
    inquiry: Inquiry, goal: Goal, clash: Sequence[Demand]
) -> Iterator[Finding | Unknown]:
    """The least changes to one goal's bounds that make the mission possible.

    Where a second conflict remains whatever the bound, they are those that end this one.
    """
    table, others = inquiry.table, _without(demands_of(inquiry.table), goal)
    replies: list[Reply] = [inquiry.ask(others)]
    whole = not isinstance(replies[0], Impossible)
    others = others if whole else _without(clash, goal)
    unknown = False

    def works(changed: Goal) -> bool:
        nonlocal unknown
        answer = Unknown() if unknown else inquiry.ask([*others, Demand(changed)])
        unknown = isinstance(answer, Unknown)
        replies.append(answer)
        return isinstance(answer, Example)

    changes = list(_changes(goal, table, works))
    if unknown:
        yield Unknown()
        return
    for changed in changes:
        bounds = bounds_of(changed)
        written = listed(f"{key} = {value}" for key, value in bounds.items())
        effect = "makes the mission possible" if whole else "ends this conflict. Another remains"
        sentence = f"In {named([goal.id])}, {written} is the nearest bound that {effect}."
        if "exactly" in bounds_of(goal).keys() - bounds.keys():
            sentence += " Write it in the place of the bound that is there."
        example, game = inquiry.ask([*others, Demand(changed)]), None
        if whole and isinstance(example, Example):
            goals = tuple(changed if each == goal else each for each in table.mission.goals)
            mended = replace(table.mission, goals=goals, number=None)
            game = example.game(replace(table, mission=mended), "won")
        details = {"bounds": bounds, "mends_mission": whole}
        yield Finding(
            "nearest-bound", sentence, (goal.id,), None, game, details, grounds_of(replies)
        )


def _without(demands: Sequence[Demand], goal: Goal) -> list[Demand]:
    return [demand for demand in demands if demand.part != goal]


def _changes(goal: Goal, table: Table, works: Callable[[Goal], bool]) -> Iterator[Goal]:
    """Each bound eased by as little as works, unless the goal would then ask nothing."""

    def first(key: str, ever_easier: Sequence[int], **others: int | None) -> Iterator[int]:
        def eases_enough(number: int) -> bool:
            return works(with_bounds(goal, {**others, key: number}))

        place = bisect_left(ever_easier, True, key=eases_enough)
        yield from ever_easier[place : place + 1]

    bounds = bounds_of(goal)
    if "max_lead" in bounds:
        gaps = first("max_lead", range(bounds["max_lead"] + 1, table.tricks))
        yield from (with_bounds(goal, {"max_lead": gap}) for gap in gaps)
        return
    counts = found_in(goal.claim, AtTheEnd)
    if not bounds or len(counts) != 1 or found_in(goal.claim, BidFor | Rival):
        return
    (count,) = counts
    most = len(table.deck) if isinstance(count.tally, CardsWon) else table.tricks
    lower, upper = (
        size_at(table, bound.cards) if isinstance(bound, SizeOf) else bound
        for bound in (count.at_least, count.at_most)
    )
    eased = {
        "at_least": range(min(lower - 1, most), 0 if upper is None else -1, -1),
        "at_most": range(0) if upper is None else range(upper + 1, most + bool(lower)),
    }
    lapses = found_in(goal.claim, UntilTasksDone)
    as_numbers = {"at_least": lower, "at_most": upper}
    for key, numbers in eased.items():
        for number in first(key, numbers, **as_numbers):
            exact = with_bounds(goal, {"exactly": number})
            is_exact = lower == upper and not lapses and works(exact)
            yield exact if is_exact else with_bounds(goal, as_numbers | {key: number})
