"""The reference: tasks, tokens and the verdict."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Final, NamedTuple

from crew.constraints import Check, Score, obeyed, verdict
from crew.constraints.free import free_setup
from crew.constraints.score import Standing
from crew.constraints.sets import Cards, one_card, overlap, some, some_cards, union, within
from crew.constraints.state import Task
from crew.engine import attempt, goals, jarvis, passing, tricks
from crew.engine.state import Loss, Progress, Verdict
from crew.logic import Term, Var, all_of, and_, exactly, iff, implies, not_, or_
from crew.model.goals import AllOf, Goal
from crew.model.table import Table
from crew.model.tasks import TOKENS
from proofs.equivalence.agreement import Agreement, broken_clauses
from proofs.equivalence.invariant import any_finished_trick, is_sound
from proofs.equivalence.positions import (
    changed,
    ending_with,
    made,
    reading_only,
    reference_state,
    so_many,
    tasks_of,
    the_one,
    the_set,
    with_goals,
)
from proofs.evaluator.operations import contains, equal
from proofs.evaluator.values import Raised, Unread, Value, collection, fields_of, if_then
from proofs.open_goals import standing_in
from proofs.scoring import any_tokens, is_settled, tokens_are_laid
from proofs.tables import FOUR, playing, under_each, with_tasks
from proofs.theorem import Case, Cases, theorem

_ANY_TOKENS_UP_TO: Final = 6
_TABLES = [*playing(*with_tasks(3, 3)), *playing(*with_tasks(least=0)[::-1], crews=[FOUR])]


@theorem(
    "task.owner",
    "task.leftover",
    "token.number",
    "token.arrow",
    "token.omega",
    "token.same-trick",
    "verdict.won",
    at=under_each("same-trick-tasks", dict.fromkeys(_TABLES)),
)
def the_reference_gives_the_same_verdict(table: Table) -> Cases:
    """After any trick, with any tokens on the tasks and however the goals stand, the reference and
    the constraints give the same verdict, and the clause that the reference cites is broken.

    It is proved for three tasks with every crew, and for up to ten with four players, beside any
    number of goals up to four. With more than six tasks, the tokens that are there lie in the order
    1 to 5, arrows, omega. The goals stand alike on both sides unless the trick loses a task, which
    is what the theorem about goals delivers. They are judged only once the trick is collected.
    """
    card, finished = some_cards("any", among=table.deck), any_finished_trick(table)[-1]
    yield Case([finished, one_card(card)], _where_it_is(table, card), "any card")
    yield _judged(table)


class _Goals(NamedTuple):
    """Any few goals, and any way for each to stand on either side."""

    in_force: Value
    progress: Value
    standings: dict[str, Standing]
    agree: Term
    """Both sides have them alike. In the constraints, a goal that is not there is safe."""


def _any_goals() -> _Goals:
    in_force, progress, standings, agree = [], [], {}, list[Term]()
    for clause in "goal.too-many", "goal.too-few", "goal.balance", "goal.order":
        name = f"the goal for {clause}"
        is_there, lost, safe, *theirs = some(name, size=5)
        standing = if_then(lost, Loss(clause, ""), if_then(safe, "safe", "open"))
        in_force.append((is_there, Goal(name, AllOf(()))))
        progress.append((is_there, made(Progress, standing, ())))
        holds, is_safe = not_(and_(is_there, theirs[0])), implies(is_there, theirs[1])
        standings[name] = Standing([Check(clause, holds)], is_safe)
        agree += map(iff, (lost, safe), theirs)
    return _Goals(
        collection(tuple, in_force), collection(tuple, progress), standings, all_of(agree)
    )


def _with_tokens(tasks: Sequence[Task]) -> tuple[Task, ...]:
    laid = any_tokens(tasks)[0]
    if len(laid) <= _ANY_TOKENS_UP_TO:
        return laid
    own = [*([token] for token in TOKENS[: len(laid) - 1]), TOKENS[len(laid) - 1 :]]
    return tuple(
        task._replace(token={token: task.token[token] for token in tokens})
        for task, tokens in zip(laid, own, strict=True)
    )


def _judged(table: Table) -> Case:
    setup, (trick, last, played, is_a_trick) = free_setup(table), any_finished_trick(table)
    in_force, progress, standings, goals_agree = _any_goals()
    table = reading_only(table, "same_trick_tasks")
    setup = replace(setup, table=table, tasks=_with_tokens(setup.tasks))
    numbers, gone = some("tricks_before", size=table.tricks), union([played, trick.cards])
    done = tuple(overlap(task.card, played) for task in setup.tasks)

    finished = ending_with(so_many(numbers, [Unread()] * (table.tricks - 1)), last)
    collected = {"tricks": finished, "gone": the_set(gone)}
    uncollected = reference_state(with_goals(table, in_force), tasks_of(setup), goals=())
    position = changed(uncollected, **collected)

    def after_trick(state: Value) -> Value:
        too_soon = Raised(RuntimeError("the goals are judged before the trick is collected"))
        is_collected = fields_of(state)["tricks"] is finished
        return changed(state, goals=progress) if is_collected else too_soon

    both = Agreement(
        {
            tricks.collect: lambda state: changed(state, **collected),
            **dict.fromkeys([jarvis.uncover, passing.start_exchange], lambda state: state),
            goals.after_trick: after_trick,
        }
    )
    earlier = if_then(
        Var("won"), Verdict("won", 1, "verdict.won"), Verdict("lost", 1, "task.owner")
    )
    both.show(position=(decided := changed(position, verdict=earlier)))
    then = both.result(attempt._end_trick, changed(uncollected, verdict=earlier))
    both.same_state(then, fields_of(decided))
    both.show(position=changed(position, goals=progress))
    then = both.result(attempt._end_trick, uncollected)
    given = fields_of(then)["verdict"]
    said = {name: both.evaluator.attribute(given, name) for name in Verdict._fields}
    both.same_state(then, {**fields_of(position), "goals": progress, "verdict": given})

    for number, is_now in enumerate(numbers, 1):
        before = Score(number - 1, played, done, Var("tasks_over"), {}, {})
        with standing_in(verdict, goal_standings=lambda *_: standings):
            judged = verdict.judge(setup, before, trick)
        of_tasks = [
            c for part, s in judged.standings.items() if part.kind != "goal" for c in s.checks
        ]
        now, lost, won = (
            and_(is_now, implies(obeyed(of_tasks), goals_agree)),
            judged.lost,
            judged.won,
        )
        result = if_then(lost, "lost", if_then(won, "won", "open"))
        broken = broken_clauses(judged.checks)
        both.show(the_reference_cites=said["rule"], the_constraints_find_broken=broken)
        both.prefer(implies(is_now, exactly(played.values(), (number - 1) * table.seats)))
        both.same("The result", said["result"], result, now)
        both.same("The trick of the verdict", said["trick"], number, and_(now, or_(lost, won)))
        both.same("The clause of a win", said["rule"], "verdict.won", and_(now, won))
        for name, checks in (None, of_tasks), *((n, s.checks) for n, s in standings.items()):
            both.cites(said["rule"], checks, all_of([now, lost, equal(said["goal"], name)]))
    for task, is_done in zip(setup.tasks, judged.score.done, strict=True):
        has_gone = overlap(task.card, gone)
        both.holds("a task is done just if its card has gone", iff(is_done, has_gone), not_(lost))
    both.holds("a goal that is blamed is the mission's", contains([None, *standings], said["goal"]))
    both.possible(equal(said["result"], "won"))
    both.possible(not setup.tasks or equal(said["rule"], "task.leftover"))

    both.prefer(is_a_trick, is_sound(setup), within(trick.best, trick.cards))
    premises = [exactly(numbers, 1), exactly(trick.winner, 1), is_settled(setup)]
    premises += [tokens_are_laid(setup.tasks), *(_where_it_is(table, t.card) for t in setup.tasks)]
    return both.case(premises)


def _where_it_is(table: Table, card: Cards) -> Term:
    """All that judging needs of a task's card. It is proved once, for any card."""
    trick, last, played, _ = any_finished_trick(table)
    gone = union([played, trick.cards])
    before, now = overlap(card, played), overlap(card, trick.cards)
    return all_of(
        [
            iff(contains(fields_of(last)["cards"], the_one(card)), now),
            iff(contains(the_set(gone), the_one(card)), or_(before, now)),
            iff(overlap(card, gone), or_(before, now)),
            not_(and_(before, now)),
        ]
    )
