"""Ratings as JSON, as CSV and as a table for people."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Final

from crew.analysis.rate.difficulty import Difficulty, played_data
from crew.analysis.rate.sweep import Plan, Rating
from crew.analysis.rate.trial import RatingTerms, Share
from crew.model.table import Table
from crew.model.wording import counted, plain
from crew.render.missions import mission_name
from crew.render.names import crew_name
from crew.render.paragraphs import aligned, wrapped

_TERMS: Final = ("players", "variant", "setup", "effort", "seed", "deals")
_COUNTS: Final = ("winnable", "unknown", "won", "share", "attempts")
_BEST: Final = RatingTerms("best")
_STARTS_A_FORMULA: Final = tuple("=+-@\uff1d\uff0b\uff0d\uff20")


def rating_data(
    plan: Plan, ratings: Sequence[Rating], labels: Sequence[int | str]
) -> Iterator[dict[str, Any]]:
    """The lines of `crew rate --json`: one for each mission, under its label, and set-up."""
    for rating, label in zip(ratings, labels, strict=True):
        table, shares = rating
        crew = {"players": table.players, "variant": table.variant}
        for terms in _columns(plan):
            data: dict[str, Any] = {"mission": label, "title": table.mission.title, **crew}
            with_signal = shares.get(RatingTerms(terms.setup, distress=True))
            if terms.is_hidden:
                data |= {"hands": "hidden", "effort": plan.effort, "seed": plan.seed}
                data |= Difficulty.of(plan, rating).data()
                yield data | {"distress": with_signal and played_data(with_signal)}
            else:
                data |= {"setup": terms.setup, "seed": plan.seed, **shares[terms].data()}
                yield data | {"distress": with_signal and with_signal.data(), "hands": "open"}


def _columns(plan: Plan) -> list[RatingTerms]:
    return [terms for terms in plan.terms if not terms.distress and terms.setup != "no-radio"]


def as_csv(lines: Iterable[dict[str, Any]]) -> str:
    """The same lines with flat columns."""
    rows = []
    for data in lines:
        row = {key: _as_text(str(data[key])) for key in ("mission", "title")}
        row |= {key: data[key] for key in _TERMS if key in data}
        for part in "", "without_radio", "radio_worth", "distress":
            if counts := data.get(part) if part else data:
                prefix = part and f"{part}_"
                row |= {prefix + key: counts[key] for key in _COUNTS if key in counts}
                row[f"{prefix}low"], row[f"{prefix}high"] = counts["interval"]
        rows.append(row | {key: data[key] for key in ("nearest", "hands") if key in data})
    text, columns = io.StringIO(), dict.fromkeys(key for row in rows for key in row)
    writer = csv.DictWriter(text, columns, lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def _as_text(text: str) -> str:
    """A cell that no spreadsheet takes for a formula."""
    text = plain(text)
    return "'" * text.lstrip().startswith(_STARTS_A_FORMULA) + text


def terms_name(terms: RatingTerms) -> str:
    """`Best set-up`, `Random set-up with distress`."""
    name = {"hidden": "Hidden hands", "no-radio": "Hidden hands, no radio"}.get(terms.setup)
    return (name or f"{terms.setup.title()} set-up") + " with distress" * terms.distress


def table_name(table: Table) -> str:
    """The mission's title, safe to show."""
    return plain(mission_name(table.mission))


def so_far(plan: Plan, ratings: Sequence[Rating]) -> str:
    """The first figure of the mission that is being rated, for beside a progress bar."""
    latest, terms = [rating for rating in ratings if rating.deals][-1], plan.terms[0]
    return f"{terms_name(terms).lower()} {_cell(latest.shares[terms]).strip()}"


def rating_lines(plan: Plan, ratings: Sequence[Rating]) -> Iterator[str]:
    """The table, and what its figures mean."""
    yield from [*as_table(plan, ratings), ""]
    if plan.is_hidden:
        for rating in ratings:
            could_win = any(share.winnable or share.unknown for share in rating.shares.values())
            if could_win or _BEST not in rating.shares:
                said = Difficulty.of(plan, rating).sentences()
            else:
                said = "No deal could be won, even with open hands. Ask crew check if any can."
            yield wrapped(f"{table_name(rating.table)}: {said}", rest="  ")
        yield ""
    yield from map(wrapped, notes(plan, ratings))


def as_table(plan: Plan, ratings: Sequence[Rating]) -> Iterator[str]:
    """A row for each mission and crew, and under it what the distress signal makes of it."""
    plain_terms = _columns(plan)
    rows = [["Mission", "Crew", *map(terms_name, plain_terms)]]
    for table, shares in ratings:
        names = [table_name(table), crew_name(table.players, table.variant)]
        rows.append([*names, *(_cell(shares[terms]) for terms in plain_terms)])
        if any(terms.distress for terms in plan.terms):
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
    deals = f"{counted(plan.deals, 'random deal')} (seed {plan.seed})"
    if plan.is_hidden:
        yield (
            f"Hidden hands: the share of {deals} that the computer crew won, at effort "
            f"{plan.effort}, with its 95% interval. It is this computer's figure, and not people's."
        )
        if all(terms.is_hidden for terms in plan.terms):
            return
        deals = "the same deals"
    yield (
        f"{'Set-ups: the' if plan.is_hidden else 'The'} share of {deals} that can be won with open "
        "hands, with its 95% interval. It is a ceiling for people, who cannot see each other's "
        "hands."
    )
    missions = [table.mission for table in plan.tables]
    hidden = any(mission.tasks.assign in ("decision", "distribution") for mission in missions)
    if hidden and _BEST in plan.terms:
        yield "In the best set-up the commander also sees the tasks that are still face down."
    if any(mission.exchange_after for mission in missions):
        yield (
            "The cards that are drawn from a neighbour fall at random. The crew cannot choose "
            "their order, but knows it from the start."
        )
    if any(share.unknown for rating in ratings for share in rating.shares.values()):
        yield "An unknown deal reached --time-limit. The interval holds whichever way it falls."
