"""Any title in a plot or a graph."""

from dataclasses import replace
from xml.etree import ElementTree

import networkx as nx
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from matplotlib import font_manager

from crew import files
from crew.analysis.rate import Plan, RatingTerms, rate
from crew.analysis.rate.plot import plot
from crew.model.table import Table
from crew.render.ranking import graph_svg

RARE = "\U0010fff0"
"""A character for private use, which no real font has."""


def drawn(title):
    mission = replace(files.logbook_mission(1), number=None, title=title)
    plan, said = Plan((Table.of(mission, 4),), 1, 1, (RatingTerms("best"),)), []
    return plot(plan, rate(plan, jobs=1), ".svg", said.append), said


@pytest.fixture
def installed(monkeypatch):
    """The paths of fonts that were installed after Matplotlib listed them."""
    paths, manager = [], font_manager.fontManager
    monkeypatch.setattr(font_manager, "findSystemFonts", lambda: paths)
    monkeypatch.setattr(manager, "ttflist", list(manager.ttflist))
    return paths


def test_no_title_breaks_the_xml_of_a_graph():
    graph = nx.DiGraph([(("\uffff\ufffe\0\ud800<&",), (1,))], unknown=[], besides=[])
    assert ElementTree.fromstring(graph_svg(graph).encode()).tag.endswith("svg")


def test_no_title_breaks_the_xml():
    svg, said = drawn("\uffff\ufffe\0--><&")
    assert ElementTree.fromstring(svg).tag.endswith("svg")
    assert not said


def test_a_character_that_no_font_has_gets_one_line_with_the_remedy(installed):
    (line,) = drawn(f"a{RARE}{RARE}")[1]
    assert f"has {RARE}, " in line and "Install" in line


def test_a_font_that_has_the_character_is_used_though_it_is_new(installed, tmp_path, caplog):
    pen, font, names = TTGlyphPen(None), FontBuilder(1000), [".notdef", "rare"]
    pen.moveTo((0, 0))
    pen.lineTo((0, 500))
    pen.lineTo((500, 0))
    pen.closePath()
    font.setupGlyphOrder(names)
    font.setupCharacterMap({ord(RARE): "rare"})
    font.setupGlyf(dict.fromkeys(names, pen.glyph()))
    font.setupHorizontalMetrics(dict.fromkeys(names, (600, 0)))
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": "Rarities", "styleName": "Regular", "psName": "Rarities"})
    font.setupOS2(usWeightClass=500)
    font.setupPost()
    installed.append(str(tmp_path / "rarities.ttf"))
    font.save(installed[0])
    svg, said = drawn(f"a{RARE}")
    assert (b"#Rarities-" in svg, said, caplog.text) == (True, [], "")
