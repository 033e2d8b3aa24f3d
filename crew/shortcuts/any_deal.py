"""Every deal, without the games that only repeat another."""

from crew.constraints import Search
from crew.model.cards import ROCKETS
from crew.model.mission import LeftOf
from crew.model.table import Table


def follows_a_card(table: Table) -> bool:
    """Whether the distress signal matters. Otherwise the hands after it are just another deal.

    A pass can move a role, or make a hand that would have been dealt again. No rocket is passed.
    """
    mission = table.mission
    moves_a_role = any(isinstance(role.filled_by, LeftOf) for role in mission.roles)
    return moves_a_role or any(not named.cards <= {*ROCKETS} for named in mission.redeal)


def any_deal(table: Table, distress: bool) -> Search:
    """Turning the table changes nothing, so without JARVIS the commander has seat 0."""
    search = Search(table, distress=distress, backend="cadical")
    if not table.has_jarvis:
        search.require(search.setup.commander[0])
    return search
