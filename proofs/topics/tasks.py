"""Tasks and their tokens."""

from dataclasses import replace
from itertools import pairwise, permutations

from crew.constraints import Part, Score, SetUp, Trick, obeyed, verdict
from crew.constraints.deal import drawn_from_pile
from crew.constraints.free import free_setup
from crew.constraints.sets import Choice, one_card, overlap, same, some, some_cards
from crew.constraints.state import Task
from crew.constraints.tasks import TasksDone, token_checks
from crew.logic import (
    Term,
    all_of,
    and_,
    any_of,
    at_least,
    at_most,
    exactly,
    iff,
    implies,
    none_of,
    not_,
    or_,
)
from crew.model.table import Table
from crew.model.tasks import ARROWS, NUMBERS, OMEGA, TOKENS, Token
from proofs.free import free_cards, free_trick
from proofs.scoring import (
    all_sound,
    any_tokens,
    any_tricks,
    comes_up_once,
    is_settled,
    won_by_owner,
)
from proofs.tables import CHALLENGE, FOUR, PEOPLE, playing, under_each, with_tasks
from proofs.theorem import Case, Cases, theorem, whichever

_ANY_NUMBER = playing(*with_tasks(least=2), crews=[FOUR])
"""Tokens know nothing of seats or cards, so only the number of tasks varies."""


@theorem("task.draw", at=playing(47, crews=[FOUR, CHALLENGE]))
def no_card_is_two_tasks(table: Table) -> Cases:
    """No card is wanted by two players, so even of ten tasks a trick decides at most one for each
    seat, and a trick can decide that many.

    The first case shows that any one card decides at most one task. The second takes that for
    each seat's card, and counts.
    """
    cards = [task.card for task in free_setup(table).tasks]
    drawn, plays = drawn_from_pile(table, cards), free_cards(table, "plays")
    by_card = [[overlap(card, played) for card in cards] for played in plays]
    full = exactly(map(any_of, zip(*by_card, strict=True)), table.seats)
    yield Case([drawn, *map(one_card, plays)], at_most(by_card[0], 1), "a card", [full])
    by_seat = [some("decides", seat, size=len(cards)) for seat in range(table.seats)]
    decided = map(any_of, zip(*by_seat, strict=True))
    yield Case([at_most(each, 1) for each in by_seat], at_most(decided, table.seats), "a trick")


@theorem("task.draw", at=playing(1, crews=PEOPLE))
def a_task_gets_one_chance(table: Table) -> Cases:
    """A task's card comes up in one trick at most."""
    (task,), tricks = free_setup(table).tasks, any_tricks(table)
    given = [drawn_from_pile(table, [task.card]), all_sound(table, tricks, table.task_pile)]
    yield Case(given, comes_up_once(task, tricks))


@theorem("task.owner", at=playing(47, 12, crews=PEOPLE))
def a_task_is_decided_by_the_trick_that_holds_its_card(table: Table) -> Cases:
    """The trick that holds a task's card does the task if its owner wins, and otherwise loses the
    attempt at once. No other trick affects it. The trick before an exchange is no exception."""
    setup, before, trick = _any_step(table, 1)
    judgement = verdict.judge(setup, before, trick)

    def as_said(place: int, task: Task) -> Term:
        does_it = won_by_owner(task, trick)
        loses_it = and_(overlap(task.card, trick.cards), not_(does_it))
        checks, done, _ = judgement.standings[Part("task", place)]
        both = and_(
            iff(done, or_(before.done[place], does_it)), iff(not_(obeyed(checks)), loses_it)
        )
        return and_(both, implies(loses_it, judgement.lost))

    given = [is_settled(setup), exactly(trick.winner, 1)]
    yield Case(given, all_of(map(as_said, range(table.task_count), setup.tasks)))


@theorem("task.leftover", "verdict.won", at=playing(47, crews=PEOPLE))
def the_last_trick_loses_unless_every_task_is_done(table: Table) -> Cases:
    """No attempt is won with a task open, and after the last trick an open task loses it. That
    matters only if a task's card is left over: otherwise the last trick loses exactly when it
    takes a task's card from its owner.

    No task's card is left over if each task is done before the last trick or has its card in it.
    """
    cases = {}
    for number in (table.tricks - 1, table.tricks):
        setup, before, trick = _any_step(table, number)
        judgement = verdict.judge(setup, before, trick)
        then = and_(not_(judgement.won), implies(number == table.tricks, judgement.lost))
        cases[f"trick {number}"] = Case([not_(all_of(judgement.score.done))], then)
    in_trick = [overlap(task.card, trick.cards) for task in setup.tasks]
    taken = any_of(map(and_, in_trick, (not_(same(t.owner, trick.winner)) for t in setup.tasks)))
    none_left = [*map(or_, before.done, in_trick)]
    then = and_(iff(judgement.lost, taken), iff(judgement.won, not_(taken)))
    cases["none left"] = Case(none_left, then, examples=[taken, not_(taken)])
    yield whichever([], cases)


@theorem("token.number", at=_ANY_NUMBER)
def a_number_token_fixes_the_place_among_all_tasks(table: Table) -> Cases:
    """While the attempt is not lost, the task with token N is done exactly when N tasks are,
    tokenless ones included."""
    tasks, done, given = _any_progress(table)

    def in_place(done: Choice) -> Term:
        return all_of(
            implies(any_of(_has(tasks, n)), iff(same(_has(tasks, n), done), at_least(done, int(n))))
            for n in NUMBERS
        )

    kept = _not_broken(table, tasks, done, *NUMBERS)
    then = and_(in_place((False,) * len(tasks)), iff(kept, in_place(done.after)))
    yield Case([*given, in_place(done.before)], then, examples=[kept, not_(kept)])


@theorem("token.arrow", at=_ANY_NUMBER)
def arrows_order_only_the_arrow_tasks(table: Table) -> Cases:
    """Arrows lose the attempt exactly when a task is done and one with fewer arrows is not,
    whatever becomes of the other tasks."""
    tasks, done, given = _any_progress(table)

    def in_order(done: Choice) -> Term:
        return none_of(
            and_(same(_has(tasks, more), done), same(_has(tasks, fewer), [*map(not_, done)]))
            for place, more in enumerate(ARROWS)
            for fewer in ARROWS[:place]
        )

    kept = _not_broken(table, tasks, done, *ARROWS)
    then = iff(kept, in_order(done.after))
    yield Case([*given, in_order(done.before)], then, examples=[kept, not_(kept)])


@theorem("token.omega", "verdict.won", at=_ANY_NUMBER)
def omega_comes_last(table: Table) -> Cases:
    """Where there are no further goals, the trick that does the omega task always ends the attempt,
    whatever other tokens there are. No earlier trick can win it, and this one only with every task
    done."""
    setup, before, trick = _any_step(table, 1)
    tasks, given = any_tokens(setup.tasks)
    judgement = verdict.judge(replace(setup, tasks=tasks), before, trick)
    omega, won, lost = _has(tasks, OMEGA), judgement.won, judgement.lost
    does_it = same(omega, [won_by_owner(task, trick) for task in tasks])
    given += [any_of(omega), not_(same(omega, before.done))]
    ends = and_(implies(does_it, or_(won, lost)), implies(won, does_it))
    then = and_(ends, implies(won, all_of(judgement.score.done)))
    yield Case(given, then, examples=[won, and_(does_it, lost)])


@theorem("token.number", "token.arrow", "token.omega", at=playing(*with_tasks(4, 2), crews=[FOUR]))
def tasks_of_one_trick_count_in_the_best_order(table: Table) -> Cases:
    """With up to four tasks, the tokens are never broken exactly if the tasks can be lined up so
    that they follow the order of the tricks, and every token has the place that it asks.

    Any task can have any token, so the tasks may as well be numbered as they are done.
    """
    tasks, given = any_tokens(free_setup(table).tasks)
    count = len(tasks)
    when = [some("done_in_round", place, size=count) for place in range(count)]
    done_by = [tuple(any_of(each[:rounds]) for each in when) for rounds in range(count + 1)]
    kept = all_of(
        _not_broken(table, tasks, TasksDone(before, now, after), *TOKENS)
        for (before, after), now in zip(pairwise(done_by), zip(*when, strict=True), strict=True)
    )

    def suits(order: tuple[int, ...]) -> Term:
        terms = [implies(done[b], done[a]) for a, b in pairwise(order) for done in done_by]
        for place, index in enumerate(order, 1):
            token, later = tasks[index].token, [tasks[each] for each in order[place:]]
            terms += [not_(token[number]) for number in NUMBERS if int(number) != place]
            terms.append(implies(token[OMEGA], place == count))
            for arrows, more in enumerate(ARROWS):
                fewer = (task.token[each] for task in later for each in ARROWS[:arrows])
                terms.append(implies(token[more], none_of(fewer)))
        return all_of(terms)

    given += [exactly(each, 1) for each in when]
    given += [implies(later, sooner) for done in done_by for sooner, later in pairwise(done)]
    then = iff(kept, any_of(map(suits, permutations(range(count)))))
    yield Case(given, then, examples=[kept, not_(kept)])


@theorem("token.same-trick", at=_ANY_NUMBER)
def the_strict_ruling_only_keeps_tokenless_tasks_apart(table: Table) -> Cases:
    """The strict ruling loses whatever the default loses, and besides only those tricks that do a
    tokenless task together with a numbered or omega task. So a trick that it allows needs no
    favourable order for its tokenless tasks: they could all count first, or all last."""
    tasks, done, given = _any_progress(table)
    default, strict = (
        _not_broken(each, tasks, done, *TOKENS) for each in under_each("same-trick-tasks", [table])
    )
    tokenless = tuple(map(and_, (none_of(task.token.values()) for task in tasks), done.now))
    others = tuple(map(and_, done.now, map(not_, tokenless)))
    placed = any_of(same(_has(tasks, token), done.now) for token in (*NUMBERS, OMEGA))

    def one_after_the_other(first: Choice, last: Choice) -> Term:
        between = tuple(map(or_, done.before, first))
        halves = TasksDone(done.before, first, between), TasksDone(between, last, done.after)
        return all_of(_not_broken(table, tasks, half, *TOKENS) for half in halves)

    either_way = and_(
        one_after_the_other(tokenless, others), one_after_the_other(others, tokenless)
    )
    then = iff(strict, and_(default, not_(and_(any_of(tokenless), placed))))
    examples = [and_(strict, any_of(tokenless)), and_(default, not_(either_way))]
    yield Case(given, and_(then, implies(strict, either_way)), examples=examples)


def _any_step(table: Table, number: int) -> tuple[SetUp, Score, Trick]:
    """Any set-up of a mission without goals, any score before this trick, and any trick."""
    setup = free_setup(table)
    score = replace(
        verdict.first_score(setup),
        tricks_played=number - 1,
        played=some_cards("played", among=table.deck),
        done=some("done", size=table.task_count),
    )
    return setup, score, free_trick(table, number)


def _any_progress(table: Table) -> tuple[tuple[Task, ...], TasksDone, list[Term]]:
    """Tasks with any tokens, of which some were done before a trick and others are done in it."""
    tasks, given = any_tokens(free_setup(table).tasks)
    before, now = some("done_before", size=len(tasks)), some("done_now", size=len(tasks))
    return (
        tasks,
        TasksDone(before, now, tuple(map(or_, before, now))),
        [*given, not_(same(before, now))],
    )


def _has(tasks: tuple[Task, ...], token: Token) -> Choice:
    return tuple(task.token[token] for task in tasks)


def _not_broken(table: Table, tasks: tuple[Task, ...], done: TasksDone, *tokens: Token) -> Term:
    return all_of(obeyed(token_checks(table.rulings, tasks, token, done)) for token in tokens)
