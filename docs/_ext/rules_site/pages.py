"""The generated pages, each as a list of sections."""

import re
from collections.abc import Callable
from functools import cache, partial
from itertools import groupby
from pathlib import Path
from typing import Any, Final

import networkx as nx
from jinja2 import FileSystemLoader
from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name

import proofs
from crew import files
from crew.files import Node
from crew.files.rulings import described_rulings, presets
from crew.files.separating import separating_game
from crew.model.clauses import clauses
from crew.model.record import Record
from crew.pages.html import Templates
from crew.pages.mission import Fill, Section, mission_sections, tags
from crew.pages.rule_formulas import rule_formula
from crew.render.goals import goal_sentence
from crew.render.missions import rulings_of
from crew.render.ranking import graph_svg
from proofs import reading
from proofs.faults import FAULTY_RULES
from rules_site import evidence, places
from rules_site.coverage import code_of, coverage
from rules_site.evidence import Evidence
from rules_site.glossary import glossed
from rules_site.lessons import by_id, lesson
from rules_site.places import slug

_VECTORS_LISTED: Final = 20
"""Beyond a clause's written examples."""


@cache
def highlighted(code: str, language: str) -> Markup:
    return Markup(highlight(code, get_lexer_by_name(language), HtmlFormatter()))


def record_of(game: dict[str, Any]) -> Record:
    return files.record_from(Node(game))


class Site:
    """The evidence, and the templates that show it."""

    def __init__(self, found: Evidence) -> None:
        self.evidence = found
        self.coverage = coverage(found.theorems)
        self.templates = Templates(
            FileSystemLoader(Path(__file__).with_name("templates")),
            highlighted=highlighted,
            record_of=record_of,
            rule_formula=rule_formula,
            tags=tags,
            glossed=glossed,
            lesson=lesson,
            goal_sentence=goal_sentence,
        )


_untitled = partial(Section, "", "")


def _welcome(site: Site, fill: Fill) -> list[Section]:
    return [_untitled(fill("site.welcome", site.evidence))]


def _ask(site: Site, fill: Fill) -> list[Section]:
    return [_untitled(fill("site.ask"))]


def _answers(site: Site, fill: Fill) -> list[Section]:
    return [_untitled(fill("site.ask") + fill("site.answers"))]


def _picture(site: Site, fill: Fill, name: str) -> list[Section]:
    return [_untitled(fill(f"pictures.{name}"))]


def _example(site: Site, fill: Fill, name: str, at: str = "end") -> list[Section]:
    return [_untitled(fill("rules.example", by_id()[name], at))]


def _game(site: Site, fill: Fill, name: str) -> list[Section]:
    record = files.read_record(evidence.ROOT / "docs/examples/games" / f"{name}.toml")
    return [_untitled(fill("game.stepper", record, name, record.labels["note"]))]


def _rulebook(site: Site, fill: Fill) -> list[Section]:
    return [
        Section(slug(topic), topic, fill("rules.summary", places.topic_page(topic), list(of_topic)))
        for topic, of_topic in groupby(clauses().values(), lambda clause: clause.topic)
    ]


def _topic(site: Site, fill: Fill, name: str) -> list[Section]:
    rulings = described_rulings().values()
    return [
        Section(
            each.clause.id,
            lesson(each.clause).title,
            fill("rules.sentence", each.clause, [r for r in rulings if each.clause.id in r.clauses])
            + fill("rules.evidence", each),
        )
        for each in site.coverage
        if slug(each.clause.topic) == name
    ]


def _checks(site: Site, fill: Fill, name: str) -> list[Section]:
    covered = next(each for each in site.coverage if each.clause.id == name)
    citing = [v for v in by_id().values() if name in (*v["obeyed"], *v["broken"])]
    written = [vector for vector in citing if vector["id"].startswith(f"{name}-")]
    others = [vector for vector in citing if not vector["id"].startswith(f"{name}-")]
    some = written + others[:: max(1, -(-len(others) // _VECTORS_LISTED))]
    return [
        _untitled(fill("checks.opening", covered)),
        Section("proofs", "Proofs", _proved(covered.theorems, fill) or fill("checks.unproved")),
        Section("vectors", "Test vectors", fill("checks.vectors", covered, some)),
    ]


def _mission(site: Site, fill: Fill, argument: str) -> list[Section]:
    found, key = site.evidence, int(argument) if argument.isdigit() else argument
    study = found.studies[key] if isinstance(key, int) else found.library[key]
    source = highlighted(files.shipped_text(key), "toml")
    name = f"mission-{key:02}" if isinstance(key, int) else slug(key)
    sections = mission_sections(study, source, found.shares(key), name, fill)
    card = _untitled(fill("card.of_study", study))
    if isinstance(key, str):
        return [_untitled(fill("missions.shelf", study.mission)), card, *sections]
    group = next(group for group in found.graph if key in group)
    neighbours = fill("missions.neighbours", key, group, found.graph, evidence.GRAPH_PLAYERS)
    return [card, *sections, Section("neighbours", "Harder and easier", neighbours)]


def _missions(site: Site, fill: Fill) -> list[Section]:
    return [_untitled(fill("missions.index", site.evidence))]


def _campaign(site: Site, fill: Fill) -> list[Section]:
    return [_untitled(fill("missions.curves", site.evidence))]


def _graph(site: Site, fill: Fill) -> list[Section]:
    graph = site.evidence.graph
    drawn = re.split(r"(?<=[> ])(\d+)(?=</text>| = )", graph_svg(graph))
    picture = fill("missions.graph", list(map(Markup, drawn)), graph, evidence.GRAPH_PLAYERS)
    hardest_first = list(nx.lexicographical_topological_sort(graph, key=lambda group: -group[0]))
    table = fill("missions.edges", graph, hardest_first, site.evidence.studies)
    return [_untitled(picture), Section("table", "Step by step", table)]


def _rulings(site: Site, fill: Fill) -> list[Section]:
    sections = []
    for name, ruling in described_rulings().items():
        games = {reading: separating_game(name, reading) for reading in ruling.readings}
        raised = [
            n for n, each in site.evidence.studies.items() if name in rulings_of(each.mission)
        ]
        text = fill("rules.ruling", ruling, presets(), raised)
        sections.append(
            Section(name, ruling.question, text + fill("rules.separating", ruling, games))
        )
    return sections


def _proved(lines: list[dict[str, Any]], fill: Fill) -> Markup:
    stated = {theorem.name: theorem for theorem in proofs.theorems()}
    code = {line["theorem"]: code_of(stated[line["theorem"]].function) for line in lines}
    return fill("proofs.theorems", lines, stated, code, FAULTY_RULES) if lines else Markup()


def _theorems(site: Site, fill: Fill) -> list[Section]:
    return [
        Section(slug(topic), topic, _proved(list(of_topic), fill))
        for topic, of_topic in groupby(site.evidence.theorems, lambda line: line["topic"])
    ]


def _claims(site: Site, fill: Fill) -> list[Section]:
    return [
        Section(
            claim["claim"],
            "False: " + claim["claim"].replace("_", " ").replace("jarvis", "JARVIS"),
            fill("proofs.claim", claim) + fill("proofs.counterexample", claim),
        )
        for claim in site.evidence.claims
    ]


def _tally(site: Site, fill: Fill) -> list[Section]:
    parts = [theorem.part for theorem in proofs.theorems()]
    return [_untitled(fill("proofs.tally", site.evidence, site.coverage, parts))]


def _reading(site: Site, fill: Fill) -> list[Section]:
    found = site.evidence
    others = [(list(names), why) for why, names in groupby(found.unread, reading.why_not_read)]
    return [_untitled(fill("proofs.reading", reading.stating_a_clause(), found.read, others))]


def _trusted(site: Site, fill: Fill) -> list[Section]:
    return [_untitled(fill("proofs.trusted", reading.TRUSTED, reading.trusted_lines()))]


def _coverage(site: Site, fill: Fill) -> list[Section]:
    return [_untitled(fill("proofs.coverage", site.coverage))]


PAGES: Final[dict[str, Callable[..., list[Section]]]] = {
    page.__name__.lstrip("_"): page
    for page in (
        *(_welcome, _ask, _answers, _picture, _example, _game, _rulebook, _topic, _checks),
        *(_mission, _missions, _campaign, _graph),
        *(_rulings, _theorems, _claims, _tally, _reading, _trusted, _coverage),
    )
}
