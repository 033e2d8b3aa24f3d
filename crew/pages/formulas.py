"""What a mission asks, as the terms that the constraints build from variables."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from crew.constraints import altered, free, goals, obeyed, tasks
from crew.constraints.sets import some
from crew.constraints.state import Task, Trick
from crew.logic import Term, Var, all_of, any_of
from crew.model.table import Table
from crew.model.tasks import Token
from crew.model.wording import listed
from crew.pages.notation import Written, written
from crew.render.goals import goal_sentence
from crew.render.missions import token_sentence

VOCABULARY: Final = {
    "wins(t, s)": "seat s wins trick t",
    "won_with(t, c)": "trick t is won with card c",
    "in_trick(t, c)": "card c is played in trick t",
    "leads(t, s)": "seat s leads trick t",
    "plays(t, s, c)": "seat s plays card c in trick t",
    "commander(s)": "seat s is the commander",
    "role(r, s)": "seat s has role r",
    "bid_above(s, n)": "more than n tricks were bid for seat s",
    "task(k, c)": "task k, counted from 0 in drawing order, is card c",
    "owner(k, s)": "seat s owns task k",
    "done(k, t)": "the owner of task k wins its card in trick t",
    "done_before(k)": "task k was done before this trick",
    "done_now(k)": "task k is done in this trick",
    "done_after(k)": "task k is done by the end of this trick",
}


class Demand(NamedTuple):
    """The tasks, some tokens or a goal: one sentence, and the constraints' term for it."""

    sentence: str
    term: Term
    tokens: tuple[Token, ...] = ()
    goal: str | None = None

    @property
    def formula(self) -> Written:
        return written(self.term, VOCABULARY)


def free_progress(count: int) -> tasks.Progress:
    """Any state of so many tasks around one trick."""
    return tasks.Progress(*(some(f"done_{when}", size=count) for when in tasks.Progress._fields))


def demands(table: Table) -> Iterator[Demand]:
    """What the mission asks of this crew. Tokens speak of any one trick, the rest of a deal."""
    setup, laid = free.free_setup(table), table.mission.tasks.tokens
    tricks = [free.free_trick(table, number) for number in range(1, table.tricks + 1)]

    def named(task: Task, trick: Trick) -> Term:
        place = next(n for n, other in enumerate(setup.tasks) if other is task)
        number = next(n for n, other in enumerate(tricks, 1) if other is trick)
        return Var(f"done({place}, {number})")

    if setup.tasks:
        done = (any_of(tasks.done_in(task, trick) for trick in tricks) for task in setup.tasks)
        sentence = "Every task is done: its owner wins the trick that holds its card."
        yield Demand(sentence, all_of(tasks.done_by_the_end(each, 0) for each in done))
    progress = free_progress(len(setup.tasks))
    for sentence in dict.fromkeys(token_sentence(token, table) for token in laid):
        tokens = tuple(token for token in laid if token_sentence(token, table) == sentence)
        checks = (tasks.token_checks(table.rulings, setup.tasks, t, progress) for t in tokens)
        yield Demand(sentence, all_of(map(obeyed, checks)), tokens)
    for goal in table.mission.goals:
        with altered({tasks.done_in: named}):
            term = goals.meets(goal, setup, tricks)
        readings = listed(f"{ruling}={reading}" for ruling, reading in goal.when)
        when = f" In force only under {readings}." if goal.when else ""
        yield Demand(goal_sentence(goal, table) + when, term, goal=goal.id)
