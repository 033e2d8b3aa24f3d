"""Many missions: which is harder than which."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import permutations
from typing import TypeAlias

import networkx as nx

from crew.analysis.compare.common_plays import Ground
from crew.constraints import Impossible, Unknown
from crew.generate.dealing import check_fit
from crew.logic import TimeLimit
from crew.model.mission import Mission
from crew.model.rulings import Rulings
from crew.model.table import Table, Variant
from crew.render.missions import mission_name
from crew.shortcuts.demands import demands_of

Label: TypeAlias = int | str
Group: TypeAlias = tuple[Label, ...]
"""Missions with equivalent win conditions, by logbook number or else by title."""


def harder_than_graph(
    missions: Sequence[Mission],
    players: int,
    variant: Variant | None = None,
    rulings: Rulings = Rulings(),
    seconds: float = 30,
) -> nx.DiGraph[Group]:
    """An edge leads from a harder group to an easier one, unless a longer path does.

    `graph.graph["unknown"]` lists the pairs that were not decided in `seconds` each.
    """
    tables = [Table.of(mission, players, variant, rulings) for mission in missions]
    for table in tables:
        check_fit(table)
    names = [mission.number or mission_name(mission) for mission in missions]
    labels = [f"{name} ({n})" if names.count(name) > 1 else name for n, name in enumerate(names, 1)]
    implies, unknown = _implications(tables, seconds)
    reduced = nx.transitive_reduction(condensed := nx.condensation(implies))
    members = {node: sorted(condensed.nodes[node]["members"]) for node in condensed}
    groups = {node: tuple(labels[side] for side in members[node]) for node in members}
    graph: nx.DiGraph[Group] = nx.DiGraph(unknown=[(labels[a], labels[b]) for a, b in unknown])
    for node in sorted(members, key=members.__getitem__):
        graph.add_node(groups[node])
    for edge in sorted(reduced.edges, key=lambda edge: [members[node] for node in edge]):
        graph.add_edge(*(groups[node] for node in edge))
    return graph


def _implications(
    tables: Sequence[Table], seconds: float
) -> tuple[nx.DiGraph[int], list[tuple[int, int]]]:
    """Which sides' wins win which others. Most pairs are settled by what is known already.

    With the simplest missions first, and the most alike first among those, a short proof and
    transitivity cover the distant pairs, and one example tells many pairs apart.
    """
    ground = Ground(tables, limit := TimeLimit(seconds))
    implies: nx.DiGraph[int] = nx.DiGraph()
    implies.add_nodes_from(sides := range(len(tables)))
    size = [(table.task_count, len(demands_of(table))) for table in tables]
    pairs = sorted(
        permutations(sides, 2), key=lambda p: (size[p[0]], p[0], [-n for n in size[p[1]]])
    )
    unknown = []
    for side, other in pairs:
        if not nx.has_path(implies, side, other):
            limit.restart()
            answer = ground.only_wins(side, other)
            if isinstance(answer, Impossible):
                implies.add_edge(side, other)
            elif isinstance(answer, Unknown):
                unknown.append((side, other))
    return implies, [pair for pair in unknown if not nx.has_path(implies, *pair)]
