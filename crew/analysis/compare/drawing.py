"""The harder-than graph as text and as SVG, with the hardest missions at the top."""

from __future__ import annotations

from collections.abc import Iterator
from html import escape
from itertools import pairwise
from statistics import fmean
from typing import Final, TypeAlias

import networkx as nx

from crew.analysis.compare.graph import Group
from crew.model.wording import listed, plain

_Point: TypeAlias = Group | tuple[Group, Group, int]
"""A group, or the place at which a long edge crosses a row."""

_ROW: Final = 62
_BOX: Final = 26
_LETTER: Final = 8.5
_GAP: Final = 26
_SWEEPS: Final = 8
_LONGEST_NAME: Final = 40


def _name(group: Group) -> str:
    return " = ".join(plain(str(label)) for label in group)


def graph_lines(graph: nx.DiGraph[Group]) -> Iterator[str]:
    """A line for each group that is harder than another or equal to one, and one for the rest."""
    for group in graph:
        if easier := list(map(_name, graph[group])):
            yield f"{_name(group)} is harder than {listed(easier)}"
        elif len(group) > 1:
            yield _name(group)
    if alone := [_name(group) for group in nx.isolates(graph) if len(group) == 1]:
        yield f"Neither harder nor easier than any other: {', '.join(alone)}"
    for pair in graph.graph["unknown"]:
        yield plain("Not decided in the time limit: whether winning {} wins {}".format(*pair))


def graph_svg(graph: nx.DiGraph[Group]) -> str:
    """A picture in which an arrow leads from each group to the next easier ones."""
    rows, paths = _rows(graph)
    names: dict[_Point, str] = {group: _name(group)[:_LONGEST_NAME] for group in graph}
    widths = {point: len(name) * _LETTER + _BOX / 2 for point, name in names.items()}
    spans = [sum(widths.get(point, 0) + _GAP for point in row) for row in rows]
    width, height = max(spans, default=0) + _GAP, len(rows) * _ROW
    places: dict[_Point, tuple[float, float]] = {}
    for number, (row, span) in enumerate(zip(rows, spans, strict=True)):
        x, spare = 0.0, (width - span) / len(row)
        for point in row:
            room = widths.get(point, 0) + _GAP + spare
            places[point], x = (x + room / 2, (number + 0.5) * _ROW), x + room

    shapes = []
    for path in paths:
        steps = []
        for (x1, y1), (x2, y2) in pairwise(places[point] for point in path):
            top, bottom = y1 + _BOX / 2, y2 - _BOX / 2
            steps += [f"{x1:.0f},{top:.0f}", f"{x2:.0f},{bottom:.0f}"]
        shapes.append(f'<polyline points="{" ".join(steps)}" marker-end="url(#easier)"/>')
    boxes = []
    for point, name in names.items():
        (x, y), box = places[point], widths[point]
        boxes.append(
            f'<rect x="{x - box / 2:.0f}" y="{y - _BOX / 2:.0f}" width="{box:.0f}" '
            f'height="{_BOX}" rx="6" fill="#e8eefc" stroke="#3b5bab"/>'
            f'<text x="{x:.0f}" y="{y + 5:.0f}" fill="#111">{escape(name)}</text>'
        )
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{width:.0f}" '
            f'viewBox="0 0 {width:.0f} {height}" font-family="sans-serif" font-size="14">',
            "<title>An arrow leads from a harder mission to an easier one</title>",
            '<marker id="easier" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="7" '
            'markerHeight="7" orient="auto"><path d="M0 0L8 4L0 8z" fill="#667"/></marker>',
            '<rect width="100%" height="100%" fill="#fff"/>',
            *('<g fill="none" stroke="#667">', *shapes, "</g>"),
            *('<g text-anchor="middle">', *boxes, "</g>"),
            "</svg>\n",
        ]
    )


def _rows(graph: nx.DiGraph[Group]) -> tuple[list[list[_Point]], list[list[_Point]]]:
    """The points of each row from left to right, and of each edge from top to bottom."""
    rows: list[list[_Point]] = [[*row] for row in nx.topological_generations(graph.reverse())]
    rows.reverse()
    level = {point: number for number, row in enumerate(rows) for point in row}
    paths: list[list[_Point]] = []
    for harder, easier in graph.edges:
        crossings = [(harder, easier, row) for row in range(level[harder] + 1, level[easier])]
        for crossing in crossings:
            rows[crossing[2]].append(crossing)
        paths.append([harder, *crossings, easier])
    joined: nx.Graph[_Point] = nx.Graph(edge for path in paths for edge in pairwise(path))
    for sweep in range(_SWEEPS):
        for before, row in pairwise(rows if sweep % 2 else rows[::-1]):
            _untangle(row, before, joined)
    return rows, paths


def _untangle(row: list[_Point], before: list[_Point], joined: nx.Graph[_Point]) -> None:
    """Move each point towards the middle of those that it is joined to in the row before."""
    middles = {}
    for place, point in enumerate(row):
        ends = [n / len(before) for n, other in enumerate(before) if joined.has_edge(point, other)]
        middles[point] = fmean(ends or [place / len(row) if point in joined else 1])
    row.sort(key=middles.__getitem__)
