"""What must come before what: tokens and `win_in_order` goals, as a graph."""

from __future__ import annotations

from itertools import pairwise

import networkx as nx

from crew.constraints import Part
from crew.model.goals import AtTheEnd, InOrder, NamedCards, SizeOf
from crew.model.table import Table
from crew.model.tasks import ARROWS, NUMBERS, OMEGA
from crew.render.names import card_name
from crew.shortcuts.demands import Demand


def order_graph(table: Table) -> nx.DiGraph[str]:
    """An edge leads from what comes earlier to what comes later. Its `demands` ask for that."""
    graph: nx.DiGraph[str] = nx.DiGraph()

    def order_tokens(*tokens: str) -> None:
        demands = [Demand(Part("token", token)) for token in tokens]
        graph.add_edge(*(f"the {token} task" for token in tokens), demands=demands)

    tokens = table.mission.tasks.tokens
    for kind in NUMBERS, ARROWS:
        for earlier, later in pairwise(token for token in kind if token in tokens):
            order_tokens(earlier, later)
    for last in OMEGA, str(table.task_count):
        for token in tokens:
            if last in tokens and token != last:
                order_tokens(token, last)
    for goal in table.goals:
        match goal.claim:
            case AtTheEnd(InOrder(cards), SizeOf(wanted)) if wanted == NamedCards(cards):
                names = [card_name(card) for card in cards if card in table.deck]
                graph.add_edges_from(pairwise(names), demands=[Demand(goal)])
    return graph


def shortest_cycle(graph: nx.DiGraph[str]) -> tuple[list[str], list[Demand]]:
    """The steps of a cycle, the first one again at its end, and the demands that make it."""
    cycles = (
        [earlier, *nx.shortest_path(graph, later, earlier)]
        for earlier, later in graph.edges
        if nx.has_path(graph, later, earlier)
    )
    steps = min(cycles, key=len, default=[])
    demands = (each for edge in pairwise(steps) for each in graph.edges[edge]["demands"])
    return steps, list(dict.fromkeys(demands))
