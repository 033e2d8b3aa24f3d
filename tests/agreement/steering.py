"""Lines of play that a solver finds. Left to chance, nearly every attempt is lost at once."""

from itertools import pairwise, permutations
from typing import NamedTuple

import crew
from crew import files
from crew.constraints import Impossible, Search
from crew.constraints.rules import obeyed
from crew.constraints.sets import overlap, these, union
from crew.generate.solving import solved_game
from crew.logic import all_of, and_, any_of, at_least, implies, none_of, not_
from crew.model.goals import UntilTasksDone
from crew.model.phrases import cards_named
from crew.model.record import Record

ENDINGS = ("win", "loss by one clause", "loss by one token or goal")
MANNERS = (
    "anyhow",
    "in the last trick",
    "with two tasks in a trick",
    "with a card left over",
    "soon",
    "with the tasks done early",
    "with one goal outliving another",
    "with a task just before the exchange",
)
_CONFLICTS = 2_000
"""A limit on effort that, unlike one on time, gives the same lines on a busy machine."""


class Aim(NamedTuple):
    """The verdict to steer for, and who looks for it."""

    ending: str
    manner: str
    backend: str


class Course(NamedTuple):
    """Moves that lead to a verdict, with the result and the clause that the solver promises."""

    moves: tuple = ()
    promise: tuple[str, str] | None = None
    unwinnable: bool = False
    """The solver says that no line wins from here, unless a distress signal is still sent."""


def course(record, aim, chance, wanted=()):
    """A way to go on from a record: in the aim's manner if there is one, and otherwise anyhow.

    Few missions let a lapsed goal be broken, so where one does, that mostly comes before the aim.
    So does a clause to lose by, or a manner, that is `wanted`.
    """
    search = Search.of(record, backend=aim.backend)
    outcome = search.outcome
    wanted = wanted if wanted and chance.random() < 0.8 else ()
    every = _ways_to_lose(outcome, "loss by one clause") if wanted else {}
    losses = {c: every[c] for c in every if c in wanted} or _ways_to_lose(outcome, aim.ending)
    rare = [_manner(search, each) for each in MANNERS if each in wanted]
    manner = _manner(search, aim.manner)
    manner = manner is False or manner  # This table has no such game.
    if losses:
        clause = chance.choice(sorted(losses))
        part = chance.choice(sorted(losses[clause]))
        promise, ending = ("lost", clause), _lost_only_by(outcome, clause, part)
        manners = [and_(manner, _nothing_else_broken(outcome, part)), manner]
    else:
        promise, ending, manners = ("won", "verdict.won"), True, [manner]
    if (lapse := _lapsed_goal_broken(search)) is not False and chance.random() < 0.8:
        rare.append(lapse)
    for situation in rare:
        for promised, conditions in (promise, [ending, situation]), (None, [situation]):
            if isinstance(game := _game(search, promised, conditions, manners), Record):
                return Course(game.moves[len(record.moves) :], promised)
    if isinstance(game := _game(search, promise, [ending], manners), Record):
        return Course(game.moves[len(record.moves) :], promise)
    return Course(unwinnable=not losses and isinstance(game, Impossible))


def _game(search, promise, conditions, manners=()):
    claimed = promise[0] if promise else "legal"
    try:
        return solved_game(search, claimed, *conditions, preferring=manners, conflicts=_CONFLICTS)
    except crew.Disagreement as error:
        # The machine follows this line too, which shows the move at which the two sides part.
        return files.record_from(files.Node(error.game))


def _ways_to_lose(outcome, ending):
    """For each clause that could lose the attempt, the parts of the mission that could break it."""
    ways = {}
    for judgement in outcome.judgements if ending != "win" else ():
        for part, standing in judgement.standings.items():
            if part.kind != "task" or ending == "loss by one clause":
                for check in standing.checks:
                    if check.holds is not True:
                        ways.setdefault(check.clause, set()).add(part)
    return ways


def _lost_only_by(outcome, clause, part):
    """With one clause broken, the reference has no choice in what it cites."""
    others = {check.clause for each in outcome.judgements for check in each.checks} - {clause}
    return and_(outcome.breaks(clause, part), none_of(map(outcome.breaks, sorted(others))))


def _nothing_else_broken(outcome, part):
    """A side that overlooks one task, token or goal is not saved by another that is lost too."""
    return all_of(
        implies(outcome.open_before(number), obeyed(standing.checks))
        for number, judgement in enumerate(outcome.judgements, 1)
        for other, standing in judgement.standings.items()
        if other != part
    )


def _manner(search, manner):
    if manner == "soon":
        return not_(search.outcome.open_before(search.table.tricks // 2))
    if manner == "in the last trick":
        return search.outcome.open_before(search.table.tricks)
    if manner == "with a card left over":
        kept = [overlap(hand, _named(search)) for hand in search.states[-1].hands]
        return and_(search.outcome.open_before(search.table.tricks), any_of(kept))
    if manner == "with two tasks in a trick":
        numbers = range(1, len(search.tricks) + 1)
        return any_of(_holds_tasks(search, number, 2) for number in numbers)
    if manner == "with a task just before the exchange":
        number = search.table.mission.exchange_after
        return number in range(1, len(search.tricks)) and _holds_tasks(search, number, 1)
    if manner == "with the tasks done early":
        early = search.outcome.judgements[: search.table.tricks // 2]
        return any_of(
            and_(each.score.tasks_over, search.outcome.open_before(number + 1))
            for number, each in enumerate(early, 1)
        )
    if manner == "with one goal outliving another":
        return any_of(
            all_of([one.safe, not_(other.safe), search.outcome.open_before(number + 1)])
            for number, each in enumerate(search.outcome.judgements, 1)
            for one, other in permutations(each.score.goals.values(), 2)
        )
    return True


def _holds_tasks(search, number, count):
    """A trick that is played before any verdict holds the cards of so many tasks, or more."""
    cards = search.tricks[number - 1].cards
    held = (overlap(task.card, cards) for task in search.setup.tasks)
    return and_(search.outcome.open_before(number), at_least(held, count))


def _lapsed_goal_broken(search):
    """A trick breaks what a goal asked until the tasks were done, before any verdict."""
    outcome, table = search.outcome, search.table
    return any_of(
        all_of(
            [
                before.score.tasks_over,
                not_(obeyed(after.score.goals[goal.id].parts[0].checks)),
                outcome.open_before(number),
            ]
        )
        for goal in table.goals
        if isinstance(goal.claim, UntilTasksDone)
        for number, (before, after) in enumerate(pairwise(outcome.judgements), 2)
    )


def _named(search):
    """The cards that a task or a goal waits for, or that could break a goal."""
    by_goals = these(set().union(*cards_named(search.table.claims)))
    return union([by_goals, *(task.card for task in search.setup.tasks)])
