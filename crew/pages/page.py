"""Some missions as one HTML file that needs nothing else."""

from collections.abc import Sequence
from functools import partial
from typing import Final, NamedTuple

import tomli_w
from markupsafe import Markup

from crew.analysis.rate import Plan, RatingTerms, rate
from crew.analysis.rate.sweep import SEED
from crew.analysis.rate.trial import SET_UPS
from crew.files import mission_data
from crew.files.rulings import described_rulings
from crew.model.clauses import clauses
from crew.pages.html import Kind, Templates, sprite, static
from crew.pages.mission import Section, Shares, mission_sections
from crew.pages.study import Study
from crew.render.missions import mission_name

_SECONDS_A_DEAL: Final = 1.0


class Entry(NamedTuple):
    """A mission of the page. `name` starts the names of its downloads."""

    name: str
    study: Study
    shares: Shares


def shares_of(study: Study, deals: int) -> Shares:
    """The winnable share of so many deals, for each crew with the whole deck that can win."""
    tables = (report.table for report in study.reports if report.win and deals)
    whole = tuple(table for table in tables if table.variant != "challenge")
    plan = Plan(whole, deals, SEED, tuple(map(RatingTerms, SET_UPS)), _SECONDS_A_DEAL)
    return {
        rating.table.players: {terms.setup: share for terms, share in rating.shares.items()}
        for rating in rate(plan)
    }


def page(entries: Sequence[Entry]) -> str:
    """The page. It ends with the clauses and the rulings that it cites."""
    cited: set[str] = set()

    def link(kind: Kind, name: str) -> str:
        cited.add(name)
        return f"#{name}"

    fill, missions = partial(Templates().fill, link), []
    for place, (name, study, shares) in enumerate(entries, 1):
        source = fill("page.source", tomli_w.dumps(mission_data(study.mission)))
        parts = mission_sections(study, source, shares, name, fill)
        missions.append(
            Section(f"mission-{place}", mission_name(study.mission), parts=tuple(parts))
        )
    readings = entries[0].study.shown.table.rulings
    body = fill("page.missions", missions) + fill(
        "page.cited",
        [clause for name, clause in clauses().items() if name in cited],
        [ruling for name, ruling in described_rulings().items() if name in cited],
        readings,
    )
    style, script = Markup(static("page.css") + static("crew.css")), Markup(static("crew.js"))
    return str(fill("page.document", missions, body + sprite(body), style, script))
