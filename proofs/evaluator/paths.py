"""Every path through one call at once: both arms of a branch are run, and then joined."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Final, NamedTuple

from crew.logic import Term, and_, any_of, not_
from proofs.evaluator.values import NOTHING, Either, Guarded, Raised, Value, choose

_UNBOUND: Final = Raised(UnboundLocalError("a name has no value yet"))


@dataclass
class _Joined:
    """What a name holds after a branch. Most are never read again, so it is merged on demand."""

    ways: Guarded

    @cached_property
    def value(self) -> Value:
        return choose((guard, _held(way)) for guard, way in self.ways)


def _held(value: Value) -> Value:
    return value.value if isinstance(value, _Joined) else value


class End(NamedTuple):
    """Where one arm got to. `chosen` tells it from the other arms."""

    chosen: Term
    reached: Term
    names: dict[str, Value]


class Paths:
    """The local names of a call, when the present line is `reached`, and the ways out so far."""

    def __init__(self, names: dict[str, Value]) -> None:
        self.names = names
        self.reached: Term = True
        self.exits: list[tuple[Term, Value]] = []
        """What is returned or `Raised`, and when."""

    def local(self, name: str) -> Value:
        return self.survived(_held(self.names.get(name, _UNBOUND)))

    def leave(self, value: Value) -> None:
        self.exits.append((self.reached, value))
        self.reached = False

    def survived(self, value: Value) -> Value:
        """The value on the paths where working it out raises nothing. The others end."""
        ways = value.ways if isinstance(value, Either) else [(True, value)]
        for guard, way in ways:
            if isinstance(way, Raised):
                self.exits.append((and_(self.reached, guard), way))
                self.reached = and_(self.reached, not_(guard))
                return choose((g, other) for g, other in ways if other is not way)
        return value

    def branch(self, arms: Iterable[tuple[Term, Callable[[], Value]]]) -> Value:
        """Run each arm where its condition holds. Just one of the conditions always does."""
        possible = [arm for arm in arms if arm[0] is not False and self.reached is not False]
        if len(possible) <= 1:
            return possible[0][1]() if possible else NOTHING
        before, names, ends, values = self.reached, self.names, [], []
        all_go_on = True
        for condition, run in possible:
            self.reached = entered = and_(before, condition)
            self.names = dict(names)
            value = run()
            all_go_on = all_go_on and self.reached is entered
            ends.append(End(condition, self.reached, self.names))
            values += [(condition, value)] * (self.reached is not False)
        self.join(ends)
        self.reached = before if all_go_on else self.reached
        return choose(values)

    def only_if(self, condition: Term, run: Callable[[], Value]) -> Value:
        return self.branch([(condition, run), (not_(condition), lambda: NOTHING)])

    def join(self, ends: Sequence[End]) -> None:
        live = [end for end in ends if end.reached is not False]
        self.reached, self.names = any_of(end.reached for end in live), {}
        for name in {name: None for end in live for name in end.names}:
            ways = [(end.chosen, end.names.get(name, _UNBOUND)) for end in live]
            is_one = all(way is ways[0][1] for _, way in ways)
            self.names[name] = ways[0][1] if is_one else _Joined(ways)
