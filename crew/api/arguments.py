"""Crews, rulings and time limits as the public functions and the commands accept them."""

from collections.abc import Mapping, Sequence
from typing import Final, TypeAlias

from crew import files
from crew.files import Node
from crew.model.errors import InputError
from crew.model.rulings import Rulings
from crew.model.table import CREW_SIZES, Variant
from crew.model.wording import listed
from crew.players.occasions import MOST_EFFORT, Style

RulingsLike: TypeAlias = str | Mapping[str, str] | None
"""A preset's name, or readings by ruling."""

_MOST_SECONDS: Final = 10**9


def as_rulings(rulings: RulingsLike) -> Rulings:
    return Rulings() if rulings is None else files.rulings_from(Node(rulings, label="rulings"))


def as_flag(flag: bool, name: str) -> bool:
    return Node(flag, label=name).flag()


def as_style(seed: int, effort: int, radio: bool = True, distress: bool = False) -> Style:
    if type(seed) is not int:
        raise InputError(f"the seed must be a whole number, not {seed!r}.")
    effort = Node(effort, label="effort").number(0, MOST_EFFORT)
    return Style(seed, effort, as_flag(radio, "radio"), as_flag(distress, "distress"))


def as_seconds(seconds: float) -> float:
    if not (isinstance(seconds, int | float) and 0 < seconds <= _MOST_SECONDS):
        limits = f"above 0 and at most {_MOST_SECONDS:,}"
        raise InputError(f"the time limit must be a number of seconds {limits}, not {seconds!r}.")
    return seconds


def crews(
    players: int | None, variant: str | None, default: Sequence[int] = CREW_SIZES["standard"]
) -> list[tuple[int, Variant]]:
    """The crews that a number of players and a variant ask for. A mismatch is refused."""
    asked = [] if players is None else [Node(players, label="players").number(2, 5)]
    if variant is None:
        return [(size, "jarvis" if size == 2 else "standard") for size in asked or default]
    kind = Node(variant, label="variant").word(CREW_SIZES, "variant")
    sizes = CREW_SIZES[kind]
    if asked and asked[0] not in sizes:
        raise InputError(f"the {kind} game is for {listed(sizes, 'or')} players, not {players}.")
    return [(size, kind) for size in asked or [size for size in default if size in sizes] or sizes]


def one_crew(
    players: int | None, variant: str | None, meant_for: Sequence[int] | None = None
) -> tuple[int, Variant]:
    """The one crew that is asked for: by default four players, if the mission is meant for four."""
    return crews(players, variant, [4] if not meant_for or 4 in meant_for else meant_for)[0]
