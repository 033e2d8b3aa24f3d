"""The Crew: The Quest for Planet Nine, as an executable specification. Unofficial.

The names below are public, and so are those that `crew.constraints`, `crew.strategies` and
`crew.testing` list in `__all__`. Everything else is private, and may change in any release.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from crew.api.campaign import Campaign
from crew.api.game import Game
from crew.api.hand import Hand
from crew.api.hidden import advise, autoplay, deduce
from crew.api.logbook import Logbook
from crew.api.mission import Mission
from crew.api.results import ToolResult
from crew.api.tools import check, compare, rate, solve
from crew.engine.state import Said, Trick, Verdict
from crew.engine.view import SeenSeat, SeenTask, View
from crew.model.cards import Card
from crew.model.errors import CrewError, Disagreement, IllegalMove, InputError
from crew.model.tasks import Task

__all__ = [
    "Campaign",
    "Card",
    "CrewError",
    "Disagreement",
    "Game",
    "Hand",
    "IllegalMove",
    "InputError",
    "Logbook",
    "Mission",
    "Said",
    "SeenSeat",
    "SeenTask",
    "Task",
    "ToolResult",
    "Trick",
    "Verdict",
    "View",
    "advise",
    "autoplay",
    "check",
    "compare",
    "deduce",
    "rate",
    "solve",
]

if TYPE_CHECKING:
    from crew import constraints as constraints
else:

    def __getattr__(name: str) -> object:
        """`crew.constraints` is loaded when it is first used."""
        if name != "constraints":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return import_module("crew.constraints")
