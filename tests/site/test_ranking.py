"""The picture of the harder-than graph shows every group and arrow, and nothing overlaps."""

from itertools import combinations, pairwise
from random import Random
from xml.etree import ElementTree

import networkx as nx
import pytest

from crew.render.ranking import graph_svg


def ranking(seed):
    chance = Random(seed)
    groups = [(f"{n}{'w' * chance.choice([0, 0, 20])}",) for n in range(1 + seed)]
    graph = nx.DiGraph(pair for pair in combinations(groups, 2) if chance.random() < 0.2)
    graph.add_nodes_from(groups)
    return nx.transitive_reduction(graph)


@pytest.mark.parametrize("seed", range(0, 40, 2))
def test_arrows_lead_down_from_box_to_box_and_through_none(seed):
    graph = ranking(seed)
    picture = ElementTree.fromstring(graph_svg(graph))
    rects, texts = (picture.findall("{*}g/{*}" + tag) for tag in ("rect", "text"))
    boxes = {}
    for rect, text in zip(rects, texts, strict=True):
        x, y, width, height = (float(rect.get(side)) for side in ("x", "y", "width", "height"))
        boxes[text.text,] = x, y, x + width, y + height
        assert 0 <= x < x + width <= int(picture.get("width"))
        assert 0 <= y < y + height <= int(picture.get("height"))
    assert set(boxes) == set(graph)
    for a, b in combinations(boxes.values(), 2):
        assert a[1] != b[1] or a[2] < b[0] or b[2] < a[0]

    def at(x, y):
        return [name for name, b in boxes.items() if b[0] <= x <= b[2] and b[1] <= y <= b[3]]

    arrows = []
    for line in picture.findall(".//{*}polyline"):
        points = [tuple(map(int, point.split(","))) for point in line.get("points").split()]
        assert all(above[1] < below[1] for above, below in pairwise(points))
        arrows.append(tuple(name for point in points for name in at(*point)))
    assert sorted(arrows) == sorted(graph.edges)
