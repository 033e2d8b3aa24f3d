"""The pages of evidence: the theorems, the checks of each clause, and what they add up to."""

from itertools import groupby
from typing import Any, Final

from markupsafe import Markup

import proofs
from crew.pages.mission import Fill, Section
from proofs import reading
from proofs.faults import FAULTY_RULES
from rules_site.coverage import code_of
from rules_site.lessons import by_id
from rules_site.places import slug
from rules_site.site import Site, page, untitled

_VECTORS_LISTED: Final = 20
"""Beyond a clause's written examples."""


def _proved(lines: list[dict[str, Any]], fill: Fill) -> Markup:
    stated = {theorem.name: theorem for theorem in proofs.theorems()}
    code = {line["theorem"]: code_of(stated[line["theorem"]].function) for line in lines}
    return fill("proofs.theorems", lines, stated, code, FAULTY_RULES) if lines else Markup()


@page
def _theorems(site: Site, fill: Fill) -> list[Section]:
    return [
        Section(slug(topic), topic, _proved(list(of_topic), fill))
        for topic, of_topic in groupby(site.evidence.theorems, lambda line: line["topic"])
    ]


@page
def _checks(site: Site, fill: Fill, name: str) -> list[Section]:
    covered = next(each for each in site.coverage if each.clause.id == name)
    citing = [v for v in by_id().values() if name in (*v["obeyed"], *v["broken"])]
    written = [vector for vector in citing if vector["id"].startswith(f"{name}-")]
    others = [vector for vector in citing if not vector["id"].startswith(f"{name}-")]
    some = written + others[:: max(1, -(-len(others) // _VECTORS_LISTED))]
    return [
        untitled(fill("checks.opening", covered)),
        Section("proofs", "Proofs", _proved(covered.theorems, fill) or fill("checks.unproved")),
        Section("vectors", "Test vectors", fill("checks.vectors", covered, some)),
    ]


@page
def _claims(site: Site, fill: Fill) -> list[Section]:
    return [
        Section(
            claim["claim"],
            "False: " + claim["claim"].replace("_", " ").replace("jarvis", "JARVIS"),
            fill("proofs.claim", claim) + fill("proofs.counterexample", claim),
        )
        for claim in site.evidence.claims
    ]


@page
def _tally(site: Site, fill: Fill) -> list[Section]:
    parts = [theorem.part for theorem in proofs.theorems()]
    return [untitled(fill("proofs.tally", site.evidence, site.coverage, parts))]


@page
def _reading(site: Site, fill: Fill) -> list[Section]:
    found = site.evidence
    others = [(list(names), why) for why, names in groupby(found.unread, reading.why_not_read)]
    return [untitled(fill("proofs.reading", reading.stating_a_clause(), found.read, others))]


@page
def _trusted(site: Site, fill: Fill) -> list[Section]:
    return [untitled(fill("proofs.trusted", reading.TRUSTED, reading.trusted_lines()))]


@page
def _coverage(site: Site, fill: Fill) -> list[Section]:
    return [untitled(fill("proofs.coverage", site.coverage))]
