"""What an impossible mission asks that no game gives."""

from collections.abc import Sequence

from crew.analysis.check.argument import Argument
from crew.analysis.check.report import Finding, label, named
from crew.analysis.inquiry import Inquiry, Refutation, narrowed
from crew.constraints import Part
from crew.files.node import quoted
from crew.model.goals import Included, Member
from crew.model.phrases import found_in
from crew.model.table import Table
from crew.model.wording import counted, listed
from crew.shortcuts.demands import TASKS, Demand, demands_of, goals_among
from crew.shortcuts.grounds import Grounds


def conflict(
    table: Table, clash: Sequence[Demand], minimal: bool, grounds: Grounds, why: Argument
) -> Finding:
    """The finding for demands that no game meets together."""
    goals = tuple(goal.id for goal in goals_among(clash))
    parts = [demand.part for demand in clash if isinstance(demand.part, Part)]
    tokens = [str(part.name) for part in parts if part.kind == "token"]
    tasks = TASKS in parts
    drawn = _drawn(table)
    cards = list(dict.fromkeys(quoted(label(g)) for g in goals_among(clash) if g.included in drawn))
    others = [goal for goal in goals_among(clash) if goal.included not in drawn]
    what = ["this goal" if len(others) == 1 else "these goals together"] if others else []
    what = [named(*others)] if others and cards else what
    what += [f"the token{'s' * (len(tokens) > 1)} {listed(tokens)}"] if tokens else []
    asked = [f"meet {' with '.join(what)}"] if what else []
    if cards:
        many = len(cards) > 1
        asked += [f"win the task{'s' * many} {listed(cards)}{' together' * many} in this draw"]
    asked += [f"do its {counted(table.task_count, 'task')}"] if tasks else []
    sentence = f"On no deal can the crew {listed(asked)}, in {counted(table.tricks, 'trick')}."
    if not minimal:
        sentence += " The time ran out before all of them were shown to be needed."
    elif len(goals) > 1 and not any(goal.included for goal in goals_among(clash)):
        sentence += " Drop any one, and the others can be met."
    if cards:
        which = "one" if len(cards) > 1 else "that task"
        sentence += f" Put {which} back and draw another, then check again."
    details = {"tasks": tasks, "tokens": tokens, "minimal": minimal}
    details["argument"], grounds = list(why.sentences), grounds | why.grounds
    section = "[tasks]" if parts else None
    return Finding("conflict", sentence, goals, section, details=details, grounds=grounds)


def _drawn(table: Table) -> set[Included]:
    """What is included and has a drafted owner. To leave one out changes the draft for all."""
    owners = {Member(role.name) for role in table.mission.roles if role.is_drafted}
    return {g.included for g in table.goals if g.included and owners & {*found_in(g.claim, Member)}}


def cycle(steps: Sequence[str], demands: Sequence[Demand], grounds: Grounds) -> Finding:
    """The finding for an order that leads back to its start."""
    sentence = f"The order goes round in a circle: {' before '.join(steps)}."
    goals = tuple(goal.id for goal in goals_among(demands))
    return Finding("cycle", sentence, goals, details={"cycle": list(steps)}, grounds=grounds)


def no_deal(grounds: Grounds) -> Finding:
    """The finding for a mission that has no game at all."""
    sentence = "Every deal has a hand that calls for a new deal, so no attempt ever begins."
    return Finding("misfit", sentence, details={"rule": "deal.redeal"}, grounds=grounds)


def smallest_clash(inquiry: Inquiry, refuted: Refutation) -> tuple[Refutation, bool]:
    """A minimal set of demands that no game meets. Hard questions are left until last."""
    demands = demands_of(inquiry.table)
    with inquiry.in_a_hurry():
        refuted, minimal = narrowed(inquiry, refuted, demands)
    return (refuted, minimal) if minimal else narrowed(inquiry, refuted, demands)
