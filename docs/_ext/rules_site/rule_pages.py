"""The pages that teach the game, state its rules and rulings, and search them."""

from itertools import groupby

from crew import files
from crew.files.rulings import described_rulings, presets
from crew.files.separating import separating_game
from crew.model.clauses import clauses
from crew.pages.mission import Fill, Section
from crew.render.missions import rulings_of
from rules_site import evidence, places
from rules_site.lessons import by_id, lesson
from rules_site.places import slug
from rules_site.site import Site, page, untitled


@page
def _welcome(site: Site, fill: Fill) -> list[Section]:
    return [untitled(fill("site.welcome", site.evidence))]


@page
def _ask(site: Site, fill: Fill) -> list[Section]:
    return [untitled(fill("site.ask"))]


@page
def _answers(site: Site, fill: Fill) -> list[Section]:
    return [untitled(fill("site.ask") + fill("site.answers"))]


@page
def _picture(site: Site, fill: Fill, name: str) -> list[Section]:
    return [untitled(fill(f"pictures.{name}"))]


@page
def _example(site: Site, fill: Fill, name: str) -> list[Section]:
    return [untitled(fill("rules.example", by_id()[name]))]


@page
def _game(site: Site, fill: Fill, name: str) -> list[Section]:
    record = files.read_record(evidence.ROOT / "docs/examples/games" / f"{name}.toml")
    return [untitled(fill("game.stepper", record, name, record.labels["note"]))]


@page
def _rulebook(site: Site, fill: Fill) -> list[Section]:
    return [
        Section(slug(topic), topic, fill("rules.summary", places.topic_page(topic), list(of_topic)))
        for topic, of_topic in groupby(clauses().values(), lambda clause: clause.topic)
    ]


@page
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


@page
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
