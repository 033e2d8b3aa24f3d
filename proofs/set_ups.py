"""Missions that between them have every step of the set-up, under every ruling on it."""

from dataclasses import replace

from crew.model.cards import Card
from crew.model.goals import COMMANDER
from crew.model.mission import LeftOf, Mission, RadioRules, Role, RoleBid, TaskRules
from crew.model.table import Table
from crew.model.tasks import TOKENS
from proofs.drafts import drafting
from proofs.tables import MOST_TASKS, playing, under_each

_TASKS = TaskRules(count=MOST_TASKS, tokens=TOKENS[:2], hand_over=True)
_WITH_TASKS = (
    Mission(tasks=replace(_TASKS, move_tokens="swap"), bids="own"),
    Mission(tasks=replace(_TASKS, move_tokens="shift"), bids="left-neighbour"),
    Mission(tasks=replace(_TASKS, assign="decision")),
    Mission(tasks=replace(_TASKS, assign="distribution")),
    Mission(tasks=replace(_TASKS, assign="random")),
)
_WITH_A_DRAFT = replace(
    drafting(1, 2, silent="barred 0"),
    role_bids=(RoleBid("plain 0", "secret"), RoleBid(COMMANDER, "by-the-others")),
)
_PICKED = Role("a", "crew-picks"), Role("b", "commander-picks"), Role("c", "commander-picks-other")
_WITH_ROLES = (
    Mission(roles=_PICKED, radio=RadioRules(silent="a")),
    Mission(roles=(*_PICKED[::-1], Role("d", LeftOf(Card("P9")))), radio=RadioRules(silent="b")),
)


def set_ups(crew: Table) -> list[Table]:
    """One crew with each of these missions."""
    picking = under_each("self-pick", playing(*_WITH_ROLES, crews=[crew]))
    return [
        *playing(*_WITH_TASKS, _WITH_A_DRAFT, crews=[crew]),
        *under_each("collector-fixed", picking),
    ]
