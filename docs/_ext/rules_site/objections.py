"""Every reason for which the build fails."""

from collections.abc import Iterator
from typing import Any

from ratings import STORES

from crew import engine, files
from crew.conform import vectors
from crew.files import Node
from crew.files.rulings import described_rulings
from crew.files.separating import separating_game
from crew.model.errors import InputError
from crew.model.record import Record
from crew.render.names import crew_name
from crew.render.verdicts import outcome_data
from proofs.reading import why_not_read
from rules_site import statements
from rules_site.coverage import Coverage
from rules_site.evidence import Evidence
from rules_site.lessons import lesson

_WITHOUT_CONSTRAINTS = ("view", "logbook")


def objections(evidence: Evidence, covered: list[Coverage]) -> Iterator[str]:
    """A sentence for each claim of the site that the checks do not bear out."""
    yield from _missions(evidence)
    yield from _theorems(evidence)
    yield from _examples(evidence)
    yield from _clauses(covered)
    yield from statements.faults()
    yield from (f"{reason} Renew it with: make ratings" for reason in STORES["open"].faults())


def _missions(evidence: Evidence) -> Iterator[str]:
    for number, study in (evidence.studies | evidence.library).items():
        for report in study.reports:
            if report.verdict != "consistent" or not report.loss:
                crew = crew_name(report.table.players, report.table.variant)
                why = " ".join(finding.sentence for finding in report.findings)
                yield f"Mission {number} is not consistent for {crew}: {why}"
    for pair in evidence.graph.graph["unknown"]:
        yield "It was not decided whether winning mission {} wins mission {}.".format(*pair)


def _theorems(evidence: Evidence) -> Iterator[str]:
    for line in evidence.theorems:
        if line["status"] != "proved" or line["complaints"]:
            yield f"The theorem {line['theorem']} is not proved: {'; '.join(line['complaints'])}."
    for name in evidence.unread:
        if not why_not_read(name):
            yield f"No theorem reads {name}, which states a clause."
    for line in evidence.claims:
        if line["complaints"]:
            yield f"The claim {line['claim']} is not refuted: {'; '.join(line['complaints'])}."


def _examples(evidence: Evidence) -> Iterator[str]:
    """The games of the pages, and all the vectors that the pages count."""
    for number, study in (evidence.studies | evidence.library).items():
        for report, win, loss in study.crews:
            games = (win, "won"), (report.win, "won"), (loss, "lost"), (report.loss, "lost")
            for game, result in games:
                if game:
                    yield from _replayed(f"of mission {number}", game, {"result": result})
    for vector in vectors.suite():
        yield from _replayed(vector["id"], vector["game"], vector["expect"])
    for line in evidence.claims:
        if line["counterexample"]:
            yield from _replayed(line["claim"], line["counterexample"], {"move": None})
    for name, ruling in described_rulings().items():
        outcomes = (engine.replay(separating_game(name, reading)) for reading in ruling.readings)
        if len({(each.made, each.state.verdict) for each in outcomes}) < len(ruling.readings):
            yield f"The example of the ruling {name} does not separate its readings."


def _replayed(name: str, game: Record | dict[str, Any], expect: dict[str, Any]) -> Iterator[str]:
    try:
        record = game if isinstance(game, Record) else files.record_from(Node(game))
    except InputError as error:
        yield f"The example {name} does not replay: {error}"
        return
    outcome = outcome_data(engine.replay(record))
    if differs := {key: outcome[key] for key in expect if outcome[key] != expect[key]}:
        yield f"The example {name} does not replay: it gives {differs}, and not {expect}."


def _clauses(covered: list[Coverage]) -> Iterator[str]:
    for each in covered:
        wanted = {
            "code in the reference": each.reference,
            "formula": each.rules or each.clause.kind in _WITHOUT_CONSTRAINTS,
            "title": lesson(each.clause).title,
            "example": lesson(each.clause).examples,
            "theorem or vector": each.theorems or each.vectors,
        }
        if missing := [what for what, there in wanted.items() if not there]:
            yield f"The clause {each.clause.id} lacks evidence: no {', no '.join(missing)}."
