"""Steering a game with a solver."""

from collections.abc import Sequence

from crew.constraints import Search
from crew.generate.witness import Claimed, confirmed
from crew.logic import Impossible, Model, Term, TimeLimit, Unknown
from crew.model.record import Record


def solved_game(
    search: Search,
    claimed: Claimed,
    *conditions: Term,
    preferring: Sequence[Term] = (),
    played_on: bool = False,
    limit: TimeLimit | None = None,
    conflicts: int | None = None,
) -> Record | Impossible[int] | Unknown:
    """A game that is won, lost or just legal, and meets the conditions. The reference confirms it.

    It also meets the first preference for which a game is found. It stops at its verdict, unless
    it is `played_on`. A limit in `conflicts` gives the same game on every machine.
    """
    if claimed != "legal":
        conditions = (search.outcome.won if claimed == "won" else search.outcome.lost, *conditions)
    for preferred in [*([term] for term in preferring), []]:
        wanted = dict(enumerate([*conditions, *preferred]))
        answer = search.solver.check(wanted, limit=limit, conflicts=conflicts)
        if isinstance(answer, Model):
            record = search.record(answer, played_on=played_on)
            confirmed(record, claimed, answer.solver)
            return record
        refusal = answer
    return refusal
