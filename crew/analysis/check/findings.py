"""What a mission says to no purpose."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from crew.analysis.check.report import Finding, named
from crew.analysis.inquiry import Inquiry, narrowed
from crew.constraints import Impossible, Outcome, Search, Unknown
from crew.logic import Term
from crew.model.goals import AllBut, Count, Goal, Member
from crew.model.mission import LeftOf
from crew.model.table import Table
from crew.model.tasks import ARROWS
from crew.model.wording import counted, listed
from crew.shortcuts.demands import Demand, card_sets, demands_of, goals_among


def redundancy(inquiry: Inquiry, goal: Goal) -> Iterator[Finding | Unknown]:
    """A goal is redundant if every game that meets the rest of the mission meets it too."""
    others = [demand for demand in demands_of(inquiry.table) if demand.part != goal]
    answer = inquiry.ask(others, missed=[Demand(goal)])
    if isinstance(answer, Unknown):
        yield answer
    elif isinstance(answer, Impossible):
        core = [demand for demand in others if demand in answer.core]
        with inquiry.in_a_hurry():
            reasons, _ = narrowed(inquiry, core, [Demand(goal)])
        goals = [each.id for each in goals_among(reasons)]
        tasks = len(goals) < len(reasons)
        causes = [named(goals)] * bool(goals) + ["the tasks"] * tasks
        why = f"every game that meets {' with '.join(causes)}" if causes else "every game"
        sentence = f"This goal adds nothing: {why} meets it."
        details = {"implied_by": goals, "tasks": tasks}
        yield Finding("redundant", sentence, (goal.id,), details=details)


def idle_roles(table: Table, found: Sequence[Finding]) -> Iterator[Finding]:
    """A role has no effect unless it is silent, or a goal that can be missed speaks of it."""
    always_met = [
        finding.goals[0]
        for finding in found
        if finding.kind == "redundant" and not any(finding.details.values())
    ]
    for role in table.mission.roles:
        about = tuple(
            goal.id
            for goal in table.goals
            if isinstance(goal, Count) and goal.winner in (Member(role.name), AllBut(role.name))
        )
        if role.name != table.mission.radio.silent and all(goal in always_met for goal in about):
            why = "its goals are always met" if about else "no goal and no radio rule speaks of it"
            sentence = f'The role "{role.name}" has no effect: {why}.'
            yield Finding("idle-role", sentence, about, "[roles]", details={"role": role.name})


def idle_radio(inquiry: Inquiry) -> Iterator[Finding | Unknown]:
    """If the radio never opens, it does not matter when it would, nor what else hinders it."""
    table, radio = inquiry.table, inquiry.table.mission.radio
    if radio.from_trick == 1:
        return

    def still_open(search: Search) -> Term:
        setup = replace(search.setup, table=table)
        return Outcome(setup, search.tricks[: radio.from_trick - 1]).open_before(radio.from_trick)

    if table.rulings.radio_timing == "first-trick":
        why = "the ruling radio-timing=first-trick closes it after trick 1"
    elif radio.from_trick > table.tricks:
        why = f"there are only {counted(table.tricks, 'trick')}"
    elif isinstance(answer := inquiry.ask([], provided=still_open), Impossible):
        why = "every attempt is won or lost before then"
    else:
        yield from [answer] if isinstance(answer, Unknown) else []
        return
    idle = ["dead_zone"] * radio.dead_zone + ["silent"] * bool(radio.silent)
    sentence = f"The radio never opens for trick {radio.from_trick}: {why}."
    if idle:
        sentence += f" So {listed(idle)} {'has' if len(idle) == 1 else 'have'} no effect."
    details = {"settings": ["from_trick", *idle]}
    yield Finding("idle-radio", sentence, section="[radio]", details=details)


def idle_setup(table: Table) -> Iterator[Finding]:
    """Steps of the set-up, and tokens, that nothing can come of."""
    mission, tokens = table.mission, table.mission.tasks.tokens
    counts = [goal for goal in table.goals if isinstance(goal, Count)]
    arrows = [token for token in tokens if token in ARROWS]
    followed = [getattr(cards, "token", None) for goal in counts for cards in card_sets(goal)]
    movable = {"swap": len(tokens) > 1, "shift": 0 < len(tokens) < table.task_count, None: True}
    idle = {
        ("[answers]", "The answers are never asked for: no role is picked."): (
            mission.answers and all(isinstance(role.filled_by, LeftOf) for role in mission.roles)
        ),
        ("[bids]", 'The bids have no effect: no goal has the bound "bid".'): (
            mission.bids and not any("bid" in (goal.at_least, goal.at_most) for goal in counts)
        ),
        ("[tasks]", "A single arrow has no effect: arrows order only one another."): (
            len(arrows) == 1 and arrows[0] not in followed
        ),
        ("[tasks]", "The setting move_tokens has no effect: no such move can be made."): (
            not movable[mission.tasks.move_tokens]
        ),
    }
    for (section, sentence), holds in idle.items():
        if holds:
            yield Finding("idle-setup", sentence, section=section)
