"""Goals and radio rules that no game needs, as far as a search of all games shows."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from crew.analysis.check.report import Finding, named
from crew.analysis.inquiry import Inquiry, Refutation, narrowed
from crew.constraints import Outcome, Search, Unknown
from crew.logic import Term
from crew.model.goals import CREW, Goal
from crew.model.wording import counted, listed
from crew.shortcuts.demands import Demand, demands_of, goals_among
from crew.shortcuts.grounds import Grounds


def redundancy(inquiry: Inquiry, goal: Goal) -> Iterator[Finding | Unknown]:
    """A goal is redundant if every game that meets the rest of the mission meets it too."""
    others = [demand for demand in demands_of(inquiry.table) if demand.part != goal]
    answer = inquiry.ask(others, missed=[Demand(goal)])
    if isinstance(answer, Unknown):
        yield answer
    elif isinstance(answer, Refutation):
        with inquiry.in_a_hurry():
            answer, _ = narrowed(inquiry, answer, others, [Demand(goal)])
        reasons = [demand for demand in others if demand in answer.core]
        goals = [each.id for each in goals_among(reasons)]
        tasks = len(goals) < len(reasons)
        causes = [named(*goals_among(reasons))] * bool(goals) + ["the tasks"] * tasks
        why = f"every game that meets {' with '.join(causes)}" if causes else "every game"
        sentence = f"This goal adds nothing: {why} meets it."
        details = {"implied_by": goals, "tasks": tasks}
        yield Finding("redundant", sentence, (goal.id,), details=details, grounds=answer.grounds)


def idle_radio(inquiry: Inquiry) -> Iterator[Finding | Unknown]:
    """If the radio never opens, it does not matter when it would, nor what else hinders it."""
    table, radio = inquiry.table, inquiry.table.mission.radio
    if radio.silent == CREW:
        if idle := ["from_trick"] * (radio.from_trick > 1) + ["dead_zone"] * radio.dead_zone:
            sentence = f"The whole crew is silent. {_no_effect(idle)}"
            yield Finding("idle-radio", sentence, section="[radio]", details={"settings": idle})
        return
    if radio.from_trick == 1:
        return

    def still_open(search: Search) -> Term:
        setup = replace(search.setup, table=table)
        return Outcome(setup, search.tricks[: radio.from_trick - 1]).open_before(radio.from_trick)

    grounds: Grounds = frozenset()
    if table.rulings.radio_timing == "first-trick":
        why = "the ruling radio-timing=first-trick closes it after trick 1"
    elif radio.from_trick > table.tricks:
        why = f"there are only {counted(table.tricks, 'trick')}"
    elif isinstance(answer := inquiry.ask([], provided=still_open), Refutation):
        why, grounds = "every attempt is won or lost before then", answer.grounds
    else:
        yield from [answer] if isinstance(answer, Unknown) else []
        return
    idle = ["dead_zone"] * radio.dead_zone + ["silent"] * bool(radio.silent)
    sentence = f"The radio never opens for trick {radio.from_trick}: {why}."
    if idle:
        sentence += f" {_no_effect(idle)}"
    details = {"settings": ["from_trick", *idle]}
    yield Finding("idle-radio", sentence, section="[radio]", details=details, grounds=grounds)


def _no_effect(settings: Sequence[str]) -> str:
    return f"So {listed(settings)} {'has' if len(settings) == 1 else 'have'} no effect."
