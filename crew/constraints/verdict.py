"""The verdict after each trick, and the outcome of a series of tricks."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Literal, NamedTuple

from crew.constraints.deal import tricks_to_come
from crew.constraints.goals import goal_standings
from crew.constraints.rules import Check, condition, definition, obeyed
from crew.constraints.score import Counted, Score, Standing
from crew.constraints.sets import union
from crew.constraints.state import SetUp, Trick
from crew.constraints.tallies import added
from crew.constraints.tasks import (
    carrying,
    done_by_the_end,
    nobody_else_wins,
    progress,
    token_checks,
)
from crew.logic import Term, all_of, and_, any_of, implies, not_
from crew.model.goals import Tally
from crew.model.tasks import TOKENS


class Part(NamedTuple):
    """One thing that a mission asks: a task by its place from 0, a token, or a goal by its id."""

    kind: Literal["task", "token", "goal"]
    name: int | str


class Judgement(NamedTuple):
    """The score after a trick, and how every part of the mission stands."""

    score: Score
    standings: Mapping[Part, Standing]

    @property
    def checks(self) -> list[Check]:
        """The attempt is lost by this trick if one of these fails."""
        return [check for standing in self.standings.values() for check in standing.checks]

    @property
    def lost(self) -> Term:
        """This trick loses the attempt, if no earlier one has decided it."""
        return not_(obeyed(self.checks))

    @property
    def won(self) -> Term:
        """This trick wins the attempt, if no earlier one has decided it."""
        return and_(obeyed(self.checks), all_safe(self.standings))


@definition("verdict.won")
def all_safe(standings: Mapping[Part, Standing]) -> Term:
    """An attempt that is not lost is won when every task is done and every goal is safe."""
    return all_of(standing.safe for standing in standings.values())


@condition("verdict.final")
def still_open(decided: Term) -> Term:
    """The first verdict stands, and there are no moves after it."""
    return not_(decided)


def first_score(setup: SetUp) -> Score:
    """The score before the first trick."""
    nothing: dict[Tally, Counted] = {tally: {} for tally in setup.table.tallies}
    return Score(0, {}, (False,) * len(setup.tasks), False, nothing, {})


def judge(setup: SetUp, before: Score, trick: Trick) -> Judgement:
    """One step of the verdict: from the score before a trick to the judgement after it."""
    table, tasks = setup.table, setup.tasks
    done = progress(tasks, before.done, trick)
    number = before.tricks_played + 1
    tallies = {
        tally: union([counted, added(tally, setup, counted, number, trick)])
        for tally, counted in before.tallies.items()
    }
    played = union([before.played, trick.cards])
    score = Score(number, played, done.after, all_of(done.after), tallies, {})
    score = replace(score, goals=goal_standings(setup, before, score))
    tricks_left = len(tricks_to_come(table, score.tricks_played))
    standings: dict[Part, Standing] = {}
    for place, (task, is_done) in enumerate(zip(tasks, done.after, strict=True)):
        checks = [nobody_else_wins.check(task, trick), done_by_the_end.check(is_done, tricks_left)]
        standings[Part("task", place)] = Standing(checks, is_done)
    laid = {token for task in tasks for token in task.token}
    for token in filter(laid.__contains__, TOKENS):
        checks = token_checks(table.rulings, tasks, token, done)
        safe = all_of(map(implies, carrying(tasks, token), done.after))
        standings[Part("token", token)] = Standing(checks, safe)
    standings |= {Part("goal", name): standing for name, standing in score.goals.items()}
    return Judgement(score, standings)


class Outcome:
    """A mission's verdict on the first tricks of a deal, or on all of them."""

    def __init__(self, setup: SetUp, tricks: Sequence[Trick]) -> None:
        self.setup = setup
        self.judgements: list[Judgement] = []
        score = first_score(setup)
        for trick in tricks:
            self.judgements.append(judge(setup, score, trick))
            score = self.judgements[-1].score

    @cached_property
    def lost(self) -> Term:
        """Some trick breaks a task, a token or a goal."""
        return any_of(judgement.lost for judgement in self.judgements)

    @cached_property
    def won(self) -> Term:
        """No trick breaks anything, and after the last of them everything is safe."""
        *earlier, last = self.judgements
        return all_of([*(obeyed(judgement.checks) for judgement in earlier), last.won])

    @cached_property
    def parts(self) -> dict[Part, Term]:
        """For each part of the mission on its own: it is never broken, and it ends safe.

        A token is met if it is never broken: that its task gets done is the task's own part.
        """
        return {
            part: and_(
                all_of(obeyed(each.standings[part].checks) for each in self.judgements),
                part.kind == "token" or last.safe,
            )
            for part, last in self.judgements[-1].standings.items()
        }

    def won_in(self, trick: int) -> Term:
        """The verdict comes after this very trick, counted from 1, and is a win."""
        return and_(self.open_before(trick), self.judgements[trick - 1].won)

    def lost_in(self, trick: int) -> Term:
        """The verdict comes after this very trick, and is a loss."""
        return and_(self.open_before(trick), self.judgements[trick - 1].lost)

    def won_by(self, trick: int) -> Term:
        """The attempt is won after this trick or sooner."""
        return any_of(map(self.won_in, range(1, trick + 1)))

    def lost_by(self, trick: int) -> Term:
        """The attempt is lost after this trick or sooner."""
        return any_of(map(self.lost_in, range(1, trick + 1)))

    def open_before(self, trick: int) -> Term:
        """No earlier trick has brought a verdict."""
        return all_of(self._undecided[: trick - 1])

    def breaks(self, clause: str, part: Part | None = None) -> Term:
        """The attempt is lost, and this clause is among the reasons, for this part or for any."""
        return any_of(
            and_(self.open_before(trick), not_(check.holds))
            for trick, judgement in enumerate(self.judgements, 1)
            for each, standing in judgement.standings.items()
            for check in standing.checks
            if check.clause == clause and part in (None, each)
        )

    @cached_property
    def _undecided(self) -> list[Term]:
        return [still_open(any_of([each.lost, each.won])) for each in self.judgements]
