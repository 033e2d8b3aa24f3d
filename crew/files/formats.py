"""Which format a file needs. Each is written in the lowest that holds it, so old readers keep up.

Format 2 only adds to format 1, whose files are read as they stand.
"""

from collections.abc import Mapping
from typing import Any, Final, get_args

from crew.model.cards import SET_WORDS
from crew.model.goals import CREW
from crew.model.mission import Drafting
from crew.model.rulings import READINGS, Rulings
from crew.model.table import Variant

FIRST_FORMAT: Final = 1
FORMAT: Final = 2
"""The newest version of the game, mission and logbook formats."""

NEW_RULINGS: Final = ("hand-over-timing", "jarvis-exchange")
"""Those that format 1 cannot name."""

LABELS: Final[tuple[str, ...]] = ("id", "note", "source", "tags", "expect")
GAME_KEYS: Final = (
    *("format", "mission", "variant", "rulings", "names", "hands", "tasks", "roles", "leader"),
    *("moves", *LABELS),
)
MISSION_KEYS: Final = (
    *("format", "title", "story", "credit", "include", "players", "redeal", "answers", "bids"),
    *("roles", "tasks", "radio", "exchange", "goals"),
)

_NEW_KEYS: Final = ("story", "credit", "redeal")
_BOUNDS: Final = ("exactly", "at_least", "at_most")
_SETS: Final = ("won_with", "led_with", "containing", "of")
_TRICKS: Final = ("at", "not_at")
_FIRST_GOALS: Final = {
    "tricks": {"count", "winner", *_SETS[:3], *_TRICKS, "in_every", "in_some", *_BOUNDS, "until"},
    "cards": {"count", "winner", "of", *_BOUNDS, "until"},
    "win_in_order": {"win_in_order"},
    "max_lead": {"max_lead"},
}


def format_of(mission: Mapping[str, Any]) -> int:
    """The lowest format that holds a mission's data, as `mission_data` spells it."""
    tasks = mission.get("tasks", {})
    is_first = (
        mission.keys().isdisjoint(_NEW_KEYS)
        and not isinstance(mission.get("bids"), dict)
        and not any(way.startswith("holder-of") for way in mission.get("roles", {}).values())
        and not any(way in get_args(Drafting) for way in mission.get("roles", {}).values())
        and not any(isinstance(value, dict) for value in tasks.values())
        and _is_first_set(tasks.get("from", []))
        and mission.get("radio", {}).get("silent") != CREW
        and all(map(_is_first_goal, mission.get("goals", {}).values()))
    )
    return FIRST_FORMAT if is_first else FORMAT


def format_under(variant: Variant, rulings: Rulings) -> int:
    """The lowest format that holds what a game or a logbook says of its table."""
    is_first = variant != "jarvis-challenge" and rulings.departures().keys().isdisjoint(NEW_RULINGS)
    return FIRST_FORMAT if is_first else FORMAT


def readings_in(format: int) -> dict[str, tuple[str, ...]]:
    """The readings of each ruling that a format can name."""
    return {n: of for n, of in READINGS.items() if format > FIRST_FORMAT or n not in NEW_RULINGS}


def _is_first_set(words: Any) -> bool:
    listing = words if isinstance(words, list) else [words]
    return all(isinstance(w, str) and (w in SET_WORDS or w.startswith("task")) for w in listing)


def _is_first_goal(goal: Mapping[str, Any]) -> bool:
    keys = {key: value for key, value in goal.items() if key != "when"}
    winner = keys.get("winner", "")
    return (
        keys.keys() <= _FIRST_GOALS.get(keys.get("count") or next(iter(keys), ""), set())
        and not any(isinstance(value, dict) for value in keys.values())
        and winner != CREW
        and goal.get("when", {}).keys().isdisjoint(NEW_RULINGS)
        and all(_is_first_set(keys.get(key, [])) for key in _SETS)
        and all(n == "last" or isinstance(n, int) for key in _TRICKS for n in keys.get(key, ()))
    )
