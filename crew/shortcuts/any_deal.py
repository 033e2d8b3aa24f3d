"""Every deal, without the games that only repeat another."""

from crew.constraints import Search
from crew.model.mission import LeftOf
from crew.model.table import Table


def follows_a_card(table: Table) -> bool:
    """Whether the distress signal matters. Otherwise the hands after it are just another deal."""
    return any(isinstance(role.filled_by, LeftOf) for role in table.mission.roles)


def any_deal(table: Table, distress: bool) -> Search:
    """Turning the table changes nothing, so without JARVIS the commander has seat 0."""
    search = Search(table, distress=distress, backend="cadical")
    if table.variant != "jarvis":
        search.require(search.setup.commander[0])
    return search
