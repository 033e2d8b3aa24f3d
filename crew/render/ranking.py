"""The harder-than graph as SVG, with the hardest missions at the top."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Any, Final, TypeAlias

from crew.model.wording import plain
from crew.render import svg

if TYPE_CHECKING:
    import networkx as nx

_Place: TypeAlias = tuple[int, int]

TOKENS_STAY: Final = "This holds only of plays in which no token is moved."

_ROW: Final = 62
_EDGE: Final = 13
"""From the middle of a box to its top."""
_LETTER: Final = 8.5
_GAP: Final = 16
_LONGEST_NAME: Final = 40
_ARROWHEAD: Final = (
    '<marker id="easier" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="7" markerHeight="7" '
    'orient="auto"><path d="M0 0L8 4L0 8z" fill="#667"/></marker>'
)


def group_name(group: Iterable[object]) -> str:
    """`2 = 20`."""
    return " = ".join(plain(str(label)) for label in group)


def graph_svg(graph: nx.DiGraph[Any]) -> str:
    """A picture in which an arrow leads from each group of missions to the next easier ones."""
    number = {group: n for n, group in enumerate(graph)}
    names = [group_name(group)[:_LONGEST_NAME] for group in graph]
    widths = [round(len(name) * _LETTER) + _EDGE for name in names]
    places, paths = _layout([(number[a], number[b]) for a, b in graph.edges], widths)
    arrows, boxes = [], []
    for path in paths:
        ends = (f"{x},{y + _EDGE} {to},{down - _EDGE}" for (x, y), (to, down) in pairwise(path))
        arrows.append(f'<polyline points="{" ".join(ends)}" marker-end="url(#easier)"/>')
    for name, width, (x, y) in zip(names, widths, places, strict=True):
        boxes.append(
            f'<rect x="{x - width / 2}" y="{y - _EDGE}" width="{width}" height="{2 * _EDGE}" '
            f'rx="6" fill="#e8eefc" stroke="#3b5bab"/>{svg.text(name, x, y + 5, 14)}'
        )
    body = (
        f'{_ARROWHEAD}<rect width="100%" height="100%" fill="#fff"/>'
        f'<g fill="none" stroke="#667">{"".join(arrows)}</g>'
        f'<g text-anchor="middle">{"".join(boxes)}</g>'
    )
    sides = [x + width // 2 for (x, _), width in zip(places, widths, strict=True)]
    right = max([*sides, *(x for path in paths for x, _ in path)])
    bottom = max(y for _, y in places) + _ROW // 2
    for note in graph_notes(graph):
        body += svg.text(note, _GAP, bottom + _EDGE, 14)
        right, bottom = max(right, round(len(note) * _LETTER)), bottom + 2 * _EDGE
    label = "An arrow leads from a harder mission to an easier one"
    return svg.picture(body, right + _GAP, bottom, label)


def graph_notes(graph: nx.DiGraph[Any]) -> Iterator[str]:
    """A line for what the arrows take for granted, and for each pair that they cannot show."""
    if graph.graph.get("moving"):
        yield TOKENS_STAY
    for one, relation, other in graph.graph.get("besides", ()):
        told = f"{one} {'is harder than' if relation == 'harder' else '='} {other}"
        yield plain(f"{told}. Their set-ups differ, so this says nothing of any other pair")
    for pair in graph.graph.get("unknown", ()):
        yield plain("Not decided in the time limit: whether winning {} wins {}".format(*pair))


def _layout(
    edges: Sequence[tuple[int, int]], widths: Sequence[int]
) -> tuple[list[_Place], list[list[_Place]]]:
    """The middle of each box, and the places that each edge passes.

    An unseen floor under the easiest missions makes the graph one piece.
    """
    from fast_sugiyama import from_edges

    floor = len(widths)
    easiest = sorted(set(range(floor)) - {harder for harder, _ in edges})
    ((points, _, _, steps),) = from_edges(
        [*edges, *((n, floor) for n in easiest)],
        vertex_spacing=_ROW,
        crossing_minimization="barycenter",
    )
    rows = sorted((y, x, int(n)) for n, (x, y) in points if n != floor)
    room = {n: (widths[n] if n < floor else 0) / 2 + _GAP / 2 for _, _, n in rows}
    beside = ((a, b) for a, b in pairwise(rows) if a[0] == b[0])
    stretch = max(((room[a[2]] + room[b[2]]) / (b[1] - a[1]) for a, b in beside), default=1)
    left, top = min(x * stretch - room[n] for _, x, n in rows) - _GAP / 2, rows[-1][0] + _ROW / 2
    places = {n: (round(x * stretch - left), round(top - y)) for y, x, n in rows}
    links = [(int(above), int(below)) for above, below in steps or ()]
    paths, onwards = [[above, below] for above, below in links if above < floor], dict(links)
    for path in paths:
        while path[-1] > floor:
            path.append(onwards[path[-1]])
    drawn = [[places[n] for n in path] for path in paths if path[-1] != floor]
    return [places[n] for n in range(floor)], drawn
