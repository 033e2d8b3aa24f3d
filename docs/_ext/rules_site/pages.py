"""The generated pages, each as a list of sections."""

import re
import tomllib
from collections.abc import Callable
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Any, Final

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
from crew.model.cards import COLOURS, DECK, ROCKETS
from crew.model.clauses import clauses
from crew.model.record import Record
from crew.pages.html import Kind, Templates
from crew.pages.mission import Fill, Section, mission_sections, tags
from crew.pages.rule_formulas import rule_formula
from crew.render.goals import goal_sentence
from crew.render.missions import mission_name, rulings_of
from crew.render.ranking import graph_svg
from proofs import reading
from proofs.faults import FAULTY_RULES
from rules_site import evidence
from rules_site.coverage import code_of, coverage
from rules_site.evidence import Evidence
from rules_site.scope import scope
from rules_site.statements import pieces_of


def slug(topic: str) -> str:
    return re.sub(r"\W+", "-", topic.lower())


def topics() -> list[str]:
    return list(dict.fromkeys(clause.topic for clause in clauses().values()))


def place_of(kind: Kind, name: str) -> tuple[str, str]:
    """The document that shows something, and its anchor there."""
    match kind:
        case "clause":
            return _topic_page(clauses()[name].topic), name
        case "mission":
            return f"missions/{int(name):02}", ""
        case "ruling" | "theorem":
            return f"{kind}s", name
        case "page":
            return name, ""


def _topic_page(topic: str) -> str:
    """Its number keeps the teaching order in a table of contents."""
    return f"rules/{topics().index(topic) + 1:02}-{slug(topic)}"


def stubs() -> dict[str, str]:
    """The source of the document for each mission and each topic of the rules."""
    stub = "# {}\n\n```{{spec}} {} {}\n```\n".format
    missions = {
        place_of("mission", str(number))[0]: stub(mission_name(mission), "mission", number)
        for number, mission in evidence.logbook().items()
    }
    return missions | {_topic_page(name): stub(name, "topic", slug(name)) for name in topics()}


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
            pieces_of=pieces_of,
            code_of=code_of,
            scope=scope,
            tags=tags,
            goal_sentence=goal_sentence,
        )


_untitled = partial(Section, "", "")


def _welcome(site: Site, fill: Fill) -> list[Section]:
    return [_untitled(pictures=fill("site.welcome", site.evidence))]


def _sample(site: Site, fill: Fill, number: str) -> list[Section]:
    return [_untitled(pictures=fill("site.sample", site.evidence.studies[int(number)]))]


def _deck(site: Site, fill: Fill) -> list[Section]:
    """Each colour with one rocket after it, which makes four rows of ten."""
    colours = ([card for card in DECK if card.suit == colour] for colour in COLOURS)
    rows = [[*cards, rocket] for cards, rocket in zip(colours, ROCKETS, strict=True)]
    return [_untitled(pictures=fill("rules.deck", rows))]


def _rulebook(site: Site, fill: Fill) -> list[Section]:
    return [
        Section(slug(topic), topic, fill("rules.summary", list(of_topic)))
        for topic, of_topic in groupby(clauses().values(), lambda clause: clause.topic)
    ]


def _topic(site: Site, fill: Fill, name: str) -> list[Section]:
    rulings = described_rulings().values()
    return [
        Section(
            each.clause.id,
            each.clause.id,
            fill(
                "rules.sentence", each.clause, [r for r in rulings if each.clause.id in r.clauses]
            ),
            fill("rules.evidence", each),
        )
        for each in site.coverage
        if slug(each.clause.topic) == name
    ]


def _mission(site: Site, fill: Fill, argument: str) -> list[Section]:
    number, found = int(argument), site.evidence
    source = highlighted(files.shipped_text(number), "toml")
    sections = mission_sections(
        found.studies[number], source, found.shares[number], f"mission-{number:02}", fill
    )
    group = next(group for group in found.graph if number in group)
    neighbours = fill("missions.neighbours", number, group, found.graph, evidence.GRAPH_PLAYERS)
    card = _untitled(pictures=fill("card.of_study", found.studies[number]))
    return [card, *sections, Section("neighbours", "Harder and easier", pictures=neighbours)]


def _missions(site: Site, fill: Fill) -> list[Section]:
    return [_untitled(pictures=fill("missions.index", site.evidence))]


def _campaign(site: Site, fill: Fill) -> list[Section]:
    shares = site.evidence.shares
    return [
        Section(f"players-{size}", f"{size} players", pictures=fill("missions.plot", shares, size))
        for size in next(iter(shares.values()))
    ]


def _graph(site: Site, fill: Fill) -> list[Section]:
    graph = site.evidence.graph
    drawn = re.split(r"(?<=[> ])(\d+)(?=</text>| = )", graph_svg(graph))
    picture = fill("missions.graph", list(map(Markup, drawn)), evidence.GRAPH_PLAYERS)
    table = fill("missions.edges", graph)
    return [_untitled(pictures=picture), Section("table", "As a table", pictures=table)]


def _rulings(site: Site, fill: Fill) -> list[Section]:
    sections = []
    for name, ruling in described_rulings().items():
        games = {reading: separating_game(name, reading) for reading in ruling.readings}
        raised = [
            n for n, each in site.evidence.studies.items() if name in rulings_of(each.mission)
        ]
        text = fill("rules.ruling", ruling, presets(), raised)
        sections.append(Section(name, name, text, fill("rules.separating", ruling, games)))
    return sections


def _theorems(site: Site, fill: Fill) -> list[Section]:
    code = {theorem.name: code_of(theorem.function) for theorem in proofs.theorems()}
    stated = {theorem.name: theorem for theorem in proofs.theorems()}
    return [
        Section(
            slug(topic),
            topic,
            fill("proofs.theorems", list(of_topic), stated, code, FAULTY_RULES),
        )
        for topic, of_topic in groupby(site.evidence.theorems, lambda line: line["topic"])
    ]


def _claims(site: Site, fill: Fill) -> list[Section]:
    return [
        Section(
            claim["claim"],
            "False: " + claim["claim"].replace("_", " ").replace("jarvis", "JARVIS"),
            fill("proofs.claim", claim),
            fill("proofs.counterexample", claim),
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


def _faults(site: Site, fill: Fill) -> list[Section]:
    engines = tomllib.loads((evidence.ROOT / evidence.FAULTY_ENGINES).read_text(encoding="utf-8"))
    return [_untitled(fill("proofs.faults", len(engines), len(FAULTY_RULES)))]


def _coverage(site: Site, fill: Fill) -> list[Section]:
    return [_untitled(pictures=fill("proofs.coverage", site.coverage))]


PAGES: Final[dict[str, Callable[..., list[Section]]]] = {
    page.__name__.lstrip("_"): page
    for page in (
        *(_welcome, _sample, _deck, _rulebook, _topic, _mission, _missions, _campaign, _graph),
        *(_rulings, _theorems, _claims, _tally, _reading, _trusted, _faults, _coverage),
    )
}
