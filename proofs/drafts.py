"""Missions with drafted roles, and any moment of their draft."""

from dataclasses import replace

from crew.constraints import SetUp
from crew.constraints.deal import OPEN_DEAL, dealt
from crew.constraints.free import free_setup
from crew.logic import Term, at_most, exactly, not_
from crew.model.mission import Mission, RadioRules, Role
from crew.model.table import Table


def drafting(plain: int, barred: int, silent: str | None = None) -> Mission:
    """The roles "plain 0" and so on, and "barred 0" and so on, which the commander may not take."""
    roles = [Role(f"plain {n}", "draft") for n in range(plain)]
    roles += [Role(f"barred {n}", "draft-not-commander") for n in range(barred)]
    title = f"{plain} plain and {barred} barred roles" + f", {silent} silent" * bool(silent)
    return Mission(title=title, roles=tuple(roles), radio=RadioRules(silent=silent))


def silent_roles(table: Table) -> list[str | None]:
    """No role, and with JARVIS one of each kind. Only JARVIS's draft depends on who is silent."""
    return [None, "plain 0", "barred 0"] if table.has_jarvis else [None]


def any_draft(
    table: Table, plain: int, barred: int, silent: str | None = None, *others: Role
) -> tuple[SetUp, list[Term]]:
    """A set-up in which each role is free or has any one seat, and the premises that say so."""
    mission = drafting(plain, barred, silent)
    table = replace(table, mission=replace(mission, roles=(*mission.roles, *others)))
    setup = free_setup(table, jarvis=dealt(table, OPEN_DEAL).jarvis)
    given = [exactly(setup.commander, 1), *(at_most(seat, 1) for seat in setup.roles.values())]
    return setup, [*given, setup.jarvis is None or not_(setup.commander[setup.jarvis])]
