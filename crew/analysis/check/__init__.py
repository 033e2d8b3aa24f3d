"""Checking a mission for one crew: can it be won, can it be lost, and what else is there to say?

`conflict` finds what clashes in an impossible mission, `argument` why, and `bounds` what would mend
it. `findings`, `filters` and `idle` look for what has no effect, `rulings` for the rulings that
matter, and `telling` puts a report into words.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Final, NamedTuple

from crew.analysis.check import bounds, conflict, filters, findings, idle, rulings
from crew.analysis.check.argument import Argument, argument
from crew.analysis.check.order import order_graph, shortest_cycle
from crew.analysis.check.report import Finding, Report, Verdict, named
from crew.analysis.inquiry import Example, Inquiry, Refutation
from crew.constraints import Unknown
from crew.engine.deal import misfits
from crew.logic import TimeLimit
from crew.model.table import Table
from crew.model.wording import listed
from crew.render.names import capitalised
from crew.shortcuts.demands import TASKS, Demand, demands_of, goals_among

__all__ = ["Finding", "Report", "check"]

_SHARE_FOR_HARD_TOPICS: Final = 1 / 3


class _Topic(NamedTuple):
    """A further question. An `Unknown` among its answers leaves it unsettled."""

    question: str
    answers: Callable[[], Iterable[Finding | Unknown]]
    goals: tuple[str, ...] = ()


def check(table: Table, seconds: float = 30, *, thorough: bool = True) -> Report:
    """Find a game that wins and one that loses, or say why there is none.

    A `thorough` check goes on to look for what has no effect, and for rulings that matter.
    """
    limit = TimeLimit(seconds)
    if unfit := list(misfits(table)):
        found = [
            Finding("misfit", f"{capitalised(each.reason)}.", details={"rule": each.rule})
            for each in unfit
        ]
        return Report(table, "impossible", findings=tuple(found))
    inquiry, demands = Inquiry(table, limit), demands_of(table)
    if table.mission.redeal and isinstance(any_game := inquiry.ask([]), Refutation):
        return Report(table, "impossible", findings=(conflict.no_deal(any_game.grounds),))
    steps, in_a_circle = shortest_cycle(order_graph(table))
    tasks = [demand for demand in demands if demand.part == TASKS]
    circular = inquiry.ask([*tasks, *in_a_circle]) if steps else None
    win = circular if isinstance(circular, Refutation) else inquiry.ask(demands)
    loss = inquiry.ask([], missed=demands)

    found, topics = list[Finding](), list[_Topic]()
    verdict: Verdict = "unknown"
    if isinstance(win, Refutation):
        verdict = "impossible"
        refuted, minimal = conflict.smallest_clash(inquiry, win)
        clash = [demand for demand in demands if demand in refuted.core]
        why = Argument() if win is circular else argument(table, clash, inquiry.limit)
        found.append(conflict.conflict(table, clash, minimal, refuted.grounds, why))
        found += [conflict.cycle(steps, in_a_circle, win.grounds)] if win is circular else []
        topics += _repairs(inquiry, clash)
    elif isinstance(win, Example) and not isinstance(loss, Unknown):
        verdict = "consistent"
    else:
        what = "lost" if isinstance(win, Example) else "won"
        found.append(_unsettled(f"whether the mission can be {what}", seconds))
    if isinstance(loss, Refutation):
        sentence = "The mission cannot be lost, whatever is dealt and however it is played."
        goals = tuple(goal.id for goal in table.goals)
        found.append(Finding("unlosable", sentence, goals, grounds=loss.grounds))
    if thorough and verdict != "unknown":
        topics += _further(inquiry, possible=verdict == "consistent")
    found += _settle(topics, inquiry)
    if thorough:
        vacuous = (f for f in found if f.kind == "redundant" and not any(f.details.values()))
        always_met = {finding.goals[0]: finding.grounds for finding in vacuous}
        found += [*idle.idle_roles(table, always_met), *idle.idle_setup(table)]
    return Report(
        table,
        verdict,
        win.game(table, "won") if isinstance(win, Example) else None,
        loss.game(table, "lost") if isinstance(loss, Example) else None,
        tuple(found),
    )


def _repairs(inquiry: Inquiry, clash: Sequence[Demand]) -> Iterator[_Topic]:
    """What a mission includes is not its designer's to change."""
    for goal in (goal for goal in goals_among(clash) if not goal.included):
        answers = partial(bounds.nearest_bounds, inquiry, goal, clash)
        yield _Topic(f"which bound would work in {named(goal)}", answers, (goal.id,))


def _further(inquiry: Inquiry, possible: bool) -> Iterator[_Topic]:
    """In an impossible mission every goal outside the conflict is idle, which is no news."""
    table = inquiry.table
    for goal in table.goals if possible else ():
        answers = partial(findings.redundancy, inquiry, goal)
        yield _Topic(f"whether {named(goal)} adds anything", answers, (goal.id,))
        answers = partial(filters.idle_filters, inquiry, goal)
        yield _Topic(f"whether all the keys of {named(goal)} matter", answers, (goal.id,))
    if possible:
        yield _Topic("whether the radio ever opens", partial(findings.idle_radio, inquiry))
    for ruling in rulings.rulings_at_stake(table):
        answers = partial(rulings.ruling_matters, inquiry, ruling)
        yield _Topic(f"whether the ruling {ruling} matters", answers)


def _settle(topics: Sequence[_Topic], inquiry: Inquiry) -> Iterator[Finding]:
    """Every topic gets a short try. The hard ones then share a part of the time limit."""

    def tried(topic: _Topic) -> list[Finding | Unknown]:
        return [Unknown()] if inquiry.limit.run_out else list(topic.answers())

    with inquiry.in_a_hurry():
        first_tries = list(map(tried, topics))
    inquiry.limit.cut_to(inquiry.limit.seconds * _SHARE_FOR_HARD_TOPICS)
    unsettled = []
    for topic, first_try in zip(topics, first_tries, strict=True):
        is_worth_more = Unknown() in first_try and not inquiry.limit.run_out
        answers = tried(topic) if is_worth_more else first_try
        yield from (answer for answer in answers if isinstance(answer, Finding))
        if Unknown() in answers:
            unsettled.append(topic)
    if unsettled:
        questions = [topic.question for topic in unsettled]
        if len(questions) > 4:
            questions[3:] = [f"{len(questions) - 3} more such things"]
        goals = tuple(dict.fromkeys(goal for topic in unsettled for goal in topic.goals))
        yield _unsettled(listed(questions, "nor"), inquiry.limit.seconds, goals)


def _unsettled(question: str, seconds: float, goals: tuple[str, ...] = ()) -> Finding:
    sentence = f"It is not known {question}: the time ran out (--time-limit {seconds:g})."
    return Finding("unsettled", sentence, goals, details={"time_limit": seconds})
