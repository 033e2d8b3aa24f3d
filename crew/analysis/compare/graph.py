"""Many missions: which is harder than which."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from itertools import pairwise, permutations, product
from typing import TypeAlias

import networkx as nx

from crew.analysis.compare.common_plays import CommonPlays
from crew.analysis.inquiry import Refutation
from crew.logic import TimeLimit, Unknown
from crew.model.table import Table
from crew.render.missions import mission_name
from crew.shortcuts.demands import demands_of
from crew.shortcuts.grounds import Grounds, joined

Label: TypeAlias = int | str
Group: TypeAlias = tuple[Label, ...]
"""Missions with equivalent win conditions, by logbook number or else by title."""
_Pair: TypeAlias = tuple[int, int]


def harder_than_graph(tables: Sequence[Table], seconds: float = 30) -> nx.DiGraph[Group]:
    """An edge leads from a harder group to an easier one, unless a longer path does.

    `graph.graph["unknown"]` lists the pairs that were not decided in `seconds` each. Missions
    with different set-ups need not fall into one order: `graph.graph["besides"]` lists the
    relations that no group or path could show without suggesting a false one, and
    `graph.graph["moving"]` the missions whose tokens could move, and are held still. A group's
    `grounds` are those on which a win of one of its missions wins another.
    """
    names = [table.mission.number or mission_name(table.mission) for table in tables]
    labels = [f"{name} ({n})" if names.count(name) > 1 else name for n, name in enumerate(names, 1)]
    grounds, unknown = _implications(tables, seconds)
    implied = grounds.keys() - {pair[::-1] for pair in unknown}
    harder = {pair for pair in implied if pair[::-1] not in implied}
    order = _order(_groups(len(tables), implied - harder), harder)
    shown = {pair for group in order for pair in permutations(group, 2)}
    shown |= {pair for above, below in order.edges for pair in product(above, below)}
    graph: nx.DiGraph[Group] = nx.DiGraph(
        unknown=[(labels[a], labels[b]) for a, b in unknown],
        moving=[n for n, t in zip(labels, tables, strict=True) if t.mission.tasks.move_tokens],
        besides=[
            (labels[a], "harder" if (a, b) in harder else "equivalent", labels[b])
            for a, b in sorted(implied - shown)
            if a < b or (a, b) in harder
        ],
    )
    named = {group: tuple(labels[side] for side in group) for group in order}
    for group, name in named.items():
        graph.add_node(name, grounds=joined(grounds[pair] for pair in implied if pair[0] in group))
    graph.add_edges_from(
        (named[a], named[b]) for a, b in sorted(nx.transitive_reduction(order).edges)
    )
    return graph


def _groups(sides: int, equivalent: Collection[_Pair]) -> list[tuple[int, ...]]:
    groups: list[tuple[int, ...]] = []
    for side in range(sides):
        alike = (group for group in groups if all((side, each) in equivalent for each in group))
        group = next(alike, ())
        groups = [*(other for other in groups if other != group), (*group, side)]
    return sorted(groups)


def _order(groups: Sequence[tuple[int, ...]], harder: set[_Pair]) -> nx.DiGraph[tuple[int, ...]]:
    """A transitive graph in which every edge holds of all the missions at its two ends."""
    order: nx.DiGraph[tuple[int, ...]] = nx.DiGraph()
    order.add_nodes_from(groups)
    for one, other in permutations(groups, 2):
        edges = list(product([one, *order.predecessors(one)], [other, *order.successors(other)]))
        if all(harder.issuperset(product(*edge)) for edge in edges):
            order.add_edges_from(edges)
    return order


def _implications(
    tables: Sequence[Table], seconds: float
) -> tuple[dict[_Pair, Grounds], list[_Pair]]:
    """The pairs in which a win of the first side wins the second, with why, and those not decided.

    What holds under any set-up is transitive. So with the simplest missions first, and the most
    alike first among those, a short proof covers the distant pairs too.
    """
    plays, sides = CommonPlays(tables, limit := TimeLimit(seconds)), range(len(tables))
    size = [(table.task_count, len(demands_of(table))) for table in tables]
    always = {plays.inquiry(side): nx.empty_graph(sides, nx.DiGraph) for side in sides}
    implied, unknown = dict[_Pair, Grounds](), list[_Pair]()
    for side in sorted(sides, key=size.__getitem__):
        inquiry = plays.inquiry(side)
        for other in sorted(set(sides) - {side}, key=size.__getitem__, reverse=True):
            limit.restart()
            if nx.has_path(always[inquiry], side, other):
                path = pairwise(nx.shortest_path(always[inquiry], side, other))
                implied[side, other] = joined(always[inquiry].edges[e]["grounds"] for e in path)
            elif isinstance(answer := plays.wins(side, other), Unknown):
                unknown.append((side, other))
            elif isinstance(answer, Refutation):
                implied[side, other] = answer.grounds
                with inquiry.in_a_hurry():
                    if isinstance(answer := plays.wins(side, other, any_set_up=True), Refutation):
                        always[inquiry].add_edge(side, other, grounds=answer.grounds)
    for pair in sorted(implied):
        limit.restart()
        if (differs := plays.alone_can_be_won(*pair)) is not False:
            del implied[pair]
            unknown += [pair] if differs == Unknown() else []
    return {pair: why | plays.why_impossible(pair[0]) for pair, why in implied.items()}, unknown
