"""Comparing win conditions: of two missions, or of many as a harder-than graph."""

from crew.workbench.compare.drawing import graph_lines, graph_svg
from crew.workbench.compare.graph import harder_than_graph
from crew.workbench.compare.pair import Comparison, compare

__all__ = ["Comparison", "compare", "graph_lines", "graph_svg", "harder_than_graph"]
