"""Lines of play that a solver finds. Left to chance, nearly every attempt is lost at once."""

from typing import NamedTuple

from crew.constraints import Impossible, Search
from crew.constraints.sets import overlap, these
from crew.logic import Model, and_, any_of, at_least, none_of, not_
from crew.model.phrases import cards_named

ENDINGS = ("win", "loss by one clause", "loss by one token or goal")
MANNERS = (
    "anyhow",
    "in the last trick",
    "with two tasks in a trick",
    "with a card left over",
    "soon",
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


def course(record, aim, chance):
    """A way to go on from a record: in the aim's manner if there is one, and otherwise anyhow."""
    search = Search.of(record, backend=aim.backend)
    outcome = search.outcome
    losses = _ways_to_lose(outcome, aim.ending)
    if losses:
        clause = chance.choice(sorted(losses))
        promise, ending = ("lost", clause), _lost_only_by(outcome, clause, losses[clause], chance)
    else:
        promise, ending = ("won", "verdict.won"), outcome.won
    for manner in dict.fromkeys([aim.manner, "anyhow"]):
        answer = search.solver.check({0: ending, 1: _manner(search, manner)}, conflicts=_CONFLICTS)
        if isinstance(answer, Model):
            return Course(search.record(answer).moves[len(record.moves) :], promise)
    return Course(unwinnable=not losses and isinstance(answer, Impossible))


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


def _lost_only_by(outcome, clause, parts, chance):
    """With one clause broken, the reference has no choice in what it cites."""
    others = {check.clause for each in outcome.judgements for check in each.checks} - {clause}
    broken = outcome.breaks(clause, chance.choice(sorted(parts)))
    return and_(broken, none_of(map(outcome.breaks, sorted(others))))


def _manner(search, manner):
    if manner == "soon":
        return not_(search.outcome.open_before(search.table.tricks // 2))
    if manner == "in the last trick":
        return search.outcome.open_before(search.table.tricks)
    if manner == "with a card left over":
        kept = [overlap(hand, _named_by_goals(search.table)) for hand in search.states[-1].hands]
        return and_(search.outcome.open_before(search.table.tricks), any_of(kept))
    if manner == "with two tasks in a trick":
        return any_of(
            and_(
                search.outcome.open_before(number),
                at_least((overlap(task.card, trick.cards) for task in search.setup.tasks), 2),
            )
            for number, trick in enumerate(search.tricks, 1)
        )
    return True


def _named_by_goals(table):
    """The cards that a goal waits for, or that could break it."""
    return these(set().union(*cards_named(table.claims)))
