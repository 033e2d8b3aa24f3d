"""Missions that between them have every step of the set-up, under every ruling on it."""

from dataclasses import replace

from crew.model.cards import Card
from crew.model.goals import COMMANDER
from crew.model.mission import LeftOf, Mission, RadioRules, Role, RoleBid, TaskRules
from crew.model.table import Table
from crew.model.tasks import TOKENS
from proofs.tables import MOST_TASKS, playing, under_each

_TASKS = TaskRules(count=MOST_TASKS, tokens=TOKENS[:2], hand_over=True)
_WITH_TASKS = (
    Mission(tasks=replace(_TASKS, move_tokens="swap"), bids="own"),
    Mission(tasks=replace(_TASKS, move_tokens="shift"), bids="left-neighbour"),
    Mission(tasks=replace(_TASKS, assign="decision")),
    Mission(tasks=replace(_TASKS, assign="distribution")),
    Mission(tasks=replace(_TASKS, assign="random")),
)
_PICKED = Role("a", "crew-picks"), Role("b", "commander-picks"), Role("c", "commander-picks-other")
_WITH_ROLES = (
    Mission(roles=_PICKED, radio=RadioRules(silent="a")),
    Mission(roles=(*_PICKED[::-1], Role("d", LeftOf(Card("P9")))), radio=RadioRules(silent="b")),
)
_DRAFTED = tuple(Role(f"d{n}", "draft-not-commander" if n % 2 else "draft") for n in range(6))
_BIDS = RoleBid("d0", "open"), RoleBid("d1", "secret"), RoleBid(COMMANDER, "by-the-others")
_WITH_A_DRAFT = (
    Mission(roles=(_PICKED[0], *_DRAFTED[:2]), role_bids=_BIDS, radio=RadioRules(silent="d1")),
    Mission(roles=_DRAFTED),
)
"""So few roles that a seat may pass, and so many that a seat takes two."""


def set_ups(crew: Table) -> list[Table]:
    """One crew with each of these missions."""
    picking = under_each("self-pick", playing(*_WITH_ROLES, crews=[crew]))
    others = playing(*_WITH_TASKS, *_WITH_A_DRAFT, crews=[crew])
    return [*others, *under_each("collector-fixed", picking)]
