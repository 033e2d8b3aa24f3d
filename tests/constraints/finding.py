"""Putting a question to the constraints alone. The reference does not see the answer."""

from dataclasses import dataclass

from crew.logic import Impossible, Model
from crew.model.record import Record


@dataclass(frozen=True)
class Found:
    """A game, up to its verdict, and the values of all the variables: ``model[term]``."""

    record: Record
    model: Model


def find(search, *conditions, assuming=None, limit=None):
    """A game that meets the conditions and assumptions. A core holds keys of `assuming`."""
    unnamed = {object(): condition for condition in conditions}
    answer = search.solver.check({**unnamed, **(assuming or {})}, limit=limit)
    if isinstance(answer, Model):
        return Found(search.record(answer), answer)
    if isinstance(answer, Impossible):
        return Impossible(answer.core.difference(unnamed))
    return answer
