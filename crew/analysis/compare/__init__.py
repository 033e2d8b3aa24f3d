"""Comparing win conditions: of two missions, or of many as a harder-than graph."""

from crew.analysis.compare.drawing import graph_lines, graph_svg
from crew.analysis.compare.graph import harder_than_graph
from crew.analysis.compare.pair import Comparison, compare

__all__ = ["Comparison", "compare", "graph_lines", "graph_svg", "harder_than_graph"]
