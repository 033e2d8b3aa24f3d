"""A lost attempt looked back on: its earlier tricks, and what its tallies had come to."""

from crew.engine import State, goals, tallies
from crew.engine.goals import Figure
from crew.model.goals import Bound, Rival, Tally


def after(state: State, number: int | None) -> State:
    """The state with only its first so many tricks. Its hands and standings are not wound back."""
    tricks = state.tricks[:number]
    return state._replace(tricks=tricks, gone=frozenset(c for t in tricks for c in t.cards))


def as_decided(state: State) -> State:
    """The state without the tricks that a log has played on after the verdict."""
    return after(state, state.verdict.trick)


def so_far(state: State, tally: Tally) -> int:
    """What a tally had come to when the attempt was last judged."""
    return state.tallies[state.table.tallies.index(tally)]


def figure(state: State, bound: Bound) -> Figure:
    """What a bound had come to then."""
    rivals = [bound.tally] if isinstance(bound, Rival) else []
    figures = {tally: Figure(so_far(state, tally), tallies.room(state, tally)) for tally in rivals}
    return goals.figure_of(state, figures, bound)


def counts(state: State, tally: Tally) -> bool:
    """Whether the last trick passes all of a tally's tests."""
    return all(tallies.passes(state, test) for test in tally.tests)
