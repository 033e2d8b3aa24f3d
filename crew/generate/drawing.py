"""Drawing the parts of a random file.

The simplest choice always comes first, so that Hypothesis can shrink what it draws through these.
"""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any, TypeAlias, TypeVar

Data: TypeAlias = dict[str, Any]
_T = TypeVar("_T")


class Drawer:
    def __init__(self, chance: Random) -> None:
        self.chance = chance
        self.pick, self.number, self.sample = chance.choice, chance.randint, chance.sample

    def one_in(self, times: int) -> bool:
        return self.number(1, times) == times

    def some(self, one_in: int, options: Mapping[str, Callable[[], object]]) -> Data:
        """A few of these keys, each with a value."""
        return {key: value() for key, value in options.items() if self.one_in(one_in)}

    def several(self, values: Sequence[_T], most: int, fewest: int = 1) -> list[_T]:
        return self.sample(values, self.number(fewest, most))
