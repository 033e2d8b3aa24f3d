"""Early verdicts: tasks, tokens and the whole mission."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from types import SimpleNamespace
from typing import cast

from crew.constraints import (
    Check,
    Outcome,
    Part,
    Score,
    Search,
    altered,
    obeyed,
    tasks,
    verdict,
)
from crew.constraints.free import free_setup
from crew.constraints.score import Standing
from crew.constraints.sets import Choice, one_card, overlap, same, some, some_cards
from crew.constraints.state import Task
from crew.logic import Term, Var, all_of, and_, any_of, at_least, iff, implies, not_, or_
from crew.model.goals import AllOf, Goal
from crew.model.mission import Mission, TaskRules
from crew.model.table import Table
from crew.model.tasks import ARROWS, NUMBERS, OMEGA, TOKENS, Token
from crew.shortcuts import demands
from crew.shortcuts.demands import TASKS, Demand, DemandTerms, demands_of, without_goals
from proofs.fault import miswritten
from proofs.free import free_trick
from proofs.open_goals import is_borne_out, standing_in
from proofs.scoring import any_tokens, any_tricks, comes_up_once, won_by_owner
from proofs.tables import FIVE, FOUR, MOST_TASKS, PEOPLE, THREE, playing, under_each, with_tasks
from proofs.theorem import Case, Cases, theorem

_PILE = len(FOUR.task_pile)
"""No mission can have more tasks."""


@theorem(
    at=playing(*reversed(with_tasks()), *with_tasks(_PILE, _PILE), crews=[FOUR]),
    faulty={
        "a-number-is-lost-too-soon": miswritten(
            tasks.takes_its_place,
            "at_least(done.after, number))",
            "at_least(done.after, number - 1))",
            "A numbered task must be done one place before its own.",
        ),
        "arrows-may-not-share-a-trick": miswritten(
            tasks.waits_for_fewer_arrows,
            "earlier, done.after",
            "earlier, done.before",
            "An arrow task is lost in the trick that also does the one before it.",
        ),
        "omega-shares-the-last-place": miswritten(
            tasks.comes_last,
            "== len(tasks)",
            "== len(tasks) + 1",
            "The omega task may share a trick with the number of the last place.",
        ),
        "an-open-task-is-lost-too-soon": miswritten(
            tasks.done_by_the_end, "> 0", "> 1", "A task cannot be done in the last trick."
        ),
    },
)
def tasks_and_tokens_end_as_they_were_judged(table: Table) -> Cases:
    """A task that is lost is never done. In a deal that does every task, a token is broken by some
    trick exactly if its task does not have the place that the token asks. Once all tasks are done,
    no trick breaks a task or a token.

    It is one step from any score, with any of the ten tokens on any task, under both rulings. The
    tables have one to ten tasks, and all 36. It is assumed that no card is played twice.
    """
    if table.task_count == 1:
        crews = playing(table.mission, crews=PEOPLE)
        yield Case([], all_of(map(_a_lost_task_is_never_done, crews)), "a task")
    drawn, given = any_tokens(free_setup(table).tasks)
    size = len(drawn)
    before, now = some("done_before", size=size), some("done_now", size=size)
    after = tuple(map(or_, before, now))
    later = tuple(map(or_, after, some("done_later", size=size)))
    last = some("done_with_it", size=size)
    given.append(not_(same(before, now)))

    def as_it_ends(ruled: Table, judgement: verdict.Judgement, token: Token) -> Term:
        """The token's task is done in this trick, or in a later one, or is out of the way."""
        carrier = tuple(task.token[token] for task in drawn)
        checks, safe, _ = judgement.standings[Part("token", token)]
        in_place_now = _has_its_place(ruled, drawn, token, before, after)
        in_place_later = _has_its_place(ruled, drawn, token, later, last)
        return all_of(
            [
                implies(same(carrier, now), iff(obeyed(checks), in_place_now)),
                implies(and_(not_(same(carrier, now)), in_place_later), obeyed(checks)),
                implies(_among(carrier, before), obeyed(checks)),
                implies(all_of(after), safe),
            ]
        )

    def judged(ruled: Table) -> verdict.Judgement:
        setup = replace(free_setup(ruled), tasks=drawn)
        score = replace(verdict.first_score(setup), done=before)
        with altered({tasks.done_in: lambda task, _: now[drawn.index(task)]}):
            return verdict.judge(setup, score, free_trick(table, 1))

    rulings = [(each, judged(each)) for each in under_each("same-trick-tasks", [table])]
    terms = [all_of(as_it_ends(*each, token) for each in rulings) for token in TOKENS]
    if size <= MOST_TASKS:
        yield Case(given, all_of(terms), "tokens")
    else:
        yield from (Case(given, term, f"token {n}") for n, term in enumerate(terms, 1))


def _among(some_tasks: Choice, others: Choice) -> Term:
    return all_of(map(implies, some_tasks, others))


def _has_its_place(
    table: Table, drawn: Sequence[Task], token: Token, sooner: Choice, by_then: Choice
) -> Term:
    """What a token asks, of the tasks that are done before its own and no later than it."""

    def on(*tokens: Token) -> Choice:
        return tuple(any_of(task.token[each] for each in tokens) for task in drawn)

    if token in ARROWS:
        return _among(on(*ARROWS[: ARROWS.index(token)]), by_then)
    together = tuple(map(and_, by_then, map(not_, sooner)))
    strict = table.rulings.same_trick_tasks == "strict"
    apart = not strict or _among(together, on(*TOKENS))
    if token == OMEGA:
        last_number = on(*NUMBERS[len(drawn) - 1 : len(drawn)])
        return all_of([apart, *by_then, not_(same(last_number, together))])
    return all_of([apart, not_(at_least(sooner, int(token))), at_least(by_then, int(token))])


def _a_lost_task_is_never_done(table: Table) -> Term:
    """Tasks are judged one by one. A card that is gone decides its task for good."""
    setup, trick = free_setup(table), free_trick(table, 1)
    (task,), played, done = setup.tasks, some_cards("played", among=table.deck), Var("done")
    gone = overlap(task.card, played)

    def holds(number: int) -> Term:
        before = Score(number - 1, played, (done,), done, {}, {})
        score, standings = verdict.judge(setup, before, trick)
        checks, safe, _ = standings[Part("task", 0)]
        too_late = or_(number == table.tricks, overlap(task.card, trick.cards))
        return all_of(
            [
                iff(safe, or_(done, won_by_owner(task, trick))),
                iff(safe, score.done[0]),
                iff(not_(obeyed(checks)), and_(too_late, not_(safe))),
                implies(safe, overlap(task.card, score.played)),
                implies(gone, and_(iff(safe, done), overlap(task.card, score.played))),
            ]
        )

    given = [one_card(task.card), not_(overlap(played, trick.cards)), implies(done, gone)]
    return implies(all_of(given), all_of(map(holds, range(1, table.tricks + 1))))


def _mission(count: int, goals: int) -> Mission:
    return Mission(
        title=f"{count} tasks and {goals} goals",
        tasks=TaskRules(count=count, tokens=TOKENS[:count]),
        goals=tuple(Goal(str(place), AllOf(())) for place in range(goals)),
    )


@theorem(
    at=playing(_mission(2, 2), _mission(0, 1), _mission(10, 0), crews=[FIVE, FOUR, THREE]),
    faulty={
        "a-win-forgets-earlier-tricks": miswritten(
            vars(Outcome)["won"].func,
            "in earlier)",
            "in earlier[1:])",
            "What the first trick breaks does not keep the attempt from being won.",
        ),
        "a-part-is-read-at-the-end": miswritten(
            vars(Outcome)["parts"].func,
            "in self.judgements)",
            "in self.judgements[-1:])",
            "A token is met unless the last trick breaks it.",
        ),
        "a-token-is-not-demanded": miswritten(
            demands_of, "tasks.tokens]", "tasks.tokens[1:]]", "The first token is not demanded."
        ),
        "one-task-meets-the-demand": miswritten(
            DemandTerms.met,
            'each.kind == "task"',
            'each == ("task", 0)',
            "Only the first task is demanded.",
        ),
    },
)
def the_first_verdict_is_the_one_that_playing_on_gives(table: Table) -> Cases:
    """The first verdict is a win exactly if the whole deal meets every demand: the tasks, each
    token, and each goal as it is read late. Otherwise it is a loss. A search that plays on past
    the verdict, to any trick, reads the same.

    It is proved over a whole deal in which each task's card comes up at most once, for none, two
    and ten tasks with their tokens. The goals are left open: it is assumed that each ends as it
    was judged, as `a_combination_ends_as_it_was_judged` has it.
    """
    setup, tricks = free_setup(table), any_tricks(table)

    def standings(number: int) -> Mapping[str, Standing]:
        def standing(goal: Goal) -> Standing:
            *checks, safe = some("goal", goal.id, number, size=3)
            return Standing([Check("", holds) for holds in checks], safe)

        return {goal.id: standing(goal) for goal in table.goals}

    def met(goal: Goal, *_: object) -> Term:
        return Var(f"met({goal.id})")

    with standing_in(verdict, goal_standings=lambda _, __, score: standings(score.tricks_played)):
        outcome = Outcome(setup, tricks)
    bare = replace(setup, table=without_goals(table))
    search = cast(Search, SimpleNamespace(setup=bare, tricks=tricks, outcome=Outcome(bare, tricks)))
    with standing_in(demands, meets=met):
        own, judged = DemandTerms(search, None), DemandTerms(search, lambda _: [bare, setup])
        wins = [
            all_of(map(own.met, demands_of(table))),
            all_of(map(judged.met, demands_of(table, 1))),
        ]
    wins += [outcome.won, all_of(outcome.parts.values()), not_(outcome.lost)]

    numbers = range(1, table.tricks + 1)
    given = [comes_up_once(task, tricks) for task in setup.tasks]
    given += [
        is_borne_out([standings(n)[goal.id] for n in numbers], [False] * len(numbers), met(goal))
        for goal in table.goals
    ]
    then = [iff(outcome.won_by(table.tricks), each) for each in wins]
    then += [iff(outcome.parts[Part("goal", goal.id)], met(goal)) for goal in table.goals]
    all_done = all_of(any_of(won_by_owner(task, t) for t in tricks) for task in setup.tasks)
    then.append(iff(own.met(Demand(TASKS)), all_done))
    for horizon in numbers:
        so_far = Outcome(setup, [])
        so_far.judgements = outcome.judgements[:horizon]
        then.append(iff(so_far.won, outcome.won_by(horizon)))
        then.append(iff(so_far.lost, outcome.lost_by(horizon)))
    yield Case(given, all_of(then), examples=[outcome.won_in(2), outcome.lost_in(table.tricks)])
