"""The fewest members that take in one of each of some sets. Importing this module loads PySAT."""

from collections.abc import Sequence
from typing import Generic

from pysat.examples.hitman import Hitman

from crew.logic.solver import Key


class HittingSet(Generic[Key]):
    """For a few dozen members, which take no time to speak of. So it has no limit."""

    def __init__(self) -> None:
        self._solver = Hitman()

    def hit(self, members: Sequence[Key]) -> None:
        """Require one of these, which must not be none."""
        self._solver.hit(members)

    def smallest(self) -> list[Key]:
        return list(self._solver.get())
