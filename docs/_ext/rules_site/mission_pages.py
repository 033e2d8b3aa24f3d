"""A mission's page, and the pages that put the missions side by side."""

import re

import networkx as nx
from markupsafe import Markup

from crew import files
from crew.pages.mission import Fill, Section, crew_pages, mission_sections
from crew.render.ranking import graph_svg
from rules_site import evidence
from rules_site.places import slug
from rules_site.site import Site, highlighted, page, untitled


@page
def _mission(site: Site, fill: Fill, argument: str) -> list[Section]:
    found, key = site.evidence, int(argument) if argument.isdigit() else argument
    study = found.studies[key] if isinstance(key, int) else found.library[key]
    source = highlighted(files.shipped_text(key), "toml")
    name = f"mission-{key:02}" if isinstance(key, int) else slug(key)
    crews = crew_pages(study, found.shares(key))
    sections = mission_sections(study, crews, source, name, fill)
    at_the_table = sum(section.id in ("", "rules", "questions") for section in sections)
    sections.insert(at_the_table, untitled(fill("card.of_study", study, crews)))
    if isinstance(key, str):
        return [untitled(fill("missions.shelf", study.mission)), *sections]
    group = next(group for group in found.graph if key in group)
    neighbours = fill("missions.neighbours", key, group, found.graph, evidence.GRAPH_PLAYERS)
    return [*sections, Section("neighbours", "Harder and easier", neighbours)]


@page
def _missions(site: Site, fill: Fill) -> list[Section]:
    return [untitled(fill("missions.index", site.evidence))]


@page
def _campaign(site: Site, fill: Fill) -> list[Section]:
    return [untitled(fill("missions.curves", site.evidence))]


@page
def _graph(site: Site, fill: Fill) -> list[Section]:
    graph = site.evidence.graph
    without_notes = graph.copy()
    without_notes.graph.clear()
    drawn = re.split(r"(?<=[> ])(\d+)(?=</text>| = )", graph_svg(without_notes))
    picture = fill("missions.graph", list(map(Markup, drawn)), graph, evidence.GRAPH_PLAYERS)
    hardest_first = list(nx.lexicographical_topological_sort(graph, key=lambda group: -group[0]))
    table = fill("missions.edges", graph, hardest_first, site.evidence.studies)
    return [untitled(picture), Section("table", "Step by step", table)]
