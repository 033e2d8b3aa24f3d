"""Some missions, campaigns and games as one HTML file that needs nothing else."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import count
from typing import Final, NamedTuple

import tomli_w
from markupsafe import Markup

from crew.analysis.rate import Plan, RatingTerms, rate
from crew.analysis.rate.sweep import SEED
from crew.analysis.rate.trial import SET_UPS
from crew.files import mission_data
from crew.files.campaigns import Campaign
from crew.files.rulings import described_rulings
from crew.model.clauses import clauses
from crew.model.mission import Mission
from crew.model.record import Record
from crew.model.rulings import Rulings
from crew.pages.card import card_of, with_tokens
from crew.pages.html import Kind, Templates, sprite, static
from crew.pages.mission import Fill, Section, Shares, crew_pages, mission_sections
from crew.pages.study import Study
from crew.render.missions import describe, mission_name
from crew.render.names import crew_name, ruling_lines

_SECONDS_A_DEAL: Final = 1.0


class Subject(NamedTuple):
    """A mission, a campaign or a game of the page. `name` starts the names of its downloads."""

    name: str
    what: Mission | Campaign | Record


class Found(NamedTuple):
    """What the solver found out about a mission."""

    study: Study
    shares: Shares


def shares_of(study: Study, deals: int, seconds: float) -> Shares:
    """The winnable share of so many deals, for each crew with the whole deck that can win."""
    tables = (report.table for report in study.reports if report.win and deals)
    whole = tuple(table for table in tables if not table.is_challenge)
    terms = tuple(map(RatingTerms, SET_UPS))
    plan = Plan(whole, deals, SEED, terms, min(seconds, _SECONDS_A_DEAL))
    return {
        rating.table.players: {terms.setup: share for terms, share in rating.shares.items()}
        for rating in rate(plan)
    }


def page(subjects: Sequence[Subject], rulings: Rulings, found: Mapping[Mission, Found]) -> str:
    """The page. With nothing `found` it has only cards and booklets, and the games.

    It ends with the clauses and the rulings that it cites.
    """
    cited: set[str] = set()

    def link(kind: Kind, name: str) -> str:
        cited.add(name)
        return f"#{name}"

    fill, places = partial(Templates().fill, link), count(1)
    body, listed, titles = Markup(), [], []
    for name, what in subjects:
        if isinstance(what, Record):
            game = _game(what, name, f"mission-{next(places)}", fill)
            titles.append(game.title)
            listed.append(game)
            body += fill("page.section", game, 1, printed=True)
            continue
        titles.append(mission_name(what) if isinstance(what, Mission) else what.name)
        sheets = _sheets(what, rulings, fill)
        if not found:
            body += sheets
            continue
        kind = "the card" if isinstance(what, Mission) else "the booklet"
        first, *rest = _sections(what, name, found, places, fill)
        first = first._replace(text=first.text + fill("card.for_paper", sheets, kind))
        listed += [first, *rest]
        body += Markup().join(fill("page.section", each, 1) for each in (first, *rest))
    body = fill("page.contents", listed) + body
    if cited:
        body += fill(
            "page.cited",
            [clause for name, clause in clauses().items() if name in cited],
            [ruling for name, ruling in described_rulings().items() if name in cited],
            rulings,
        )
    style = Markup("".join(map(static, ("page.css", "crew.css", "print.css"))))
    return str(fill("page.document", titles, body + sprite(body), style, Markup(static("crew.js"))))


def _sheets(what: Mission | Campaign, rulings: Rulings, fill: Fill) -> Markup:
    if isinstance(what, Mission):
        return fill("card.alone", card_of(what, rulings))
    cards = [card_of(mission, rulings, place) for place, mission in enumerate(what.missions, 1)]
    return fill("card.booklet", what, cards)


def _sections(
    what: Mission | Campaign,
    name: str,
    found: Mapping[Mission, Found],
    places: Iterator[int],
    fill: Fill,
) -> Iterator[Section]:
    """A mission with all that was found. A campaign has its opening, and then each of its own."""
    anchor, opening = f"mission-{next(places)}", fill("mission.opening", what)
    if isinstance(what, Mission):
        study, shares = found[what]
        source = fill("page.source", tomli_w.dumps(mission_data(what)))
        parts = mission_sections(study, crew_pages(study, shares), source, name, fill)
        yield Section(anchor, mission_name(what), opening, parts=tuple(parts))
        return
    yield Section(anchor, what.name, opening)
    for place, mission in enumerate(what.missions, 1):
        for section in _sections(mission, f"{name}-{place}", found, places, fill):
            yield section._replace(title=f"{place}. {section.title}")


def _game(record: Record, name: str, anchor: str, fill: Fill) -> Section:
    """A game, under the rules that its crew played by."""
    table = record.start.table
    rules = describe(table.mission, table.players, table.variant, table.rulings)
    told = fill("mission.rules", with_tokens([*rules, *ruling_lines(table.rulings)], table))
    stepper = fill("game.stepper", record, name, crew_name(table.players, table.variant))
    return Section(anchor, table.mission.title or "A game", told + stepper)
