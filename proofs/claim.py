"""A claim that is kept because it is false, and the search for a game that shows it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Final, NamedTuple

from crew import engine, files
from crew.constraints import Search
from crew.generate import dealing
from crew.generate.solving import solved_game
from crew.logic import Term, TimeLimit
from crew.model.errors import Disagreement
from crew.model.moves import Move, Play, Radio
from crew.model.record import Record
from crew.model.table import Table
from proofs.theorem import Statement

_DEALS_TRIED: Final = 40
_SECONDS_A_DEAL: Final = 60


class Denial(NamedTuple):
    """The opposite of a claim, said twice: to the solver, and of the reference's state."""

    wanted: Sequence[Term]
    seen: Callable[[engine.State], bool]
    """True at some point of the game, by the reference's own account."""
    signal: Radio | None = None
    """To be given before the first card."""


@dataclass(frozen=True)
class FalseClaim(Statement):
    """Its function takes the search of one deal, and gives the claim's `Denial` there."""

    table: Table
    distress: bool

    def counterexample(self) -> Record | None:
        """A game from the first seeded deal that has one, up to the move that belies the claim."""
        for seed in range(_DEALS_TRIED):
            start = dealing.deal(self.table, Random(seed))
            search = Search.of(Record(start), distress=self.distress)
            denial: Denial = self.function(search)
            limit = TimeLimit(_SECONDS_A_DEAL)
            game = solved_game(search, "legal", *denial.wanted, played_on=True, limit=limit)
            if isinstance(game, Record):
                return self._replayed(game, denial, search.solver.name)
        return None

    def _replayed(self, record: Record, denial: Denial, solver: str) -> Record:
        moves: list[Move] = list(record.moves)
        if denial.signal:
            moves.insert([isinstance(move, Play) for move in moves].index(True), denial.signal)
        history = engine.History.of(Record(record.start, tuple(moves)))
        for made, state in enumerate(history.states[1:], 1):
            if denial.seen(state):
                return Record(record.start, history.moves[:made], {"id": self.name})
        message = f"{solver} says that a game belies {self.name}, but the reference says not."
        raise Disagreement(message, files.record_data(record))


def false_claim(
    *rules: str, at: Table, distress: bool = False
) -> Callable[[Callable[[Search], Denial]], FalseClaim]:
    """Mark a function whose docstring is a false claim. Its second paragraph says why."""
    return lambda function: FalseClaim(function, rules, at, distress)
