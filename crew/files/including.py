"""`include`: several missions played as one."""

from dataclasses import replace
from typing import Any, Final, TypeVar

from crew.files import limits
from crew.files.node import Node, find_word, quoted
from crew.model.errors import InputError
from crew.model.mission import Mission, RadioRules, TaskRules

_Rules = TypeVar("_Rules", TaskRules, RadioRules)

_SETTINGS: Final = {
    "answers": "answers",
    "bids": "bids",
    "tasks": "[tasks]",
    "radio": "[radio]",
    "exchange_after": "[exchange]",
}
"""What only one of the missions may set, unless they agree, and what a file calls it."""


def prefix_of(key: int | str) -> str:
    """What the names of an included mission's roles and goals begin with."""
    return f"mission-{key}" if isinstance(key, int) else key.partition("/")[2]


def added(included: _Rules, values: dict[str, Any], keys: dict[str, Node]) -> _Rules:
    """The tasks or radio of an included mission, with the values that a file sets at these keys."""
    unset = type(included)()
    theirs = {n: v for n in values if (v := getattr(included, n)) != getattr(unset, n)}
    if isinstance(included, TaskRules) and "count" in theirs:
        theirs["per_player"] = included.per_player
    cause = "an included mission sets this differently. Leave it out, or write that mission out."
    clashes = [keys[name].fault(cause).faults[0] for name in theirs if theirs[name] != values[name]]
    if clashes:
        raise InputError(*clashes)
    return replace(included, **values)


def joined(mission: Mission, other: Mission, node: Node) -> Mission:
    """A mission with the rules of another, which the file names at this node."""
    if {goal.id for goal in mission.goals} & {goal.id for goal in other.goals}:
        raise node.fault("this is included twice.")
    taken = [role.name for role in mission.roles]
    for role in other.roles:
        if find_word(role.name, taken):
            raise node.fault(f"the mission already has a role {quoted(role.name)}.")
    if len(taken) + len(other.roles) > limits.ROLES:
        raise node.fault(f"this makes more than {limits.ROLES} roles, which is the limit.")
    settings: dict[str, Any] = {}
    for name, key in _SETTINGS.items():
        values = {getattr(mission, name), getattr(other, name)} - {getattr(Mission(), name)}
        if len(values) > 1:
            raise node.fault(f"this has its own {key}, and the mission has others already.")
        settings |= {name: values.pop()} if values else {}
    role_bids = tuple(dict.fromkeys((*mission.role_bids, *other.role_bids)))
    if (role_bids and "bids" in settings) or len(dict(role_bids)) < len(role_bids):
        raise node.fault("this has its own bids, and the mission has others already.")
    sizes = [each.players for each in (mission, other) if each.players]
    players = tuple(size for size in sizes[0] if size in sizes[-1]) if sizes else None
    if players == ():
        raise node.fault("this is for other crew sizes than the rest of the mission.")
    return replace(
        mission,
        credit="; ".join(dict.fromkeys(filter(None, [*mission.credit.split("; "), other.credit]))),
        players=players,
        redeal=tuple(dict.fromkeys((*mission.redeal, *other.redeal))),
        role_bids=role_bids,
        roles=(*mission.roles, *other.roles),
        goals=(*mission.goals, *other.goals),
        **settings,
    )
