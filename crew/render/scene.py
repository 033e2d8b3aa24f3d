"""Where a part of a goal stands, and what the seats are called there."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Final, assert_never

from crew.model.cards import Card
from crew.model.goals import AllBut, Everyone, Member, Owners, SeatNumber, Seats
from crew.model.table import Table
from crew.render.names import role_name

EVERY_OTHER: Final = "every other player"


@dataclass(frozen=True)
class Scene:
    """What is said in a scene holds for each of its tables."""

    tables: Sequence[Table]
    names: Mapping[str, str] = field(default_factory=dict)
    """The words for the seat of each `ForEachSeat` and `ForSomeSeat` around."""
    each: tuple[str, ...] = ()
    """What the combinations around go through one by one: `player`, `colour`."""
    in_run: bool = False
    they: Member | None = None
    """The subject, where no other player could be meant by "they"."""
    part: tuple[int, ...] = ()
    """Which part of which part of the goal this is."""

    @property
    def deck(self) -> set[Card]:
        return {card for table in self.tables for card in table.deck}

    def player(self, seats: Seats) -> str:
        """`player who has a task`."""
        match seats:
            case Everyone():
                return "player"
            case Owners():
                return "player who has a task"
            case AllBut(seat):
                return f"player other than {self.together(seat)}"
            case Member() | SeatNumber():
                return f"player who is {self.together(seats)}"
            case _:
                assert_never(seats)

    def together(self, seats: Seats) -> str:
        """Some seats that share a count."""
        match seats:
            case Member(role):
                return self.names.get(role) or role_name(role)
            case SeatNumber(seat):
                return f"seat {seat}"
            case Everyone():
                return "the crew"
        plural = self.player(seats).replace("player", "players", 1).replace(" has ", " have ")
        return f"the {plural}, between them,"

    def any_of(self, seats: Seats) -> str:
        """Whichever of some seats does a thing."""
        if isinstance(seats, Member | SeatNumber):
            return self.together(seats)
        return f"a {self.player(seats)}"
