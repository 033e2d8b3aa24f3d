"""Ratings as JSON, as CSV and as a table for people."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Final

from crew.analysis.rate.sweep import Plan, Rating
from crew.analysis.rate.trial import RatingTerms, Share
from crew.model.table import Table
from crew.model.wording import counted, plain
from crew.render.missions import mission_name
from crew.render.names import crew_name
from crew.render.paragraphs import aligned, wrapped

_COUNTS: Final = ("winnable", "unknown", "share")
_STARTS_A_FORMULA: Final = tuple("=+-@\uff1d\uff0b\uff0d\uff20")


def rating_data(
    plan: Plan, ratings: Sequence[Rating], labels: Sequence[int | str]
) -> Iterator[dict[str, Any]]:
    """The lines of `crew rate --json`: one for each mission, under its label, and set-up."""
    for (table, shares), label in zip(ratings, labels, strict=True):
        for terms in (terms for terms in plan.terms if not terms.distress):
            with_signal = shares.get(RatingTerms(terms.setup, distress=True))
            yield {
                "mission": label,
                "title": table.mission.title,
                "players": table.players,
                "variant": table.variant,
                "setup": terms.setup,
                "seed": plan.seed,
                **shares[terms].data(),
                "distress": with_signal and with_signal.data(),
            }


def as_csv(lines: Iterable[dict[str, Any]]) -> str:
    """The same lines with flat columns."""
    rows = []
    for data in lines:
        row = {key: _as_text(str(data[key])) for key in ("mission", "title")}
        row |= {key: data[key] for key in ("players", "variant", "setup", "seed", "deals")}
        for prefix, counts in ("", data), ("distress_", data["distress"]):
            if counts:
                row |= {prefix + key: counts[key] for key in _COUNTS}
                row[f"{prefix}low"], row[f"{prefix}high"] = counts["interval"]
        rows.append(row)
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def _as_text(text: str) -> str:
    """A cell that no spreadsheet takes for a formula."""
    text = plain(text)
    return "'" * text.lstrip().startswith(_STARTS_A_FORMULA) + text


def terms_name(terms: RatingTerms) -> str:
    """`Best set-up`, `Random set-up with distress`."""
    return f"{terms.setup.title()} set-up" + " with distress" * terms.distress


def table_name(table: Table) -> str:
    """The mission's title, safe to show."""
    return plain(mission_name(table.mission))


def rating_lines(plan: Plan, ratings: Sequence[Rating]) -> Iterator[str]:
    """The table, and what its figures mean."""
    yield from [*as_table(plan, ratings), "", *map(wrapped, notes(plan, ratings))]


def as_table(plan: Plan, ratings: Sequence[Rating]) -> Iterator[str]:
    """A row for each mission and crew, and under it what the distress signal makes of it."""
    plain_terms = [terms for terms in plan.terms if not terms.distress]
    rows = [["Mission", "Crew", *map(terms_name, plain_terms)]]
    for table, shares in ratings:
        names = [table_name(table), crew_name(table.players, table.variant)]
        rows.append([*names, *(_cell(shares[terms]) for terms in plain_terms)])
        if len(plain_terms) < len(plan.terms):
            cells = (
                _gain(shares[t], shares[RatingTerms(t.setup, distress=True)]) for t in plain_terms
            )
            rows.append(["", "with distress", *cells])
    return aligned(rows, "   ")


def _cell(share: Share) -> str:
    low, high = share.interval
    unknown = f", {share.unknown} unknown" if share.unknown else ""
    return f"{share.share:6.1%} ({100 * low:.1f}-{100 * high:.1f}){unknown}"


def _gain(without: Share, with_signal: Share) -> str:
    return f"{_cell(with_signal)} {100 * (with_signal.share - without.share):+.1f}"


def notes(plan: Plan, ratings: Sequence[Rating]) -> Iterator[str]:
    """What the figures mean, and what they take for granted."""
    yield (
        f"The share of {counted(plan.deals, 'random deal')} (seed {plan.seed}) that can be won "
        "with open hands, with its 95% interval. It is a ceiling for people, who cannot see each "
        "other's hands."
    )
    missions = [table.mission for table in plan.tables]
    hidden = any(mission.tasks.assign in ("decision", "distribution") for mission in missions)
    if hidden and RatingTerms("best") in plan.terms:
        yield "In the best set-up the commander also sees the tasks that are still face down."
    if any(mission.exchange_after for mission in missions):
        yield (
            "The cards that are drawn from a neighbour fall at random. The crew cannot choose "
            "their order, but knows it from the start."
        )
    if any(share.unknown for rating in ratings for share in rating.shares.values()):
        yield "An unknown deal reached --time-limit. The interval holds whichever way it falls."
